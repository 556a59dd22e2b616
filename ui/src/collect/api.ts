// The commands of `src-tauri/src/commands/collecting.rs`.
import { command, type Job } from "../api";
import type { BraveAccess } from "../types/BraveAccess";
import type { CollectLog } from "../types/CollectLog";
import type { CollectLogQuery } from "../types/CollectLogQuery";
import type { CollectManners } from "../types/CollectManners";
import type { CollectOptions } from "../types/CollectOptions";
import type { CollectPreview } from "../types/CollectPreview";
import type { CollectRequest } from "../types/CollectRequest";
import type { CollectRound } from "../types/CollectRound";
import type { CollectSummary } from "../types/CollectSummary";
import type { SeedSuggestions } from "../types/SeedSuggestions";

/** How many lines of a log or a preview are asked for. Searching reaches the rest. */
export const MOST_LINES = 5000;

export const defaults = command<void, CollectOptions>("collect_defaults");
export const collect = command<Job & { request: CollectRequest }, CollectSummary>("collect");
export const preview = command<Job & { options: CollectOptions; brave: BraveAccess; most: number }, CollectPreview>(
  "collect_preview",
);
export const rounds = command<void, CollectRound[]>("collect_rounds");
export const log = command<{ query: CollectLogQuery }, CollectLog>("collect_log");
export const suggest = command<Job & { from: string[]; manners: CollectManners }, SeedSuggestions>("suggest_seeds");
