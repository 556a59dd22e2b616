// Numbers and names as the window writes them.
import type { PageSelection } from "./types/PageSelection";

/** The cleaner that keeps everything: the baseline of scores, and as a draft none. */
export const KEEP_ALL = "keep-all";

const numbers = new Intl.NumberFormat("en");

export const number = (value: number): string => numbers.format(value);

export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A message from Rust, whose backticks are for a terminal. */
export const quoted = (message: string): string => message.replace(/`([^`]*)`/g, "“$1”");

/** A file's name without its folder and extension. */
export const stem = (path: string): string => path.replace(/^.*[\\/]|\.[^.\\/]*$/g, "");

export const conditions = (selection: PageSelection): string =>
  selection.map(({ field, value }) => `${field}: ${value || "(none)"}`).join(", ");
