// Numbers and states as the window writes them.
import type { PageSelection } from "./types/PageSelection";
import type { PageStatus } from "./types/PageStatus";

const numbers = new Intl.NumberFormat("en");

export const number = (value: number): string => numbers.format(value);

export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const statusNames: Record<PageStatus, string> = {
  new: "New",
  in_progress: "In progress",
  gold: "Gold",
  disputed: "Disputed",
  rejected: "Rejected",
};

export const conditions = (selection: PageSelection): string =>
  selection.map(({ field, value }) => `${field}: ${value || "(none)"}`).join(", ");
