// The tutorial runs in a project of its own, and ends where it was started from.
import * as api from "../api";
import { watched } from "../shell/jobs.svelte";
import { shell } from "../shell/shell.svelte";

let left: string | undefined;

export async function startTutorial(): Promise<void> {
  if (!shell.inTutorial) left = shell.project?.path;
  if (!(await shell.close())) return;
  const made = await shell.attempt(() => watched((job) => api.openTutorial({ job })));
  if (!made) return;
  const [project, pages] = made;
  [shell.project, shell.screen] = [project, { name: "annotate", route: { pages, first: pages[0], tutorial: true } }];
}

export async function leaveTutorial(): Promise<void> {
  const path = left;
  if ((await shell.close()) && path) await shell.open(() => api.openProject({ path }), { name: "annotate" });
}
