// A review, the second tries that it offers, and the file that holds both.

import assert from "node:assert/strict";
import { pageTest, post } from "./harness.js";
import { assertAccessible } from "./looks.js";
import {
  DECIDED_ENDGAME,
  FULL_GAME,
  MOVES_TO_A_PASS,
  SHORTEST_GAME,
  button,
  coached,
  download,
  fieldsOf,
  heading,
  paste,
  play,
  reviewed,
  rowsOf,
  hold,
  square,
} from "./steps.js";

const REVIEWED = { hash: `#moves=${FULL_GAME}&preset=48&tab=review&tag.Black=Ada+%22A%22&tag.White=Grace` };

/** At depth 1, the eighth move of the shortest game looks best. It loses every disc. */
const shortSighted = (page) =>
  page.route("**/v1/analyze", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), depth: 1 } }),
  );

pageTest(
  "the board and a second try agree with the review, even if a search would not",
  { hash: `#moves=${SHORTEST_GAME}&tab=review`, prepare: shortSighted },
  async (page) => {
    assert.equal((await post("analyze", { moves: SHORTEST_GAME.slice(0, 14), depth: 1 })).best_move, "e3");
    await reviewed(page);
    const row = page.getByRole("button", { name: /^white 8\. e3 blunder/ });
    await row.click();
    const [, best, lost] = (await row.textContent()).match(/best (..) lost ≈?(\d+)/);
    await square(page, "e3, legal move, \\w+ −64, played next").waitFor();
    await square(page, `${best}, legal move, \\w+ [+−]?${Math.abs(lost - 64)}, best`).waitFor();
    await button(page, "Analysis").click();
    await page.getByText(`Best is ${best}.`).waitFor();

    await button(page, "Review").click();
    await button(page, "Try again: move 8").click();
    await play(page, "e3");
    await coached(page, new RegExp(`^e3 is the move that was played, and loses ≈?${lost} discs`));
    await button(page, "Take it back").click();
    await play(page, best);
    await coached(page, `Yes: ${best} is`);
  },
);

pageTest("after a second try, Back to the game shows the game with its scores", REVIEWED, async (page) => {
  await reviewed(page);
  await button(page, "Try again: move 51").click();
  await play(page, "a2");
  await coached(page, "Yes");
  await assertAccessible(page);
  await button(page, "Back to the game").click();
  await heading(page, "Move 50 of 60");
  await square(page, "b8, legal move, proven −12, played next").waitFor();
  await coached(page, "b8 loses 12 discs. Better was a2.");
});

pageTest(
  "after a second try, a download is the game with its review and variations",
  REVIEWED,
  async (page) => {
    await button(page, "Try again: move 51").click();
    await play(page, "a2");
    await page.getByText("Download").click();
    await page.getByText("The game with its review and 1 variation").waitFor();
    const expected = {
      PGN: /b8\s+\{-12 blunder; better is a2[^}]*\}\s+\(26\. a2\)/,
      SGF: /blunder.*\(;B\[ab\]\)/s,
      GGF: /B8\/-12/,
    };
    for (const [format, pattern] of Object.entries(expected)) {
      const record = String(await download(page, format));
      assert.match(record, pattern);
      const [{ transcript, tags }] = (await post("replay", { record })).games;
      assert.deepEqual([transcript, tags.Black ?? tags.PB], [FULL_GAME, 'Ada "A"']);
    }
  },
);

pageTest(
  "a download names the opponent, and has variations after a pass and past the end",
  { hash: `#moves=${MOVES_TO_A_PASS.join("")}e3&variation=8.f6&best=9.f2&opponent=3` },
  async (page) => {
    await page.getByText("Download").click();
    const record = String(await download(page, "PGN"))
      .replace(/\d+\.+ /g, "")
      .replace(/\s+/g, " ");
    assert.match(record, /\[Black "You"\] \[White "Level 3"\]/);
    assert.match(record, / e3 \(f6\) \(e3 f2 \{Best line\}\)/);
  },
);

pageTest(
  "the largest loss is marked and explained, though it is no mistake",
  { hash: `${DECIDED_ENDGAME}&tab=review` },
  async (page) => {
    await reviewed(page);
    assert.match((await rowsOf(page, "#costly")).at(-1), /^black 9\. h2 already behind .*lost 16/);
    await page.getByText("Losing discs is no mistake if").waitFor();
    await page.locator("#graph circle", { hasText: "black h2 loses 16" }).click();
    await heading(page, "Move 8 of 12");
    await assertAccessible(page);
  },
);

pageTest("the moves that an XOT game was given are not reviewed", {}, async (page) => {
  await paste(page, `[Variant "xot"]\n${FULL_GAME}`);
  await reviewed(page);
  assert.equal((await fieldsOf(page)).get("preset"), "8");
  await paste(page, `[Event "Club"]\n${SHORTEST_GAME}`);
  await heading(page, "Move 9 of 9");
  assert.equal((await fieldsOf(page)).get("preset"), null);
});

pageTest("a picture does not cancel a record that is still being written", REVIEWED, async (page) => {
  await reviewed(page);
  await page.getByText("Download").click();
  const release = await hold(page, "replay");
  await button(page, "PGN").click();
  await download(page, "SVG picture");
  const [file] = await Promise.all([page.waitForEvent("download"), release()]);
  assert.equal(file.suggestedFilename(), "othello.pgn");
});
