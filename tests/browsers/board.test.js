// Playing, reviewing and loading. One file, so that a browser starts once.

import assert from "node:assert/strict";
import { FULL_GAME, MOVES_TO_A_PASS, SHORTEST_GAME, wthorFile } from "../page/steps.js";
import { browserTest } from "./harness.js";
import {
  announced,
  atMove,
  chooseFile,
  click,
  clickSquare,
  discsOn,
  goBack,
  openTab,
  paste,
  play,
  reload,
  shown,
  square,
  squaresWith,
  tryAgain,
} from "./steps.js";

const SCORE = /^[+−]?\d+$/;

browserTest("moves are played by clicking, and undo and redo step over a pass", {}, async (browser) => {
  await play(browser, ...MOVES_TO_A_PASS);
  await announced(browser, /White played c1\. Black passes/);
  const afterPass = await discsOn(browser);
  assert.deepEqual(afterPass.white, ["c1", "b2", "a3", "b3"]);

  await click(browser, "#undo");
  await shown(browser, `${square("c1")}.legal[data-disc=empty]`);
  await click(browser, "#redo");
  await announced(browser, /Black passes/);
  assert.deepEqual(await discsOn(browser), afterPass);

  await play(browser, "e3");
  await shown(browser, `${square("d3")}[data-disc=white]`);
});

browserTest("level 1 replies to a move", {}, async (browser) => {
  await click(browser, "#first-game");
  await clickSquare(browser, "d3");
  await announced(browser, /White played (c3|e3|c5)/);
  const { black, white } = await discsOn(browser);
  assert.deepEqual([black.length, white.length], [3, 3]);
});

browserTest("a reload keeps the game, and Back returns to it", {}, async (browser) => {
  await play(browser, "f5", "d6", "c3");
  const played = await discsOn(browser);
  await reload(browser);
  await atMove(browser, 3, 3);
  assert.deepEqual(await discsOn(browser), played);

  await click(browser, "#new-game");
  await shown(browser, `${square("f5")}[data-disc=empty]`);
  await goBack(browser);
  await atMove(browser, 3, 3);
  assert.deepEqual(await discsOn(browser), played);
});

browserTest("a pasted PGN is reviewed, and its blunder can be tried again", {}, async (browser) => {
  await paste(browser, `[Black "Ada"]\n[White "Grace"]\n\n${FULL_GAME}`);
  await atMove(browser, 60, 60);
  await openTab(browser, "Review");
  await shown(browser, "#review-title:not(.busy)", /Accuracy/);
  await tryAgain(browser, 51);
  await play(browser, "a2");
  const feedback = await shown(browser, "#feedback", /a2/);
  assert.match(await feedback.getText(), /^Yes/);
});

browserTest("a game is opened from a WTHOR file of two", {}, async (browser) => {
  await chooseFile(browser, "WTH_2024.wtb", wthorFile([FULL_GAME, SHORTEST_GAME]));
  await click(browser, "#games button", /^2\. 201 – 211/);
  await announced(browser, /Black wins 13–0/);
  const { black, white } = await discsOn(browser);
  assert.deepEqual([black.length, white.length], [13, 0]);
});

browserTest(
  "every legal move gets a score from a streamed search",
  { hash: `#moves=${FULL_GAME}&at=24` },
  async (browser, { replyTypes }) => {
    const legal = await squaresWith(browser, ".legal");
    assert.ok(legal.includes("b3"), `the legal moves are ${legal}`);
    for (const name of legal) await shown(browser, square(name), SCORE);
    assert.ok(replyTypes.has("text/event-stream"), `the replies were ${[...replyTypes]}`);
  },
);
