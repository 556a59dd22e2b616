// Turns keys and pasting, from either pane, into commands.
import { runScopeHandlers } from "@codemirror/view";
import { keyName, notePress, type Press } from "../keys";
import type { Marker } from "../types/Marker";
import { allCommands, takeCommands } from "./commands";
import { NO_NEW_TEXT } from "./narration";
import type { Workbench } from "./workbench.svelte";

const byKey = new Map(allCommands.flatMap((command) => command.keys.map((key) => [key, command])));

export function pressKey(bench: Workbench, press: Press): void {
  notePress();
  bench.clock.tick();
  void bench.enqueue(() => {
    // A key that was pressed before a dialog opened isn't meant for the page behind it.
    if (bench.dialog || !bench.page) return;
    const name = keyName(press);
    const command = byKey.get(name) ?? (bench.page.review ? takeCommands[Number(name) - 1] : undefined);
    if (command) {
      if (!bench.used.includes(name)) bench.used = [...bench.used, name];
      return command.run(bench);
    }
    if (/^(Shift\+)?(.|Enter)$/u.test(name)) return bench.say(NO_NEW_TEXT);
    const key = /^Mod\+(Shift\+)?[a-z]$/.test(name) ? name.slice(-1) : press.key;
    const event = new KeyboardEvent("keydown", { ...press, key });
    runScopeHandlers(bench.pane.view, event, "editor");
  });
}

/** Pasting a marker sets it, as it would in a text editor. Nothing else gets in. */
export function paste(bench: Workbench, text: string): void {
  const marker = /^\s*<([phl])>\s*$/.exec(text.toLowerCase())?.[1] as Marker | undefined;
  void bench.enqueue(() => (marker ? bench.edit({ mark: marker }) : bench.say(NO_NEW_TEXT)));
}
