// Reasons in reviews, second tries and drills; puzzles; and the opponent that follows you.

import assert from "node:assert/strict";
import { harness, pageTest, post } from "./harness.js";
import { PHONE, SMALL_PHONE, assertAccessible, assertFits, assertInView } from "./looks.js";
import {
  FULL_GAME,
  SHORTEST_GAME,
  announced,
  button,
  coached,
  discsOn,
  explained,
  fieldsOf,
  heading,
  namesOf,
  play,
  reload,
  reviewed,
  settled,
} from "./steps.js";

const BEFORE_B8 = FULL_GAME.slice(0, 100);
const ENDGAME = `#moves=${FULL_GAME}&preset=48&tab=review`;

const outlinedOn = (page) =>
  page.locator(".outlined").evaluateAll((all) => all.map(({ dataset }) => dataset.square));

pageTest(
  "a review says why a move was bad, outlines the squares, and plays the refutation",
  { hash: ENDGAME },
  async (page) => {
    await page.getByRole("button", { name: /^black 51\. b8/ }).click();
    const { reasons, refutation } = (await post("review", { moves: FULL_GAME, skip: 48, time_limit_ms: 400 }))
      .turns[2];
    await coached(page, "b8 loses 12 discs. Better was a2.");
    await explained(page, reasons[0].text);
    assert.deepEqual(await outlinedOn(page), reasons[0].squares);
    await assertAccessible(page);

    assert.equal(await page.locator(".outline-ahead").count(), 1);
    await button(page, "Show what follows").click();
    await heading(page, "Refutation, move 60 of 60");
    assert.equal(await page.locator(".outline-ahead").count(), 0);
    assert.deepEqual((await page.locator("#moves button").allTextContents()).slice(51), refutation);
    await reload(page);
    await explained(page, reasons[0].text);
    await button(page, "Back to the game").click();
    await heading(page, "Move 50 of 60");
    assert.equal((await fieldsOf(page)).get("moves"), FULL_GAME);
  },
);

pageTest(
  "a second try says why, and keeps the answer until it is asked for",
  { hash: ENDGAME, ...PHONE },
  async (page) => {
    await button(page, "Try again: move 51").tap();
    await explained(page, "After b8");
    assert.doesNotMatch(await page.locator("#coach").textContent(), /after a2|Best is a2/);
    assert.deepEqual(await outlinedOn(page), []);
    await play(page, "h8");
    await coached(page, /^h8 loses/);
    await button(page, "Show what follows").waitFor();
    await assertInView(page, "#coach");
    await assertAccessible(page);
    await button(page, "Show the answer").tap();
    await explained(page, "Best is a2.");
    await button(page, "Take it back").tap();
    await coached(page, "Find a better move");
  },
);

pageTest(
  "a drill says why against the move that it advises, and stops the refutation where the reason counts",
  { hash: "#moves=f5d6c3d3c4&preset=5&opponent=book&you=white&scores=off" },
  async (page) => {
    const [reply] = await Promise.all([page.waitForResponse("**/v1/explain"), play(page, "g6")]);
    const [reason] = (await reply.json()).reasons;
    await coached(page, "Better was f4");
    await explained(page, /^After g6.*; after f4/);
    assert.deepEqual(await outlinedOn(page), reason.squares);
    await heading(page, "Move 7 of 7");
    await button(page, "Show what follows").click();
    await heading(page, `Refutation, move ${5 + reason.turns} of`);
    await settled(page);
    await heading(page, `Refutation, move ${5 + reason.turns} of`);
    await button(page, "Take it back").click();
    await heading(page, "Move 5 of 7");
  },
);

pageTest("a better move that few people find is said to be so, and no other", {}, async (page) => {
  for (const difficulty of ["hard", "easy"]) {
    const puzzle = await findPuzzle(difficulty, ({ share }) => share < 0.15 || share > 0.7);
    const { position, share } = puzzle;
    const start = `board=${position.board.join("")}&to_move=${position.to_move}`;
    await page.goto(`${harness.address}#${start}&moves=${wrongMoveIn(puzzle)}&at=0&tab=review`);
    await coached(page, `Better was ${puzzle.solution}`);
    const rarity = `Few people would have found the better move: ${Math.round(100 * share)}% of tournament players.`;
    const said = await page.locator("#reason").textContent();
    assert.equal(said.match(/Few people.*/)?.[0], difficulty === "hard" ? rarity : undefined);
  }
});

async function findPuzzle(difficulty, isWanted) {
  for (let seed = 1; ; seed++) {
    const puzzle = await post("puzzle", { seed, difficulty });
    if (isWanted(puzzle) && puzzle.share >= 0.01) return puzzle;
  }
}

