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
import WebDriver from "webdriver";

export const repository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const binary = (name) => repository(`target/${process.env.GOLDSIEVE_PROFILE ?? "debug"}/${name}`);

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
    const options = { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28, cwd: this.folder };
    return execFileSync(binary("goldsieve"), [command, this.project, ...words], options);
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

export const xdotool = (...words) => execFileSync("xdotool", words.map(String), { encoding: "utf8" }).trim();

class Window {
  async start(home, args) {
    const server = await listen();
    const { port } = server.address();
    server.close();
    const folders = {
      XDG_DATA_HOME: `${home}/data`,
      XDG_CONFIG_HOME: `${home}/config`,
      XDG_CACHE_HOME: `${home}/cache`,
    };
    const env = { ...process.env, ...folders, NO_AT_BRIDGE: "1", TAURI_WEBVIEW_AUTOMATION: "true" };
    this.process = spawn("WebKitWebDriver", [`--port=${port}`], { env, detached: true, stdio: "ignore" });
    this.ended = once(this.process, "exit");
    await eventually(() => fetch(`http://127.0.0.1:${port}/status`));
    const browser = { "webkitgtk:browserOptions": { binary: binary("goldsieve-desktop"), args } };
    const capabilities = { alwaysMatch: { ...browser, "wdio:enforceWebDriverClassic": true }, firstMatch: [{}] };
    this.driver = await WebDriver.newSession({
      hostname: "127.0.0.1",
      port,
      capabilities,
      logLevel: "silent",
      connectionRetryCount: 0,
    });
    this.id = await eventually(() => xdotool("search", "--onlyvisible", "--name", "^Goldsieve$").split("\n").at(-1));
    // There is no window manager to do this.
    xdotool("windowmove", this.id, 0, 0, "windowfocus", "--sync", this.id, "mousemove", 1900, 1000);
  }

  /** Ends the window, its web process and the driver with SIGKILL. */
  async kill() {
    if (this.process.exitCode === null && this.process.signalCode === null) process.kill(-this.process.pid, "SIGKILL");
    await this.ended;
  }

  /** Runs a function in the window, or with `inFrame` in the page. */
  run(action, ...values) {
    return this.driver.executeScript(`return (${action})(...arguments)`, values);
  }

  async inFrame(action, ...values) {
    await this.driver.switchToFrame(await this.driver.findElement("css selector", "iframe"));
    try {
      return await this.run(action, ...values);
    } finally {
      await this.driver.switchToFrame(null);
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

  /** Clicks the innermost control with this text or label, in the open dialog if there is one. */
  async click(label) {
    const find = (label) => {
      const controls = [
        ...(document.querySelector("dialog") ?? document).querySelectorAll("button, label, summary, [role=row], tr"),
      ];
      const named = (one) => one.getAttribute("aria-label") === label || one.innerText.trim().startsWith(label);
      const found = controls.findLast(named);
      found?.scrollIntoView({ block: "nearest" });
      const box = found?.getBoundingClientRect();
      return box ? [box.x + Math.min(box.width / 2, 120), box.y + Math.min(box.height / 2, 12)] : false;
    };
    xdotool("mousemove", ...(await eventually(() => this.run(find, label))).map(Math.round), "click", 1);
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

  async screenshot(path) {
    writeFileSync(path, Buffer.from(await this.driver.takeScreenshot(), "base64"));
  }
}
