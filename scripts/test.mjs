// `npm test`: every check and every test, the quickest first.
import { readdirSync } from "node:fs";
import { buildInterface, run, runHeadless } from "./run.mjs";
import { setUp } from "./setup.mjs";

setUp({ testing: true });
run("cargo", ["fmt", "--all", "--check"]);
run("npx", ["prettier", "--check", "."]);
run("npx", ["eslint", "--max-warnings", "0", "."]);
run("npx", ["svelte-check", "--workspace", "ui", "--fail-on-warnings"]);
run("npx", ["tsc", "--project", "scripts"]);
buildInterface();
run("cargo", ["clippy", "--workspace", "--all-targets", "--locked", "--", "--deny", "warnings"]);
run("node", ["scripts/types.mjs", "--check"]);
const corpora = process.env.GOLDSIEVE_CORPORA ? ["--include-ignored"] : [];
run("cargo", ["test", "--workspace", "--locked", "--no-fail-fast", "--", "--skip", "export_bindings", ...corpora]);

if (process.platform === "linux") {
  run("cargo", ["build", "--workspace", "--locked"]);
  const files = readdirSync("tests/window").filter((name) => name.endsWith(".test.mjs"));
  runHeadless([
    "--test",
    "--test-concurrency=1",
    "--test-reporter=spec",
    ...files.map((name) => `tests/window/${name}`),
  ]);
} else {
  console.error("Skipped the tests of the window, which need WebKitWebDriver on Linux.");
}
