// The Collect screen, against a site and a search service on the loopback address.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";
import { eventually, listen, Scratch } from "./window.mjs";

// The window inherits this, and must reach the test's servers directly.
process.env.no_proxy = process.env.NO_PROXY = "127.0.0.1";

/** Serves what `answer` returns for an address, and 404 where it returns nothing. */
async function serve(t, answer) {
  const asked = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, base);
    asked.push(url);
    const body = await answer(url);
    response.writeHead(body ? 200 : 404, { "content-type": "text/html" }).end(body);
  });
  const base = `http://127.0.0.1:${(await listen(server)).address().port}`;
  t.after(() => server.close().closeAllConnections());
  return { base, asked };
}

async function openCollect(scratch) {
  scratch.write("old.html", "<p>The harvest of the vineyard went into the cellar, as each harvest does.");
  scratch.cli("import", "old.html");
  const window = await scratch.open(scratch.project);
  await window.click("Collect");
  await window.sees(/Nothing collected yet/);
  return window;
}

async function fill(window, label, text) {
  await window.click(label);
  await window.enter(text);
}

const paths = (scratch) =>
  JSON.parse(scratch.cli("pages", "--json")).flatMap(({ url }) => (url ? [new URL(url).pathname] : []));

test("a site is collected, stopped and resumed, and its log searched", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const pages = {
    "/robots.txt": () => "User-agent: *\nDisallow: /private",
    "/": () => "<p>Home <a href=/slow>1</a> <a href=/private>2</a> <a href=/gone>3</a> <a href=/login>4</a>",
    "/slow": () => held.then(() => "<p>Worth the wait"),
  };
  const site = await serve(t, ({ pathname }) => pages[pathname]?.());
  const scratch = new Scratch(t);
  const window = await openCollect(scratch);
  await window.click("Manners");
  await fill(window, "Delay", "0");
  await fill(window, "Sites", site.base);
  await window.click("Collect pages");
  await window.sees(/page 1/);
  await window.click("Stop");
  await window.sees(/Round 1 is unfinished/);
  await window.axe();

  release();
  await window.click("Resume");
  await window.sees(/Round 1 collected 2 pages/);
  assert.deepEqual(paths(scratch), ["/", "/slow"]);
  window.keys("ctrl+f");
  window.type("robots");
  await eventually(async () =>
    assert.match(await window.text("[data-index]"), /^[^/]*\/private\s+robots.txt forbids it$/),
  );
});

test("suggested seeds go into a search, which a dry run shows first", async (t) => {
  const site = await serve(t, ({ pathname, origin }) => {
    if (pathname === "/search") return JSON.stringify({ results: [{ url: `${origin}/wine` }] });
    if (pathname === "/wine") return "<p>On wine";
  });
  const scratch = new Scratch(t);
  const window = await openCollect(scratch);
  await window.click("Sites");
  window.keys("shift+Tab Down Down Down Down");
  await window.sees(/Put phrases in quotes/);
  await window.click("Suggest…");
  await window.click("harvest");
  await window.click("cellar");
  await window.axe();
  await window.click("Add 2 seeds");
  await fill(window, "Its address", site.base);
  await fill(window, "Languages", "elvish");
  await window.click("Dry run");
  await window.sees(/^“elvish” is not a language code/, "[role=alert]");
  await fill(window, "Languages", "");

  await window.click("Dry run");
  await window.sees(/1 address to start with[^]*\/wine\s+from cellar harvest/);
  await window.axe();
  assert.ok(site.asked.every(({ pathname }) => pathname === "/search"));
  await window.click("Collect pages");
  await window.sees(/Round 1 collected 1 page/);
  assert.deepEqual(paths(scratch), ["/wine"]);
  await window.click("Suggest…");
  await window.sees(/harvest\s+used/);
});
