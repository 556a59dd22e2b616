// Folds runs of deleted blocks into one line each. A run that holds the caret stays open.
import type { EditorState } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { outside } from "../spans";
import type { Span } from "../types/Span";
import { count } from "../words";
import { drawing } from "./drawing";

const LEAST_BLOCKS = 3;

class Fold extends WidgetType {
  constructor(private readonly blocks: number) {
    super();
  }

  eq(other: Fold): boolean {
    return other.blocks === this.blocks;
  }

  get estimatedHeight(): number {
    return 26;
  }

  toDOM(view: EditorView): HTMLElement {
    const element = document.createElement("div");
    element.className = "fold";
    element.textContent = count(this.blocks, "deleted block");
    element.onclick = () => view.dispatch({ selection: { anchor: view.posAtDOM(element) } });
    return element;
  }
}

export function folds(state: EditorState): Span[] {
  const { doc, selection } = state;
  const { kept, folded } = state.field(drawing);
  return (folded ? outside(kept, 0, doc.length) : []).flatMap(([from, to]): Span[] => {
    const first = doc.lineAt(from).number + Number(from > 0);
    const last = doc.lineAt(to).number - Number(to < doc.length);
    if (last - first + 1 < LEAST_BLOCKS) return [];
    const span: Span = [doc.line(first).from, doc.line(last).to];
    return span[0] <= selection.main.head && selection.main.head <= span[1] ? [] : [span];
  });
}

export const folding = EditorView.decorations.compute([drawing, "selection"], (state) =>
  Decoration.set(
    folds(state).map(([from, to]) => {
      const blocks = state.doc.lineAt(to).number - state.doc.lineAt(from).number + 1;
      return Decoration.replace({ widget: new Fold(blocks), block: true }).range(from, to);
    }),
  ),
);
