import assert from "node:assert/strict";
import { test } from "node:test";
import { harness, pageTest, post } from "./harness.js";
import { SMALL_PHONE, assertAccessible, assertFits, assertInView } from "./looks.js";
import { startPrefixProxy } from "./prefix-proxy.js";
import {
  DECIDED_ENDGAME,
  FULL_GAME,
  MOVES_TO_A_PASS,
  SHORTEST_GAME,
  announced,
  button,
  discsOn,
  dropFile,
  heading,
  lineOf,
  listed,
  paste,
  play,
  square,
  wthorFile,
} from "./steps.js";

const START_ROWS = [
  "--------",
  "--------",
  "--------",
  "---WB---",
  "---BW---",
  "--------",
  "--------",
  "--------",
];

pageTest("a pass is announced, and undo and redo step over it", {}, async (page) => {
  await play(page, ...MOVES_TO_A_PASS);
  await announced(page, "White played c1. Black passes. White to move.");
  await page.keyboard.press("ArrowLeft");
  await announced(page, "Black played a1. White to move.");
  await button(page, "Redo").click();
  await announced(page, "Black passes");
  await play(page, "e3");
  await square(page, "d3, white").waitFor();
});

pageTest("the result is announced", { hash: `#moves=${SHORTEST_GAME.slice(0, -2)}` }, async (page) => {
  await play(page, "f4");
  await announced(page, "Black wins 13–0");
});

