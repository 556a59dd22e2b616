// Times edits and page turns in the real window, on CleanEval pages: `npm run bench -- window`.
//
// An edit's time runs from the key event until both panes hold the result and are laid out, and
// "painted" until the frame after that has been drawn. A page turn's runs from Ctrl+Enter until
// the next page is drawn in both panes.
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Scratch } from "../tests/window/window.mjs";

const html = `${process.env.GOLDSIEVE_CORPORA}/cleaneval/html`;
const ROUNDS = 20;
const TURNS = 60;

/** @param {number[]} times @param {number} share */
const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1].toFixed(0);
/** @param {number[]} times */
const summary = (times) => `median ${quantile(times, 0.5)} ms, 95th percentile ${quantile(times, 0.95)} ms`;

/** Runs in both documents. Notes when the edit has been laid out there, and when it has been painted. */
function watch(selector, attributeFilter) {
  const now = () => performance.timeOrigin + performance.now();
  window.shown = [];
  new MutationObserver(() => {
    void document.body.offsetHeight;
    const times = { laidOut: now(), painted: Infinity };
    requestAnimationFrame(() => setTimeout(() => (times.painted = now())));
    window.shown.push(times);
  }).observe(document.querySelector(selector), { subtree: true, childList: true, attributeFilter });
}

function noteKeys(keys) {
  window.pressed = [];
  const note = (event) => keys.includes(event.key) && window.pressed.push(performance.timeOrigin + event.timeStamp);
  addEventListener("keydown", note, true);
}

/** @param {string} name @param {string} id */
async function edits(name, id) {
  const scratch = new Scratch();
  try {
    scratch.cli("import", `${html}/${id}.html`);
    scratch.cli("settings", "--draft", "keep-all");
    const app = await scratch.resume();
    await sleep(1500);
    await app.run(noteKeys, [" ", "h", "l"]);
    await app.run(watch, ".cm-content", ["class", "data-marker"]);
    await app.inFrame(watch, "body", ["x-deleted", "x-marker"]);
    await app.run(() => {
      // The driver leaves the keys with the frame that it last visited.
      document.activeElement.blur();
      window.focus();
      document.querySelector(".cm-content").focus();
    });
    for (let round = 0; round < ROUNDS; round++) {
      for (const keys of ["j j j j j p", "space", "space", "h", "l"]) {
        app.keys(keys);
        await sleep(keys.length > 5 ? 500 : 200);
      }
    }
    const panes = [await app.run(() => window.shown), await app.inFrame(() => window.shown)];
    const timed = (await app.run(() => window.pressed)).map((pressed) => {
      const firsts = panes.map((shown) => shown.find(({ laidOut }) => laidOut >= pressed));
      return ["laidOut", "painted"].map((step) => Math.max(...firsts.map((first) => first[step])) - pressed);
    });
    const { size } = statSync(`${html}/${id}.html`);
    console.log(`${timed.length} edits on ${name} (page ${id}, ${Math.round(size / 1000)} KB)`);
    console.log(`  in both panes: ${summary(timed.map((times) => times[0]))}`);
    console.log(`  painted:       ${summary(timed.map((times) => times[1]))}`);
  } finally {
    await scratch.clear();
  }
}

const scratch = new Scratch();
try {
  scratch.cli("import", html);
  const pages = JSON.parse(scratch.cli("pages", "--json"));
  const bySize = pages
    .map(({ id }) => id)
    .sort((a, b) => statSync(`${html}/${a}.html`).size - statSync(`${html}/${b}.html`).size);
  await edits("a median page", bySize[bySize.length >> 1]);
  await edits("the largest page", bySize.at(-1));
  await edits("the longest text", pages.sort((a, b) => b.length - a.length)[0].id);

  const app = await scratch.resume();
  await app.run(noteKeys, ["Enter"]);
  await app.run(() => {
    window.turned = [];
    let last = document.querySelector("iframe[data-ready=true]").dataset.address;
    new MutationObserver(() => {
      const frame = document.querySelector("iframe[data-ready=true]")?.dataset.address;
      if (frame && frame !== last) window.turned.push(performance.timeOrigin + performance.now());
      last = frame ?? last;
    }).observe(document.body, { subtree: true, attributeFilter: ["data-ready"] });
  });
  for (let turn = 0; turn < TURNS; turn++) {
    await sleep(1200);
    app.keys("ctrl+Return");
  }
  await sleep(1200);
  const [pressed, turned] = await app.run(() => [window.pressed, window.turned]);
  console.log(
    `${pressed.length} page turns, with drafts: ${summary(pressed.map((at) => turned.find((ready) => ready >= at) - at))}`,
  );
} finally {
  await scratch.clear();
}
