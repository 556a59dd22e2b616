// Times the window's screens, from a real key or click until the last answer has been drawn.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../../tests/window/window.mjs";
import { report, timed } from "./report.mjs";

/** @typedef {import("../../tests/window/window.mjs").Scratch} Scratch */

/** Runs in the window. Notes the last input, and the frame after each input, answer and loaded page. */
function watch() {
  const clock = (window.clock = { pressed: 0, drawn: 0, waiting: 0 });
  const wait = async (work) => {
    clock.waiting++;
    try {
      return await work;
    } finally {
      requestAnimationFrame(() => setTimeout(() => ((clock.drawn = performance.now()), clock.waiting--)));
    }
  };
  for (const type of ["keydown", "mouseup"])
    addEventListener(type, () => wait((clock.pressed = performance.now())), true);
  addEventListener("message", ({ data }) => data.is === "ready" && wait());
  const send = window.fetch;
  window.fetch = (address, options) => {
    const answer = send(address, options);
    // These go on behind the screen.
    if (!/(job_progress|adapt|back_up_if_due|spots)$/.test(address)) void wait(answer.then((it) => it.clone().blob()));
    return answer;
  };
}

/** @param {() => unknown} act */
async function seconds(app, act) {
  await act();
  const quiet = () =>
    !document.querySelector("iframe[data-ready=false]") &&
    window.clock.waiting === 0 &&
    performance.now() - window.clock.drawn > 500 &&
    (window.clock.drawn - window.clock.pressed) / 1000;
  const taken = await eventually(() => sleep(400).then(() => app.run(quiet)), 900);
  assert.equal(await app.text("dialog, [role=alert]"), "", "the screen did not open");
  return taken;
}

/** Opens the project, and says how long it took from the driver's start until `selector` was there. */
async function open(scratch, selector, ...words) {
  const start = performance.now();
  const app = await scratch.open(scratch.project, ...words);
  await eventually(() => app.run((selector) => document.querySelector(selector) !== null, selector));
  const taken = (performance.now() - start) / 1000;
  return [app, taken];
}

const ROW = "[role=row] [role=gridcell].clip:not(:empty)";

/** @param {Scratch} scratch */
export async function timeScreens(scratch) {
  // The hourly backup would otherwise start behind the first screens, and be cut off with each window.
  report(
    "backup",
    timed(() => scratch.cli("backup")),
  );
  const [unnamed, listing] = await open(scratch, ROW);
  report("window: opening on Pages", listing);
  await unnamed.kill();
  const [app, opening] = await open(scratch, "iframe[data-ready=true]", "--annotator", "dee");
  report("window: opening on the annotator's page", opening);
  await app.run(watch);
  const keys = async (what, names) => report(`window: ${what}`, await seconds(app, () => app.keys(names)));
  const click = async (what, label = what) => report(`window: ${what}`, await seconds(app, () => app.click(label)));
  const first = async (what) => {
    await app.run(() => document.querySelector("[role=grid]").focus());
    await keys(what, "Return");
  };

  await seconds(app, () => app.keys("ctrl+1"));
  for (const column of ["Title", "Site", "Words", "Coverage", "Page"]) await click(`sort by ${column}`, column);
  await click("filter by status", "◆");
  await click("drop the filter", "◆");
  await keys("search, first letter", "ctrl+f e");
  await keys("search, two words", "space 1 7");
  await keys("drop the search", "ctrl+a BackSpace");
  await keys("Scores, at first", "ctrl+3");
  for (const tab of ["Breakdown", "Paired tests", "Worst pages"]) await click(tab);
  await first("a run's errors on a page");
  app.keys("Escape");
  for (const tab of ["Causes", "Changes", "Doubtful gold"]) await click(`${tab}, at first`, tab);
  for (const tab of ["Runs", "Causes", "Changes", "Doubtful gold", "Leaderboard"]) await click(tab);
  await keys("Team", "ctrl+4");
  for (const tab of ["Agreement", "Worst pages"]) await click(`Team, ${tab}, at first`, tab);
  for (const tab of ["Agreement", "Worst pages", "Guidelines", "To review"]) await click(`Team, ${tab}`, tab);
  await first("a page to review");
  await keys("Collect", "ctrl+5");
  await keys("Scores", "ctrl+3");
  await keys("Pages", "ctrl+1");
  await keys("Annotate", "ctrl+2");
  await seconds(app, () => app.keys("ctrl+1"));
  scratch.cli("settings", "--informative-first", "true");
  await keys("Annotate, informative pages first", "ctrl+2");
  scratch.cli("settings", "--informative-first", "false");
  await app.kill();
}

/** The proportional set size of a session's processes, in which memory that they share counts once. */
function megabytes(/** @type {number} */ session) {
  const processes = execFileSync("pgrep", ["--session", String(session)], { encoding: "utf8" }).match(/\d+/g);
  const sizes = processes.map((id) => /^Pss: +(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]);
  return Math.round(sizes.reduce((sum, size) => sum + Number(size), 0) / 1024);
}

/** Steps through the first pages, and prints the memory of the window's processes. */
export async function measureMemory(scratch, /** @type {number} */ pages) {
  const [app] = await open(scratch, "iframe[data-ready=true]", "--annotator", "dee");
  app.keys("ctrl+1");
  await eventually(() => app.run((row) => document.querySelector(row) !== null, ROW));
  app.keys("Return");
  for (let id = 0; id <= pages; id++) {
    await eventually(async () => (await app.text(".page-id")) === String(id));
    await app.ready();
    if (id % 100 === 0) {
      await sleep(500);
      console.log(`window: memory after ${id} pages: ${megabytes(app.process.pid)} MB`);
    }
    app.keys("ctrl+Next");
  }
  await app.kill();
}

/** Opens two new pages of 5 MB: real pages end to end, and their text alone, a paragraph to a block. */
export async function timeLargePages(scratch, /** @type {import("./project.mjs").Original[]} */ pages) {
  const large = {
    markup: pages.toReversed().map(({ html }) => html),
    text: pages.map(({ source }) => source.replaceAll("<", "&lt;").replace(/^/gm, "<p>")),
  };
  for (const [name, parts] of Object.entries(large)) {
    let bytes = 0;
    const html = parts.filter((part) => bytes < 5e6 && (bytes += Buffer.byteLength(part))).join("");
    scratch.cli("import", scratch.write(`${name}.html`, `<!doctype html><meta charset=utf-8>${html}`));
    const [app] = await open(scratch, "iframe[data-ready=true]", "--annotator", "dee");
    await app.run(watch);
    await seconds(app, () => app.keys("ctrl+1"));
    await seconds(app, () => app.keys("End"));
    report(`window: a page of ${(bytes / 1e6).toFixed(1)} MB of ${name}`, await seconds(app, () => app.keys("Return")));
    assert.equal(await app.text(".page-id"), name);
    await app.kill();
  }
}
