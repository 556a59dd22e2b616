// The one script in the page frame. It draws what the window says, and reports what the user does.
import { isNative, press } from "../keys";
import scrollbarSheet from "../styles/scrollbars.css?inline";
import frameSheet from "./frame.css?inline";
import { EYE_LEVEL, type FromFrame, type ToFrame } from "./messages";
import { Painter } from "./painter";
import plainSheet from "./plain.css?inline";
import { Wrappers } from "./wrappers";

const DRAG_PIXELS = 4;

const root = document.documentElement;
const sheet = document.createElement("style");
sheet.textContent = scrollbarSheet + frameSheet + (location.search.startsWith("?plain") ? plainSheet : "");
document.head.append(sheet);

let wrappers = new Wrappers([], 0);
let painter = new Painter(wrappers);
/** Scrolling is the user's, and reported, only while the pointer is here and the window is quiet. */
let leading = false;
let pressed: MouseEvent | undefined;
let hovered: number | null = null;

const visit = Number(location.search.split("&").at(-1));
const tell = (message: FromFrame): void => parent.postMessage({ ...message, visit }, "*");
const isShown = (element?: HTMLElement): boolean => (element?.getClientRects().length ?? 0) > 0;

function start(pieces: [number, number][], first: number): void {
  wrappers = new Wrappers(pieces, first);
  painter = new Painter(wrappers);
  const link = document.body.getAttribute("link");
  if (link) root.style.setProperty("--x-link", /^[0-9a-f]{6}$/i.test(link) ? `#${link}` : link);
  for (const control of document.querySelectorAll<HTMLElement>("input, select, textarea, button, summary")) {
    control.tabIndex = -1;
  }
  for (const details of document.querySelectorAll("details")) details.open = true;
  // After the messages that came with this one, so that the page is laid out once.
  setTimeout(() => {
    const unseen = pieces.reduce((sum, [from, to], i) => sum + (isShown(wrappers.elements[i]) ? 0 : to - from), 0);
    const blank = [root, document.body].some((part) => {
      const style = getComputedStyle(part);
      return style.opacity === "0" || style.visibility === "hidden";
    });
    const width = (document.scrollingElement ?? root).scrollWidth;
    const length = (pieces.at(-1)?.[1] ?? 1) - (pieces[0]?.[0] ?? 0);
    tell({ is: "ready", width, unseen: blank ? 1 : unseen / length });
  });
}

function show(offset: number, height?: number): void {
  const index = wrappers.indexAt(offset);
  const element = wrappers.elements[index];
  if (!element || !isShown(element)) return;
  leading = false;
  const place = (): DOMRect =>
    wrappers.range(index, [offset, offset + 1]).getClientRects()[0] ?? element.getBoundingClientRect();
  const { top, bottom, left } = place();
  if (height === undefined && top > 24 && bottom < innerHeight - 48 && left >= 0 && left < innerWidth - 24) return;
  // This reaches text in a box that scrolls by itself.
  if (height === undefined) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrollBy(0, place().top - innerHeight * (height ?? EYE_LEVEL));
}

/** Reports the longest text near eye level, which is more likely the article than a menu. */
function reportScroll(): void {
  const found = [0, 0.04, 0.08, 0.16].flatMap((down) =>
    [0.15, 0.35, 0.5, 0.7].flatMap((across) => {
      const element = document.elementFromPoint(innerWidth * across, innerHeight * (EYE_LEVEL + down));
      const piece = wrappers.pieceOf(element);
      return element && piece ? [{ element, piece }] : [];
    }),
  );
  const best = found.sort((a, b) => b.piece[1] - b.piece[0] - (a.piece[1] - a.piece[0]))[0];
  if (best)
    tell({ is: "scroll", offset: best.piece[0], height: best.element.getBoundingClientRect().top / innerHeight });
}

function offsetUnder(event: MouseEvent): number | null {
  // Between two lines of a paragraph the pointer is over no wrapper, but close to one.
  const near = [0, -5, 5].map((down) => wrappers.pieceOf(document.elementFromPoint(event.x, event.y + down)));
  return near.find(Boolean)?.[0] ?? null;
}

function hover(offset: number | null): void {
  if (offset !== hovered) tell({ is: "hover", offset: (hovered = offset) });
}

function release(event: MouseEvent): void {
  if (!pressed) return;
  const dragged = Math.hypot(event.x - pressed.x, event.y - pressed.y) > DRAG_PIXELS;
  const selection = getSelection();
  const offset = offsetUnder(pressed);
  if (dragged && selection && !selection.isCollapsed) {
    const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
    tell({
      is: "drag",
      span: [wrappers.offsetOf(startContainer, startOffset), wrappers.offsetOf(endContainer, endOffset)],
    });
  } else if (!dragged && offset !== null) {
    tell({ is: "click", offset, shift: event.shiftKey });
  }
  selection?.removeAllRanges();
  pressed = undefined;
}

addEventListener("message", ({ source, data }: MessageEvent<ToFrame>) => {
  if (source !== parent) return;
  if (data.do === "start") start(data.pieces, data.first);
  else if (data.do === "paint") painter.paint(data.layer, data.spans);
  else if (data.do === "mark") painter.mark(data.marks);
  else if (data.do === "theme") root.toggleAttribute("x-dark", data.dark);
  else show(data.offset, data.height);
});
addEventListener("DOMContentLoaded", () => tell({ is: "loaded" }));
// WebKit holds on to a document long after it has been left, so it is left empty.
addEventListener("pagehide", () => {
  root.replaceChildren();
  wrappers = new Wrappers([], 0);
  painter = new Painter(wrappers);
  pressed = undefined;
});
addEventListener("mousedown", (event) => {
  leading = true;
  if (event.button === 0) pressed = event;
});
addEventListener("mouseup", release);
addEventListener("mousemove", (event) => hover(pressed ? null : offsetUnder(event)));
root.addEventListener("mouseleave", () => hover(null));
addEventListener("wheel", () => (leading = true), { passive: true });
addEventListener("scroll", () => leading && reportScroll(), { capture: true, passive: true });
addEventListener("keydown", (event) => {
  if (isNative(event)) return;
  event.preventDefault();
  tell({ is: "key", press: press(event) });
});
addEventListener("paste", (event) => tell({ is: "paste", text: event.clipboardData?.getData("text/plain") ?? "" }));
for (const type of [
  "click",
  "auxclick",
  "contextmenu",
  "dragstart",
  "dragover",
  "drop",
  "submit",
  "beforeinput",
  "paste",
]) {
  addEventListener(type, (event) => event.preventDefault(), true);
}
