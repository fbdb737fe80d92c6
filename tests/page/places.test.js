// Moving around never loses the place.

import assert from "node:assert/strict";
import { harness, pageTest } from "./harness.js";
import { assertAccessible } from "./looks.js";
import {
  DECIDED_ENDGAME,
  ENDGAME_POSITION,
  FULL_GAME,
  announced,
  button,
  coached,
  discsOn,
  fieldsOf,
  heading,
  hold,
  listed,
  movesOf,
  namesOf,
  play,
  reload,
  settled,
  square,
} from "./steps.js";

const TIGER = "f5d6c3d3c4";
const TIGER_DRILL = `#moves=${TIGER}f4f6&preset=5&opponent=book&you=white&tab=practice&scores=off`;
const AT_MOVE_17 = `#moves=${FULL_GAME.slice(0, 34)}&variation=2.c4d3`;

for (const [who, players] of [
  ["against an opponent", "&opponent=2&you=white"],
  ["with no opponent", ""],
]) {
  pageTest(
    `${who}, Back to the game leads to where it was left`,
    { hash: AT_MOVE_17 + players },
    async (page) => {
      await button(page, "Variation 3. c4 d3").click();
      await reload(page);
      await button(page, "Back to the game").click();
      await heading(page, "Move 17 of 17");
    },
  );
}

pageTest(
  "a game in progress is taken up at its end",
  { hash: `${AT_MOVE_17}&at=2&opponent=2&you=white` },
  async (page) => {
    await button(page, "Variation 3. c4 d3").click();
    await button(page, "Back to the game").click();
    await heading(page, "Move 17 of 17");
    await announced(page, "Your move");
  },
);

pageTest("undo stops at the end of a drill's opening", { hash: TIGER_DRILL }, async (page) => {
  for (let count = 0; count < 3; count++) await page.keyboard.press("ArrowLeft");
  await heading(page, "Move 5 of 7");
  await play(page, "b3");
  await button(page, "Drill again").click();
  await heading(page, "Move 5 of 5");
  assert.equal((await fieldsOf(page)).get("moves"), TIGER);
});

pageTest(
  "a move inside a given opening is only a variation, and the review still leaves the opening out",
  { hash: `#moves=${FULL_GAME.slice(0, 20)}&preset=8&opponent=1` },
  async (page) => {
    await listed(page, "2. white d6").click();
    await play(page, "c4");
    await heading(page, "Variation, move 3");
    for (const name of ["Play on from here", "Make it the game"])
      assert.equal(await button(page, name).count(), 0);
    await listed(page, "2. white d6").click();
    await button(page, "Back to the game").click();
    await listed(page, "2. white d6").click();
    await button(page, "Play on from here").click();
    await heading(page, "Move 8 of 8");
    await page.locator(".square.legal").first().click();
    await heading(page, "Move 10 of 10");
    const [review] = await Promise.all([
      page.waitForResponse("**/v1/review"),
      button(page, "Review").click(),
    ]);
    assert.equal((await review.json()).turns.length, 2);
  },
);

for (const [opening, preset] of [
  [TIGER, 5],
  ["f5d6c3", 3],
]) {
  pageTest(
    `after a reload, the other side drills ${opening} too`,
    { hash: `#moves=${TIGER}f4f6&preset=${preset}&opponent=book&you=white&tab=practice` },
    async (page) => {
      await button(page, "Drill as Black").click();
      await announced(page, /White played ..\. Your move/);
      const fields = await fieldsOf(page);
      assert.deepEqual(movesOf(fields.get("moves")).slice(0, -1), movesOf(opening));
      assert.equal(fields.get("preset"), String(preset));
    },
  );
}

pageTest(
  "in a drill the advice stays when the move is taken back, and holds",
  { hash: `#moves=${FULL_GAME.slice(0, 48)}&preset=24&opponent=book&scores=off` },
  async (page) => {
    // Each search of the first position has another best move, as searches with a time limit may.
    let searches = 0;
    await page.route("**/v1/analyze", async (route) => {
      const json = await (await route.fetch()).json();
      if (json.position.discs.empty !== 36) return route.fulfill({ json });
      const best = json.ranking.map(({ move }) => move).sort()[searches++];
      const ranking = json.ranking.map((ranked) => ({ ...ranked, score: ranked.move === best ? 0 : -8 }));
      return route.fulfill({ json: { ...json, ranking, best_move: best, score: 0 } });
    });
    await play(page, "h3");
    await coached(page, "The book has ended");
    const [, advised] = (await page.locator("#feedback").textContent()).match(/Better was (..)/);
    await button(page, "Take it back").click();
    await coached(page, `Better is ${advised}`);
    await reload(page);
    await coached(page, `Better is ${advised}`);
    await play(page, advised);
    await coached(page, `${advised} is best`);
    await page.unrouteAll({ behavior: "ignoreErrors" });
  },
);

