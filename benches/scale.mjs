// Times the commands and the screens on a large project: `npm run bench -- scale [PAGES]`.
//
// The pages are made up, about 3 KB each, on a site for every 25. All have gold and six runs, and
// three annotators have each done a tenth of them.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, Scratch } from "../tests/window/window.mjs";

const PAGES = Number(process.argv[2] ?? 50_000);
const RUNS = ["one", "two", "three", "four", "five", "six"];
const WORDS = "the of and a to in harbour tide boat rain bean shed ferry clock tower salt marsh soup night".split(" ");
const scratch = new Scratch();

let seed = 1;
/** @param {number} below */
const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
/** @param {number} words */
const sentence = (words) => `${Array.from({ length: words }, () => WORDS[random(WORDS.length)]).join(" ")}.`;
const MENU = WORDS.map((word) => `<li><a href="/${word}">${word}</a>`).join("");

/** @param {string} what @param {() => unknown} work */
async function time(what, work) {
  const start = performance.now();
  await work();
  console.log(`${what.padEnd(44)}${((performance.now() - start) / 1000).toFixed(2).padStart(7)} s`);
}

/** @param {string[]} words */
const command = (...words) => time(words.join(" "), () => scratch.cli(...words));

function writeFiles() {
  const outputs = RUNS.map(() => ({}));
  for (const folder of ["html", "gold", "annotators"]) mkdirSync(scratch.path(`in/${folder}`), { recursive: true });
  for (let id = 0; id < PAGES; id++) {
    const [title, parts] = [sentence(5), Array.from({ length: 8 }, () => sentence(50))];
    const head = `<title>${title}</title><link rel=canonical href="https://site${id % (PAGES / 25)}.example/${id}">`;
    writeFileSync(
      scratch.path(`in/html/${id}.html`),
      `${head}<ul>${MENU}</ul><h1>${title}</h1><p>${parts.join("<p>")}<footer>Bye`,
    );
    const text = (kept) => `<h>${title}\n<p>${parts.slice(0, kept).join("\n<p>")}`;
    writeFileSync(scratch.path(`in/gold/${id}.txt`), text(8));
    for (const output of outputs) output[id] = parts.slice(random(3)).join("\n");
    for (const name of id % 10 ? [] : ["ann", "bob", "cy"])
      writeFileSync(scratch.path(`in/annotators/${id}-${name}.txt`), text(7 + random(2)));
  }
  RUNS.forEach((name, index) => scratch.write(`${name}.json`, JSON.stringify(outputs[index])));
}

/** The resident memory of the window's processes. */
function megabytes(app) {
  const sizes = execFileSync("ps", ["-o", "rss=", "--sid", String(app.process.pid)], { encoding: "utf8" });
  return Math.round(
    sizes
      .trim()
      .split(/\s+/)
      .reduce((sum, size) => sum + Number(size), 0) / 1024,
  );
}

try {
  writeFiles();
  await command("import", "in");
  for (const name of RUNS.slice(1)) scratch.cli("run", name, "--from", `${name}.json`);
  await command("run", RUNS[0], "--from", `${RUNS[0]}.json`);
  for (const words of [
    "pages",
    "show 7",
    "score",
    "score",
    "diff one two",
    "agreement",
    "progress",
    "hints",
    "check",
  ]) {
    await command(...words.split(" "));
  }
  await command("export", "--format", "jsonl", "--out", "all.jsonl");
  console.log(`The project has ${PAGES} pages and ${Math.round(statSync(scratch.project).size / 1e6)} MB.`);

  let app;
  await time("window: open, under the driver", async () =>
    (app = await scratch.open(scratch.project)).sees(/site0\.example/, "[role=row]"),
  );
  await app.run(() => document.querySelector("input[type=search]").focus());
  await time("window: search", () => (app.type("7"), app.sees(/^(?!50,000)[\d,]+ pages/, "footer")));
  await time("window: Scores", () => (app.keys("ctrl+3"), app.sees(/keep-all/, "table")));
  await time("window: Team", () => (app.keys("ctrl+4"), app.sees(/ann/, "table")));
  await app.kill();

  const large = readFileSync(scratch.path("in/html/1.html"), "utf8");
  scratch.cli("import", scratch.write("large.html", large.repeat(5e6 / large.length)));
  app = await scratch.open(scratch.project, "--annotator", "dee");
  await app.ready();
  app.keys("ctrl+1");
  await app.sees(/site0\.example/, "[role=row]");
  await time("window: open a page of 5 MB", () => (app.keys("End Return"), app.ready()));
  await app.kill();

  app = await scratch.resume("dee");
  app.keys("ctrl+1");
  await app.sees(/site0\.example/, "[role=row]");
  app.keys("Return");
  for (let id = 0; id <= 500; id++) {
    await eventually(async () => (await app.text(".page-id")) === String(id));
    await app.ready();
    if (id % 250 === 0 || id === 50)
      await sleep(500).then(() => console.log(`window: memory after ${id} pages: ${megabytes(app)} MB`));
    app.keys("ctrl+Next");
  }
} finally {
  await scratch.clear();
}
