// Lists as people type them.

export const lines = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Values between commas or spaces. One may have a number, as in `de = 100`. */
export const items = (text: string): string[] => text.replace(/\s*=\s*/g, "=").match(/[^\s,]+/g) ?? [];
