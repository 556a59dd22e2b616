// Runs the programs that the other scripts need, from the repository's root.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
process.chdir(root);

/** @param {string} message @returns {never} */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program in plain sight, and ends this script if it fails.
 * @param {string} program @param {string[]} words @param {NodeJS.ProcessEnv} [variables]
 */
export function run(program, words, variables = {}) {
  console.error(`\n> ${program} ${words.join(" ")}`);
  // On Windows, npm and npx are batch files.
  const shell = process.platform === "win32" && /^np[mx]$/.test(program);
  const { status, error } = spawnSync(program, words, {
    stdio: "inherit",
    shell,
    env: { ...process.env, ...variables },
  });
  if (error) stop(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** A program's output, or nothing if it is missing or fails. @param {string} program @param {string[]} words */
export function ask(program, words) {
  const { status, stdout } = spawnSync(program, words, { encoding: "utf8" });
  return status === 0 ? stdout : undefined;
}

/** When a file last changed, or 0 if it isn't there. @param {string} path */
export const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Builds the interface if it has changed. The desktop crate embeds it, and is compiled again after each build. */
export function buildInterface() {
  const files = readdirSync("ui", { recursive: true, encoding: "utf8" }).filter((file) => !file.startsWith("dist"));
  const sources = ["package-lock.json", "src-tauri/icons/icon.svg", ...files.map((file) => `ui/${file}`)];
  if (sources.every((path) => changed(path) < changed("ui/dist/bridge.js"))) return;
  run("npx", ["vite", "build", "ui", "--logLevel", "warn"]);
  run("npx", ["vite", "build", "ui", "--logLevel", "warn", "--mode", "bridge"]);
}

/** Builds both binaries into `target/release`. */
export function buildRelease() {
  buildInterface();
  run("cargo", ["build", "--release", "--workspace", "--locked"]);
}

/** Runs a Node script or its tests on a display and a session bus of its own. @param {string[]} words @param {NodeJS.ProcessEnv} [variables] */
export function runHeadless(words, variables) {
  run(
    "xvfb-run",
    ["--auto-servernum", "--server-args=-screen 0 1920x1080x24", "dbus-run-session", "--", "node", ...words],
    variables,
  );
}
