// A study comes back whole: its variations, its comments and its result.

import assert from "node:assert/strict";
import { pageTest, post } from "./harness.js";
import { assertAccessible } from "./looks.js";
import {
  ENDGAME_POSITION,
  FULL_GAME,
  SHORTEST_GAME,
  MOVES_TO_A_PASS,
  announced,
  button,
  download,
  dropFile,
  fieldsOf,
  heading,
  hold,
  lineOf,
  listed,
  paste,
  play,
  reload,
  reviewed,
  rowsOf,
  writeComment,
} from "./steps.js";

const STUDY = `[Black "Ada"]
{Two ways to meet f5}
1. f5 d6 $1 {Perpendicular}
(1... f6 {Diagonal} 2. e6 f4 (2... d6 $2 {<b>Rare</b>}) 3. e3)
(1... f4)
2. c3 d3 *`;

const treeIn = async (file) => (await post("replay?format=auto&output=tree", String(file))).games[0];

/** With no review, which would add its own comments. */
async function open(page, file) {
  await hold(page, "review");
  await dropFile(page, file);
  await heading(page, /^Move \d/);
  await page.getByText("Download").click();
}

for (const format of ["PGN", "SGF"]) {
  pageTest(`a study is saved as ${format}, and loaded again with all that it had`, {}, async (page) => {
    await open(page, STUDY);
    const saved = await download(page, format);
    const [before, after] = await Promise.all([STUDY, saved].map(treeIn));
    assert.deepEqual([after.comment, after.line], [before.comment, before.line]);

    await button(page, "New game").click();
    await heading(page, /^Moves$/);
    await dropFile(page, saved);
    await heading(page, "Move 4 of 4");
    const rows = ["Variation 2. f6 e6 f4 e3", "Variation 2. f4", "Variation 4. d6"];
    assert.deepEqual(await rowsOf(page, "#variations"), rows);
    await button(page, "Variation 4. d6").click();
    assert.equal(await page.getByLabel("Comment on 4. d6").inputValue(), "<b>Rare</b>");
    assert.equal(await page.locator("#moves").textContent(), "f5f6e6d6?");
    await assertAccessible(page);
  });
}

pageTest("a comment is shown at its move, and can be changed, added and taken away", {}, async (page) => {
  await open(page, STUDY);
  await writeComment(page, "New {and} odd\n\nin two parts");
  await listed(page, "2. white d6, commented").click();
  await page.getByLabel("Comment on 2. d6").fill("Changed");
  await button(page, "Go to the start").click();
  await page.getByLabel("Comment before the first move").clear();
  const { comment, line } = await treeIn(await download(page, "PGN"));
  assert.deepEqual(
    [comment, ...line.map((step) => step.comment)],
    [undefined, undefined, "Changed", undefined, "New {and} odd\n\nin two parts"],
  );
});

pageTest(
  "a comment stays with its move when the opponent replies meanwhile",
  { hash: "#opponent=1" },
  async (page) => {
    const release = await hold(page, "move");
    await play(page, "f5");
    await writeComment(page, "My");
    release();
    await heading(page, "Move 2 of 2");
    await page.keyboard.type(" move");
    await listed(page, "1. black f5, commented").click();
    assert.equal(await page.getByLabel("Comment on 1. f5").inputValue(), "My move");
  },
);

pageTest("the click that ends such a comment is not lost", { hash: "#opponent=1" }, async (page) => {
  const release = await hold(page, "move");
  await play(page, "f5");
  await writeComment(page, "Mine");
  release();
  await heading(page, "Move 2 of 2");
  await page.getByText("Download", { exact: true }).click();
  assert.ok(await button(page, "PGN").isVisible());
  assert.ok(await page.locator("#comment-box").isHidden());
});

pageTest(
  "the comments of a removed variation do not count",
  { hash: "#moves=f5d6c3&variation=2.c5&on=1" },
  async (page) => {
    await writeComment(page, "Gone soon");
    await page.getByText("Download", { exact: true }).click();
    await page.getByText("with its comments").waitFor();
    await button(page, "Remove").click();
    await page.getByText("The game, or a picture").waitFor();
  },
);

pageTest(
  "a best line with a comment outlives the next best line",
  { hash: `#moves=${FULL_GAME}&at=50` },
  async (page) => {
    await heading(page, "A draw");
    await lineOf(page, "Best line").first().click();
    await heading(page, "Best line, move 51");
    await writeComment(page, "This holds");
    await heading(page, "Variation, move 51");
  },
);

