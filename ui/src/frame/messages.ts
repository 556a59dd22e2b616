// What the window and the page frame say to each other. Offsets are those of the source text.
import type { Press } from "../keys";
import type { Mark } from "../types/Mark";
import type { Span } from "../types/Span";

/** A way of drawing text. `frame.css` has a rule for each. */
export type Layer = "deleted" | "selected" | "hovered" | "right" | "leaked" | "lost";

/** The share of the height at which the two panes are kept level. */
export const EYE_LEVEL = 0.3;

export type ToFrame =
  /** The pieces of the part that is shown, and the number of the first. */
  | { do: "start"; pieces: Span[]; first: number }
  | { do: "paint"; layer: Layer; spans: Span[] }
  | { do: "mark"; marks: Mark[] }
  | { do: "theme"; dark: boolean }
  /** Scrolls text into sight, or to this share of the frame's height. */
  | { do: "show"; offset: number; height?: number };

export type FromFrame =
  | { is: "loaded" }
  /** `unseen` is the share of the text that the page's styles hide. */
  | { is: "ready"; width: number; unseen: number }
  | { is: "click"; offset: number; shift: boolean }
  | { is: "drag"; span: Span }
  | { is: "hover"; offset: number | null }
  | { is: "scroll"; offset: number; height: number }
  | { is: "key"; press: Press }
  | { is: "paste"; text: string };
