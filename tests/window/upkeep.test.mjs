// What the Pages screen and the settings do to a whole project: verifying, training, and the queue's order.
import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { test } from "node:test";
import { eventually, repository, Scratch } from "./window.mjs";

function sample(t) {
  const scratch = new Scratch(t);
  scratch.cli("import", repository("fixtures/sample"));
  return scratch;
}

async function openMore(scratch, action, pattern) {
  const window = await scratch.open(scratch.project);
  await window.click("More");
  await window.click(action);
  await window.sees(pattern, "dialog");
  return window;
}

const backups = (scratch) => scratch.cli("backup", "--list").split("\n").filter(Boolean);

test("a sound project is verified and backed up", async (t) => {
  const scratch = sample(t);
  const window = await openMore(scratch, "Verify and back up", /Reads the whole project/);
  assert.deepEqual(backups(scratch), []);
  window.keys("ctrl+Return");
  await window.sees(/is sound: 12 pages, 0 annotations[^]*Backups/, "dialog");
  const [backup] = backups(scratch);
  assert.equal(await window.text("dialog code"), backup);
  assert.equal(scratch.goldsieve(["pages", backup]), scratch.cli("pages"));
});

test("a damaged project is named as such, and isn't backed up", async (t) => {
  const scratch = sample(t);
  // Stored values are zstd frames, and start with these bytes.
  const frame = readFileSync(scratch.project).lastIndexOf(Buffer.from([0x28, 0xb5, 0x2f, 0xfd]));
  const file = openSync(scratch.project, "r+");
  writeSync(file, "damage", frame + 16);
  closeSync(file);
  const window = await openMore(scratch, "Verify and back up", /Reads the whole project/);
  window.keys("ctrl+Return");
  await window.sees(/The project is damaged/, "dialog [role=alert]");
  assert.deepEqual(backups(scratch), []);
});

test("a model is trained as on the command line, and replaces a file only when asked", async (t) => {
  const scratch = sample(t);
  scratch.cli("fields", "--set", "split=test", "--where", "id=news-night-ferry");
  scratch.cli("train", "--out", "expected.model");
  scratch.write("mine.model", "precious");
  const window = await openMore(scratch, "Train a cleaner", /Model file/);
  await window.enter(scratch.path("mine.model"));
  // The system's file dialog gives the focus back like this, which makes the screen read the project again.
  scratch.cli("import", scratch.write("late.html", "<p>Late"));
  await window.run(() => dispatchEvent(new Event("focus")));
  await window.sees(/of 13 pages/);
  window.keys("Return");
  await window.sees(/exists already/, "dialog");
  assert.equal(scratch.read("mine.model"), "precious");

  await window.click("Replace");
  await window.sees(/Learned from 7 pages[^]*Left out 1 page of the test split/, "dialog");
  assert.ok(readFileSync(scratch.path("mine.model")).equals(readFileSync(scratch.path("expected.model"))));
});

test("the pages that teach most can come first", async (t) => {
  const scratch = new Scratch(t);
  const story = "The ferry left the harbour at nine, and the lights of the town went out behind it one by one. ";
  for (let id = 1; id <= 9; id++)
    scratch.write(`html/plain-${id}.html`, `<article><h1>Night ${id}</h1><p>${story.repeat(9)}`);
  scratch.write("html/forum.html", readFileSync(repository("fixtures/sample/html/forum-clicking-crank.html")));
  scratch.cli("import", "html");
  const window = await scratch.resume();
  assert.match(await window.text(".page-id"), /^plain/);

  await window.click("Pages");
  await window.click("Settings");
  await window.sees(/Order of the queue/, "dialog");
  window.keys("Tab Tab End ctrl+Return");
  await eventually(() => JSON.parse(scratch.cli("settings")).informative_first);
  await eventually(() => window.run(() => !document.querySelector("dialog")));
  await window.click("Annotate");
  await window.sees(/^forum$/, ".page-id");
  await window.sees(/\d doubts?/, ".spot");
});
