// `npm start [-- PROJECT --annotator NAME]`
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildRelease, root, stop } from "./run.mjs";
import { setUp } from "./setup.mjs";

if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
  stop(`There is no display to open the window on. The command line needs none:

  cargo build --release --package goldsieve
  target/release/goldsieve --help`);
}
setUp();
buildRelease();
const window = join(root, "target/release/goldsieve-desktop");
process.exit(spawnSync(window, process.argv.slice(2), { stdio: "inherit", cwd: process.env.INIT_CWD }).status ?? 1);
