// The Scores screen: from a run to its mistakes on a page, and on to a correction of the gold.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { eventually, Scratch } from "./window.mjs";

const MENU = "Home shop basket account help";
const STORY = "Three jobs got done before the rain came down.";
const title = (id) => `Notes on ${id}`;
const gold = (id) => `<h>${title(id)}\n<p>${STORY}\n`;

/** Two pages of 17 words, 12 of them gold. */
function project(t, story = () => STORY) {
  const scratch = new Scratch(t);
  for (const id of ["beans", "peas"]) {
    scratch.write(`html/${id}.html`, `<nav>${MENU}</nav><h1>${title(id)}</h1><p>${story(id)}</p>`);
    scratch.write(`gold/${id}.txt`, gold(id).replace(STORY, story(id)));
  }
  scratch.cli("import", scratch.path("html"), "--gold", scratch.path("gold"));
  return scratch;
}

function addRun(scratch, name, texts) {
  for (const [id, text] of Object.entries(texts)) scratch.write(`${name}/${id}.txt`, text);
  scratch.cli("run", name, "--from", scratch.path(name));
}

async function scores(scratch) {
  const window = await scratch.open(scratch.project, "--annotator", "ann");
  await window.click("See the scores");
  await window.sees(/keep-all\s+82\.76/); // 24/29
  return window;
}

const painted = (window, layer) =>
  window.inFrame((layer) => [...document.querySelectorAll(`x-t[x-${layer}]`)].map((one) => one.textContent), layer);

test("a run's mistakes are drawn on its worst page, and a correction changes its score", async (t) => {
  const scratch = project(t);
  addRun(scratch, "mine", { beans: gold("beans"), peas: `<p>${MENU}\n<p>${title("peas")}\n<p><b>Unicorn</b>\n` });
  const window = await scores(scratch);
  await window.axe();

  await window.click("Errors of mine");
  await window.sees(/peas[^]*beans/, "[role=grid]");
  await window.axe();
  await window.click("peas");
  await window.ready();
  await eventually(async () => assert.deepEqual(await painted(window, "leaked"), [MENU]));
  assert.deepEqual(await painted(window, "right"), [title("peas")]);
  assert.deepEqual(await painted(window, "lost"), [STORY]);
  await window.sees(/Wrong marker\s+<p>, not <h>: Notes on peas/);
  await window.sees(/Invented\s+.*Unicorn/);
  window.keys("j");
  await eventually(async () => assert.deepEqual(await painted(window, "selected"), [MENU]));
  await window.axe();

  await window.click("Invented 1");
  await eventually(async () => !(await window.text("[aria-label=Mistakes]")).includes("Unicorn"));
  window.keys("Right");
  await window.sees(/mine makes no mistake on this page/);
  await window.ready();
  await eventually(async () => assert.deepEqual(await painted(window, "deleted"), [MENU]));
  window.keys("r");
  await eventually(async () => assert.deepEqual(await painted(window, "leaked"), [MENU]));

  window.keys("c");
  await window.sees(/Notes on beans/, ".cm-content");
  await window.ready();
  window.keys("ctrl+a r ctrl+Return");
  await eventually(() => scratch.cli("show", "beans", "--gold").includes(MENU));
  await window.sees(/last page/);
  window.keys("ctrl+3");
  await window.sees(/keep-all makes no mistake on this page/);
  await window.sees(/2 of 2[^]*F1 100\.00/);
  window.keys("Escape");
  await window.sees(/peas[^]*beans/, "[role=grid]");
});

test("a stored command runs only on request, and its failures can be read and removed", async (t) => {
  const scratch = project(t);
  const ran = scratch.path("ran");
  const window = await scores(scratch);
  await window.click("Run cleaners");
  await window.click("A command");
  window.keys("Tab");
  window.type("mine");
  window.keys("Tab");
  window.type(`grep -q beans || { echo no beans here >&2; exit 3; }; echo Notes on beans`);
  await window.axe();
  window.keys("ctrl+Return");
  await window.sees(/mine@1: 2 pages, 1 failed/);
  await window.click("Close");
  await window.sees(/mine\s+20\.00[^]*Counted 1 page as failed/); // 6/15 on one page, and 0 on the other

  await window.click("Runs");
  await window.sees(/Error output on peas\s+no beans here/);
  await window.axe();
  await window.click("Remove");
  await window.click("Remove");
  await window.sees(/No runs yet/);

  scratch.cli("run", "theirs", "--command", `test -e ${scratch.path("armed")} && touch ${ran}; echo Notes`);
  scratch.write("armed", "");
  window.keys("ctrl+3");
  await window.click("Run again");
  await window.sees(/comes from the project file/);
  assert.match(await window.run(() => document.querySelector("textarea").value), /touch/);
  assert.ok(!existsSync(ran));
  await window.click("Run");
  await window.sees(/theirs@2: 2 pages/);
  assert.ok(existsSync(ran));
});

