// Keys and gestures, and the faults that users of other annotation tools report.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { eventually, Scratch, xdotool } from "./window.mjs";

const post = (name, text) => `<div class=post><p class=by>${name}</p><p>${text}</p><p>Back to top</p></div>`;
const FORUM = `<p>Menu</p><h1>Thread</h1>${post("Ann", "One <b>bold</b> word")}${post("Bob", "Two words")}<p>Footer</p>`;

async function begin(t, pages) {
  const scratch = new Scratch(t);
  const window = await scratch.annotate(pages);
  const saves = (expected, id = Object.keys(pages)[0]) =>
    eventually(() => assert.equal(scratch.saved(id), expected), 10);
  return { scratch, window, saves };
}

test("every key", async (t) => {
  const { window, saves } = await begin(t, { forum: FORUM });
  window.keys("j a j j j s Delete");
  await saves("<h>Thread <p>Ann <p>One bold word <p>Bob <p>Two words <p>Footer");
  window.keys("ctrl+End k k e k s h");
  await saves("<h>Thread <h>Ann <p>One bold word <h>Bob <p>Two words");
  window.keys("ctrl+Home j j j Right Right Right Right Right w w w shift+w shift+w ctrl+x");
  await saves("<h>Thread <h>Ann <p>One word <h>Bob <p>Two words");
  window.keys("r Home BackSpace");
  await saves("<h>Thread <h>Ann One bold word <h>Bob <p>Two words");
  window.keys("l j j shift+Down shift+End m");
  await saves("<h>Thread <h>Ann <l>One bold word <h>Bob Two words");
  window.keys("o");
  await window.sees(/Select the text to keep first/);
  window.keys("ctrl+f");
  await eventually(() => window.run(() => document.activeElement.name === "search"));
  window.type("bold word");
  window.keys("Return Escape o");
  await saves("<l>bold word");
  window.keys("End BackSpace BackSpace ctrl+z ctrl+z ctrl+shift+z");
  await saves("<l>bold wor");

  window.keys("F6");
  await eventually(() => window.run(() => document.activeElement.tagName === "IFRAME"));
  window.keys("ctrl+Home space Down h");
  await saves("<p>Menu <l>bold wor");
  window.keys("space F6 alt+d");
  await saves("<p>Menu <h>Thread <l>bold wor");
  await window.sees(/5 deleted blocks/);
});

test("every gesture", async (t) => {
  const { window, saves } = await begin(t, { forum: FORUM });
  await window.clickInPage("Ann");
  await saves("<p>Menu <h>Thread <p>One bold word <p>Back to top <p>Bob <p>Two words <p>Back to top <p>Footer");
  await window.clickInPage("Bob", { shift: true });
  await saves("<p>Menu <h>Thread <p>Two words <p>Back to top <p>Footer");
  await window.clickInPage("One");
  await saves("<p>Menu <h>Thread <p>One bold word <p>Two words <p>Back to top <p>Footer");
  await window.dragInPage("bold", "words");
  window.keys("o");
  await saves("<p>bold word <p>Back to top <p>Bob <p>Two");

  xdotool("mousemove", ...(await window.pointInPage("Footer")));
  await window.sees(/^Footer$/, ".cm-line.hovered");
});

test("the other view opens where the annotator was reading", async (t) => {
  const { window } = await begin(t, { long: "<p>A paragraph of the long page.".repeat(300) });
  // Not by the wheel, whose glide would go on to move the new view.
  await window.run(() => (document.querySelector(".cm-scroller").scrollTop = 4000));
  window.keys("alt+v");
  await eventually(() => window.run(() => document.querySelector("iframe.plain[data-ready=true]") !== null));
  await eventually(() => window.inFrame(() => scrollY > 3000));
});

