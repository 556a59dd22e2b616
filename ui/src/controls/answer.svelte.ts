// The latest answer to a question that is asked again whenever what it reads changes.
import { cancelJob } from "../api";
import { failure } from "../shell/failure";
import { watched } from "../shell/jobs.svelte";
import type { CommandFailure } from "../types/CommandFailure";

export class Answer<T> {
  /** The last answer stays while the next is worked out. */
  value: T | undefined = $state.raw();
  failure: CommandFailure | undefined = $state.raw();
  waiting = $state(true);
  private attempts = $state(0);

  /** Only what `ask` reads before it first waits is followed. */
  constructor(ask: (job: number, superseded: AbortSignal) => Promise<T>) {
    $effect(() => {
      void this.attempts;
      const question = new AbortController();
      const settle = (value?: T, failed?: CommandFailure): void => {
        if (!question.signal.aborted) [this.value, this.failure, this.waiting] = [value, failed, false];
      };
      this.waiting = true;
      watched((job) => {
        question.signal.onabort = () => cancelJob({ job });
        return ask(job, question.signal);
      })
        .then(settle, (thrown) => settle(undefined, failure(thrown)))
        .finally(() => (question.signal.onabort = null));
      return () => question.abort();
    });
  }

  retry(): void {
    this.attempts++;
  }
}
