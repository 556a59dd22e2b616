// Builds a project of any size from copies of the pages of DAnIEL, CleanPortalEval and Zyte.
//
// Half of them are on sites of 25 pages, and each of the rest is alone on its site. One page in 50 is new. Each of the others has one annotator's work, and a
// fifth have that of all three, who often differ. A tenth have imported gold too.
import { appendFileSync, rmSync } from "node:fs";

export const ANNOTATORS = ["ann", "bob", "cy"];
/** The runs that are read from files. */
export const RUNS = ["one", "two", "three", "four", "five"];
/** How many pages are on disk as files at a time. */
const BATCH = 5000;

/** @typedef {import("../../tests/window/window.mjs").Scratch} Scratch */
/** @typedef {{ html: string, source: string, gold: { text: string } }} Original */

let seed = 1;
/** @param {number} below */
const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
/** @param {string[]} lines */
const lessOne = (lines) => lines.toSpliced(random(lines.length), 1);

/** @param {Scratch} scratch @returns {Original[]} */
export function originals(scratch) {
  for (const corpus of ["daniel", "cleanportaleval", "zyte"])
    scratch.goldsieve(["import", "originals.goldsieve", `${process.env.GOLDSIEVE_CORPORA}/${corpus}`]);
  scratch.goldsieve(["export", "originals.goldsieve", "--format", "jsonl", "--out", "originals.jsonl"]);
  const lines = scratch.read("originals.jsonl").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** @param {Scratch} scratch @param {number} id @param {Original} page */
function writePage(scratch, id, { html, source, gold }) {
  const address = `https://site${id % 50 < 25 ? id - (id % 50) : id}.example/${id}`;
  scratch.write(`in/html/${id}.html`, `<text id="${address}" encoding="utf-8">\n${html}<!-- ${id} -->\n</text>`);
  const [kept, all] = [gold.text.split(/\n+/), source.split("\n")];
  for (const run of RUNS) {
    const output = [...all.slice(0, random(9)), ...lessOne(kept)].join("\n");
    appendFileSync(scratch.path(`${run}.json`), `${id ? "," : "{"}"${id}":${JSON.stringify(output)}`);
  }
  if (id % 50 === 49) return;
  if (id % 10 === 1) scratch.write(`in/gold/${id}.txt`, gold.text);
  for (const name of id % 5 ? [ANNOTATORS[id % 3]] : ANNOTATORS)
    scratch.write(`in/annotators/${id}-${name}.txt`, (random(4) ? kept : lessOne(kept)).join("\n"));
}

/**
 * Imports the pages, and leaves the runs' files beside the project.
 * @param {Scratch} scratch @param {Original[]} pages @param {number} count @returns {number} The seconds of importing.
 */
export function build(scratch, pages, count) {
  let milliseconds = 0;
  for (let first = 0; first < count; first += BATCH) {
    for (let id = first; id < Math.min(first + BATCH, count); id++) writePage(scratch, id, pages[random(pages.length)]);
    const start = performance.now();
    scratch.cli("import", "in");
    milliseconds += performance.now() - start;
    rmSync(scratch.path("in"), { recursive: true });
  }
  for (const run of RUNS) appendFileSync(scratch.path(`${run}.json`), "}");
  return milliseconds / 1000;
}
