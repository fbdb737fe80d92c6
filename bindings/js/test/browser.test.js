import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFile, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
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

const addressOf = (site) => `http://127.0.0.1:${host.address().port}/${site}/index.html`;

async function open(address) {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(address);
  return page;
}

async function assertPlaysAGame(address) {
  const page = await browser.newPage();
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  const play = async () => {
    await page.goto(address);
    return page.getByText("game_over").textContent({ timeout: 120_000 });
  };
  const result = await Promise.race([play(), failure]).finally(() => page.close());
  assert.match(result, /^([-BW]{8}\n){8}game_over$/);
  assert.ok(result.match(/[BW]/g).length > 12);
}

cpSync("node_modules/othello-service/dist", "sites/plain/othello", { recursive: true });
writeFileSync("sites/plain/index.html", GAME);

test("the manual's page plays a game from a plain script", () => assertPlaysAGame(addressOf("plain")));

const BUNDLED_GAME = GAME.replace("./othello/index.js", "othello-service");
mkdirSync("app", { recursive: true });
writeFileSync("app/index.html", BUNDLED_GAME);

for (const name of ["vite5", "vite6", "vite7", "vite"]) {
  test(`it plays a game as installed, built by ${name} and under its development server`, async () => {
    const vite = await import(name);
    const settings = { root: "app", logLevel: "warn", cacheDir: `../node_modules/.cache/${name}` };
    await vite.build({ ...settings, base: "./", build: { outDir: `../sites/${name}`, emptyOutDir: true, target: "es2022" } });
    await assertPlaysAGame(addressOf(name));

    // A build leaves this at "production".
    process.env.NODE_ENV = "development";
    const server = await vite.createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
    await server.listen();
    await assertPlaysAGame(server.resolvedUrls.local[0]).finally(() => server.close());
  });
}

test("the README's recipe works for esbuild, and an error names a file that was left behind", async () => {
  const [page, script] = BUNDLED_GAME.split(/<\/?script.*>/);
  mkdirSync("sites/esbuild");
  writeFileSync("sites/esbuild/index.html", `${page}<script type="module" src="app.js"></script>`);
  writeFileSync("app.js", script);
  const recipe = examples("bindings/js/README.md", "sh").find((commands) => commands.includes("esbuild"));
  execSync(recipe.replace("npx ", "").replaceAll("public", "sites/esbuild"), { stdio: "pipe" });
  await assertPlaysAGame(addressOf("esbuild"));

  for (const file of ["worker.js", "othello_bg.wasm"]) {
    rmSync(`sites/esbuild/${file}`);
    await assert.rejects(assertPlaysAGame(addressOf("esbuild")), new RegExp(`${file}.*a bundler left it behind`));
  }
});

test("a worker that cannot be made fails one call", async () => {
  const page = await open(addressOf("plain"));
  const seen = await page.evaluate(async () => {
    const { Engine } = await import("./othello/index.js");
    const engine = await Engine.load();
    const { Worker } = globalThis;
    globalThis.Worker = undefined;
    const failure = await engine.play({ moves: "f5" }).catch(({ message }) => message);
    globalThis.Worker = Worker;
    return [failure, (await engine.play({ moves: "f5" })).to_move];
  });
  assert.match(seen.join(), /^the Othello engine failed: .*Worker.*,white$/);
});

test("a browser's search reports progress, stops, and leaves the engine whole", async () => {
  const page = await open(addressOf("plain"));
  const seen = await page.evaluate(async () => {
    const { Engine, Problem } = await import("./othello/index.js");
    const engine = await Engine.load();
    const stop = new AbortController();
    const endless = { moves: "f5d6", book: false, time_limit_ms: 86_400_000 };
    const onProgress = ({ depth }) => depth > 4 && stop.abort();
    const aborted = await engine.analyze(endless, { signal: stop.signal, onProgress }).catch(({ name }) => name);
    const review = await engine.review({ file: new File(["d3c3b3d2e1d6d7e3f4"], "game.txt"), depth: 2 });
    const refused = await engine.play({ moves: "a1" }).catch((error) => error instanceof Problem);
    return [crossOriginIsolated, aborted, review.turns.length, refused];
  });
  assert.deepEqual(seen, [false, "AbortError", 9, true]);
});
