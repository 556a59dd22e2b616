// `npm run package` leaves this system's installer in `target/release/bundle`.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { notices } from "./notices.mjs";
import { buildRelease, run } from "./run.mjs";
import { setUp } from "./setup.mjs";

const CLI = "target/release/goldsieve";
const STAGE = "target/package";
const NOTICES = `${STAGE}/NOTICES.txt`;

/** What the `.deb` holds besides the window: where each file goes, and where it comes from. */
function debianFiles() {
  /** @type {Record<string, string>} */
  const files = {
    "/usr/bin/goldsieve": CLI,
    "/usr/share/mime/packages/goldsieve.xml": "src-tauri/linux/goldsieve.xml",
    "/usr/share/doc/goldsieve/copyright": "LICENSE",
    "/usr/share/doc/goldsieve/NOTICES.txt": NOTICES,
    "/usr/share/doc/goldsieve/README.md": "README.md",
    "/usr/share/doc/goldsieve/docs": "docs",
    "/usr/share/doc/goldsieve/adapters": "adapters",
  };
  /** @param {string} path @param {string} name @param {Buffer} contents */
  const add = (path, name, contents) =>
    writeFileSync((files[`/usr/share/${path}/${name}`] = `${STAGE}/${name}`), contents);
  add("bash-completion/completions", "goldsieve", execFileSync(CLI, ["completions", "bash"]));
  add("zsh/vendor-completions", "_goldsieve", execFileSync(CLI, ["completions", "zsh"]));
  add("fish/vendor_completions.d", "goldsieve.fish", execFileSync(CLI, ["completions", "fish"]));
  run(CLI, ["manual", `${STAGE}/man`]);
  for (const page of readdirSync(`${STAGE}/man`))
    add("man/man1", `${page}.gz`, gzipSync(readFileSync(`${STAGE}/man/${page}`)));
  return Object.fromEntries(Object.entries(files).map(([to, from]) => [to, `../${from}`]));
}

setUp();
buildRelease();
rmSync(STAGE, { recursive: true, force: true });
mkdirSync(STAGE, { recursive: true });
writeFileSync(NOTICES, notices());
const contents =
  process.platform === "linux"
    ? { linux: { deb: { files: debianFiles() } } }
    : { resources: { "../LICENSE": "LICENSE", [`../${NOTICES}`]: "NOTICES.txt" } };
writeFileSync("target/bundle.json", JSON.stringify({ bundle: contents }));
const bundle = process.platform === "linux" ? "deb" : process.platform === "darwin" ? "dmg" : "nsis";
run("npx", ["tauri", "bundle", "--bundles", bundle, "--config", "target/bundle.json"]);