const wrongMoveIn = ({ position, solution }) =>
  position.legal_moves.find(({ move }) => move !== solution).move;

/** Plays the best move for as long as there is one. */
async function finishGame(page) {
  await settled(page);
  while (await page.locator(".square.legal").count()) {
    const { board, to_move, moves } = Object.fromEntries(await fieldsOf(page));
    const { line } = await post("analyze", { board, to_move, moves, time_limit_ms: 400 });
    await play(
      page,
      line.find((move) => move !== "pass"),
    );
    await settled(page);
  }
}

pageTest(
  "today's puzzle explains a wrong try, and is finished against the page",
  { hash: "#tab=practice", ...SMALL_PHONE },
  async (page) => {
    await page.clock.setFixedTime(new Date(2026, 11, 31, 23, 30));
    const puzzle = await post("puzzle", { seed: 20261231 });
    await button(page, "Today's puzzle").tap();
    await coached(page, /^Puzzle of 2026-12-31: \w+ to move and win/);
    assert.equal((await fieldsOf(page)).get("board"), puzzle.position.board.join(""));
    assert.equal(await page.locator(".mark .score").count(), 0);

    const wrong = wrongMoveIn(puzzle);
    await play(page, wrong);
    await coached(page, new RegExp(`^${wrong} (loses by \\d+|only draws)\\. Another move wins`));
    await button(page, "Show what follows").waitFor();
    await settled(page);
    assert.ok((await fieldsOf(page)).get("moves").length > 2, "the page has replied");
    await assertFits(page);
    await assertAccessible(page);
    await button(page, "Take it back").tap();
    await coached(page, "Try another move");

    await play(page, puzzle.solution);
    await coached(page, `Yes: ${puzzle.solution} wins by ${puzzle.score}. Now finish the game.`);
    await finishGame(page);
    await reload(page);
    await announced(page, "You win");
    await coached(page, "Solved");
  },
);

pageTest(
  "the next puzzle has the difficulty of the last, after a reload too",
  { hash: "#tab=practice" },
  async (page) => {
    // Left to chance, a hard puzzle may take longer than this server allows.
    const quickSeeds = [32, 11];
    await page.route("**/v1/puzzle", (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), seed: quickSeeds.pop() } }),
    );
    await page.getByLabel("Difficulty").selectOption("hard");
    await button(page, "New puzzle").click();
    await coached(page, "Hard puzzle");
    await reload(page);
    const first = await discsOn(page);
    const [reply] = await Promise.all([
      page.waitForResponse("**/v1/puzzle"),
      button(page, "Next puzzle").click(),
    ]);
    assert.equal((await reply.json()).difficulty, "hard");
    await settled(page);
    assert.notDeepEqual(await discsOn(page), first);
  },
);

pageTest(
  "a puzzle whose win has gone says so, and starts again",
  { hash: `#moves=${BEFORE_B8}&preset=50&opponent=puzzle` },
  async (page) => {
    await play(page, "b8");
    await coached(page, "The win has gone");
    await button(page, "Start again").click();
    await heading(page, "Move 50 of 50");
  },
);

const offeredLevel = (page) => page.locator("#opponent option[value=follow]").textContent();

pageTest("the opponent that follows you rises with a win and falls with a loss", {}, async (page) => {
  await page.getByLabel("Play against").selectOption("follow");
  assert.deepEqual(await namesOf(page), ["You", "Level 2"]);

  await page.goto(`${harness.address}#moves=${SHORTEST_GAME.slice(0, -2)}&opponent=follow-2`);
  await play(page, "f4");
  await coached(page, "will play the next game at level 2.2");
  await reviewedOnceMore(page);
  assert.equal(await offeredLevel(page), "Follows you: level 2.2");
  assert.deepEqual(await namesOf(page), ["You", "Level 2"]);

  await button(page, "New game").click();
  await heading(page, /^Moves$/);
  const [request] = await Promise.all([page.waitForRequest("**/v1/move"), play(page, "f5")]);
  assert.equal(request.postDataJSON().level, 2.2);

  await page.goto(`${harness.address}#moves=${FULL_GAME.slice(0, -2)}&opponent=follow-2.2`);
  await announced(page, "Level 2.2 wins 38–26");
  await coached(page, "next game at level 2.");
  await page
    .locator("#opponent option[value=follow]", { hasText: /level 2$/ })
    .waitFor({ state: "attached" });

  await button(page, "Undo").click();
  await button(page, "Play on from here").click();
  await announced(page, "Level 2.2 wins 38–26");
  await reload(page);
  assert.equal(await offeredLevel(page), "Follows you: level 2");
});

/** Looking at a finished game again is no new result. */
async function reviewedOnceMore(page) {
  await button(page, "Review").click();
  await reviewed(page);
  await reload(page);
}
