// Starts the real window under WebKitWebDriver, and works it with real keys and clicks.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const repository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const binary = (name) => repository(`target/${process.env.GOLDSIEVE_PROFILE ?? "debug"}/${name}`);

/** An environment that keeps backups and preferences out of the user's own folders. */
const homeIn = (folder) => ({
  ...process.env,
  XDG_DATA_HOME: `${folder}/data`,
  XDG_CONFIG_HOME: `${folder}/config`,
  XDG_CACHE_HOME: `${folder}/cache`,
});

/** A folder for one test's files, with the command line at hand. */
export class Scratch {
  folder = mkdtempSync(join(tmpdir(), "goldsieve-"));
  project = this.path("test.goldsieve");
  windows = [];

  constructor(test) {
    test?.after(() => this.clear());
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, contents) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /** Runs a command on the project. */
  cli(command, ...words) {
    return this.goldsieve([command, this.project, ...words]);
  }

  goldsieve(words, output = "pipe") {
    const stdio = ["pipe", output, "pipe"];
    const options = { encoding: "utf8", stdio, maxBuffer: 1 << 28, cwd: this.folder, env: homeIn(this.folder) };
    return execFileSync(binary("goldsieve"), words, options);
  }

  /** An annotator's saved segments on one line. */
  saved(page, annotator = "ann") {
    return this.cli("show", page, "--annotator", annotator).trim().replace(/\n+/g, " ");
  }

  async open(...words) {
    const window = new Window();
    this.windows.push(window);
    await window.start(this.folder, words);
    return window;
  }

  /** Imports pages, and opens the first in the queue on its whole text. */
  async annotate(pages) {
    for (const [id, html] of Object.entries(pages)) this.write(`html/${id}.html`, html);
    this.cli("import", this.path("html"));
    this.cli("settings", "--draft", "keep-all");
    return this.resume();
  }

  async resume(annotator = "ann") {
    const window = await this.open(this.project, "--annotator", annotator);
    await window.ready();
    return window;
  }

