// The commands of `src-tauri/src/commands/scores.rs`, with their types.
import { command, type Job } from "../api";
import type { ChangeList } from "../types/ChangeList";
import type { DoubtfulGold } from "../types/DoubtfulGold";
import type { ErrorCause } from "../types/ErrorCause";
import type { FailedPage } from "../types/FailedPage";
import type { MetricChoice } from "../types/MetricChoice";
import type { PageId } from "../types/PageId";
import type { PageMistakes } from "../types/PageMistakes";
import type { PageSelection } from "../types/PageSelection";
import type { Run } from "../types/Run";
import type { RunPlan } from "../types/RunPlan";
import type { RunReport } from "../types/RunReport";
import type { ScorePlots } from "../types/ScorePlots";
import type { ScoreRequest } from "../types/ScoreRequest";
import type { ScoreSheet } from "../types/ScoreSheet";
import type { ScoreTableFormat } from "../types/ScoreTableFormat";
import type { SplitOutcome } from "../types/SplitOutcome";
import type { SplitRequest } from "../types/SplitRequest";
import type { TextChange } from "../types/TextChange";

type Scoring = Job & { request: ScoreRequest };
type OnPages = Job & { selection: PageSelection };

export const metrics = command<void, MetricChoice[]>("metrics");
export const score = command<Scoring, [ScoreSheet, ScorePlots]>("score");
export const saveScores = command<Scoring & { format: ScoreTableFormat | null; path: string; force: boolean }>(
  "save_scores",
);
export const mistakes = command<{ page: PageId; run: string }, PageMistakes>("mistakes");
export const errorCauses = command<OnPages & { run: string }, ErrorCause[]>("error_causes");
export const doubtfulGold = command<Scoring, DoubtfulGold[]>("doubtful_gold");
export const diffRuns = command<OnPages & { old: string; new: string; metric: string | null }, ChangeList>("diff_runs");
export const textChange = command<{ old: string; new: string; metric: string; page: PageId }, TextChange>(
  "text_change",
);
export const splitPages = command<Job & { request: SplitRequest }, SplitOutcome>("split_pages");

export const defaultTimeOut = command<void, number>("default_time_out");
export const runCleaner = command<Job & { plan: RunPlan }, RunReport>("run_cleaner");
export const runFrom = command<OnPages & { name: string | null; path: string }, RunReport>("run_from");
export const runVersions = command<void, Run[]>("run_versions");
export const failedPages = command<{ run: string }, FailedPage[]>("failed_pages");
export const removeRun = command<{ run: string }, number>("remove_run");
