// The Pages screen's search and filters, which outlive a visit to another screen.
import type { PageQuery } from "../types/PageQuery";

export const everything = (): PageQuery => ({ selection: [], search: "", order: "import", descending: false });

export const query: PageQuery = $state(everything());
/** The project that the query is for, and where its table was scrolled to. */
export const place = $state({ path: "", top: 0, cursor: 0 });

export function useProject(path: string): void {
  if (place.path === path) return;
  Object.assign(query, everything());
  Object.assign(place, { path, top: 0, cursor: 0 });
}

export function hasCondition(field: string, value: string): boolean {
  return query.selection.some((condition) => condition.field === field && condition.value === value);
}

export function toggleCondition(field: string, value: string): void {
  const others = query.selection.filter((condition) => condition.field !== field || condition.value !== value);
  query.selection = hasCondition(field, value) ? others : [...others, { field, value }];
}