pageTest("the board can be played by keyboard", {}, async (page) => {
  await button(page, "New game").focus();
  for (const key of ["Shift+Tab", "ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await announced(page, "Black played c4");
  await page.keyboard.press("Shift+ArrowLeft");
  await square(page, "c4, legal move").waitFor();
});

pageTest("an opponent answers, and answers again after a take-back", {}, async (page) => {
  await page.getByLabel("Play against").selectOption("greedy");
  await square(page, "d3, legal move").click();
  await announced(page, "White played c3");
  await button(page, "Undo").click();
  await square(page, "d3, legal move").click();
  await announced(page, "White played c3");
});

pageTest("the engine opens when it has black", { hash: "#opponent=full&you=white" }, async (page) => {
  await announced(page, /Black played (d3|c4|f5|e6)\. Your move/);
});

pageTest("scores are estimates early and proven late", {}, async (page) => {
  await page.goto(`${harness.address}#moves=${FULL_GAME}&at=24`);
  await square(page, "b3, legal move, estimated").waitFor();
  await page.goto(`${harness.address}#moves=${FULL_GAME}&at=50`);
  await square(page, "a2, legal move, proven 0, best").waitFor();
  await square(page, "b8, legal move, proven −12, played next").waitFor();
});

pageTest("a line can be followed and left", { hash: `#moves=${FULL_GAME}&at=50` }, async (page) => {
  await heading(page, "A draw");
  await lineOf(page, "Best line").first().click();
  await heading(page, "Best line, move 51");
  await page.keyboard.press("End");
  await announced(page, "Drawn");
  await button(page, "Back to the game").click();
  await page.getByText("What if both sides were greedy?").click();
  await lineOf(page, "Greedy line").first().click();
  await heading(page, "Greedy line, move 51");
  await button(page, "Remove").click();
  await square(page, "b8, .*played next").waitFor();
});

pageTest("a pasted record is reviewed, and the graph leads to its mistakes", {}, async (page) => {
  await paste(page, `[Black "Ada"]\n[White "Grace"]\n${FULL_GAME}`);
  await announced(page, "White wins 38–26");
  await page.locator("#graph circle", { hasText: "black b8 loses 12" }).click();
  await heading(page, "Move 50 of 60");
  await button(page, "Go to the start").click();
  await page.getByRole("button", { name: "51. b8 blunder lost 12" }).click();
  await square(page, "b8, .*played next").waitFor();
});

pageTest("a bad paste is explained in the API's words", {}, async (page) => {
  const shortBoard = START_ROWS.slice(1).join("\n");
  const cases = [
    ["f5d6a1", await post("replay", "f5d6a1")],
    [shortBoard, await post("legal-moves", JSON.stringify({ board: shortBoard }))],
  ];
  for (const [text, { detail }] of cases) {
    await paste(page, text);
    await page.locator("#load-error", { hasText: detail }).waitFor();
  }
});

pageTest("a dropped binary file offers its games", {}, async (page) => {
  await dropFile(page, wthorFile([FULL_GAME, SHORTEST_GAME]));
  await page.getByRole("button", { name: "2. 201 – 211" }).click();
  await announced(page, "Black wins 13–0");
});

pageTest("markup in a player's name stays text", {}, async (page) => {
  const name = "<img src=x onerror=alert(1)><i>Eve</i>";
  const record = `[Black "${name}"]\n${SHORTEST_GAME}\n\n`;
  await paste(page, record + record);
  await page.getByRole("button", { name: `2. ${name}` }).click();
  await announced(page, "Black wins");
  assert.equal(await page.locator("#black-name").textContent(), name);
  assert.equal(await page.locator("#tag-list dd").textContent(), name);
  assert.equal(await page.locator("main img, main i").count(), 0);
});

pageTest("a link restores a position set up by hand, its moves and the place in them", {}, async (page) => {
  await button(page, "Set up").click();
  await square(page, "a1").click();
  await page.getByRole("group", { name: "To move" }).getByLabel("White").check();
  await button(page, "Use this position").click();
  await play(page, "e3", "f3");
  await button(page, "Undo").click();
  await announced(page, "White played e3");
  const discs = await discsOn(page);
  assert.equal(discs[0], "black");

  await harness.withPage(
    { hash: new URL(await page.evaluate(() => location.href)).hash },
    async (restored) => {
      assert.deepEqual(await discsOn(restored), discs);
      await button(restored, "Redo").click();
      await announced(restored, "Black played f3");
    },
  );
});

pageTest("a broken link says why, and leaves a board to play on", { hash: "#board=BW--" }, async (page) => {
  await page
    .getByRole("alert")
    .filter({ hasText: /link cannot be opened: it is cut off or damaged in its board/ })
    .waitFor();
  await play(page, "f5");
});

pageTest("the curl command repeats the analysis", { hash: `#moves=${FULL_GAME}&at=50` }, async (page) => {
  await heading(page, "A draw");
  await button(page, "Copy as curl").click();
  const command = await page.getByRole("dialog").getByRole("textbox").inputValue();
  const [, address, body] = command.match(/^curl '([^']+)' -d '([^']+)'$/);
  assert.equal(address, `${harness.address}v1/analyze`);
  assert.equal((await post("analyze", body)).best_move, "a2");
});

pageTest("a slow move is cancelled when the user goes elsewhere", { hash: "#moves=f5d6" }, async (page) => {
  await page.route("**/v1/play", () => {});
  const [request] = await Promise.all([page.waitForRequest("**/v1/play"), square(page, "c3, legal").click()]);
  await Promise.all([
    page.waitForEvent("requestfailed", (failed) => failed === request),
    listed(page, "1. black f5").click(),
  ]);
  await announced(page, "Black played f5");
  assert.equal(await page.getByRole("alert").count(), 0);
});

pageTest("an unreachable server is reported, and the move can be tried again", {}, async (page) => {
  await page.route("**/v1/play", (route) => route.abort(), { times: 1 });
  await square(page, "d3, legal").click();
  await page.getByRole("alert").filter({ hasText: "cannot be reached" }).waitFor();
  await button(page, "Try again").click();
  await announced(page, "Black played d3");
});

const OVERLOADED = {
  status: 503,
  contentType: "application/problem+json",
  json: { code: "overloaded", detail: "too busy" },
};
const overloadOnce = (page) =>
  page.route("**/v1/analyze", (route) => route.fulfill(OVERLOADED), { times: 1 });

pageTest(
  "an overloaded server is reported, and can be asked again",
  { prepare: overloadOnce },
  async (page) => {
    await page.getByRole("alert").filter({ hasText: "Too busy" }).waitFor();
    await button(page, "Try again").click();
    await square(page, "d3, legal move, book").waitFor();
  },
);

test("the page works under a path prefix", async (t) => {
  const proxy = await startPrefixProxy(harness.address, "/games/othello/");
  t.after(proxy.stop);
  await harness.withPage({ base: proxy.address }, async (page) => {
    await play(page, "f5");
    await square(page, "d6, legal move, book").waitFor();
    assert.equal(await page.evaluate(() => location.href), `${proxy.address}#moves=f5`);
    assert.equal(
      await page.getByRole("link", { name: "API docs" }).evaluate((link) => link.href),
      `${proxy.address}docs`,
    );
  });
});

pageTest(
  "scores and labels fit at 320 px",
  { hash: `${DECIDED_ENDGAME}&at=8`, ...SMALL_PHONE },
  async (page) => {
    await square(page, "h2, legal move, proven −32").waitFor();
    for (const part of ["#frame", "#first-game"]) await assertInView(page, part);
    for (const tab of ["Analysis", "Review", "Explorer", "Practice", "Load", "Set up"]) {
      await button(page, tab).click();
      if (tab === "Review") await heading(page, "Costly moves");
      await assertFits(page);
    }
  },
);

pageTest("focus stays on a line after Enter", { hash: `#moves=${FULL_GAME}&at=50` }, async (page) => {
  await page.locator("#verdict:not(.busy)", { hasText: "A draw" }).waitFor();
  await lineOf(page, "Best line").first().press("Enter");
  await heading(page, "Best line, move 51");
  await page.locator("#best-line button:focus").waitFor();
  await page.locator("#verdict:not(.busy)").waitFor();
  // At the end of the game there is no line left.
  await lineOf(page, "Best line").last().press("Enter");
  await announced(page, "Drawn");
  await page.locator("#analysis-panel:focus").waitFor();
});

pageTest("axe finds nothing serious in any panel", { hash: `#moves=${FULL_GAME}&at=50` }, async (page) => {
  await heading(page, "A draw");
  await assertAccessible(page);
  await button(page, "Review").click();
  await heading(page, "Costly moves");
  await page.getByText("Download").click();
  await button(page, "Try again: move 51").click();
  await assertAccessible(page);
  await button(page, "Back to the game").click();
  await button(page, "Explorer").click();
  await button(page, "Go to the start").click();
  await heading(page, "Latest games");
  await assertAccessible(page);
  await paste(page, `${SHORTEST_GAME}\nf5d6a1`);
  await heading(page, "Choose one of 2 games");
  await assertAccessible(page);
  await button(page, "Set up").click();
  await assertAccessible(page);
});

test("files come with a strict policy, and are checked before each reuse", async () => {
  for (const path of ["", "assets/main.js", "assets/game/tree.js"]) {
    const { headers } = await fetch(harness.address + path);
    assert.match(headers.get("content-security-policy"), /^default-src 'none'/);
    assert.doesNotMatch(headers.get("content-security-policy"), /unsafe|\*/);
    assert.equal(headers.get("x-content-type-options"), "nosniff");
    assert.equal(headers.get("cache-control"), "no-cache");
    const statusWith = async (tag) =>
      (await fetch(harness.address + path, { headers: { "if-none-match": tag } })).status;
    assert.equal(await statusWith(headers.get("etag")), 304);
    assert.equal(await statusWith('W/"older"'), 200);
  }
  assert.equal((await fetch(`${harness.address}assets/missing.js`)).status, 404);
});
