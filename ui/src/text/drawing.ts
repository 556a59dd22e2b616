// Draws an annotation in the text pane. Only the lines in sight are decorated.
import { type EditorState, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { firstIndex, outside, within } from "../spans";
import type { Mark } from "../types/Mark";
import type { Marker } from "../types/Marker";
import type { Span } from "../types/Span";
import type { Unplaced } from "../types/Unplaced";

export interface Drawing {
  kept: Span[];
  marks: Mark[];
  hidden: Span[];
  unplaced: Unplaced[];
  /** What waits for the annotator's attention, in the order of the text. */
  spots: Span[];
  /** An offset in the block that the pointer is over in the page. */
  hovered: number | null;
  folded: boolean;
}

export const draw = StateEffect.define<Partial<Drawing>>();

export const blank: Drawing = {
  kept: [],
  marks: [],
  hidden: [],
  unplaced: [],
  spots: [],
  hovered: null,
  folded: false,
};

export const drawing = StateField.define<Drawing>({
  create: () => blank,
  update: (value, { effects }) => effects.reduce((all, one) => (one.is(draw) ? { ...all, ...one.value } : all), value),
});

/** An element without text of its own: the style sheet shows its attributes. */
class Label extends WidgetType {
  constructor(
    private readonly kind: string,
    private readonly attribute: string,
    private readonly value: string,
  ) {
    super();
  }

  eq(other: Label): boolean {
    return other.kind === this.kind && other.value === this.value;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.className = this.kind;
    element.setAttribute(this.attribute, this.value);
    return element;
  }
}

const deleted = Decoration.mark({ class: "deleted" });
const spot = Decoration.mark({ class: "pointed" });
const hidden = Decoration.mark({ class: "hidden", attributes: { title: "The page hides this text" } });

/** The marker of the segment that an offset lies in. */
export function markerAt(marks: Mark[], offset: number): Marker | undefined {
  return marks[firstIndex(marks, (mark) => mark[0] > offset) - 1]?.[1];
}

function decorateLine(state: EditorState, from: number, to: number, out: Range<Decoration>[]): void {
  const { kept, marks, unplaced, hovered, ...rest } = state.field(drawing);
  const first = within(kept, from, to)[0];
  const own = marks.slice(
    firstIndex(marks, (mark) => mark[0] >= from),
    firstIndex(marks, (mark) => mark[0] >= to),
  );
  const opening = own[0]?.[0] === from ? own.shift() : undefined;
  const classes = [first ? "kept" : "gone"];
  if (first && own.length === 0 && markerAt(marks, first[0]) === "h") classes.push("heading");
  const spots = rest.spots.filter(([start, end]) => start < to && end > from);
  if (spots.length > 0) classes.push("noted");
  if (hovered !== null && from <= hovered && hovered <= to) classes.push("hovered");
  const attributes = { dir: "auto", class: classes.join(" "), ...(opening && { "data-marker": opening[1] }) };
  out.push(Decoration.line({ attributes }).range(from));

  for (const [at, marker] of own) {
    out.push(Decoration.widget({ widget: new Label("chip", "data-marker", marker), side: 1 }).range(at));
  }
  for (const { at, text } of unplaced.slice(firstIndex(unplaced, (words) => words.at >= from))) {
    if (at > to) break;
    out.push(Decoration.widget({ widget: new Label("unplaced", "data-words", text), side: -1 }).range(at));
  }
  if (first) out.push(...outside(kept, from, to).map((gap) => deleted.range(...gap)));
  // A spot that fills its block has the sign in the margin alone.
  for (const [start, end] of spots) if (start > from && end <= to) out.push(spot.range(start, end));
  out.push(...within(rest.hidden, from, to).map((part) => hidden.range(...part)));
}

export const decorations = EditorView.decorations.of((view): DecorationSet => {
  const out: Range<Decoration>[] = [];
  let next = 0;
  for (const { from, to } of view.visibleRanges) {
    for (next = Math.max(next, from); next <= to && next < view.state.doc.length;) {
      const line = view.state.doc.lineAt(next);
      decorateLine(view.state, line.from, line.to, out);
      next = line.to + 1;
    }
  }
  return Decoration.set(out, true);
});
