// Saved pages look as they were saved, and the window as the settings say.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, repository, Scratch } from "./window.mjs";

// Chromium leaves fonts out of MHTML.
for (const [file, fonts] of [
  ["tide-tables.html", 1],
  ["tide-tables.mhtml", 0],
]) {
  test(`${file} shows with its stored sheets and images`, async (t) => {
    const scratch = new Scratch(t);
    scratch.cli("import", repository(`fixtures/formats/${file}`));
    const window = await scratch.resume();
    const look = () => ({
      fromLinkedSheet: getComputedStyle(document.querySelector("header")).backgroundColor,
      fromImportedSheet: getComputedStyle(document.querySelector("main")).display,
      imageIsStored: document.images[0].src.includes("resource") && document.images[0].naturalWidth > 16,
      fonts: [...document.fonts].filter(({ status }) => status === "loaded").length,
    });
    const expected = { fromLinkedSheet: "rgb(11, 79, 108)", fromImportedSheet: "grid", imageIsStored: true, fonts };
    await eventually(async () => assert.deepEqual(await window.inFrame(look), expected), 10);
  });
}

test("the settings make the window light or dark", async (t) => {
  const scratch = new Scratch(t);
  const ground = (window) => window.run(() => getComputedStyle(document.body).backgroundColor);
  const window = await scratch.open();
  await window.click("Try the sample");
  await window.click("Settings");
  await window.sees(/Appearance/, "dialog");
  await window.run(() => [...document.querySelectorAll("dialog select")].at(-1).focus());
  window.keys("Home Down");
  await eventually(async () => assert.equal(await ground(window), "rgb(244, 242, 236)"));
  window.keys("End");
  await eventually(async () => assert.equal(await ground(window), "rgb(22, 21, 19)"));
});
