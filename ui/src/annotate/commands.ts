// Everything that an annotator can do. The keys, the toolbar, the palette and the help all read this table.
import { selectGroupBackward, selectGroupForward } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import * as api from "../api";
import { preferences } from "../shell/preferences.svelte";
import { isOffered, screens } from "../shell/screens";
import { shell } from "../shell/shell.svelte";
import { startTutorial } from "../tutorial/start";
import type { Edit } from "../types/Edit";
import { dismiss, fix, take, visit } from "./guidance";
import type { DialogName, Workbench } from "./workbench.svelte";

type Group = "Delete and keep" | "Markers" | "Move and select" | "Hints" | "This page" | "Window";

export interface Command {
  label: string;
  group: Group;
  keys: string[];
  run: (bench: Workbench) => unknown;
  /** Whether the palette offers it. */
  applies?: (bench: Workbench) => boolean;
}

const edit = (edit: Edit) => (bench: Workbench) => bench.edit(edit);
const open = (dialog: DialogName) => (bench: Workbench) => (bench.dialog = dialog);
const isCorrection = (bench: Workbench): boolean => bench.provenance?.role === "adjudication";
const hasSelection = (bench: Workbench): boolean => bench.selected.length > 0;

function deleteWord(select: typeof selectGroupForward, edit: Edit): Command["run"] {
  return (bench) => {
    if (!hasSelection(bench)) select(bench.pane.view);
    return bench.edit(edit);
  };
}

function finish(bench: Workbench): unknown {
  const loses = isCorrection(bench) && bench.page?.unplaced.length && bench.provenance?.status !== "done";
  return loses ? (bench.dialog = "lose") : bench.conclude({ do: "finish" });
}

function fold(bench: Workbench): void {
  preferences.folded = !preferences.folded;
  bench.pane.draw({ folded: preferences.folded });
  bench.pane.show(bench.pane.caret);
  bench.say(preferences.folded ? "Deleted text is folded" : "Deleted text is struck out");
}

function switchPane(bench: Workbench): void {
  const inText = bench.pane.view.hasFocus;
  (inText ? bench.frame : bench.pane.view)?.focus();
  bench.say(inText ? "Keys go to the page" : "Keys go to the text");
}

function group<Name extends string>(group: Group, rows: Record<Name, Omit<Command, "group">>): Record<Name, Command> {
  const entries = Object.entries<Omit<Command, "group">>(rows).map(([name, row]) => [name, { ...row, group }]);
  return Object.fromEntries(entries) as Record<Name, Command>;
}

