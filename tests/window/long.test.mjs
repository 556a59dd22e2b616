// A page that is too long to be laid out whole.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, Scratch } from "./window.mjs";

const LINES = 12_000;

test("a long page is shown in parts, which follow the caret", async (t) => {
  const scratch = new Scratch(t);
  const window = await scratch.annotate({ long: Array.from({ length: LINES }, (_, n) => `<p>Line ${n}.`).join("") });
  const shows = async (part) => {
    await window.sees(new RegExp(`Part ${part} of 5`));
    await window.ready();
  };
  await shows(1);
  window.keys("ctrl+End");
  await shows(5);
  await window.clickInPage(`Line ${LINES - 2}.`);
  await eventually(async () => assert.deepEqual(await window.deletedInPage(), [`Line ${LINES - 2}.`]));
  await eventually(() => assert.ok(scratch.saved("long").endsWith(`Line ${LINES - 3}. <p>Line ${LINES - 1}.`)));

  await window.click("Previous part");
  await shows(4);
  assert.deepEqual(await window.deletedInPage(), []);
  const first = await window.inFrame(() => document.querySelector("x-t").textContent);
  await eventually(async () => (await window.text(".cm-content")).includes(first));
  await window.axe();
});
