// The text pane: a source text that can be moved through and selected, and never typed into.
import { standardKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorSelection, EditorState } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap } from "@codemirror/view";
import { EYE_LEVEL } from "../frame/messages";
import type { Span } from "../types/Span";
import { blank, decorations, draw, type Drawing, drawing } from "./drawing";
import { folding, folds } from "./folding";
import "./text.css";

/** A page whose first kept block lies below this many others opens on that block. */
const FIRST_SCREEN = 14;

/** The pixels that are kept in sight around the caret. */
const MARGINS = { top: 60, bottom: 120 };

export interface PaneListener {
  /** `byUser` is false where the window itself moved the selection. */
  selected(byUser: boolean): void;
  hovered(block: Span | null): void;
  scrolled(offset: number, height: number): void;
}

export class TextPane {
  readonly view = new EditorView();
  /** Scrolling is the user's, and reported, only from a wheel or a press until the window scrolls. */
  private leading = false;

  constructor(private readonly listener: PaneListener) {
    const { scrollDOM } = this.view;
    for (const type of ["wheel", "mousedown"]) {
      scrollDOM.addEventListener(type, () => (this.leading = true), { passive: true });
    }
    scrollDOM.addEventListener("scroll", () => this.leading && this.reportScroll(), { passive: true });
    scrollDOM.addEventListener("mouseleave", () => listener.hovered(null));
    scrollDOM.addEventListener("mousemove", ({ target }) => {
      const line = target instanceof Element ? target.closest(".cm-line") : null;
      listener.hovered(line && this.blockAt(this.view.posAtDOM(line)));
    });
  }

  load(text: string, initial: Partial<Drawing>): void {
    const extensions = [
      drawing.init(() => ({ ...blank, ...initial })),
      decorations,
      folding,
      // With nothing editable there is no way in for typing, dropping, autocorrect or an input method.
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      EditorView.contentAttributes.of({ tabindex: "0", "aria-label": "The page's text" }),
      EditorState.lineSeparator.of("\n"),
      EditorState.allowMultipleSelections.of(true),
      EditorView.lineWrapping,
      EditorView.perLineTextDirection.of(true),
      EditorView.scrollMargins.of(() => MARGINS),
      drawSelection({ cursorBlinkRate: 0 }),
      highlightActiveLine(),
      EditorState.phrases.of({
        next: "Next",
        previous: "Previous",
        all: "Select all",
        "match case": "Match case",
        regexp: "Regular expression",
        "by word": "Whole words",
        close: "Close",
      }),
      search({ top: true, literal: true }),
      keymap.of([...standardKeymap, ...searchKeymap.filter(({ key }) => /^(Mod-[fg]|F3|Escape)$/.test(key ?? ""))]),
      EditorView.updateListener.of(({ selectionSet, transactions }) => {
        if (transactions.some((transaction) => transaction.scrollIntoView)) this.leading = false;
        if (selectionSet) this.listener.selected(transactions.some((one) => one.isUserEvent("select")));
      }),
    ];
    this.leading = false;
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.scrollDOM.scrollTop = 0;
    const first = this.view.state.doc.lineAt(initial.kept?.[0]?.[0] ?? 0);
    if (first.number > FIRST_SCREEN) {
      const effects = EditorView.scrollIntoView(first.from, { y: "start", yMargin: 100 });
      this.view.dispatch({ selection: { anchor: first.from }, effects });
    }
  }

  draw(change: Partial<Drawing>): void {
    this.view.dispatch({ effects: draw.of(change) });
  }

  /** The main span first. */
  get selection(): Span[] {
    const { main, ranges } = this.view.state.selection;
    return [main, ...ranges.filter((range) => range !== main)].map(({ from, to }) => [from, to]);
  }

  get caret(): number {
    return this.view.state.selection.main.head;
  }

  /** Selects spans. The caret goes to the start of the one at `near`, or else of the first. */
  select(spans: Span[], near = 0): void {
    if (spans.length === 0) return;
    const ranges = spans.map(([from, to]) => EditorSelection.range(to, from));
    const main = Math.max(
      0,
      spans.findIndex(([from, to]) => from <= near && near <= to),
    );
    const effects = EditorView.scrollIntoView(spans[main]?.[0] ?? 0, { yMargin: 0 });
    this.leading = false;
    this.view.dispatch({ selection: EditorSelection.create(ranges, main), effects });
  }

  moveTo(offset: number): void {
    this.select([[offset, offset]]);
  }

  /** Moves to the start of the next or previous block that isn't folded away. */
  step(direction: 1 | -1): void {
    const { doc, selection } = this.view.state;
    const from = direction > 0 ? Math.max(selection.main.from, selection.main.to - 1) : selection.main.from;
    const line = (number: number): number => doc.line(Math.max(1, Math.min(doc.lines, number))).from;
    const target = line(doc.lineAt(from).number + direction);
    const fold = folds(this.view.state).find(([start, end]) => start <= target && target <= end);
    this.moveTo(fold ? line(doc.lineAt(fold[direction > 0 ? 1 : 0]).number + direction) : target);
  }

  blockAt(offset: number): Span {
    const { from, to } = this.view.state.doc.lineAt(offset);
    return [from, to];
  }

  /** Scrolls an offset to this share of the pane's height. */
  show(offset: number, height = EYE_LEVEL): void {
    const yMargin = height * this.view.scrollDOM.clientHeight - MARGINS.top;
    this.leading = false;
    this.view.dispatch({ effects: EditorView.scrollIntoView(offset, { y: "start", yMargin }) });
  }

  /** Tells the listener what is at eye level. */
  reportScroll(): void {
    const { scrollTop, clientHeight } = this.view.scrollDOM;
    const block = this.view.lineBlockAtHeight(scrollTop + EYE_LEVEL * clientHeight);
    this.listener.scrolled(block.from, (block.top + this.view.documentPadding.top - scrollTop) / clientHeight);
  }
}
