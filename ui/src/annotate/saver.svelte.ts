// Commits edits as they are made, and knows whether the last one has been.
import * as api from "../api";
import { failure } from "../shell/failure";
import type { CommandFailure } from "../types/CommandFailure";
import type { PageId } from "../types/PageId";

export class Saver {
  /** Set from the moment that an edit shows until it is in the project file. */
  unsaved = $state(false);
  failure: CommandFailure | undefined = $state.raw();
  private page: PageId | undefined;
  private saving: Promise<void> | undefined;

  /** Saves an action's result without holding up the next action. */
  request(page: PageId): void {
    [this.page, this.unsaved] = [page, true];
    void this.flush();
  }

  /** Waits until all is saved, trying again after a failure. Says whether it is. */
  async flush(): Promise<boolean> {
    await (this.saving ??= this.drain().finally(() => (this.saving = undefined)));
    return this.page === undefined || (this.failure === undefined && this.flush());
  }

  async discard(): Promise<void> {
    await this.saving;
    await api.discard();
    [this.page, this.unsaved, this.failure] = [undefined, false, undefined];
  }

  private async drain(): Promise<void> {
    for (let id = this.page; id !== undefined; id = this.page) {
      this.page = undefined;
      try {
        await api.save({ id });
      } catch (thrown) {
        [this.page, this.failure] = [id, failure(thrown)];
        return;
      }
    }
    [this.unsaved, this.failure] = [false, undefined];
  }
}
