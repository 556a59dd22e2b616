// The form and the work that it started. Both outlive the screen, so that a round can run while its
// first pages are annotated. The API key lives only here.
import { failure } from "../shell/failure";
import { watched } from "../shell/jobs.svelte";
import { shell } from "../shell/shell.svelte";
import type { BraveAccess } from "../types/BraveAccess";
import type { CollectOptions } from "../types/CollectOptions";
import type { CollectPreview } from "../types/CollectPreview";
import type { CommandFailure } from "../types/CommandFailure";
import * as api from "./api";
import { type SourceKind, sources } from "./sources";

export class Collection {
  readonly project: string;
  options: CollectOptions;
  source: SourceKind = $state("site");
  texts: Partial<Record<SourceKind, string>> = $state({});
  file = $state("");
  engine: "searxng" | "brave" = $state("searxng");
  key = $state("");
  warc = $state("");
  isSample = $state(false);

  working: "collecting" | "previewing" | undefined = $state();
  preview: CollectPreview | undefined = $state.raw();
  problem: CommandFailure | undefined = $state.raw();

  constructor(project: string, defaults: CollectOptions) {
    this.project = project;
    this.options = $state(defaults);
  }

  get isSearch(): boolean {
    return this.source === "seeds" || this.source === "queries";
  }

  /** The options for the source in sight. A field that is empty is left out, and so has its default. */
  asked(): CollectOptions {
    const options = $state.snapshot(this.options);
    const { plan } = options;
    sources[this.source].fill(plan, this.texts[this.source] ?? "");
    plan.sources.files = this.source === "list" && this.file ? [this.file] : [];
    if (!this.isSearch || this.engine === "brave") plan.search.searxng = null;
    if (this.isSample) [plan.caps.sample, plan.caps.max_pages] = [plan.caps.max_pages, null];
    return JSON.parse(JSON.stringify(options, (_, value) => (value === null || value === "" ? undefined : value)));
  }

  dryRun(): Promise<void> {
    return this.work("previewing", async (job) => {
      this.preview = await api.preview({ job, options: this.asked(), brave: this.brave(), most: api.MOST_LINES });
    });
  }

  /** Without options it resumes the last unfinished round. */
  collect(options: CollectOptions | null, force = false): Promise<void> {
    return this.work("collecting", async (job) => {
      const request = { options, brave: this.brave(), warc: this.warc || null, force };
      const { problem } = await api.collect({ job, request });
      if (problem) this.problem = failure(problem);
      await shell.refresh();
    });
  }

  private brave(): BraveAccess {
    return { key: this.key || null, url: null };
  }

  private async work(kind: typeof this.working, start: (job: number) => Promise<void>): Promise<void> {
    if (this.working) return;
    [this.working, this.problem, this.preview] = [kind, undefined, undefined];
    try {
      await watched(start);
    } catch (thrown) {
      // Tauri puts its own words before those of a value that can't be read.
      const problem = failure(typeof thrown === "string" ? thrown.replace(/^invalid args [^:]*: /, "") : thrown);
      if (problem.code !== "cancelled") this.problem = problem;
    }
    this.working = undefined;
  }
}

let last: Collection | undefined;

export async function collectionFor(project: string): Promise<Collection> {
  if (last?.project !== project) last = new Collection(project, await api.defaults());
  return last;
}
