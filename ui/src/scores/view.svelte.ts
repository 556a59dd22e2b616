// What the Scores screen shows, which outlives a visit to another screen.
import { SvelteSet } from "svelte/reactivity";
import type { PageId } from "../types/PageId";
import type { PageSelection } from "../types/PageSelection";
import type { ScorePlots } from "../types/ScorePlots";
import type { ScoreRequest } from "../types/ScoreRequest";
import type { ScoreSheet } from "../types/ScoreSheet";
import { KEEP_ALL } from "../words";
import type { Kind } from "./mistakes";

export const tabs = [
  "Leaderboard",
  "Breakdown",
  "Paired tests",
  "Worst pages",
  "Causes",
  "Changes",
  "Doubtful gold",
  "Runs",
] as const;
export type Tab = (typeof tabs)[number];

export interface Sheet extends ScoreSheet {
  plots: ScorePlots;
  request: ScoreRequest;
  /** Changes with the gold, the selection and the runs, so that slow answers are sought again only then. */
  stamp: string;
}

export const runNames = (sheet: Sheet): string[] => sheet.board.runs.map((run) => run.name);

/** Where a list stands. */
export interface Place {
  cursor: number;
  top: number;
}

/** The page that is open, with the pages and runs that keys step through. */
export interface Inspection {
  pages: PageId[];
  at: number;
  /** For each page, the start of the passage to show first. */
  excerpts?: (string | undefined)[];
  runs: string[];
  run: string;
}

class View {
  tab: Tab = $state("Leaderboard");
  /** None leaves the choice to the gold. */
  metric: string | null = $state(null);
  selection: PageSelection = $state.raw([]);
  by = $state("length");
  /** Earlier versions that stand on the leaderboard beside the newest. */
  pinned: string[] = $state.raw([]);
  run = $state("");
  against = $state("");
  order = $state({ column: "", bestFirst: false });
  compared = $state({ old: "", new: "" });
  inspection: Inspection | undefined = $state.raw();
  /** The kinds of mistake that are left off the list beside a page. */
  readonly unlisted = new SvelteSet<Kind>();
  places: Record<"pages" | "causes" | "changes" | "doubts" | "runs", Place> = $state({
    pages: start(),
    causes: start(),
    changes: start(),
    doubts: start(),
    runs: start(),
  });

  constructor(readonly path: string) {}

  /** The chosen run, or else the best that isn't the baseline. */
  runAmong(names: string[]): string {
    return names.includes(this.run) ? this.run : (names.find((name) => name !== KEEP_ALL) ?? KEEP_ALL);
  }

  compare(old: string, next: string): void {
    [this.compared, this.places.changes, this.tab] = [{ old, new: next }, start(), "Changes"];
  }
}

export type { View };
export const start = (): Place => ({ cursor: 0, top: 0 });

let last: View | undefined;

export function viewOf(path: string): View {
  if (last?.path !== path) last = new View(path);
  return last;
}
