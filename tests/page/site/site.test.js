// The main jobs on the static folder that OTHELLO_SITE names. The harness fails a page that asks the server,
// which is here only to check the downloads.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { harness, pageTest, post } from "../harness.js";
import { assertAccessible } from "../looks.js";
import {
  FULL_GAME,
  MOVES_TO_A_PASS,
  SHORTEST_GAME,
  announced,
  button,
  chooseFiles,
  coached,
  discsOn,
  download,
  dropFile,
  explained,
  heading,
  keptGames,
  paste,
  play,
  reload,
  square,
  wthorFile,
  wthorList,
} from "../steps.js";

const SITE = process.env.OTHELLO_SITE;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Only files, under a prefix, with no special headers. */
const host = createServer(({ url }, response) => {
  const path = join(SITE, url.replace(/^\/club\//, "") || "index.html");
  const headers = { "content-type": TYPES[extname(path)] ?? "application/octet-stream" };
  readFile(path, (error, bytes) => response.writeHead(error ? 404 : 200, headers).end(bytes));
}).listen(0, "127.0.0.1");
await once(host, "listening");
after(() => host.close());
const base = `http://127.0.0.1:${host.address().port}/club/`;

pageTest("a game is played with a pass, and outlives a reload", { base }, async (page) => {
  await play(page, ...MOVES_TO_A_PASS);
  await announced(page, "White played c1. Black passes. White to move.");
  const discs = await discsOn(page);
  await reload(page);
  assert.deepEqual(await discsOn(page), discs);
});

pageTest("level 1 replies, and nothing that needs a server is offered", { base }, async (page) => {
  await button(page, "Play level 1").click();
  await square(page, "f5, legal move").click();
  await announced(page, /White played (f4|d6|f6)\. Your move/);
  for (const name of ["Copy as curl", "API docs", "Explorer"])
    assert.equal(await page.getByText(name, { exact: true }).isVisible(), false, name);
  await assertAccessible(page);
});

pageTest("scores come from the book, a search and a proof", { base, hash: "#moves=f5" }, async (page) => {
  await square(page, "d6, legal move, book").waitFor();
  await button(page, "Think longer").click();
  await square(page, "d6, legal move, estimated").waitFor();
  await page.goto(`${base}#moves=${FULL_GAME}&at=50`);
  await square(page, "a2, legal move, proven 0, best").waitFor();
});

pageTest("a pasted game is reviewed, tried again and downloaded", { base }, async (page) => {
  await paste(page, `[Black "Zoë"]\n${FULL_GAME}`);
  await button(page, "Try again: move 51").click();
  await play(page, "a2");
  await coached(page, "Yes");
  await assertAccessible(page);
  await page.getByText("Download").click();
  const record = String(await download(page, "PGN"));
  assert.match(record, /b8\s+\{-12 blunder[^}]*\}\s+\(26\. a2\)/);
  const [{ transcript, tags }] = (await post("replay", { record })).games;
  assert.deepEqual([transcript, tags.Black], [FULL_GAME, "Zoë"]);
});

pageTest("a binary file is loaded, and its position is downloaded as pictures", { base }, async (page) => {
  await dropFile(page, wthorFile([FULL_GAME, SHORTEST_GAME]));
  await page.getByRole("button", { name: "2. 201 – 211" }).click();
  await announced(page, "Black wins 13–0");
  await page.getByText("Download").click();
  const served = await fetch(`${harness.address}v1/board.svg?moves=${SHORTEST_GAME}&size=1024&marks=last`);
  assert.equal(String(await download(page, "SVG picture")), await served.text());
  const seen = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const [red, green] = canvas.getImageData(900, 900, 1, 1).data;
      return { width: image.width, isFelt: green > red };
    },
    [...(await download(page, "PNG picture"))],
  );
  assert.deepEqual(seen, { width: 1024, isFelt: true });
});

pageTest("a bad paste is explained in the API's words", { base }, async (page) => {
  await paste(page, "f5d6a1");
  const { detail } = await post("replay", "f5d6a1");
  assert.equal(await page.locator("#load-form [role=alert]:not(:empty)").textContent(), detail);
});

pageTest(
  "play does not wait for a long review",
  { base, hash: `#moves=${FULL_GAME}&tab=review` },
  async (page) => {
    await page.locator("#review-title:not(.busy)", { hasText: "Accuracy" }).waitFor();
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      // From now on, no review ever ends.
      Worker.prototype.postMessage = function (order) {
        if (order.name !== "review") postMessage.call(this, order);
      };
    });
    await button(page, "Think longer").click();
    await button(page, "Practice").click();
    await button(page, "Start from a random opening").click();
    await heading(page, "Move 8 of 8");
  },
);

pageTest("a drill coaches", { base, hash: "#moves=f5&preset=1&opponent=book&you=white" }, async (page) => {
  await square(page, "f4, legal move").click();
  await coached(page, /f4 loses/);
  await button(page, "Show what follows").click();
  await heading(page, "Refutation");
});

pageTest("a review says why, and a game comes back with it and its comment", { base }, async (page) => {
  await paste(page, `[Black "Zoë"]\n${FULL_GAME} {Well played}`);
  await page.getByRole("button", { name: /^black 51\. b8 blunder/ }).click();
  await explained(page, "After b8");
  await button(page, "New game").click();
  await heading(page, /^Moves$/);
  await reload(page);
  await (await keptGames(page, 1)).click();
  await heading(page, "Accuracy");
  assert.equal(await page.getByLabel("Comment on 60. a8").inputValue(), "Well played");
});

pageTest("a puzzle is the service's, and is judged", { base, hash: "#tab=practice" }, async (page) => {
  await page.clock.setFixedTime(new Date(2026, 11, 31));
  await button(page, "Today's puzzle").click();
  const { solution } = await post("puzzle", { seed: 20261231 });
  await coached(page, "to move and win");
  await play(page, solution);
  await coached(page, `Yes: ${solution} wins`);
});

pageTest("WTHOR's names are read and searched, and a diagram is asked about", { base }, async (page) => {
  await chooseFiles(page, {
    "a.wtb": wthorFile([FULL_GAME, SHORTEST_GAME]),
    "a.jou": wthorList(20, { 201: "Renée" }),
  });
  await page.getByLabel("Player in the file").fill("ren");
  await button(page, "Renée").click();
  await page.getByText("1 player: Renée (1)").waitFor();
  await paste(page, `${"-".repeat(27)}WB------BW${"-".repeat(27)}`);
  await button(page, "White to move").click();
  await square(page, "e3, legal move").waitFor();
});

pageTest(
  "the opponent that follows you replies",
  { base, hash: "#opponent=follow&you=white" },
  async (page) => {
    await announced(page, /Black played ..\. Your move/);
    assert.equal(await page.locator("#black-name").textContent(), "Level 2");
  },
);

test("an engine that does not arrive is reported, and can be fetched again", async () => {
  await harness.withPage({ base }, async (page) => {
    await page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
    await page.goto("about:blank");
    await page.goto(`${base}#moves=${FULL_GAME}&scores=off`);
    await page.getByRole("alert").filter({ hasText: "engine cannot be loaded" }).waitFor();
    await button(page, "Try again").click();
    await heading(page, "Move 60 of 60");
  });
});

test("opened as a file, the page says that it needs a host", async () => {
  const page = await harness.browser.newPage();
  await page.goto(pathToFileURL(join(SITE, "index.html")).href);
  assert.match(await page.locator("body").textContent(), /^The board needs a web host/);
});
