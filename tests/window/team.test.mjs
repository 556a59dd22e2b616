// A whole campaign through real files and the real window.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { eventually, Scratch } from "./window.mjs";

const TEAM = ["ann", "bob", "kim"];
const PAGES = Array.from({ length: 30 }, (_, index) => String(index + 1));
const body = (id) => "The rain came before the beans were staked. ".repeat(3 + (id % 5)).trim();
const html = (id) =>
  `<html lang=en><nav>Home Shop</nav><h1>Notes ${id}</h1><p>${body(id)}<footer>Copyright the gardeners</footer>`;
const gold = (id) => `<h>Notes ${id}\n\n<p>${body(id)}\n`;

/** Keys that delete the menu, the footer, or both. */
const [MENU, FOOTER] = ["ctrl+Home space", "ctrl+End space"];
const CLEAN = `${MENU} ${FOOTER}`;

function withPages(t, ids) {
  const scratch = new Scratch(t);
  for (const id of ids) scratch.write(`html/${id}.html`, html(id));
  scratch.cli("import", "html");
  return scratch;
}

async function openTeam(scratch) {
  const window = await scratch.open(scratch.project, "--annotator", "lee");
  await window.click("Team");
  return window;
}

/** Opens a packet as a double click does, and finishes its next pages. Returns their ids. */
async function annotate(scratch, packet, pages, keys) {
  const window = await scratch.open(scratch.path(packet));
  const done = [];
  while (done.length < pages) {
    await eventually(async () => !["", ...done].includes(await window.text(".page-id")));
    await window.ready();
    const id = await window.text(".page-id");
    window.keys(`${keys(id)} ctrl+Return`);
    await window.sees(new RegExp(`Page ${id} is done|Back to the last page`));
    done.push(id);
  }
  await window.kill();
  return done;
}

async function merge(window, path, outcome) {
  await window.click("Merge…");
  await window.click("File or folder");
  await window.enter(path);
  window.keys("ctrl+Return");
  await window.sees(outcome, "dialog");
}

test("three annotators make gold of thirty pages", async (t) => {
  const scratch = withPages(t, PAGES);
  const copy = (from, to) => copyFileSync(scratch.path(from), scratch.path(to));
  const packet = (name) => `test-packets/test-${name}.goldsieve`;

  let window = await openTeam(scratch);
  await window.click("Assign pages");
  await window.sees(/One on each line/);
  await window.enter(TEAM.join("\n"));
  await window.click("Add an overlap");
  await window.click("% of the shared pages");
  await window.enter("100");
  window.keys("ctrl+Return");
  await window.sees(/Assigned 30 pages\. 30 will start from the full text/);
  await window.click("Close");
  await window.sees(/63 annotations to go/);
  await window.click("Send out");
  window.keys("ctrl+Return");
  await window.sees(/Wrote 3 packets/);
  await window.kill();

  const own = (name) => {
    const theirs = Object.assign(new Scratch(t), { project: scratch.path(packet(name)) });
    return JSON.parse(theirs.cli("pages", "--json")).map(({ id }) => id);
  };
  const shares = Object.fromEntries(TEAM.map((name) => [name, own(name)]));
  const triple = PAGES.filter((id) => TEAM.every((name) => shares[name].includes(id)));
  const tied = shares.kim.find((id) => !triple.includes(id));
  assert.equal(triple.length, 3);

  // Ann begins on a laptop too, and there keeps the menu. She also sends her packet early.
  copy(packet("ann"), "laptop.goldsieve");
  const [twice] = await annotate(scratch, "laptop.goldsieve", 1, () => FOOTER);
  await annotate(scratch, packet("ann"), 5, () => CLEAN);
  copy(packet("ann"), "early.goldsieve");
  await annotate(scratch, packet("ann"), shares.ann.length - 5, () => CLEAN);
  await annotate(scratch, packet("bob"), shares.bob.length, () => CLEAN);
  await annotate(scratch, packet("kim"), shares.kim.length, (id) =>
    id === tied || triple.includes(id) ? MENU : CLEAN,
  );

  for (const file of [packet("kim"), packet("ann"), "early.goldsieve", packet("kim")]) scratch.cli("merge", file);
  window = await openTeam(scratch);
  await merge(window, scratch.path("test-packets"), new RegExp(`bob: ${shares.bob.length} new`));
  await window.click("Close");
  await merge(window, scratch.path("laptop.goldsieve"), /1 in another version/);
  await window.click("Choose versions");
  await window.sees(new RegExp(`Page ${twice}, by ann[^]*Version 2[^]*Home Shop`));
  await window.click("Version 1");
  await window.click("Keep this version");
  await window.sees(/Every assigned page is finished\s+Annotators disagree on 4 pages/);

  await window.click("Agreement");
  const { scores } = JSON.parse(scratch.cli("agreement", "--json"));
  await window.sees(new RegExp(`All\\s+30\\s+${(100 * scores.alpha).toFixed(2)}`));
  await window.sees(/ann/, "figure");
  await window.click("Worst pages");
  await window.sees(/Disputed/, "[data-index='3']");
  await window.sees(/Gold/, "[data-index='4']");

  await window.click("To review");
  await window.sees(/4 pages to review/);
  await window.click("Accept the majority");
  window.keys("ctrl+a 5 0");
  await window.sees(/That settles 3 of 4 pages/);
  window.keys("ctrl+Return");
  await window.sees(/Accepted the majority on 3 pages[^]*1 with a tie/);
  await window.click("Close");
  await window.sees(/1 page to review/);
  await window.click("Start reviewing");
  await window.ready();
  await window.sees(/1 disagreement to settle/);
  // The first version is Ann's or Bob's, without the footer.
  window.keys("n");
  await window.sees(/Take a version/);
  window.keys("1");
  await eventually(async () => (await window.deletedInPage()).includes("Copyright the gardeners"));
  window.keys("ctrl+Return");
  await eventually(() => JSON.parse(scratch.cli("review", "--json")).length === 0);

  const again = JSON.parse(scratch.cli("merge", "laptop.goldsieve", "early.goldsieve", "test-packets", "--json"));
  assert.equal(again.conflicts + again.merged.reduce((sum, one) => sum + one.added + one.updated, 0), 0);
  const { counts } = JSON.parse(scratch.cli("export", "--format", "cleaneval", "--out", "set", "--json"));
  assert.deepEqual(counts.gold, { adjudication: 4, agreement: 26 });
  for (const id of PAGES) assert.equal(scratch.read(`set/gold/${id}.txt`), gold(id));
  const files = TEAM.flatMap((name) => shares[name].map((id) => `${id}-${name}.txt`));
  assert.deepEqual(readdirSync(scratch.path("set/annotators")).sort(), files.sort());
  assert.equal(scratch.read(`set/annotators/${twice}-ann.txt`), gold(twice));
  assert.equal(scratch.read(`set/annotators/${tied}-kim.txt`), `${gold(tied)}\n<p>Copyright the gardeners\n`);
});

