// The summaries of the pages that a long list has in sight.
import * as api from "../api";
import { shell } from "../shell/shell.svelte";
import type { PageId } from "../types/PageId";
import type { PageSummary } from "../types/PageSummary";

export class Sight {
  private pages: PageSummary[] = $state.raw([]);
  private asked: PageId[] = [];

  readonly look = async (ids: PageId[]): Promise<void> => {
    this.asked = ids;
    const found = await shell.attempt(() => api.summaries({ ids }));
    if (found && this.asked === ids) this.pages = found;
  };

  get(id: PageId): PageSummary | undefined {
    return this.pages.find((page) => page.id === id);
  }
}
