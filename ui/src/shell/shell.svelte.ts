// The open project, the screen in sight, and the last thing that went wrong.
import * as api from "../api";
import type { Overview } from "../types/Overview";
import type { PageId } from "../types/PageId";
import type { Role } from "../types/Role";
import { failure } from "./failure";
import { preferences } from "./preferences.svelte";

/** Pages to step through instead of the annotator's queue. */
export interface Route {
  pages: PageId[];
  first: PageId;
  role?: Role;
  tutorial?: boolean;
}

export type Screen = { name: "pages" | "scores" | "team" | "collect" } | { name: "annotate"; route?: Route };

const MOST_RECENT = 8;

class Shell {
  project: Overview | undefined = $state.raw();
  screen: Screen = $state.raw({ name: "pages" });
  problem = $state("");
  /** The files that the import dialog opens with, while it is open. */
  importing: string[] | undefined = $state.raw();
  /** Set by a screen that may hold unsaved work. It says whether all is saved. */
  canLeave: (() => Promise<boolean>) | undefined;
  private destination: Screen | undefined;

  readonly inTutorial = $derived(
    this.project !== undefined && this.screen.name === "annotate" && this.screen.route?.tutorial === true,
  );
  /** A packet is one person's work, whoever uses this machine otherwise. */
  readonly annotator = $derived(this.inTutorial ? "learner" : (this.project?.owner ?? preferences.annotator));

  /** Runs work, and shows its failure. */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (thrown) {
      const { code, message } = failure(thrown);
      if (code !== "cancelled") this.problem = message;
    }
  }

  async open(opening: () => Promise<Overview | undefined>, screen: Screen = { name: "pages" }): Promise<void> {
    this.problem = "";
    const project = await this.attempt(opening);
    if (!project) return;
    preferences.recent = [project.path, ...preferences.recent.filter((path) => path !== project.path)].slice(
      0,
      MOST_RECENT,
    );
    [this.project, this.screen] = [project, project.owner ? { name: "annotate" } : screen];
  }

  async close(): Promise<boolean> {
    if (!(await this.mayLeave())) return false;
    await api.closeProject();
    this.project = undefined;
    return true;
  }

  async go(screen: Screen): Promise<void> {
    if (!(await this.mayLeave())) return;
    [this.destination, this.problem] = [screen, ""];
    // A screen asks its questions again whenever the project is read, so that comes first.
    const project = screen.name === "annotate" ? undefined : await this.attempt(api.overview);
    if (this.destination === screen && this.project) [this.project, this.screen] = [project ?? this.project, screen];
  }

  /** Reads the project again. Screens that show its pages follow. */
  async refresh(): Promise<void> {
    if (this.project) this.project = (await this.attempt(api.overview)) ?? this.project;
  }

  async mayLeave(): Promise<boolean> {
    return (await this.canLeave?.()) ?? true;
  }
}

export const shell = new Shell();
