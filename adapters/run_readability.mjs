// Mozilla's Readability with its defaults. Needs `npm install` in this folder.

import { stdin, stdout } from "node:process";
import { performance } from "node:perf_hooks";
import { createInterface } from "node:readline";
import { Readability } from "@mozilla/readability";
import { JSDOM, VirtualConsole } from "jsdom";

const BLOCKS = "p, div, br, li, dt, dd, tr, th, td, pre, blockquote, h1, h2, h3, h4, h5, h6";

// `textContent` alone would join the last word of a block to the first of the next.
function serializer(article) {
  for (const block of article.querySelectorAll(BLOCKS)) {
    block.before("\n");
    block.after("\n");
  }
  return article.textContent;
}

function clean(html) {
  // jsdom runs no script and loads no resource unless it is asked to.
  const { window } = new JSDOM(html, { virtualConsole: new VirtualConsole() });
  try {
    return new Readability(window.document, { serializer }).parse()?.content ?? "";
  } finally {
    window.close();
  }
}

for await (const line of createInterface({ input: stdin })) {
  const { id, html } = JSON.parse(line);
  const started = performance.now();
  let reply;
  try {
    reply = { text: clean(html), form: "literal" };
  } catch (error) {
    reply = { error: error.stack };
  }
  const seconds = (performance.now() - started) / 1000;
  stdout.write(JSON.stringify({ id, seconds, ...reply }) + "\n");
}
