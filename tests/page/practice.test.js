// The book's scores, drills, random openings and the explorer.

import assert from "node:assert/strict";
import { pageTest, post } from "./harness.js";
import { assertAccessible } from "./looks.js";
import {
  FULL_GAME,
  announced,
  button,
  coached,
  download,
  fieldsOf,
  heading,
  movesOf,
  namesOf,
  play,
  reload,
  rowsOf,
  square,
} from "./steps.js";

const TIGER = "f5d6c3d3c4";

pageTest(
  "the book's scores are marked, and Think longer searches",
  { hash: `#moves=${TIGER}` },
  async (page) => {
    await square(page, "f4, legal move, book .*best").waitFor();
    await page.getByText("Best is f4. From the opening book").waitFor();
    await button(page, "Think longer").click();
    await square(page, "f4, legal move, estimated").waitFor();
    await page.getByText("Estimated at depth").waitFor();
    await button(page, "Undo").click();
    await square(page, "c4, legal move, book").waitFor();
  },
);

pageTest("a drill says at once that a move loses ground, and what was better", {}, async (page) => {
  await button(page, "Practice").click();
  await page.getByLabel("Drill an opening").selectOption("Tiger");
  await button(page, "Drill as White").click();
  await coached(page, "Play the best move");
  assert.deepEqual(await namesOf(page), ["Book", "You"]);
  assert.equal(await page.locator(".mark .score").count(), 0);
  await assertAccessible(page);

  await play(page, "g5");
  await coached(page, /^g5 loses ≈\d+ discs\. Better was f4\.$/);
  await heading(page, "Move 7 of 7");
  await reload(page);
  await coached(page, "Better was f4");
  await assertAccessible(page);
  await button(page, "Take it back").click();
  await play(page, "f4");
  await coached(page, /^f4 is best\.$/);
  await heading(page, "Move 7 of 7");
  await button(page, "Drill again").click();
  await heading(page, "Move 5 of 5");
});

pageTest(
  "a drill varies its replies, among the book's sound moves",
  { hash: "#moves=f5d6&tab=practice" },
  async (page) => {
    const { ranking } = await post("analyze", { moves: "f5d6" });
    const sound = ranking.filter(({ score }) => ranking[0].score - score <= 4).map(({ move }) => move);
    assert.ok(sound.length > 1 && sound.length < ranking.length);
    const replies = [];
    for (const [luck, start] of [
      [0, "Drill as White"],
      [0.999, "Drill again"],
    ]) {
      await page.evaluate((number) => (Math.random = () => number), luck);
      await button(page, start).click();
      await announced(page, /Black played ..\. Your move/);
      replies.push((await fieldsOf(page)).get("moves").slice(4));
    }
    assert.deepEqual(replies, [sound[0], sound.at(-1)]);
  },
);

pageTest(
  "a drill says when the book has ended",
  { hash: `#moves=${FULL_GAME}&at=50&tab=practice` },
  async (page) => {
    await button(page, "Drill as Black").click();
    await coached(page, "Play the best move");
    await play(page, "b8");
    await coached(page, /^The book has ended\. .*b8 loses 12 discs\. Better was a2\.$/);
  },
);

pageTest(
  "a finished game cannot be drilled, and keeps its players",
  { hash: `#moves=${FULL_GAME}&tab=practice` },
  async (page) => {
    await button(page, "Drill as White").click();
    await page.getByRole("alert").filter({ hasText: "This game is over" }).waitFor();
    assert.deepEqual(await namesOf(page), ["Black", "White"]);
  },
);

pageTest("the openings on offer have the names that the service gives them", {}, async (page) => {
  const offered = await page
    .locator("#drilled option:not([value=''], [hidden])")
    .evaluateAll((options) => options.map(({ value, text }) => [value, text]));
  assert.ok(offered.length > 0);
  for (const [moves, name] of offered) {
    assert.equal((await post("explorer", { moves })).opening, name);
    assert.equal((await post("analyze", { moves })).source, "book", name);
  }
});

pageTest(
  "a game starts from a random opening, whose moves are not reviewed",
  { hash: "#opponent=1&you=white&tab=practice" },
  async (page) => {
    const [reply] = await Promise.all([
      page.waitForResponse("**/v1/opening"),
      button(page, "Start from a random opening").click(),
    ]);
    const { transcript } = await reply.json();
    await heading(page, "Move 9 of 9");
    assert.deepEqual(movesOf((await fieldsOf(page)).get("moves")).slice(0, 8), movesOf(transcript));
    assert.deepEqual(await namesOf(page), ["Level 1", "You"]);
    await reload(page);
    const [review] = await Promise.all([
      page.waitForResponse("**/v1/review"),
      button(page, "Review").click(),
    ]);
    assert.equal((await review.json()).turns.length, 1);
  },
);

pageTest(
  "a review that skips preset moves numbers the others as the game does",
  { hash: `#moves=${FULL_GAME}&preset=48&tab=review` },
  async (page) => {
    await page.locator("#graph circle", { hasText: "black b8 loses 12" }).click();
    await heading(page, "Move 50 of 60");
    assert.match((await rowsOf(page, "#costly")).join(), /^black 51\. b8 blunder best a2 lost 12/);
    await button(page, "51. black b8, blunder").waitFor();
    await page.getByText("Download").click();
    assert.match(String(await download(page, "PGN")), /1\. f5 d6[^{]+25\. h3 \{/);
  },
);

pageTest("the explorer says that mirror images count together", { hash: "#tab=explorer" }, async (page) => {
  await page.getByText("Mirror images count together").waitFor();
  const rows = await rowsOf(page, "#continuations");
  assert.equal(rows.filter((row) => row.includes("2 games")).length, 4);
});

pageTest("a look in the explorer that fails ends", { hash: "#tab=explorer" }, async (page) => {
  await heading(page, "2 games reached");
  await page.route("**/v1/explorer", (route) => route.abort(), { times: 1 });
  await play(page, "f5");
  await heading(page, "No answer");
  assert.equal(await page.locator("#continuations button:visible").count(), 0);
  await assertAccessible(page);
  await button(page, "Try again").click();
  await heading(page, "2 games reached");
});
