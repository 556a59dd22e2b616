// Ties the view's `x-t` wrappers to offsets of the source text.
import { firstIndex } from "../spans";
import type { Span } from "../types/Span";

/** A wrapper holds its piece's text, but with runs of whitespace where the piece has one space. */
const UNIT = /\p{White_Space}+|[^]/gu;

export class Wrappers {
  readonly elements: (HTMLElement | undefined)[] = [];

  /** `first` is the number that the first piece has in the whole page. */
  constructor(
    readonly pieces: Span[],
    private readonly first: number,
  ) {
    for (const element of document.querySelectorAll<HTMLElement>("x-t")) {
      this.elements[Number(element.dataset.i) - first] = element;
    }
  }

  /** The index of the piece that holds an offset, or else of the next one. */
  indexAt(offset: number): number {
    return Math.min(
      firstIndex(this.pieces, (piece) => piece[1] > offset),
      this.pieces.length - 1,
    );
  }

  pieceOf(node: Node | null): Span | undefined {
    const wrapper = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>("x-t");
    return wrapper ? this.pieces[Number(wrapper.dataset.i) - this.first] : undefined;
  }

  /** The part of the document that shows `span`, which lies inside piece `index`. */
  range(index: number, [from, to]: Span): Range {
    const range = new Range();
    for (const { node, at, offset } of this.places(index)) {
      if (offset <= from) range.setStart(node, at);
      range.setEnd(node, at);
      if (offset >= to) break;
    }
    return range;
  }

  /** The offset of a place in the document. Between wrappers, that of the next one's start. */
  offsetOf(container: Node, position: number): number {
    const point = new Range();
    point.setStart(container, position);
    const isAfter = (element?: HTMLElement): boolean =>
      element !== undefined && point.comparePoint(element, element.childNodes.length) >= 0;
    const index = this.elements.findIndex(isAfter);
    for (const { node, at, offset } of this.places(index)) {
      if (point.comparePoint(node, at) >= 0) return offset;
    }
    return this.pieces.at(index)?.[1] ?? 0;
  }

  /** Every place between characters in a wrapper, with its offset. */
  private *places(index: number): Generator<{ node: Node; at: number; offset: number }> {
    const [element, piece] = [this.elements[index], this.pieces[index]];
    if (!element || !piece) return;
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let offset = piece[0];
    let spaced = true;
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      yield { node, at: 0, offset };
      for (const { 0: unit, index: at } of (node.nodeValue ?? "").matchAll(UNIT)) {
        const space = /\p{White_Space}/u.test(unit);
        offset += space ? Number(!spaced) : unit.length;
        spaced = space;
        yield { node, at: at + unit.length, offset };
      }
    }
  }
}
