// Draws layers and markers on the wrappers, touching only those that change.
import type { Mark } from "../types/Mark";
import type { Marker } from "../types/Marker";
import type { Span } from "../types/Span";
import type { Layer } from "./messages";
import type { Wrappers } from "./wrappers";

export class Painter {
  private readonly whole = new Map<Layer, Set<number>>();
  private readonly partial = new Map<Layer, string>();
  private markers = new Map<number, Marker>();

  constructor(private readonly wrappers: Wrappers) {}

  /** Whole pieces get an attribute, which is quick. Only the partly covered ones need a highlight. */
  paint(layer: Layer, spans: Span[]): void {
    const { pieces, elements } = this.wrappers;
    const whole = new Set<number>();
    const parts: [number, Span][] = [];
    for (const [from, to] of spans) {
      for (let index = this.wrappers.indexAt(from); index < pieces.length; index++) {
        const [start, end] = pieces[index] ?? [to, to];
        if (start >= to || end <= from) break;
        if (from <= start && end <= to) whole.add(index);
        else parts.push([index, [Math.max(from, start), Math.min(to, end)]]);
      }
    }
    const before = this.whole.get(layer) ?? new Set();
    for (const index of before) if (!whole.has(index)) elements[index]?.removeAttribute(`x-${layer}`);
    for (const index of whole) if (!before.has(index)) elements[index]?.setAttribute(`x-${layer}`, "");
    this.whole.set(layer, whole);

    if (parts.join() !== (this.partial.get(layer) ?? "") && "highlights" in CSS) {
      // WebKit leaves a highlight on the screen when it is replaced, but not when it is emptied.
      const highlight = CSS.highlights.get(layer) ?? new Highlight();
      highlight.clear();
      for (const part of parts) highlight.add(this.wrappers.range(...part));
      CSS.highlights.set(layer, highlight);
      this.partial.set(layer, parts.join());
    }
  }

  /** A marker inside a piece shows in the text pane alone. */
  mark(marks: Mark[]): void {
    const { pieces, elements } = this.wrappers;
    const markers = new Map<number, Marker>();
    for (const [offset, marker] of marks) {
      const index = this.wrappers.indexAt(offset);
      if (pieces[index]?.[0] === offset) markers.set(index, marker);
    }
    for (const index of this.markers.keys()) if (!markers.has(index)) elements[index]?.removeAttribute("x-marker");
    for (const [index, marker] of markers) {
      if (this.markers.get(index) !== marker) elements[index]?.setAttribute("x-marker", marker);
    }
    this.markers = markers;
  }
}