  async clear() {
    for (const window of this.windows) await window.kill();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export async function listen(server = createServer()) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** Polls until `probe` passes without throwing and returns something other than false. */
export async function eventually(probe, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; ; await sleep(40)) {
    try {
      const value = await probe();
      assert.notEqual(value, false, `never came true: ${probe}`);
      return value;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const xdotool = (...words) =>
  execFileSync("xdotool", words.map(String), { encoding: "utf8", stdio: "pipe" }).trim();

class Window {
  async start(home, args) {
    const server = await listen();
    const { port } = server.address();
    server.close();
    const env = { ...homeIn(home), NO_AT_BRIDGE: "1", TAURI_WEBVIEW_AUTOMATION: "true" };
    // With that signal ignored, a limit on file size stands in for a full disk.
    this.process = spawn("sh", ["-c", `trap "" XFSZ; exec WebKitWebDriver --port=${port}`], {
      env,
      detached: true,
      stdio: "ignore",
    });
    this.ended = once(this.process, "exit");
    this.address = `http://127.0.0.1:${port}`;
    await eventually(() => this.command("status"));
    const alwaysMatch = { "webkitgtk:browserOptions": { binary: binary("goldsieve-desktop"), args } };
    this.address += `/session/${(await this.command("session", { capabilities: { alwaysMatch } })).sessionId}`;
    this.id = await eventually(() => xdotool("search", "--onlyvisible", "--name", "^Goldsieve$").split("\n").at(-1));
    // There is no window manager to do this.
    xdotool("windowmove", this.id, 0, 0, "windowfocus", "--sync", this.id, "mousemove", 1900, 1000);
  }

  /** Sends a WebDriver command. */
  async command(path, body) {
    const response = await fetch(`${this.address}/${path}`, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  }

  /** Ends the window, its web process and the driver with SIGKILL. */
  async kill() {
    if (this.process.exitCode === null && this.process.signalCode === null) process.kill(-this.process.pid, "SIGKILL");
    await this.ended;
  }

  /** Runs a function in the window, or with `inFrame` in the page. */
  run(action, ...values) {
    return this.command("execute/sync", { script: `return (${action})(...arguments)`, args: values });
  }

  async inFrame(action, ...values) {
    await this.command("frame", { id: await this.command("element", { using: "css selector", value: "iframe" }) });
    try {
      return await this.run(action, ...values);
    } finally {
      await this.command("frame", { id: null });
    }
  }

  /** Waits until the page is drawn in both panes. */
  async ready() {
    await eventually(() => this.run(() => document.querySelector("iframe[data-ready=true]") !== null));
  }

  text(selector = "body") {
    return this.run(
      (selector) => [...document.querySelectorAll(selector)].map((one) => one.innerText).join("\n"),
      selector,
    );
  }

  sees(pattern, selector) {
    return eventually(async () => assert.match(await this.text(selector), pattern));
  }

  /** Presses keys, given as xdotool names them and separated by spaces. */
  keys(names) {
    xdotool("key", "--delay", 8, ...names.split(" "));
  }

  type(text) {
    xdotool("type", "--delay", 4, "--", text);
  }

  /** Replaces what the focused field holds, and waits until it is there, since a click can overtake keys. */
  async enter(text) {
    this.keys("ctrl+a BackSpace");
    this.type(text.replaceAll("\n", "\r"));
    await eventually(() => this.run((text) => document.activeElement.value === text, text));
  }

  /** Clicks the innermost control with this text or label, in the open dialog if there is one. */
  async click(label) {
    const find = (label) => {
      const controls = [
        ...(document.querySelector("dialog") ?? document).querySelectorAll("button, label, summary, [role=row], tr"),
      ];
      const named = (one) => one.getAttribute("aria-label") === label || one.innerText.trim().startsWith(label);
      if (document.querySelector("dialog [aria-disabled=true]")) return false;
      const found = controls.findLast(named);
      found?.scrollIntoView({ block: "nearest" });
      const box = found?.getBoundingClientRect();
      return box ? [box.x + Math.min(box.width / 2, 120), box.y + Math.min(box.height / 2, 12)] : false;
    };
    xdotool("mousemove", ...(await eventually(() => this.run(find, label))).map(Math.round), "click", 1);
    await this.settled();
  }

  /** Waits for two frames, so that what a click opened is there for the next key. */
  settled() {
    const script = "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0](null)))";
    return this.command("execute/async", { script, args: [] });
  }

  /** Where on the screen the page shows the start of this text. */
  async pointInPage(text) {
    const [x, y] = await this.inFrame((text) => {
      const wrapper = [...document.querySelectorAll("x-t")].find((one) => one.textContent.includes(text));
      const range = new Range();
      range.setStart(wrapper.firstChild, wrapper.textContent.indexOf(text));
      range.setEnd(wrapper.firstChild, range.startOffset + 1);
      const box = range.getBoundingClientRect();
      return [box.x + 1, box.y + box.height / 2];
    }, text);
    const place = (x, y) => {
      const frame = document.querySelector("iframe");
      const box = frame.getBoundingClientRect();
      const scale = box.width / frame.clientWidth;
      return [box.x + x * scale, box.y + y * scale].map(Math.round);
    };
    return this.run(place, x, y);
  }

  async clickInPage(text, { shift = false } = {}) {
    const click = shift ? ["keydown", "shift", "click", 1, "keyup", "shift"] : ["click", 1];
    xdotool("mousemove", ...(await this.pointInPage(text)), ...click);
  }

  async dragInPage(from, to) {
    const [start, end] = [await this.pointInPage(from), await this.pointInPage(to)];
    xdotool("mousemove", ...start, "mousedown", 1, "mousemove", start[0] + 12, start[1], "sleep", 0.1);
    xdotool("mousemove", ...end, "sleep", 0.1, "mouseup", 1);
    await this.settled();
    await eventually(() => this.run(() => document.querySelector(".cm-selectionBackground") !== null));
  }

  deletedInPage() {
    return this.inFrame(() => [...document.querySelectorAll("x-t[x-deleted]")].map((one) => one.textContent));
  }

  /** Opens a dialog with a key, and types into its first control. */
  async fill(key, text) {
    this.keys(key);
    await eventually(() => this.run(() => document.activeElement.closest("dialog") !== null));
    this.type(text);
  }

  /** Runs an action from the palette. */
  async choose(action) {
    await this.fill("ctrl+k", action);
    this.keys("Return");
  }

  /** Types a path into the system's file dialog. */
  async answerFileDialog(path) {
    const dialog = await eventually(
      () => xdotool("search", "--onlyvisible", "--name", "^(Save|Open|Select) ").split("\n")[0],
    );
    xdotool("windowfocus", "--sync", dialog, "sleep", 1, "key", "ctrl+a");
    this.type(path);
    xdotool("sleep", 0.5, "key", "Return");
    await eventually(() => assert.throws(() => xdotool("search", "--onlyvisible", "--name", "^(Save|Open|Select) ")));
    xdotool("windowfocus", "--sync", this.id);
  }

  async withFullDisk(work) {
    const pid = execFileSync("pgrep", ["--oldest", "--parent", this.process.pid], { encoding: "utf8" }).trim();
    execFileSync("prlimit", ["--pid", pid, "--fsize=1:"]);
    await work();
    execFileSync("prlimit", ["--pid", pid, "--fsize=unlimited:"]);
  }

  async withLayout(layout, work) {
    execFileSync("setxkbmap", [layout]);
    try {
      await work();
    } finally {
      execFileSync("setxkbmap", ["us"]);
    }
  }

  /** Asks the window to close through a window manager, as its title bar's button does. */
  async close(lastKeys) {
    const manager = spawn("openbox", ["--sm-disable"], { stdio: "ignore" });
    try {
      await eventually(() => execFileSync("wmctrl", ["-l"], { encoding: "utf8", stdio: "pipe" }).includes("Goldsieve"));
      xdotool("windowactivate", "--sync", this.id, "sleep", 0.3);
      this.keys(lastKeys);
      execFileSync("wmctrl", ["-i", "-c", this.id]);
      await eventually(() => assert.throws(() => xdotool("search", "--name", "^Goldsieve$")));
    } finally {
      manager.kill();
      await once(manager, "exit");
    }
  }

  /** Fails if axe-core finds fault with what the window shows. The page in the frame is a stranger's. */
  async axe(options = {}) {
    if (!(await this.run(() => "axe" in globalThis))) {
      const script = readFileSync(repository("node_modules/axe-core/axe.min.js"), "utf8");
      await this.command("execute/sync", { script, args: [] });
    }
    const check = async (options) => {
      const { violations } = await globalThis.axe.run({ iframes: false, resultTypes: ["violations"], ...options });
      return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 200)}`));
    };
    assert.deepEqual(await this.run(check, options), []);
  }

  async screenshot(path) {
    writeFileSync(path, Buffer.from(await this.command("screenshot"), "base64"));
  }
}
