// Every screen, tab and dialog fits the smallest window, and passes axe-core in light and dark.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Guide, legs } from "./tour.mjs";
import { eventually, Scratch, xdotool } from "./window.mjs";

const [minWidth, minHeight] = [900, 540];

/** The bars, headings and dialogs whose contents spill out of them or out of the window. */
function spilling() {
  const spills = (one) => {
    const { right, bottom } = one.getBoundingClientRect();
    const overflows = one.scrollWidth > one.clientWidth + 1 && getComputedStyle(one).textOverflow !== "ellipsis";
    return overflows || right > innerWidth + 1 || bottom > innerHeight + 1;
  };
  const parts = [
    ...document.querySelectorAll("body, .bar, .empty, .sheet, dialog, form > .stack, [role=columnheader]"),
  ];
  return parts.filter(spills).map((one) => one.innerText.slice(0, 80));
}

/** The texts that their neighbours have squeezed to a few letters a line. */
function squeezed() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const [range, found] = [new Range(), []];
  while (walker.nextNode()) {
    range.selectNode(walker.currentNode);
    const [lines, text] = [range.getClientRects().length, range.toString().trim()];
    if (text && lines > 2 && text.length / lines < 4) found.push(text);
  }
  return found;
}

for (const [name, leg] of Object.entries(legs)) {
  test(`the screens of “${name}” fit and pass axe-core`, async (t) => {
    const scratch = new Scratch(t);
    const faults = [];
    await leg(scratch, async (...words) => {
      const window = await scratch.open(...words);
      xdotool("windowsize", window.id, minWidth, minHeight);
      await eventually(() => window.run((width) => innerWidth === width, minWidth));
      return new Guide(window, async (stop) => {
        faults.push(...(await window.run(spilling)).map((text) => `${stop} spills: ${text}`));
        faults.push(...(await window.run(squeezed)).map((text) => `${stop} squeezes: ${text}`));
        // A theme changes only colours.
        for (const [theme, rules] of [["dark", { runOnly: ["color-contrast", "link-in-text-block"] }], ["light"]]) {
          await window.run((theme) => (document.documentElement.dataset.theme = theme), theme);
          await window
            .axe(rules)
            .catch(({ actual, message }) => faults.push(`${stop} in ${theme}: ${actual ?? message}`));
        }
      });
    });
    assert.deepEqual(faults, []);
  });
}
