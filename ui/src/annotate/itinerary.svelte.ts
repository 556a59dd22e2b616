// The pages that an annotator steps through: their queue, or a list chosen on another screen.
import { SvelteSet } from "svelte/reactivity";
import type { PageId } from "../types/PageId";

export class Itinerary {
  pages: PageId[];
  readonly finished: SvelteSet<PageId>;

  constructor(
    pages: PageId[],
    finished: PageId[],
    readonly isQueue: boolean,
  ) {
    this.pages = $state.raw(pages);
    this.finished = new SvelteSet(finished);
  }

  /** Takes a page out of the queue. */
  drop(id: PageId): void {
    this.pages = this.pages.filter((page) => page !== id);
  }

  neighbour(id: PageId, direction: 1 | -1): PageId | undefined {
    return this.pages[this.pages.indexOf(id) + direction];
  }

  /** Where finishing a page leads. The queue comes round again to pages that were passed over. */
  after(id: PageId): PageId | undefined {
    if (!this.isQueue) return this.neighbour(id, 1);
    const at = this.pages.indexOf(id);
    return [...this.pages.slice(at + 1), ...this.pages.slice(0, at)].find((page) => !this.finished.has(page));
  }
}
