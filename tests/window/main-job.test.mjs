// The product's main job, from import to a score, with a SIGKILL in the middle.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { test } from "node:test";
import { eventually, Scratch } from "./window.mjs";

const cleanEvalPage = (name) => `<text id="http://${name}.example/" title="${name}" encoding="iso-8859-1">
<html><body><a href="/">Home</a> <a href="/shop">Shop</a><br><br><b>Notes on ${name}</b><br><br>
Three jobs got done before the rain came to the café.<br><br>Staked the beans<br><br><h6>Netted the currants</h6>
<p>Copyright 2006</body></html>
</text>
`;

test("import, annotate, be killed, reopen, export and score", async (t) => {
  const scratch = new Scratch(t);
  for (const [id, name] of [
    [1, "beans"],
    [2, "peas"],
  ])
    scratch.write(`html/${id}.html`, Buffer.from(cleanEvalPage(name), "latin1"));

  let window = await scratch.open();
  await window.click("New project");
  await window.answerFileDialog(scratch.project);
  await window.click("Add pages");
  await window.sees(/one on each line/);
  window.type(scratch.path("html"));
  window.keys("ctrl+Return");
  await window.sees(/Added 2 pages/);
  await window.click("Close");
  await window.click("Settings");
  await window.sees(/New pages open on/);
  window.keys("Home ctrl+Return");
  await eventually(() => JSON.parse(scratch.cli("settings")).draft === "keep-all");

  await window.click("Annotate");
  await window.sees(/Who is annotating/);
  window.type("ann");
  window.keys("Return");
  await window.ready();
  const first = await window.text(".page-id");
  const second = first === "1" ? "2" : "1";
  const name = (id) => (id === "1" ? "beans" : "peas");

  await window.clickInPage("Copyright");
  await window.sees(/Deleted 2 words/);
  window.keys("ctrl+Home shift+End Delete j h j j l j p");
  window.keys("x 7 Return");
  await window.sees(/can't be added/);
  window.keys("k k space");
  await window.sees(/Deleted 11 words/);
  window.keys("ctrl+z");
  await window.sees(/Undo restored 11 words/);
  window.keys("ctrl+Return");
  await window.sees(new RegExp(`Page ${first} is done`));
  await window.ready();
  window.keys("j a h");
  await window.sees(/Marked as a header/);
  await window.sees(/^Saved$/, ".saved");
  await window.kill();

  window = await scratch.resume();
  assert.equal(await window.text(".page-id"), second);
  assert.equal(await window.text(".cm-line.gone"), "Home Shop");
  assert.equal(await window.text(".cm-line[data-marker=h].heading"), `Notes on ${name(second)}\nNetted the currants`);
  await eventually(async () => assert.deepEqual(await window.deletedInPage(), ["Home", "Shop"]));
  window.keys("ctrl+z ctrl+z");
  await window.sees(/Undo restored 2 words/);

  await window.click("Pages");
  await window.sees(/1 of 2 pages has gold/);
  await window.click("Export");
  await window.sees(/marked gold/);
  window.keys("ctrl+Return");
  await window.sees(/Exported/);
  await window.click("Close");
  const gold = `URL: http://${name(first)}.example/
<h>Notes on ${name(first)}

<p>Three jobs got done before the rain came to the café.

<l>Staked the beans

<p>Netted the currants
`;
  assert.equal(scratch.read(`test-cleaneval/gold/${first}.txt`), gold);
  assert.equal(scratch.read(`test-cleaneval/annotators/${first}-ann.txt`), gold);

  // 20 of the page's 24 words are gold, so keeping all has an F1 of 40/44.
  await window.click("Scores");
  await window.sees(/keep-all[^]*90\.9/);
});

const corpora = process.env.GOLDSIEVE_CORPORA;

test(
  "imported CleanEval gold is corrected, and the correction withdrawn",
  { skip: !corpora && "needs GOLDSIEVE_CORPORA" },
  async (t) => {
    const scratch = new Scratch(t);
    for (const file of ["html/1.html", "gold/1.txt"]) {
      mkdirSync(scratch.path(`in/${file.split("/")[0]}`), { recursive: true });
      copyFileSync(`${corpora}/cleaneval/${file}`, scratch.path(`in/${file}`));
    }
    scratch.cli("import", scratch.path("in"));
    const imported = scratch.cli("show", "1", "--gold");
    const basis = () => JSON.parse(scratch.cli("pages", "--json"))[0].basis;

    const window = await scratch.open(scratch.project, "--annotator", "ann");
    await window.click("See the pages");
    await window.sees(/1 of 1 page/);
    await window.click("1");
    await window.ready();
    await window.sees(/not on the page/);
    window.keys("ctrl+a h");
    await window.sees(/^Saved$/, ".saved");
    assert.equal(scratch.cli("show", "1", "--gold"), imported, "an unfinished correction counted");

    window.keys("ctrl+Return");
    await window.sees(/The corrected gold won't have them/);
    await window.click("Finish");
    await eventually(() => basis() === "adjudication");
    assert.match(scratch.cli("show", "1", "--gold"), /^(<h>.+\n+)+$/);

    await window.click("Back to the last page");
    await window.ready();
    await window.choose("withdraw");
    await window.sees(/Withdraw the correction\?/);
    await window.click("Withdraw");
    await eventually(() => basis() === "imported");
    assert.equal(scratch.cli("show", "1", "--gold"), imported);
  },
);