export const commands = {
  ...group("Delete and keep", {
    toggle: { label: "Keep or delete the block", keys: ["Space"], run: edit("toggle") },
    delete: { label: "Delete", keys: ["Delete"], run: edit("delete") },
    backspace: {
      label: "Delete backward, or join to the segment before",
      keys: ["Backspace", "Shift+Backspace"],
      run: edit("backspace"),
    },
    cut: {
      label: "Delete the selection",
      keys: ["Mod+x", "Shift+Delete"],
      run: (bench) => (hasSelection(bench) ? bench.edit("delete") : bench.say("Select the text to delete first")),
    },
    nextWord: {
      label: "Delete the next word",
      keys: ["Mod+Delete", "Alt+Delete"],
      run: deleteWord(selectGroupForward, "delete"),
    },
    lastWord: {
      label: "Delete the word before",
      keys: ["Mod+Backspace", "Alt+Backspace"],
      run: deleteWord(selectGroupBackward, "backspace"),
    },
    restore: { label: "Restore", keys: ["r"], run: edit("restore") },
    only: { label: "Keep only the selection", keys: ["o"], run: edit("keep_only") },
    start: { label: "Content starts here: delete all before", keys: ["a"], run: edit("start_here") },
    end: { label: "Content ends here: delete all after", keys: ["e"], run: edit("end_here") },
    undo: { label: "Undo", keys: ["Mod+z"], run: (bench) => bench.travel({ do: "undo" }) },
    redo: { label: "Redo", keys: ["Mod+Shift+z", "Mod+y"], run: (bench) => bench.travel({ do: "redo" }) },
  }),
  ...group("Markers", {
    p: { label: "Paragraph", keys: ["p"], run: edit({ mark: "p" }) },
    h: { label: "Header", keys: ["h"], run: edit({ mark: "h" }) },
    l: { label: "List item", keys: ["l"], run: edit({ mark: "l" }) },
    merge: { label: "Merge the selected segments", keys: ["m"], run: edit("join") },
  }),
  ...group("Move and select", {
    nextBlock: { label: "Next block", keys: ["j"], run: (bench) => bench.pane.step(1) },
    lastBlock: { label: "Previous block", keys: ["k"], run: (bench) => bench.pane.step(-1) },
    alike: { label: "Select every block like this one", keys: ["s"], run: (bench) => bench.reselect("alike") },
    widen: { label: "Widen the selection", keys: ["w"], run: (bench) => bench.reselect("widen") },
    narrow: { label: "Narrow the selection", keys: ["Shift+w"], run: (bench) => bench.reselect("narrow") },
    find: { label: "Find", keys: ["Mod+f"], run: (bench) => openSearchPanel(bench.pane.view) },
    pane: { label: "Go to the other pane", keys: ["F6"], run: switchPane },
  }),
  ...group("Hints", {
    nextSpot: { label: "Next hint or doubt", keys: ["n"], run: (bench) => visit(bench, 1) },
    lastSpot: { label: "Previous hint or doubt", keys: ["Shift+n"], run: (bench) => visit(bench, -1) },
    fix: { label: "Apply the hint's fix", keys: ["f"], run: fix },
    dismiss: { label: "Leave it as it is", keys: ["d"], run: dismiss },
  }),
  ...group("This page", {
    finish: { label: "Done, and next page", keys: ["Mod+Enter"], run: finish },
    nextPage: { label: "Next page", keys: ["Mod+PageDown"], run: (bench) => bench.step(1) },
    lastPage: { label: "Previous page", keys: ["Mod+PageUp"], run: (bench) => bench.step(-1) },
    reject: { label: "Reject the page", keys: ["Alt+r"], run: open("reject") },
    handBack: {
      label: "Hand the page back, for someone else",
      keys: [],
      applies: (bench) => bench.page?.task?.assigned === true,
      run: open("handBack"),
    },
    comment: { label: "Comment", keys: ["Alt+c"], run: open("comment") },
    details: { label: "Fields, language and encoding", keys: ["Alt+f"], run: open("details") },
    original: {
      label: "Open the original in your browser",
      keys: ["Alt+o"],
      run: ({ page }) => page && api.openOriginal({ id: page.page.id }),
    },
    correct: {
      label: "Correct the page's gold",
      keys: [],
      applies: (bench) => !isCorrection(bench) && !bench.page?.task && bench.page?.page.status === "gold",
      run: (bench) => bench.page && bench.open(bench.page.page.id, "adjudication"),
    },
    own: {
      label: "Annotate the page afresh, as yourself",
      keys: [],
      applies: isCorrection,
      run: (bench) => bench.page && bench.open(bench.page.page.id, "annotation"),
    },
    withdraw: {
      label: "Withdraw the correction",
      keys: [],
      applies: (bench) => isCorrection(bench) && bench.started,
      run: open("withdraw"),
    },
  }),
  ...group("Window", {
    view: {
      label: "Styled or Plain view",
      keys: ["Alt+v"],
      run: (bench) => bench.setMode(bench.mode === "plain" ? "styled" : "plain"),
    },
    versions: {
      label: "The annotators' versions, or the result",
      keys: [],
      applies: (bench) => !!bench.page?.review,
      run: (bench) => (bench.showsVersions = !bench.showsVersions),
    },
    fold: { label: "Fold or show deleted text", keys: ["Alt+d"], run: fold },
    palette: { label: "Every action", keys: ["Mod+k"], applies: () => false, run: open("palette") },
    tutorial: { label: "Take the tutorial", keys: [], run: () => void startTutorial() },
    help: { label: "The rules and the keys", keys: ["?", "F1"], run: open("help") },
  }),
};

/** In a review, a digit settles the disagreement at hand as that annotator has it. */
export const takeCommands: Command[] = Array.from({ length: 9 }, (_, version) => ({
  label: "Take this version",
  group: "Hints",
  keys: [String(version + 1)],
  run: (bench) => take(bench, version),
}));

export const allCommands: Command[] = [
  ...Object.values<Command>(commands),
  ...screens
    .filter(({ name }) => name !== "annotate")
    .map(({ name, label, key }): Command => ({
      label: `Go to ${label}`,
      group: "Window",
      keys: [key],
      applies: () => isOffered(name),
      run: () => isOffered(name) && void shell.go({ name }),
    })),
];
