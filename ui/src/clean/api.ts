import { command, type Job } from "../api";
import type { CleanPlan } from "../types/CleanPlan";
import type { CleanReport } from "../types/CleanReport";
import type { Dedupe } from "../types/Dedupe";
import type { NearDuplicates } from "../types/NearDuplicates";

export const defaultDedupe = command<void, Dedupe>("default_dedupe");
export const cleanCorpus = command<Job & { plan: CleanPlan }, CleanReport>("clean_corpus");
export const flagDuplicates = command<Job, NearDuplicates>("flag_duplicates");
