// A run's mistakes on a page, as one list in the page's order and as layers to draw.
import type { Layer } from "../frame/messages";
import { outside } from "../spans";

import type { PageMistakes } from "../types/PageMistakes";
import type { Span } from "../types/Span";
import type { Unplaced } from "../types/Unplaced";
import type { WrongMarker } from "../types/WrongMarker";

export const kinds = {
  leaked: { label: "Wrongly kept", about: "The run keeps this, and the gold drops it." },
  lost: { label: "Wrongly dropped", about: "The gold keeps this, and the run drops it." },
  marker: { label: "Wrong marker", about: "Both keep this, but they don't start the same kind of segment here." },
  invented: {
    label: "Invented",
    about: "The run wrote this after the chosen word, and the page doesn't hold it there.",
  },
  unplaced: {
    label: "Gold not on page",
    about: "The gold has this after the chosen word, and the page doesn't hold it there.",
  },
};
export type Kind = keyof typeof kinds;

export interface Mistake {
  kind: Kind;
  /** For text that isn't on the page, the word that it follows. */
  span: Span;
  text: string;
}

const CONTEXT = 80;

function misplaced({ gold, output }: WrongMarker): string {
  if (gold && output) return `<${output}>, not <${gold}>`;
  return gold ? `Missing <${gold}>` : `Extra <${output}>`;
}

function wordBefore(source: string, at: number): Span {
  const from = Math.max(0, at - CONTEXT);
  return [from + source.slice(from, at).search(/\S*\s*$/), at];
}

export function listed(found: PageMistakes, source: string): Mistake[] {
  const onPage = (kind: Kind) => (span: Span) => ({ kind, span, text: source.slice(...span) });
  const offPage =
    (kind: Kind) =>
    ({ at, text }: Unplaced): Mistake => ({ kind, span: wordBefore(source, at), text });
  return [
    ...found.wrongly_kept.map(onPage("leaked")),
    ...found.wrongly_dropped.map(onPage("lost")),
    ...found.wrong_markers.map((marker): Mistake => {
      const { word } = marker;
      const [line] = source.slice(word[0], word[0] + CONTEXT).split("\n");
      return { kind: "marker", span: word, text: `${misplaced(marker)}: ${line}` };
    }),
    ...found.invented.map(offPage("invented")),
    ...found.unplaced_gold.map(offPage("unplaced")),
  ].sort((a, b) => a.span[0] - b.span[0]);
}

/** The longest mistake that holds the start of an excerpt. */
export function holding(mistakes: Mistake[], excerpt: string | undefined): Mistake | undefined {
  if (!excerpt) return undefined;
  const start = excerpt.slice(0, CONTEXT);
  const found = mistakes.filter(({ kind, text }) => kind !== "marker" && text.replaceAll("\n", " ").includes(start));
  return found.sort((a, b) => b.text.length - a.text.length)[0];
}

export function layersOf(found: PageMistakes | undefined, length: number): Partial<Record<Layer, Span[]>> {
  const [right = [], leaked = [], lost = []] = [found?.rightly_kept, found?.wrongly_kept, found?.wrongly_dropped];
  const coloured = [...right, ...leaked, ...lost].sort((a, b) => a[0] - b[0]);
  return { deleted: found ? outside(coloured, 0, length) : [], right, leaked, lost };
}
