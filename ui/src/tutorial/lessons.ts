// The tutorial's lessons. Each is passed by doing what it says.
import type { Workbench } from "../annotate/workbench.svelte";
import { within } from "../spans";
import { markerAt } from "../text/drawing";

interface Lesson {
  /** What is in backticks is a key. */
  text: string;
  isPassed: (bench: Workbench, used: string[]) => boolean;
}

/** Where the page's text has these words, each time. */
function places({ page }: Workbench, words: string): number[] {
  return [...(page?.text.matchAll(new RegExp(words, "gm")) ?? [])].map(({ index }) => index);
}

const isKept = (bench: Workbench, at: number): boolean => within(bench.kept, at, at + 1).length > 0;
const isGone = (bench: Workbench, words: string): boolean => !places(bench, words).some((at) => isKept(bench, at));
const has = (used: string[], ...keys: string[]): boolean => keys.every((key) => used.includes(key));

export const lessons: Lesson[] = [
  {
    text: "Your job is to keep a page's own text and delete the rest. You can never add text. Move between blocks with `j` and `k`, and watch the page follow.",
    isPassed: (_, used) => has(used, "j", "k"),
  },
  {
    text: "Menus and the site's template go. Move to the thread's title, “Click on every pedal stroke”, and press `a`: the content starts here.",
    isPassed: (bench) => !isKept(bench, 0) && !isGone(bench, "^Click on every pedal stroke$"),
  },
  {
    text: "Every post ends in “Back to top”. Move to one, press `s` to select all like it, then `Delete`.",
    isPassed: (bench) => isGone(bench, "^Back to top"),
  },
  {
    text: "`Space` deletes or restores the block that you are on, and so does a click in the page. Try it on a member's details, then undo with `Mod+z`.",
    isPassed: (_, used) => has(used, "Mod+z"),
  },
  {
    text: "Each part gets a marker: `p` for a paragraph or a post, `l` for a list item, `h` for a title or an author. Mark the first author, “hill_dodger”, with `h`.",
    isPassed: (bench) =>
      places(bench, "^hill_dodger$").some((at) => isKept(bench, at) && markerAt(bench.marks, at) === "h"),
  },
  {
    text: "Hints know the other rules, such as that quotations of other posts go. Press `n` to see one, and `f` to apply its fix.",
    isPassed: (_, used) => has(used, "n", "f"),
  },
  {
    text: "Footers and legal notices go too. Move to the last line of the last post and press `e`: the content ends here.",
    isPassed: (bench) => !isKept(bench, (bench.page?.text.length ?? 0) - 1),
  },
  {
    text: "All is saved as you go. Press `Mod+Enter` to finish this page and move on.",
    isPassed: (bench) => bench.provenance?.role === "practice",
  },
  {
    text: "Now clean this page by yourself. `?` shows the rules and the keys. Finish with `Mod+Enter` to see how close you came to the gold.",
    isPassed: (bench) => bench.attention.feedback !== null,
  },
  { text: "That is all. `n` shows each difference, with its rule.", isPassed: () => false },
];
