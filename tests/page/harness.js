// Starts the server and a browser, and gives each test a fresh page that is watched for misbehaviour.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";

/** Only ends a test that would otherwise hang. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

function launchBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell" });
}

async function startHarness() {
  const { child, address } = await startServer();
  const browser = await launchBrowser().catch((error) => {
    child.kill();
    throw error;
  });

  /** Runs `body` with a page, then fails on any exception, CSP violation or request outside `base`. */
  async function withPage({ base = address, hash = "", prepare, ...options }, body) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(base) && !url.startsWith("blob:")) faults.push(`requested ${url}`);
    });
    await context.exposeFunction("reportViolation", (directive) => faults.push(`violated ${directive}`));
    await context.addInitScript(() => {
      addEventListener("securitypolicyviolation", (event) => window.reportViolation(event.violatedDirective));
    });
    try {
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(base + hash);
      await page.locator("#desk:not([inert]) [role=gridcell]").first().waitFor();
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  async function stop() {
    await browser.close();
    child.kill();
  }

  return { address, browser, withPage, stop };
}

export let harness;
before(async () => (harness = await startHarness()));
after(() => harness?.stop());

/** Asks the server directly. A body that is not text is sent as JSON. */
export async function post(route, body) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return (await fetch(`${harness.address}v1/${route}`, { method: "POST", body: text })).json();
}

export const pageTest = (name, options, body) => test(name, () => harness.withPage(options, body));