test("the panes follow each other's scroll and selection", async (t) => {
  const lines = Array.from(
    { length: 300 },
    (_, n) => `<p>Paragraph ${n} of the long page, which goes on for a good while.</p>`,
  );
  const { window } = await begin(t, { long: lines.join("") });
  const middles = async () => {
    const middle = (selector) => {
      const seen = [...document.querySelectorAll(selector)].find(
        (one) => one.getBoundingClientRect().top > innerHeight * 0.35,
      );
      return Number(seen.textContent.split(" ")[1]);
    };
    return [await window.inFrame(middle, "x-t"), await window.run(middle, ".cm-line")];
  };
  let last = 5;
  for (const x of [200, 1000]) {
    await eventually(async () => {
      xdotool("mousemove", x, 300, "click", "--repeat", 3, "--delay", 20, 5);
      return (await middles())[x > 600 ? 1 : 0] > last + 20;
    });
    last = await eventually(async () => {
      const [page, text] = await middles();
      return page > last + 15 && Math.abs(page - text) <= 3 && page;
    });
  }
  window.keys("ctrl+End shift+Home");
  await eventually(() =>
    window.inFrame(() => document.querySelector("x-t[x-selected]")?.getBoundingClientRect().bottom < innerHeight),
  );
});

test("offsets hold after emoji, combining marks, CRLF and entities, and after reopening", async (t) => {
  const html = "<meta charset=utf-8><p>👩‍👩‍👧 cafe\u0301\r\n&amp;&nbsp; 𝒳 target after</p><pre>a\r\n😀  b   c</pre>";
  const { scratch, window, saves } = await begin(t, { wide: html });
  await window.dragInPage("target", "after");
  window.keys("Delete ctrl+Home Delete ctrl+End BackSpace");
  await saves("<p>cafe\u0301 & 𝒳 after <p>a 😀 b");
  await window.kill();

  const again = await scratch.resume();
  assert.deepEqual(
    (await again.text(".cm-line .deleted")).split("\n").map((part) => part.trim()),
    ["👩‍👩‍👧", "target", "c"],
  );
  const highlighted = () => [...CSS.highlights.get("deleted")].map((range) => range.toString().trim());
  await eventually(async () => assert.deepEqual(await again.inFrame(highlighted), ["👩‍👩‍👧", "target", "c"]));
});

test("the last edit is kept when the user moves on at once, or closes the window", async (t) => {
  const { scratch, window } = await begin(t, { a: FORUM, b: FORUM });
  await window.close("j e space ctrl+Next j e h k space");
  await eventually(() => !existsSync(`${scratch.project}-wal`));
  assert.deepEqual([scratch.saved("a"), scratch.saved("b")].sort(), ["<h>Thread", "<p>Menu"]);
});

test("odd pages show and can be marked", async (t) => {
  const pages = {
    headless: "Bare text<p>Boilerplate",
    xmlns: "<html xmlns='http://www.w3.org/1999/xhtml' xmlns:o='urn:o'><o:p>Bare text</o:p><p>Boilerplate</p></html>",
    svg: "<svg width=9 height=9><text>no</text><circle r='4'/></svg>Bare text<p>Boilerplate",
    deep: `${"<div>".repeat(5000)}Bare text<p>Boilerplate`,
    hidden: "<style>p, div { display: none }</style><div>Bare text</div><p>Boilerplate",
  };
  const { window, saves } = await begin(t, pages);
  for (let left = Object.keys(pages).length; left > 0; left--) {
    const id = await window.text(".page-id");
    if (id === "hidden") await window.sees(/this is the Plain view/);
    await window.ready();
    await window.clickInPage("Boilerplate");
    await saves("<p>Bare text", id);
    window.keys("ctrl+Return");
    await window.sees(left > 1 ? new RegExp(`Page ${id} is done`) : /No page is waiting/);
  }
});

