// A stranger's page runs nothing and reaches nothing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, listen, repository, Scratch } from "./window.mjs";

test("a hostile page runs nothing and opens no connection", async (t) => {
  const listener = await listen();
  t.after(() => listener.close());
  let connections = 0;
  listener.on("connection", (socket) => {
    connections++;
    socket.destroy();
  });
  const { port } = listener.address();
  const html = readFileSync(repository("fixtures/hostile.html"), "utf8").replaceAll("LISTENER", `127.0.0.1:${port}`);
  const window = await new Scratch(t).annotate({ hostile: html });

  for (const view of ["Styled", "Plain"]) {
    await window.click(view);
    await eventually(() =>
      window.run((view) => document.querySelector("iframe").dataset.address.includes(view), view.toLowerCase()),
    );
    await window.ready();
    for (const bait of ["Follow this link", "Open a window", "Run this script", "Send the form", "Hover here"]) {
      await window.clickInPage(bait);
    }
    window.keys("Tab Return");
    await sleep(1500);
    const state = await window.inFrame(() => ({
      ran: window.ran ?? document.title,
      scripts: document.scripts.length,
      commands: "__TAURI_INTERNALS__" in window,
      origin: window.origin,
      text: document.querySelector("h1").textContent,
    }));
    assert.deepEqual(state, { ran: "", scripts: 1, commands: false, origin: "null", text: "A hostile page" });
  }
  assert.equal(connections, 0);

  // The listener does notice a connection.
  connect(port, "127.0.0.1").on("error", () => {});
  await eventually(() => connections === 1);
});