test("training is set up, pages are reassigned, and text files go out and come back", async (t) => {
  const scratch = withPages(t, ["1", "2"]);
  scratch.cli("import", "--gold", scratch.write("gold/1.txt", gold(1)));
  scratch.cli("assign", "ann");
  const window = await openTeam(scratch);

  await window.click("Guidelines");
  await window.sees(/0 pages chosen/);
  await window.run(() => document.querySelector("textarea").focus());
  await window.enter("Captions stay.");
  await window.click("1");
  await window.sees(/1 page chosen/);
  assert.deepEqual([scratch.cli("guidelines"), scratch.cli("practice")], ["Captions stay.\n", "1\n"]);

  await window.click("Progress");
  await window.click("Reassign ann's pages");
  await window.enter("bob: en");
  window.keys("ctrl+Return");
  await window.sees(/Reassigned 1 page/);
  await window.click("Close");

  await window.click("Send out");
  await window.click("Text files");
  window.keys("ctrl+Return");
  await window.sees(/Wrote 1 folder/);
  await window.click("Close");
  assert.match(scratch.read("test-packets/test-bob/README.md"), /Captions stay/);
  scratch.write("back/2-bob.txt", scratch.read("test-packets/test-bob/2.txt").replace("Home Shop", "<title>"));

  await window.click("Merge…");
  await window.click("Text files");
  await window.click("File or folder");
  await window.enter(scratch.path("back"));
  window.keys("ctrl+Return");
  await window.sees(/Merged 1 file[^]*line 2: unknown tag “<title>”/);
  await window.click("Close");
  await window.sees(/bob\s+en\s+1 of 1/);
});

test("a packet is its owner's, says how to return it, and leaves this machine's annotator as it was", async (t) => {
  const scratch = withPages(t, ["1"]);
  scratch.cli("assign", "bob");
  scratch.cli("pack", "--out", "out");
  const window = await scratch.open(scratch.path("out/test-bob.goldsieve"), "--annotator", "lee");
  await window.ready();
  assert.match(await window.text("header"), /Pages\s+Annotate\s+Team\s+bob/);
  window.keys("ctrl+Return");
  await window.sees(/Send this file back[^]*test-bob\.goldsieve/);
  await window.click("Close the project test-bob");
  await window.click("Try the sample");
  await window.sees(/Collect\s+lee/, "header");
});
