// Saved pages look as they were saved, and every screen passes axe-core in light and dark.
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

for (const [theme, keys] of [
  ["light", "Home Down"],
  ["dark", "End"],
]) {
  test(`the screens and their dialogs pass axe-core in ${theme}`, async (t) => {
    const window = await new Scratch(t).open();
    const checks = async (pattern, selector) => {
      await window.sees(pattern, selector);
      await window.axe();
    };
    const checkDialog = async (open, pattern) => {
      await open();
      await checks(pattern, "dialog");
      window.keys("Escape");
      await eventually(() => window.run(() => !document.querySelector("dialog")));
    };
    await window.click("Try the sample");
    await window.click("Settings");
    await window.run(() => [...document.querySelectorAll("dialog select")].at(-1).focus());
    window.keys(keys);
    await eventually(() => window.run((theme) => document.documentElement.dataset.theme === theme, theme));
    await checkDialog(() => {}, /Appearance/);
    await checks(/12 pages/);
    await checkDialog(() => window.click("Add pages"), /one on each line/);
    await checkDialog(() => window.click("Export"), /marked gold/);
    await window.click("More");
    await checkDialog(() => window.click("Check against"), /\d+ hints? on/);

    await window.click("Annotate");
    await checks(/Who is annotating/);
    window.type("ann");
    window.keys("Return");
    await window.ready();
    await checks(/Draft by/);
    for (const [key, pattern] of [
      ["question", /Keep the running text/],
      ["ctrl+k", /Actions/],
      ["alt+r", /Reject/],
      ["alt+f", /encoding/],
    ]) {
      await checkDialog(() => window.keys(key), pattern);
    }
    await window.click("Close the project Sample");
    await checks(/Recent projects/);
  });
}
