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
  constructor(ask: (job: number) => Promise<T>) {
    $effect(() => {
      void this.attempts;
      let pending: number | undefined;
      const settle = (value?: T, failed?: CommandFailure): void => {
        if (pending !== undefined)
          [this.value, this.failure, this.waiting, pending] = [value, failed, false, undefined];
      };
      this.waiting = true;
      watched((job) => ask((pending = job))).then(settle, (thrown) => settle(undefined, failure(thrown)));
      return () => {
        if (pending !== undefined) void cancelJob({ job: pending });
        pending = undefined;
      };
    });
  }

  retry(): void {
    this.attempts++;
  }
}
