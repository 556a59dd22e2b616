// The commands of `src-tauri/src/commands/team.rs`, with their types.
import { command, type Job } from "../api";
import type { AcceptRequest } from "../types/AcceptRequest";
import type { AcceptSummary } from "../types/AcceptSummary";
import type { Agreement } from "../types/Agreement";
import type { AgreementRow } from "../types/AgreementRow";
import type { AssignRequest } from "../types/AssignRequest";
import type { Dispute } from "../types/Dispute";
import type { MergeRequest } from "../types/MergeRequest";
import type { MergeSummary } from "../types/MergeSummary";
import type { PackRequest } from "../types/PackRequest";
import type { PageId } from "../types/PageId";
import type { PageSelection } from "../types/PageSelection";
import type { Parcel } from "../types/Parcel";
import type { ReassignRequest } from "../types/ReassignRequest";
import type { TeamConflict } from "../types/TeamConflict";
import type { TeamDeal } from "../types/TeamDeal";
import type { TeamMember } from "../types/TeamMember";
import type { TeamProgress } from "../types/TeamProgress";

export const members = command<void, TeamMember[]>("team_members");
export const progress = command<Job, TeamProgress>("team_progress");
export const assign = command<Job & { request: AssignRequest }, TeamDeal>("team_assign");
export const reassign = command<Job & { request: ReassignRequest }, TeamDeal>("team_reassign");

export const pack = command<Job & { request: PackRequest }, Parcel[]>("team_pack");
export const merge = command<Job & { request: MergeRequest }, MergeSummary>("team_merge");
export const conflicts = command<void, TeamConflict[]>("team_conflicts");
export const chooseVersions = command<{ numbers: number[] }>("team_choose_versions");

export const agreement = command<Job & { selection: PageSelection }, [Agreement, matrix: string]>("team_agreement");
export const worstPages = command<Job & { selection: PageSelection }, AgreementRow[]>("team_worst_pages");
export const disputes = command<Job, Dispute[]>("team_disputes");
export const accept = command<Job & { request: AcceptRequest }, AcceptSummary>("team_accept");

export const practicePages = command<void, PageId[]>("team_practice_pages");
export const setPractice = command<{ ids: PageId[]; practice: boolean }>("team_set_practice");
export const setGuidelines = command<{ text: string }>("team_set_guidelines");
