// Starts the server and a browser, and gives each test a fresh page that is watched for misbehaviour.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { FULL_GAME, SHORTEST_GAME } from "./steps.js";

/** Less than the page asks for by default, so every test also shows that it respects the limit. */
const MAX_TIME_MS = 400;
/** Only ends a test that would otherwise hang. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

async function startServer() {
  const binary = process.env.OTHELLO_BINARY;
  assert.ok(binary, "set OTHELLO_BINARY to the path of the othello program");
  const flags = ["--listen", "127.0.0.1:0", "--threads", "1", "--max-time-ms", String(MAX_TIME_MS)];
  const games = mkdtempSync(join(tmpdir(), "othello-"));
  writeFileSync(
    join(games, "club.pgn"),
    `[Black "Ada"]\n[White "Grace"]\n${FULL_GAME}\n\n[Black "Bo"]\n${SHORTEST_GAME}`,
  );
  const child = spawn(binary, [...flags, "--games", games, "--log-level", "warn"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => {
    child.kill();
    rmSync(games, { recursive: true });
  });
  await once(child, "spawn");
  for await (const line of createInterface({ input: child.stdout })) {
    const address = line.match(/^listening on (\S+)/)?.[1];
    if (address) return { child, address: `${address}/` };
  }
  throw new Error("the server ended before it listened");
}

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
