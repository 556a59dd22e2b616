// Times the commands, as whole processes.
import { readdirSync, rmSync } from "node:fs";
import { RUNS } from "./project.mjs";
import { report, timed } from "./report.mjs";

/** @typedef {import("../../tests/window/window.mjs").Scratch} Scratch */

/** @param {Scratch} scratch @param {string} line */
const time = (scratch, line) =>
  timed(() => scratch.goldsieve(line.split(" ").toSpliced(1, 0, scratch.project), "ignore"));

/** Adds the runs, and times the commands that keep what they work out: at first, and again. @param {Scratch} scratch */
export function timeFilling(scratch) {
  report("run --from", ...RUNS.map((name) => time(scratch, `run ${name} --from ${name}.json`)).slice(-1));
  report("run sieve", time(scratch, "run sieve"));
  for (const line of ["score", "agreement", "review", "progress"])
    report(line, time(scratch, line), time(scratch, line));
}

/** Those that change the project come last. @param {Scratch} scratch */
export function timeCommands(scratch) {
  const each = (/** @type {string[]} */ ...lines) => lines.forEach((line) => report(line, time(scratch, line)));
  each("pages", "show 7", "runs", "settings", "guidelines", "practice", "conflicts");
  each("score --json", "score --by site", "score one --report report.html", "diff one two");
  each("hints", "duplicates", "check", "train --out trained.model");
  for (const format of ["jsonl", "huggingface", "text"]) {
    each(`export --format ${format} --out exported`);
    rmSync(scratch.path("exported"), { recursive: true });
  }
  each("fields --set genre=news", "split", "send-back 0 --annotator ann --comment Again");
  each("accept --min-f1 0.9 --reviewer kim", "assign dee eve --overlap 2", "reassign --from eve --to fay");
  each("hand-back 49 --annotator dee", "pack dee --out packets");
  report("merge", time(scratch, `merge packets/${readdirSync(scratch.path("packets"))[0]}`));
}
