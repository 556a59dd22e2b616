// The licences of the libraries inside the two programs, most of which ask to be passed on with them.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, version: string, license?: string, folder: string }} Library */

/** @param {string[]} words */
const cargo = (...words) => execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });

/** @returns {Library[]} */
function crates() {
  const tree = cargo("tree", "--workspace", "--edges", "normal,no-proc-macro", "--prefix", "none");
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  /** @type {(Library & { manifest_path: string, source: string | null })[]} */
  const all = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", "host-tuple")).packages;
  const others = all.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`));
  return others.map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** Svelte is a tool to npm, but its runtime is in the interface. @returns {Library[]} */
function modules() {
  /** @type {[string, Library & { dev?: boolean }][]} */
  const all = Object.entries(JSON.parse(readFileSync("package-lock.json", "utf8")).packages);
  const bundled = all.filter(([folder, { dev }]) => folder && (!dev || folder === "node_modules/svelte"));
  return bundled.map(([folder, module]) => ({ ...module, folder, name: folder.replace(/.*node_modules\//, "") }));
}

/** Each text stands once, after the libraries that come with it. */
export function notices() {
  /** @type {Map<string, string[]>} */
  const users = new Map();
  for (const { name, version, license, folder } of [...crates(), ...modules()]) {
    const files = readdirSync(folder, { withFileTypes: true })
      .filter((file) => file.isFile() && /^((un)?licen[cs]e|copying|copyright|notice)/i.test(file.name))
      .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
    for (const text of files.length > 0 ? files : ["These name their licence, and come without its text."])
      users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${license ?? "see below"})`]);
  }
  const sections = [...users].map(([text, libraries]) => `${libraries.join("\n")}\n\n${text}\n`);
  const opening = "Goldsieve contains these libraries, unchanged. Their sources are published under the same names.\n";
  return [opening, ...sections].join(`\n${"=".repeat(80)}\n`);
}
