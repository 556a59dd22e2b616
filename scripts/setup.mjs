// Installs what is missing: npm packages, and system packages where there is apt.
import { ask, changed, run, stop } from "./run.mjs";

/** What is needed on Linux: its name, its Debian packages, and a command that succeeds if it is there. */
/** @typedef {[name: string, packages: string, probe: string]} Need */

/** @type {Need[]} */
const FOR_BUILDING = [
  ["a C compiler", "build-essential", "command -v cc"],
  ["pkg-config", "pkg-config", "command -v pkg-config"],
  ["WebKitGTK 4.1 with its headers", "libwebkit2gtk-4.1-dev", "pkg-config --exists webkit2gtk-4.1"],
  ["librsvg with its headers", "librsvg2-dev", "pkg-config --exists librsvg-2.0"],
];

/** @type {Need[]} */
const FOR_TESTING = [
  ["WebKitWebDriver", "webkit2gtk-driver", "command -v WebKitWebDriver"],
  ["Xvfb", "xvfb xauth", "command -v xvfb-run && command -v xauth"],
  ["xdotool", "xdotool", "command -v xdotool"],
  ["a window manager", "openbox wmctrl", "command -v openbox && command -v wmctrl"],
  ["the SQLite shell", "sqlite3", "command -v sqlite3"],
  ["pgrep", "procps", "command -v pgrep"],
  ["D-Bus", "dbus dbus-x11", "command -v dbus-run-session"],
  [
    "fonts for Chinese, Arabic and emoji",
    "fontconfig fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji",
    "fc-list :lang=zh | grep .",
  ],
];

/** @param {Need[]} needs */
function installSystemPackages(needs) {
  const missing = needs.filter(([, , probe]) => ask("sh", ["-c", probe]) === undefined);
  if (missing.length === 0) return;
  const names = missing.map(([name]) => name).join(", ");
  if (ask("apt-get", ["--version"]) === undefined)
    stop(`Install these with your package manager, then try again: ${names}.`);
  const packages = missing.flatMap(([, packages]) => packages.split(" "));
  console.error(`Goldsieve needs ${names}.\nInstalling with apt: ${packages.join(" ")}`);
  const [program = "env", ...apt] = [
    ...(process.getuid?.() === 0 ? [] : ["sudo"]),
    "env",
    "DEBIAN_FRONTEND=noninteractive",
    "apt-get",
  ];
  run(program, [...apt, "update"]);
  run(program, [...apt, "install", "--yes", "--no-install-recommends", ...packages]);
}

/** @param {{ testing?: boolean }} purpose */
export function setUp({ testing = false } = {}) {
  if (ask("cargo", ["--version"]) === undefined) stop("Goldsieve needs Rust 1.95 or later: see https://rustup.rs");
  if (process.platform === "linux") installSystemPackages([...FOR_BUILDING, ...(testing ? FOR_TESTING : [])]);
  if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
    run("npm", ["ci", "--ignore-scripts", "--include=dev"]);
  }
}
