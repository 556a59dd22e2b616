// The commands of `src-tauri/src/commands`, with their types. Those of one screen are in that screen's `api.ts`.
import { invoke } from "@tauri-apps/api/core";
import type { Action } from "./types/Action";
import type { ActionResult } from "./types/ActionResult";
import type { Adapted } from "./types/Adapted";
import type { Annotator } from "./types/Annotator";
import type { CheckReport } from "./types/CheckReport";
import type { Choice } from "./types/Choice";
import type { ExportOptions } from "./types/ExportOptions";
import type { ExportSummary } from "./types/ExportSummary";
import type { FieldsSummary } from "./types/FieldsSummary";
import type { FormatInfo } from "./types/FormatInfo";
import type { ImportOptions } from "./types/ImportOptions";
import type { ImportSummary } from "./types/ImportSummary";
import type { Launch } from "./types/Launch";
import type { ListedHint } from "./types/ListedHint";
import type { OpenPage } from "./types/OpenPage";
import type { Overview } from "./types/Overview";
import type { PageId } from "./types/PageId";
import type { PageQuery } from "./types/PageQuery";
import type { PageSelection } from "./types/PageSelection";
import type { PageSummary } from "./types/PageSummary";
import type { PageText } from "./types/PageText";
import type { PracticeFeedback } from "./types/PracticeFeedback";
import type { Progress } from "./types/Progress";
import type { Queue } from "./types/Queue";
import type { Reselect } from "./types/Reselect";
import type { Role } from "./types/Role";
import type { Settings } from "./types/Settings";
import type { Span } from "./types/Span";
import type { Spot } from "./types/Spot";
import type { Trained } from "./types/Trained";
import type { TrainingPlan } from "./types/TrainingPlan";

export type Job = { job: number };

export function command<Arguments extends Record<string, unknown> | void, Reply = null>(name: string) {
  return (given: Arguments): Promise<Reply> => invoke(name, given ?? {});
}

export const launch = command<void, Launch>("launch");
export const choose = command<{ choice: Choice }, string[]>("choose");
export const annotator = command<{ name: string }, Annotator>("annotator");
export const jobProgress = command<Job, Progress | null>("job_progress");
export const cancelJob = command<Job>("cancel_job");

export const openProject = command<{ path: string }, Overview>("open_project");
export const createProject = command<{ path: string }, Overview>("create_project");
export const openSample = command<Job, Overview>("open_sample");
export const openTutorial = command<Job, [Overview, [PageId, PageId]]>("open_tutorial");
export const closeProject = command<void>("close_project");
export const overview = command<void, Overview>("overview");
export const check = command<Job, CheckReport>("check");
export const backups = command<{ add: boolean }, string[]>("backups");
export const backUpIfDue = command<void, string | null>("back_up_if_due");
export const setSettings = command<{ settings: Settings }>("set_settings");

export const search = command<{ query: PageQuery }, PageId[]>("search");
export const summaries = command<{ ids: PageId[] }, PageSummary[]>("summaries");
export const removePages = command<{ ids: PageId[] }>("remove_pages");
export const setField = command<{ ids: PageId[]; name: string; value: string }>("set_field");
export const fieldValues = command<{ name: string }, string[]>("field_values");
export const setEncoding = command<{ id: PageId; label: string }>("set_encoding");
export const hints = command<Job & { selection: PageSelection }, ListedHint[]>("hints");
export const train = command<Job & { plan: TrainingPlan }, Trained>("train");
export const pageText = command<{ id: PageId }, PageText>("page_text");
export const openOriginal = command<{ id: PageId }>("open_original");

export const queue = command<Job & { annotator: Annotator }, Queue>("queue");
export const adapt = command<Job, Adapted>("adapt");
export const openPage = command<{ id: PageId; annotator: Annotator; role: Role | null }, OpenPage>("open_page");
export const act = command<{ id: PageId; action: Action; activeMs: number }, ActionResult>("act");
export const save = command<{ id: PageId }>("save");
export const discard = command<void>("discard");
export const reselect = command<{ id: PageId; how: Reselect; selection: Span[] }, Span[]>("reselect");
export const spots = command<{ id: PageId }, Spot[]>("spots");
export const practiceFeedback = command<{ id: PageId; annotator: Annotator }, PracticeFeedback | null>(
  "practice_feedback",
);
export const handBack = command<{ id: PageId; annotator: Annotator; reason: string }>("hand_back");
export const sendBack = command<{ id: PageId; annotator: Annotator; comment: string }>("send_back");
export const withdraw = command<{ id: PageId }>("withdraw");

export const formats = command<void, FormatInfo[]>("formats");
export const importPages = command<Job & { options: ImportOptions }, ImportSummary>("import");
export const importFields = command<Job & { path: string }, FieldsSummary>("import_fields");
export const exportPages = command<Job & { options: ExportOptions }, ExportSummary>("export");
