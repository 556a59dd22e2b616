// Names key presses the same way on every keyboard layout, such as `Mod+Shift+z`.

/** What is needed of a key event, so that the page frame can forward one. */
export type Press = Pick<KeyboardEvent, "key" | "code" | "keyCode" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

const isMac = navigator.userAgent.includes("Mac");

export function press({ key, code, keyCode, ctrlKey, metaKey, altKey, shiftKey }: Press): Press {
  return { key, code, keyCode, ctrlKey, metaKey, altKey, shiftKey };
}

/** Where a layout or an input method gives no Latin letter, the key's place on the board counts. */
export function keyName(event: Press): string {
  const foreign = event.key.length === 1 ? event.key > "~" : ["Process", "Dead", "Unidentified"].includes(event.key);
  let key = event.key === " " ? "Space" : event.key;
  if (foreign) key = event.code === "Slash" && event.shiftKey ? "?" : event.code.replace(/^Key/, "");
  if (key.length === 1) key = key.toLowerCase();
  const symbol = key.length === 1 && !/[a-z]/.test(key);
  const mod = isMac ? event.metaKey : event.ctrlKey;
  return [mod && "Mod", event.altKey && "Alt", event.shiftKey && !symbol && "Shift", key].filter(Boolean).join("+");
}

/** A key's name as people read it. */
export function keyLabel(name: string): string {
  if (/^Shift\+[a-z]$/.test(name)) return name.slice(-1).toUpperCase();
  const capital = name.replace(/\+[a-z]$/, (letter) => letter.toUpperCase());
  return capital.replace("Mod", isMac ? "Cmd" : "Ctrl").replace("Alt", isMac ? "Option" : "Alt");
}

/** Presses that the web view itself must handle: moving focus, copying and pasting. */
export function isNative(event: Press): boolean {
  return /^(Shift\+)?Tab$|^Mod\+[cvq]$|^Alt\+F4$|^Shift\+Insert$/.test(keyName(event));
}

export function isTyping(event: Event): boolean {
  return event.target instanceof Element && event.target.closest("input, textarea, select, dialog") !== null;
}

const QUIET_MS = 120;
let presses = 0;

/** Counts a press that reached the window, from the page frame too. */
export function notePress(): void {
  presses++;
}

/** The web view hands over keys one by one, so a request to close can overtake the last few. */
export async function keysAreIn(): Promise<void> {
  for (let seen = -1; seen !== presses;) {
    seen = presses;
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  }
}
