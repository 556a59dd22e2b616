// Lets the drafts learn from new gold and backs up, out of the annotator's sight and one round at a time.
import * as api from "../api";
import { newJob } from "../shell/jobs.svelte";
import { shell } from "../shell/shell.svelte";

/** The page that has just opened gets the machine first. */
const PAUSE_MS = 400;
let rounds = Promise.resolve();
let waiting = false;

export function catchUp(): void {
  if (waiting) return;
  waiting = true;
  rounds = rounds.then(async () => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    waiting = false;
    if (shell.project) await shell.attempt(() => api.adapt({ job: newJob() }));
    if (shell.project) await shell.attempt(api.backUpIfDue);
  });
}
