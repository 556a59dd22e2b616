// Sorted, disjoint stretches of a source text, in UTF-16 offsets.
import type { Span } from "./types/Span";

/** The first index for which `isPast` holds, in a list where it then holds for all the rest. */
export function firstIndex<T>(list: readonly T[], isPast: (item: T) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(list[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The parts of `spans` that lie between `from` and `to`. */
export function within(spans: readonly Span[], from: number, to: number): Span[] {
  const first = firstIndex(spans, (span) => span[1] > from);
  const last = firstIndex(spans, (span) => span[0] >= to);
  return spans.slice(first, last).map(([start, end]) => [Math.max(start, from), Math.min(end, to)]);
}

/** The stretches between `from` and `to` that lie outside `spans`. */
export function outside(spans: readonly Span[], from: number, to: number): Span[] {
  const gaps: Span[] = [];
  for (const [start, end] of [...within(spans, from, to), [to, to] as Span]) {
    if (from < start) gaps.push([from, start]);
    from = end;
  }
  return gaps;
}
