// Says what an action did, and what is at the caret.
import { outside, within } from "../spans";
import { markerAt } from "../text/drawing";
import type { Action } from "../types/Action";
import type { ActionResult } from "../types/ActionResult";
import type { Edit } from "../types/Edit";
import type { Mark } from "../types/Mark";
import type { Marker } from "../types/Marker";
import type { Provenance } from "../types/Provenance";
import type { Span } from "../types/Span";
import { count, sentence } from "../words";

export interface Notice {
  text: string;
  offersUndo?: boolean;
}

export const markerNames: Record<Marker, string> = { p: "paragraph", h: "header", l: "list item" };
export const NO_NEW_TEXT = "Text can't be added: you only delete and set markers. Press ? for the keys.";

const LARGE_DELETION = 100;
const MOST_SPOKEN = 600;

const nothingDone: Record<Exclude<Edit, object>, string> = {
  delete: "Nothing kept here to delete",
  backspace: "Nothing kept here to delete",
  restore: "Nothing deleted here to restore",
  toggle: "There is no text here",
  keep_only: "Select the text to keep first",
  start_here: "Nothing is kept before this",
  end_here: "Nothing is kept after this",
  join: "Select the segments to merge",
};

function effect({ change, deleted_words, restored_words }: ActionResult): string {
  const parts = [
    deleted_words > 0 && `deleted ${count(deleted_words, "word")}`,
    restored_words > 0 && `restored ${count(restored_words, "word")}`,
  ].filter(Boolean);
  if (parts.length > 0 || !change) return parts.join(" and ");
  if (change.kept.old.length + change.kept.new.length > 0) return "changed punctuation";
  const joined = change.marks.old.length - change.marks.new.length;
  return joined > 0 ? `merged ${count(joined + 1, "segment")}` : "changed a marker";
}

function text(action: Action, result: ActionResult): string {
  if (action.do === "comment") return "Comment saved";
  if (action.do === "dismiss") return "Left as it is";
  if (action.do === "undo") return result.change ? `Undo ${effect(result)}` : "Nothing to undo";
  if (action.do === "redo") return result.change ? `Redo ${effect(result)}` : "Nothing to redo";
  if (action.do !== "edit") return "";
  if (typeof action.edit === "string") return result.change ? sentence(effect(result)) : nothingDone[action.edit];
  const name = markerNames[action.edit.mark];
  return result.change ? `Marked as a ${name}` : `No change: this is a ${name} already, or is deleted`;
}

export function narrate(action: Action, result: ActionResult, before?: Provenance): Notice {
  const reopened = before?.status !== "in_progress" && result.provenance.status === "in_progress";
  return {
    text: text(action, result) + (reopened ? ". The page is unfinished again." : ""),
    offersUndo: action.do === "edit" && (reopened || result.deleted_words >= LARGE_DELETION),
  };
}

/** The selection, a block that the caret has just entered, or else the word at the caret. */
export function describe(
  source: string,
  { kept, marks }: { kept: Span[]; marks: Mark[] },
  [from, to]: Span = [0, 0],
  entered?: Span,
): string {
  const word = source.slice(from, from + 40).split(/\s/)[0] ?? "";
  const [start, end] = from < to ? [from, to] : (entered ?? [from, from + word.length]);
  const first = within(kept, start, end)[0];
  const kind = first ? markerNames[markerAt(marks, first[0]) ?? "p"] : "deleted";
  const partly = first && outside(kept, start, end).length > 0 ? ", partly deleted" : "";
  const said = source.slice(start, Math.min(end, start + MOST_SPOKEN)) || "space";
  return from < to || entered || (word && !first) ? `${from < to ? "Selected " : ""}${kind}${partly}: ${said}` : said;
}