test("changes between versions, their causes, and gold that all cleaners doubt", async (t) => {
  const scratch = project(t);
  const leaky = { beans: gold("beans"), peas: `<p>${MENU}\n${gold("peas")}` };
  addRun(scratch, "mine", { beans: gold("beans"), peas: gold("peas") });
  addRun(scratch, "mine", leaky);
  addRun(scratch, "theirs", leaky);
  const window = await scores(scratch);

  for (const [tab, expected] of [
    ["Changes", /F1 100\.00 → 91\.38[^]*1 page worse, 0 better, 1 unchanged[^]*Newly leaked\s+Home shop/],
    ["Causes", /Leaked navigation and links\s+8\.62\s+5\s+1/],
    ["Doubtful gold", /2 cleaners keep 5 words that the gold drops\s+Home shop/],
    ["Paired tests", /mine\s+keep-all\s+8\.62/],
  ]) {
    await window.click(tab);
    await window.sees(expected);
    await window.axe();
  }

  await window.click("Causes");
  await window.click("Show on the page");
  await window.ready();
  await eventually(async () => assert.deepEqual(await painted(window, "selected"), [MENU]));
  await window.click("Back");

  await window.click("Runs");
  await window.click("mine@1");
  await window.click("Show this version");
  await window.click("Leaderboard");
  await window.sees(/1\s+mine@1\s+100\.00/);
});

test("a part of the split is scored and saved as the command line does it", async (t) => {
  // Pages with one story are near-duplicates, which a split keeps together.
  const scratch = project(t, (id) => STORY.replace("before", id));
  const window = await scores(scratch);
  await window.click("Split");
  await window.sees(/keeps each site in one part/);
  window.keys("ctrl+Return");
  await window.sees(/train: 1 page from 1 site/);
  await window.click("Close");

  const pick = async (label, text) => {
    await eventually(() =>
      window.run((label) => document.querySelector(`select[aria-label="${label}"]`).focus(), label),
    );
    window.type(text);
  };
  await pick("Filter by", "sp");
  await pick("Value of split", "t");
  await window.sees(/1 page from 1 site/);

  scratch.write("test-scores.csv", "precious");
  await window.click("Save");
  await window.click("CSV");
  await window.click("Save");
  await window.sees(/exists already/);
  assert.equal(scratch.read("test-scores.csv"), "precious");
  await window.axe();
  await window.click("Replace");
  await window.sees(/Saved to/);
  assert.equal(scratch.read("test-scores.csv"), scratch.cli("score", "--where", "split=train", "--format", "csv"));
  await window.click("Close");

  await window.click("Save");
  await window.click("Save");
  await window.sees(/Saved to/);
  assert.match(scratch.read("test-scores.html"), /keep-all[^]*82\.76[^]*<svg/);
});

test("a run that is stopped keeps its pages, and is resumed", async (t) => {
  const scratch = project(t);
  const window = await scores(scratch);
  await window.click("Run cleaners");
  await window.click("A command");
  window.keys("Tab");
  window.type("slow");
  window.keys("Tab");
  window.type(`grep -q beans || test -e ${scratch.path("go")} || sleep 100; echo Notes`);
  window.keys("ctrl+Return");
  await eventually(() => JSON.parse(scratch.cli("runs", "--json"))[0]?.pages === 1);
  await eventually(() => window.run(() => document.querySelector("dialog footer .row button").focus()));
  window.keys("Return");
  await window.sees(/Stopped/);
  scratch.write("go", "");
  await window.click("Resume");
  await window.sees(/slow@1: 2 pages, 1 reused/);
});
