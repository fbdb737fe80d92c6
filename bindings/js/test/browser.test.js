import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdirSync, readFile, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build } from "vite";
import { examples } from "./source.js";

/** The plainest of hosts: no headers for isolation, and no type for WebAssembly. */
const host = createServer(({ url }, response) =>
  readFile(`sites${url}`, (error, bytes) => {
    const type = { ".html": "text/html", ".js": "text/javascript" }[extname(url)];
    response.writeHead(error ? 404 : 200, { "content-type": type ?? "application/octet-stream" }).end(bytes);
  }),
).listen(0, "127.0.0.1");
await once(host, "listening");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell",
});
after(() => browser.close().then(() => host.close()));

const [GAME] = examples("docs/javascript.md", "html");

async function open(site) {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(`http://127.0.0.1:${host.address().port}/${site}/index.html`);
  return page;
}

async function assertPlaysAGame(site) {
  const page = await open(site);
  const result = await page.getByText("game_over").textContent();
  assert.match(result, /^([-BW]{8}\n){8}game_over$/);
  assert.ok(result.match(/[BW]/g).length > 12);
}

cpSync("node_modules/othello-service/dist", "sites/plain/othello", { recursive: true });
writeFileSync("sites/plain/index.html", GAME);

test("the manual's page plays a game from a plain script", () => assertPlaysAGame("plain"));

test("it plays a game through a bundler", async () => {
  mkdirSync("app", { recursive: true });
  writeFileSync("app/index.html", GAME.replace("./othello/index.js", "othello-service"));
  await build({ root: "app", base: "./", logLevel: "warn", build: { outDir: "../sites/bundled", emptyOutDir: true } });
  await assertPlaysAGame("bundled");
});

test("a browser's search reports progress, stops, and leaves the engine whole", async () => {
  const page = await open("plain");
  const seen = await page.evaluate(async () => {
    const { Engine, Problem } = await import("./othello/index.js");
    const [engine, stop] = [await Engine.load(), new AbortController()];
    const endless = { moves: "f5d6", book: false, time_limit_ms: 86_400_000 };
    const onProgress = ({ depth }) => depth > 4 && stop.abort();
    const aborted = await engine.analyze(endless, { signal: stop.signal, onProgress }).catch(({ name }) => name);
    const review = await engine.review({ file: new File(["d3c3b3d2e1d6d7e3f4"], "game.txt"), depth: 2 });
    const refused = await engine.play({ moves: "a1" }).catch((error) => error instanceof Problem);
    return [crossOriginIsolated, aborted, review.turns.length, refused];
  });
  assert.deepEqual(seen, [false, "AbortError", 9, true]);
});
