// Starts the server and the browser that OTHELLO_BROWSER names, and gives each test a fresh, watched page.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startServer } from "../page/server.js";
import { launchBrowser } from "./launch.js";
import { startRelay } from "./relay.js";
import { open } from "./steps.js";

const BROWSER_NAME = process.env.OTHELLO_BROWSER;

let server;
let browser;

before(async () => {
  server = await startServer();
  browser = await launchBrowser(BROWSER_NAME);
  await browser.manage().window().setRect({ width: 1280, height: 1000 });
});

after(async () => {
  server?.child.kill();
  await browser?.quit();
});

async function assertNoFaults() {
  const faults = await browser.executeScript(() => sessionStorage.getItem("faults"));
  assert.notEqual(faults, null, "the page was not watched");
  assert.equal(faults, "", `the page misbehaved:\n${faults}`);
}

/** Runs `body` on the page, then fails on any uncaught exception, unhandled rejection or CSP violation. */
export const browserTest = (name, { hash = "" }, body) =>
  test(`${BROWSER_NAME}: ${name}`, async () => {
    const relay = await startRelay(server.address);
    try {
      await open(browser, relay.address + hash);
      await body(browser, relay);
    } finally {
      // Also after a failed step, of which a fault is the likely cause.
      await assertNoFaults();
    }
  });
