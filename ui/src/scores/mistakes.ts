// A run's mistakes on a page, as one list in the page's order and as layers to draw.
import type { Layer } from "../frame/messages";
import { outside } from "../spans";
import type { Marker } from "../types/Marker";
import type { PageMistakes } from "../types/PageMistakes";
import type { Span } from "../types/Span";
import type { Unplaced } from "../types/Unplaced";

export const kinds = {
  leaked: { label: "Wrongly kept", about: "The run keeps this, and the gold drops it." },
  lost: { label: "Wrongly dropped", about: "The gold keeps this, and the run drops it." },
  marker: { label: "Wrong marker", about: "Both keep this, but they don't start the same kind of segment here." },
  invented: { label: "Invented", about: "The run wrote this, and the page doesn't hold it here." },
  unplaced: { label: "Gold not on page", about: "The gold has this, and the page doesn't hold it here." },
};
export type Kind = keyof typeof kinds;

export interface Mistake {
  kind: Kind;
  /** Empty for text that isn't on the page. */
  span: Span;
  text: string;
}

const CONTEXT = 80;
const named = (marker: Marker | null): string => (marker ? `<${marker}>` : "none");

export function listed(found: PageMistakes, source: string): Mistake[] {
  const onPage = (kind: Kind) => (span: Span) => ({ kind, span, text: source.slice(...span) });
  const offPage =
    (kind: Kind) =>
    ({ at, text }: Unplaced): Mistake => ({ kind, span: [at, at], text });
  return [
    ...found.wrongly_kept.map(onPage("leaked")),
    ...found.wrongly_dropped.map(onPage("lost")),
    ...found.wrong_markers.map(({ word, gold, output }): Mistake => {
      const [line] = source.slice(word[0], word[0] + CONTEXT).split("\n");
      return { kind: "marker", span: word, text: `${named(output)} for the gold's ${named(gold)}: ${line}` };
    }),
    ...found.invented.map(offPage("invented")),
    ...found.unplaced_gold.map(offPage("unplaced")),
  ].sort((a, b) => a.span[0] - b.span[0]);
}

export function layersOf(found: PageMistakes | undefined, length: number): Partial<Record<Layer, Span[]>> {
  const [right = [], leaked = [], lost = []] = [found?.rightly_kept, found?.wrongly_kept, found?.wrongly_dropped];
  const coloured = [...right, ...leaked, ...lost].sort((a, b) => a[0] - b[0]);
  return { deleted: found ? outside(coloured, 0, length) : [], right, leaked, lost };
}