const AGAINST_GREEDY = "#moves=d3c3b3b2&opponent=greedy&you=black";

pageTest("undo while a move is on its way takes only that move", { hash: AGAINST_GREEDY }, async (page) => {
  const release = await hold(page, "play");
  await square(page, "f5, legal").click();
  await square(page, "f5, .*waiting").waitFor();
  await button(page, "Undo").click();
  release();
  await settled(page);
  assert.equal(await page.locator("#moves-title").textContent(), "Move 4 of 4");
  assert.equal(await page.locator(".queued").count(), 0);
});

pageTest(
  "undo while the reply is on its way takes only the user's move",
  { hash: AGAINST_GREEDY },
  async (page) => {
    await hold(page, "solve");
    await play(page, "f5");
    await button(page, "Undo").click();
    await heading(page, "Move 4 of 5");
    await announced(page, "Your move");
  },
);

pageTest(
  "the opponent replies after a reload just after an undone move is made again",
  { hash: AGAINST_GREEDY },
  async (page) => {
    await button(page, "Undo").click();
    // The opponent's reply waits for a timer, and this one never fires.
    await page.evaluate(() => (window.setTimeout = () => 0));
    await play(page, "b3");
    await reload(page);
    await announced(page, "White played b2. Your move");
  },
);

pageTest(
  "undo inside a second try stays in the try",
  { hash: `#moves=${FULL_GAME}&preset=48&tab=review` },
  async (page) => {
    await button(page, "Try again: move 51").click();
    await play(page, "a2", "b2");
    await button(page, "Undo").click();
    await heading(page, "Variation, move 51 of 52");
    await coached(page, "Yes: a2");
    for (let count = 0; count < 2; count++) await page.keyboard.press("ArrowLeft");
    await coached(page, "Find a better move");
    await button(page, "Back to the game").click();
    await heading(page, "Move 50 of 60");
  },
);

pageTest(
  "one of the explorer's games opens at the explored position, with a way back",
  { hash: "#moves=e6f4c3c4d3d6&at=5&variation=1.f6&tab=explorer" },
  async (page) => {
    const [discs, fields] = [await discsOn(page), String(await fieldsOf(page))];
    await page.locator("#examples").getByRole("button", { name: "Ada – Grace" }).click();
    await heading(page, "Move 5 of 60");
    assert.deepEqual(await discsOn(page), discs);
    await page.locator("#examples [aria-current=true]").waitFor();
    await assertAccessible(page);
    await button(page, "Redo").click();
    await reload(page);
    await button(page, "Back to your position").click();
    await heading(page, "Move 5 of 6");
    assert.equal(String(await fieldsOf(page)), fields);
    assert.ok(await page.locator("#way-back").isHidden());
  },
);

async function setUpForWhite(page) {
  await button(page, "Set up").click();
  await page.getByRole("group", { name: "To move" }).getByLabel("White").check();
  await button(page, "Use this position").click();
  await page.locator(".mark .score").first().waitFor();
}

/** Black's turn, so that White's comes only by setting it up. */
const LATE_POSITION = `#moves=${FULL_GAME}&at=50`;

async function assertSolversTurn(page) {
  await button(page, "Start it from here").click();
  await announced(page, "Your move");
  assert.deepEqual(await namesOf(page), ["Level 5", "You"]);
  assert.equal(await page.locator("#moves button, .mark .score").count(), 0);
}

pageTest(
  "a shared position hides its answer, and gives the solver the move",
  { hash: LATE_POSITION },
  async (page) => {
    await setUpForWhite(page);
    await reload(page);
    assert.ok(await page.getByLabel("Scores", { exact: true }).isChecked());
    await button(page, "Copy link").click();
    const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
    await harness.withPage({ hash: new URL(link).hash }, async (other) => {
      await heading(other, "Scores are off");
      await other.getByLabel("Play against").selectOption("5");
      await assertSolversTurn(other);
    });
  },
);

pageTest(
  "a position that is set up gives you its move, whichever side you had",
  { hash: `${LATE_POSITION}&next=5.black` },
  async (page) => {
    await setUpForWhite(page);
    await assertSolversTurn(page);
  },
);

pageTest(
  "a position can be shared without the moves that were tried in it",
  { hash: `${DECIDED_ENDGAME}&at=0` },
  async (page) => {
    await button(page, "Copy link").click();
    await button(page, "Only the position, as a puzzle").click();
    await page.getByRole("dialog", { name: "puzzle" }).waitFor();
    const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
    assert.equal(new URL(link).hash, `${ENDGAME_POSITION}&scores=off`);
  },
);