test("text gets in by no side door, and a pasted marker is set", async (t) => {
  const { scratch, window, saves } = await begin(t, { door: "<p>First block<p>Second block" });
  const copy = async (text) => {
    window.keys("ctrl+k");
    await window.sees(/Actions/, "dialog");
    window.type(text);
    window.keys("ctrl+a ctrl+c Escape");
    await eventually(() => window.run(() => !document.querySelector("dialog")));
  };
  await copy("smuggled");
  window.keys("ctrl+v");
  await window.sees(/can't be added/);
  window.keys("o");
  await window.sees(/Select the text to keep first/);
  // A middle click pastes too, and keys can overtake it.
  xdotool("mousemove", 1000, 100, "click", 2);
  await window.sees(/can't be added/);
  window.keys("dead_acute y ctrl+shift+u 4 1 Return");
  await window.run(() => {
    const content = document.querySelector(".cm-content");
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", "dropped");
    content.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, clientX: 900, clientY: 100 }));
    content.focus();
    // What an input method's commit and an autocorrection come to.
    document.execCommand("insertText", false, "composed");
  });

  await copy("<h>");
  window.keys("ctrl+Home j ctrl+v");
  await saves("<p>First block <h>Second block");
  assert.equal(await window.text(".cm-line"), "First block\nSecond block");
  assert.equal(scratch.cli("show", "door", "--source"), "First block\nSecond block\n");
});

test("keys work on a Russian layout", async (t) => {
  const { window, saves } = await begin(t, { keys: "<p>One<p>Two<p>Three" });
  await window.withLayout("ru", async () => {
    // The keys that a US board labels j, h, j, l and Ctrl+Z.
    window.keys("44 43 44 46 ctrl+52");
    await saves("<p>One <h>Two <p>Three");
    await window.sees(/Undo/, ".notice");
  });
});

test("a page is commented on, given a field and rejected by keyboard", async (t) => {
  const { scratch, window } = await begin(t, { page: "<p>Just a line of text" });
  await window.fill("alt+c", "odd <b>page</b>");
  window.keys("ctrl+Return");
  await window.sees(/Comment saved/);
  await window.fill("alt+f", "");
  await window.click("Field");
  window.type("genre\tnews");
  window.keys("Return");
  await window.sees(/Fields saved/);
  window.keys("alt+r");
  await window.sees(/Reject this page/);
  window.keys("Down Return");
  await window.sees(/No page is waiting/);

  scratch.cli("export", "--format", "jsonl", "--out", "out.jsonl");
  const { fields, annotations } = JSON.parse(scratch.read("out.jsonl"));
  const [{ status, reason, comment }] = annotations;
  assert.deepEqual([fields, status, reason, comment], [{ genre: "news" }, "rejected", "broken", "odd <b>page</b>"]);
});

test("a save that another window overtook is shown, and overwrites nothing", async (t) => {
  const { scratch, window, saves } = await begin(t, { page: "<p>One<p>Two" });
  scratch.cli("import", "--annotations", scratch.write("back/page-ann.txt", "<h>Two"));
  window.keys("space");
  await window.sees(/Your last edits are not saved/);
  window.keys("ctrl+Return");
  await window.click("Discard them");
  await window.sees(/^Two$/, ".cm-line[data-marker=h]");
  await saves("<h>Two");
});

test("a save that fails holds the page until it is tried again", async (t) => {
  const { window, saves } = await begin(t, { a: "<p>One<p>Two", b: "<p>One<p>Two" });
  const id = await window.text(".page-id");
  await window.withFullDisk(async () => {
    window.keys("space j h ctrl+Next ctrl+1 question");
    await window.sees(/Keep the running text/);
    window.keys("Escape");
    await window.sees(/Your last edits are not saved.*room/, "[role=alert]");
    assert.equal(await window.text(".page-id"), id);
  });
  await window.click("Try again");
  await window.sees(/^Saved$/, ".saved");
  await saves("<h>Two", id);
});

test("edits show while their save waits for another writer", async (t) => {
  const { scratch, window, saves } = await begin(t, { page: "<p>One<p>Two<p>Three<p>Four" });
  const writer = spawn("sqlite3", ["-bail", "-cmd", ".timeout 9000", scratch.project]);
  t.after(() => writer.kill());
  writer.stdin.write("BEGIN IMMEDIATE; SELECT 'held';\n");
  await once(writer.stdout, "data");
  window.keys("space");
  await window.sees(/^Saving$/, ".saved");
  window.keys("j space j h");
  await window.sees(/^Three$/, ".cm-line[data-marker=h]");
  assert.equal(await window.text(".saved"), "Saving");
  writer.stdin.end();
  await window.sees(/^Saved$/, ".saved");
  await saves("<h>Three <p>Four");
});
