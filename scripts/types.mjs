// `npm run types` writes ui/src/types from the Rust types. With `--check` it only compares.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildInterface, run, stop } from "./run.mjs";

const TYPES = "ui/src/types";
buildInterface();
const fresh = mkdtempSync(join(tmpdir(), "goldsieve-types-"));
process.on("exit", () => rmSync(fresh, { recursive: true }));
run("cargo", ["test", "--workspace", "--lib", "--bins", "--quiet", "export_bindings"], { TS_RS_EXPORT_DIR: fresh });

if (process.argv.includes("--check")) {
  /** @param {string} folder @param {string} name */
  const read = (folder, name) => existsSync(join(folder, name)) && readFileSync(join(folder, name), "utf8");
  const names = new Set([...readdirSync(fresh), ...readdirSync(TYPES)]);
  const stale = [...names].filter((name) => read(fresh, name) !== read(TYPES, name));
  if (stale.length > 0) stop(`Stale in ${TYPES}: ${stale.join(", ")}. Run \`npm run types\`.`);
} else {
  rmSync(TYPES, { recursive: true, force: true });
  cpSync(fresh, TYPES, { recursive: true });
}
