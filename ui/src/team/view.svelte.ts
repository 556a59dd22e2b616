// What the Team screen shows, which outlives a visit to another screen.
import { shell } from "../shell/shell.svelte";
import type { PageId } from "../types/PageId";
import type { PageSelection } from "../types/PageSelection";

export const tabs = ["Progress", "Agreement", "Worst pages", "To review", "Guidelines"] as const;

export const view: { tab: (typeof tabs)[number]; selection: PageSelection; path: string } = $state({
  tab: "Progress",
  selection: [],
  path: "",
});

export function useProject(path: string): void {
  if (view.path !== path) Object.assign(view, { tab: "Progress", selection: [], path });
}

/** Opens one of a list's pages for review, with the others to step through. */
export function review(list: { page: PageId }[], index: number): void {
  const pages = list.map(({ page }) => page);
  const first = pages[index];
  if (first !== undefined) void shell.go({ name: "annotate", route: { pages, first, role: "adjudication" } });
}
