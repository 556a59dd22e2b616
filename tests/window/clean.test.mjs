// From a leaderboard row to a cleaned corpus, and near-duplicates on the Pages screen.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { eventually, repository, Scratch } from "./window.mjs";

const STORY = readFileSync(repository("fixtures/sample/html/news-night-ferry.html"), "utf8");
const OTHER = readFileSync(repository("fixtures/sample/html/blog-compost.html"), "utf8");

function project(t) {
  const scratch = new Scratch(t);
  scratch.write("html/1.html", STORY);
  scratch.write("html/2.html", OTHER);
  scratch.write("html/3.html", STORY.replace("ferry", "boat"));
  scratch.write("gold/1.txt", readFileSync(repository("fixtures/sample/gold/news-night-ferry.txt")));
  scratch.cli("import", scratch.path("html"), "--gold", scratch.path("gold"));
  return scratch;
}

async function scores(scratch) {
  const window = await scratch.open(scratch.project);
  await window.click("Scores");
  await window.sees(/keep-all/);
  return window;
}

const corpus = (scratch) => scratch.read("test-corpus.jsonl").trim().split("\n").map(JSON.parse);

test("a leaderboard row cleans a corpus, and replaces one only when asked", async (t) => {
  const scratch = project(t);
  scratch.cli("run", "sieve");
  scratch.write("test-corpus.jsonl", "mine");
  const window = await scores(scratch);
  await window.click("Clean a corpus with sieve");
  await window.enter(scratch.path("html"));
  await window.click("Keep only the first copy");
  await window.click("More options");
  await window.sees(/N-gram length/);
  window.keys("ctrl+Return");
  await window.sees(/exists already/);
  assert.equal(scratch.read("test-corpus.jsonl"), "mine");

  await window.click("Replace");
  await window.sees(/Cleaned 3 pages, and wrote 2 [^]*documents removed\s+1/);
  assert.deepEqual(
    corpus(scratch).map(({ id }) => id),
    ["1", "2"],
  );
});

test("a WARC file is cleaned without a project", async (t) => {
  const scratch = new Scratch(t);
  const head = "WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: http://a.example/\r\nContent-Type: text/html\r\n";
  const warc = scratch.write("a.warc", `${head}Content-Length: ${Buffer.byteLength(STORY)}\r\n\r\n${STORY}\r\n\r\n`);
  const window = await scratch.open();
  await window.click("Clean a corpus");
  await window.enter(warc);
  await window.click("File");
  await window.enter(scratch.path("out.jsonl"));
  window.keys("Return");
  await window.sees(/Cleaned 1 page/);
  assert.equal(scratch.read("out.jsonl"), scratch.goldsieve(["clean", warc]));
});

test("a project's command cleans a corpus only after it has been shown", async (t) => {
  const scratch = project(t);
  scratch.cli("run", "mine", "--command", "echo Hello");
  const window = await scores(scratch);
  await window.click("Clean a corpus with mine");
  await window.sees(/comes from the project file/);
  assert.equal(await window.run(() => [...document.querySelectorAll("dialog textarea")].at(-1).value), "echo Hello");
  assert.ok(!existsSync(scratch.path("test-corpus.jsonl")));
  await window.click("This project");
  window.keys("ctrl+Return");
  await window.sees(/Cleaned 3 pages/);
  assert.equal(corpus(scratch)[2].text, "Hello");
});

test("the Pages screen flags near-duplicates and selects them", async (t) => {
  const scratch = project(t);
  const window = await scratch.open(scratch.project);
  await window.click("More");
  await window.click("Find near-duplicates");
  window.keys("ctrl+Return");
  await window.sees(/Found 1 near-duplicate among 3 pages/);
  await window.click("Select them");
  await window.sees(/3 pages, 1 selected/);
  await eventually(async () => assert.match(await window.text("[aria-selected=true]"), /^\s*3[^]*duplicate_of: 1/));
});