pageTest("a variation with a left-out pass or an illegal move loses nothing", {}, async (page) => {
  const [last, ...first] = MOVES_TO_A_PASS.toReversed();
  await open(
    page,
    `[Event "Odd"]\n${first.toReversed().join(" ")} e3 (${last} e3 {after a pass} h8 {illegal} g7) *`,
  );
  await page.getByRole("button", { name: /^Variation 8\./ }).click();
  await page.keyboard.press("End");
  await page.getByText("moves that cannot be played: h8 g7").waitFor();
  const { line } = await treeIn(await download(page, "PGN"));
  assert.deepEqual(line.at(-1).variations, [
    [
      { move: "c1" },
      { move: "pass" },
      { move: "e3", comment: "after a pass" },
      { move: "h8", comment: "illegal" },
      { move: "g7" },
    ],
  ]);
});

pageTest(
  "the moves that a game was given come back as given",
  { hash: "#moves=f5d6c3d3&preset=3" },
  async (page) => {
    await page.getByText("Download").click();
    assert.equal((await treeIn(await download(page, "SGF"))).preset, 3);
  },
);

pageTest("reviewing a variation changes nothing of the game", {}, async (page) => {
  await paste(page, `[Result "0-1"]\n[Preset "48"]\n${FULL_GAME.slice(0, 104)}`);
  await listed(page, "50. white g1").click();
  await play(page, "a2", "b2", "b8");
  const before = await fieldsOf(page);
  await button(page, "Review the variation").click();
  await reload(page);
  await page.getByText("This reviews a variation").waitFor();
  await reviewed(page);
  await assertAccessible(page);
  assert.doesNotMatch((await rowsOf(page, "#costly")).join(), /51\. b8/);
  await page.getByRole("button", { name: /^black 53\. b8/ }).click();
  await heading(page, "Variation, move 52 of 53");

  await button(page, "Review the game").click();
  await page.getByRole("button", { name: /^black 51\. b8/ }).waitFor();
  const after = await fieldsOf(page);
  for (const name of ["moves", "variation", "tag.Result"]) assert.equal(after.get(name), before.get(name));
  assert.equal(after.get("tag.Result"), "0-1");
});

pageTest("a resigned game shows who won, and keeps its result", {}, async (page) => {
  await open(page, "(;FF[4]GM[2]SZ[8]PB[Ann]PW[Bo]RE[B+R];B[fe];W[df](;B[cc])(;B[cd]))");
  await announced(page, "Black wins by resignation");
  await reload(page);
  await announced(page, "Black wins by resignation");
  await page.getByText("Download").click();
  assert.match(String(await download(page, "SGF")), /RE\[B\+R\]/);
  await button(page, "Variation 3. c4").click();
  await button(page, "Make it the game").click();
  await announced(page, "White to move");
  assert.doesNotMatch(String(await download(page, "SGF")), /RE\[/);

  await reload(page);
  await button(page, "Variation 3. c3").click();
  await button(page, "Make it the game").click();
  await announced(page, "Black wins by resignation");
});

pageTest(
  "a position's lines are saved as moves, and a review can be left out",
  { hash: ENDGAME_POSITION },
  async (page) => {
    await page.locator("#verdict:not(.busy)", { hasText: /wins|draw/ }).waitFor();
    await lineOf(page, "Best line").nth(1).click();
    await heading(page, "Best line, move 2");
    await page.getByText("Download").click();
    const { line } = await treeIn(await download(page, "PGN"));
    assert.deepEqual(
      line.map(({ move }) => move),
      await page.locator("#moves button").allTextContents(),
    );

    await paste(page, SHORTEST_GAME);
    await page.getByLabel("Write the review into the file").uncheck();
    assert.doesNotMatch(String(await download(page, "PGN")), /\{/);
  },
);

pageTest(
  "a greedy line that is being reviewed outlives its refutation",
  { hash: ENDGAME_POSITION },
  async (page) => {
    await page.getByText("What if both sides were greedy?").click();
    await lineOf(page, "Greedy line").first().click();
    await heading(page, "Greedy line");
    await button(page, "Review").click();
    await button(page, "Review the variation").click();
    await reviewed(page);
    await page.locator("#costly button").first().click();
    await button(page, "Show what follows").click();
    await heading(page, "Refutation");
    await button(page, "Back to the game").click();
    await page.getByText("This reviews a variation").waitFor();
  },
);
