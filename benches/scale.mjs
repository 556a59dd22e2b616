// Times every command and every screen on one project: `npm run bench -- scale [PAGES [KB]]`.
//
// It has 50,000 pages unless told otherwise. With KB, they are copies of pages up to that size.
import { statSync } from "node:fs";
import { Scratch } from "../tests/window/window.mjs";
import { timeCommands, timeFilling } from "./scale/commands.mjs";
import { build, originals } from "./scale/project.mjs";
import { report } from "./scale/report.mjs";
import { measureMemory, timeLargePages, timeScreens } from "./scale/screens.mjs";

const [count = 50_000, kilobytes = Infinity] = process.argv.slice(2).map(Number);
const scratch = new Scratch();
try {
  const pages = originals(scratch);
  const chosen = pages.filter(({ html }) => Buffer.byteLength(html) <= kilobytes * 1000);
  report("import", build(scratch, chosen, count));
  timeFilling(scratch);
  console.log(`The project has ${count} pages and ${Math.round(statSync(scratch.project).size / 1e6)} MB.`);
  await timeScreens(scratch);
  await measureMemory(scratch, Math.min(count - 1, 500));
  timeCommands(scratch);
  await timeLargePages(scratch, pages);
} finally {
  await scratch.clear();
}
