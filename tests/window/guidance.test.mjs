// Hints, learned drafts, the tutorial with its practice page, and a review.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { eventually, repository, Scratch } from "./window.mjs";

test("hints are visited, fixed with one key and dismissed for good", async (t) => {
  const scratch = new Scratch(t);
  const links = ["Home", "News", "Shop"].map((name) => `<li><a href=/>${name}</a>`).join("");
  let window = await scratch.annotate({
    essay: `<ul>${links}</ul><p>Noon came<sup><a href=#a>1</a></sup> late<sup><a href=#b>2</a></sup> that day.<p hidden>Psst`,
  });
  await window.sees(/3 hints/, ".spot");
  window.keys("n");
  await window.sees(/A list of links stays only/, ".spot");
  await window.axe();
  window.keys("f f d");
  await eventually(() => assert.equal(scratch.saved("essay"), "<p>Noon came late that day. <p>Psst"));
  await eventually(() => assert.equal(scratch.cli("hints", "--json").trim(), "[]"));
  await window.kill();

  window = await scratch.resume();
  window.keys("n");
  await window.sees(/Nothing is left to check/);
});

test("what was deleted as a site's template is deleted in its next draft, but not under the annotator", async (t) => {
  const scratch = new Scratch(t);
  const pledge =
    "The harbour office has kept the same hours for many years, and the people who work there would like everyone to know that it will go on doing so for as long as the boats come in.";
  for (const name of ["clock-tower", "night-ferry", "salt-marsh"]) {
    const html = readFileSync(repository(`fixtures/sample/html/news-${name}.html`), "utf8");
    scratch.write(`html/${name}.html`, html.replace(/<h2/, `<p>${pledge}</p><h2`));
  }
  scratch.cli("import", scratch.path("html"));
  const window = await scratch.resume();
  const standing = async (action) => {
    const before = await window.text(".page-id");
    window.keys(action);
    await eventually(async () => (await window.text(".page-id")) !== before);
    await window.ready();
    return { draft: await window.text(".standing"), deleted: (await window.deletedInPage()).includes(pledge) };
  };
  assert.deepEqual(await standing("ctrl+Next"), { draft: "Draft by sieve", deleted: false });
  await standing("ctrl+Prior");
  await window.inFrame(
    (text) => [...document.querySelectorAll("x-t")].find((one) => one.textContent === text).scrollIntoView(),
    pledge,
  );
  await window.clickInPage("The harbour office");
  await window.sees(/Deleted/);
  assert.deepEqual(await standing("ctrl+Return"), { draft: "Draft by sieve", deleted: false });
  assert.deepEqual(await standing("ctrl+Next"), { draft: "Draft by sieve+project", deleted: true });
});

test("the tutorial can be followed to its practice score", async (t) => {
  const window = await new Scratch(t).open();
  await window.click("Take the tutorial");
  await window.ready();
  const lessons = [
    "j j j j j k",
    "a",
    "j j j j j j j s Delete",
    "k space ctrl+z",
    "ctrl+Home j j j j j h",
    "n f",
    "ctrl+End k k e",
    "ctrl+Return",
    "ctrl+Return",
  ];
  for (const [index, keys] of lessons.entries()) {
    await window.sees(new RegExp(`^${index + 1} of 10`), "[aria-label=Tutorial]");
    window.keys(keys);
  }
  await window.sees(/You scored \d\d\.\d%, with \d+ differences/, ".spot");
  window.keys("n");
  await window.sees(/You kept this, and the gold doesn't\..*Rule \d+/s, ".spot");
  await window.axe();
  await window.click("End the tutorial");
  await window.sees(/Try the sample project/);
});

test("a disputed page is settled key by key, and its annotations stay as they were", async (t) => {
  const scratch = new Scratch(t);
  scratch.write("html/p.html", "<p>Menu<h1>Title</h1><p>Body text<p>Aside<p>Last words");
  const files = {
    ann: "<h>Title <p>Body text <p>Last words",
    bob: "<p>Menu <h>Title <p>Body text <l>Last words",
    cy: "<h>Title <p>Body text <p>Aside <p>Last words",
  };
  for (const [name, text] of Object.entries(files)) scratch.write(`back/p-${name}.txt`, text);
  scratch.cli("import", scratch.path("html"), "--annotations", scratch.path("back"));

  const window = await scratch.open(scratch.project, "--annotator", "lead");
  await window.click("Pages");
  await window.click("p");
  await window.sees(/3 disagreements to settle/, ".spot");
  assert.equal(await window.run(() => document.querySelectorAll("iframe").length), 3);
  window.keys("n");
  await window.sees(/ann\s+deletes it[^]*bob\s+keeps it, as a paragraph/, ".versions");
  await window.axe();
  window.keys("d 3 2 ctrl+Return");
  await eventually(() =>
    assert.equal(
      scratch.cli("show", "p", "--gold").replace(/\s+/g, " "),
      "<h>Title <p>Body text <p>Aside <l>Last words ",
    ),
  );
  for (const [name, text] of Object.entries(files)) assert.equal(scratch.saved("p", name), text);
});
