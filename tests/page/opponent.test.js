// A game against an opponent: whose it is, when the opponent moves, and a newcomer's first one.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { PHONE, assertAccessible, assertInView } from "./looks.js";
import {
  FULL_GAME,
  SHORTEST_GAME,
  announced,
  button,
  discsOn,
  fieldsOf,
  goBack,
  heading,
  hold,
  lineOf,
  listed,
  namesOf,
  play,
  reload,
  settled,
  square,
} from "./steps.js";

/** Greedy has White, and would make these moves again. */
const AGAINST_GREEDY = "#moves=d3c3b3b2&opponent=greedy&you=black";

const hinted = (page, text) => page.locator("#hint", { hasText: text }).waitFor();

pageTest(
  "a game keeps its players, and the controls set up the next one",
  { hash: `#moves=${SHORTEST_GAME}&opponent=8&you=white` },
  async (page) => {
    async function assertStillLost() {
      await settled(page);
      assert.equal(await page.locator("#status").textContent(), "Level 8 wins 13–0");
      assert.deepEqual(await namesOf(page), ["Level 8", "You"]);
    }
    await page.getByLabel("You play").selectOption("black");
    await assertStillLost();
    await assertAccessible(page);
    await reload(page);
    await button(page, "Start it").click();
    await announced(page, "Your move");
    assert.deepEqual(await namesOf(page), ["You", "Level 8"]);
    await goBack(page);
    await assertStillLost();
  },
);

pageTest("until the user has moved, other players take over at once", {}, async (page) => {
  await page.getByLabel("Play against").selectOption("greedy");
  await page.getByLabel("You play").selectOption("white");
  await announced(page, "Black played d3. Your move");
  await page.getByLabel("You play").selectOption("black");
  await square(page, "d3, legal move").waitFor();
  assert.equal(String(await fieldsOf(page)), "opponent=greedy&you=black");
});

pageTest(
  "a new game can start from the middle of a record, and Back leads to the record",
  { hash: `#moves=${FULL_GAME}&at=3&tag.Black=Ada` },
  async (page) => {
    await page.getByLabel("Play against").selectOption("1");
    await button(page, "Start it from here").click();
    await heading(page, "Move 4 of 4");
    assert.deepEqual(await namesOf(page), ["You", "Level 1"]);
    await goBack(page);
    await heading(page, "Move 3 of 60");
    assert.deepEqual(await namesOf(page), ["Ada", "White"]);
  },
);

pageTest(
  "a link may name a level in tenths, and the list offers half steps",
  { hash: "#opponent=3.2&you=white&next=4.5.black" },
  async (page) => {
    await heading(page, "Move 1 of 1");
    assert.deepEqual(await namesOf(page), ["Level 3.2", "You"]);
    const list = page.getByLabel("Play against");
    assert.equal(await list.inputValue(), "4.5");
    const offered = await list.locator("option:not([hidden])").allTextContents();
    assert.deepEqual(offered.slice(2, 5), ["Level 1: beginner", "Level 1.5", "Level 2"]);
  },
);

pageTest(
  "after a take-back the line being played is the game, and is what Review grades",
  { hash: `#moves=${FULL_GAME.slice(0, 104)}&opponent=greedy&you=black` },
  async (page) => {
    await button(page, "Undo").click();
    await play(page, "a2");
    await settled(page);
    while (await page.locator(".square.legal").count()) {
      await page.locator(".square.legal").first().click();
      await settled(page);
    }
    await announced(page, /You win|Greedy wins|Drawn/);
    const fields = await fieldsOf(page);
    assert.ok(fields.get("moves").startsWith(`${FULL_GAME.slice(0, 100)}a2`), fields.get("moves"));
    assert.deepEqual([fields.get("variation"), fields.get("on")], ["50.b8a6", null]);
    const [request] = await Promise.all([
      page.waitForRequest("**/v1/review"),
      button(page, "Review").click(),
    ]);
    assert.equal(request.postDataJSON().moves, fields.get("moves"));
  },
);

pageTest("a move that is taken back and made again loses nothing", { hash: AGAINST_GREEDY }, async (page) => {
  await button(page, "Go to the start").click();
  await play(page, "d3");
  await announced(page, "White played c3. Your move");
  assert.equal(String(await fieldsOf(page)), "moves=d3c3b3b2&at=2&opponent=greedy&you=black");
});

const WAYS_TO_PAUSE = {
  "an earlier move": [AGAINST_GREEDY, (page) => listed(page, "1. black d3").click()],
  "a best line": [AGAINST_GREEDY, (page) => lineOf(page, "Best line").first().click()],
  "the start, as White": [
    "#moves=d3c3c4&opponent=greedy&you=white",
    (page) => button(page, "Go to the start").click(),
  ],
};

for (const [way, [hash, pause]] of Object.entries(WAYS_TO_PAUSE)) {
  pageTest(`at ${way} the game says that it is paused, and plays on when asked`, { hash }, async (page) => {
    const before = (await fieldsOf(page)).get("moves");
    await pause(page);
    await announced(page, /Paused\. (Black|White) to move/);
    await button(page, "Play on from here").click();
    await announced(page, "Your move");
    assert.equal(await button(page, "Play on from here").count(), 0);
    await goBack(page);
    assert.equal((await fieldsOf(page)).get("moves"), before);
  });
}

pageTest(
  "a position that was set up stays, though an opponent was on",
  { hash: "#opponent=greedy" },
  async (page) => {
    await button(page, "Set up").click();
    await square(page, "a1").click();
    await page.getByRole("group", { name: "To move" }).getByLabel("White").check();
    const puzzle = await discsOn(page);
    await button(page, "Use this position").click();
    await announced(page, /to move/);
    await page.getByLabel("Play against").selectOption("2");
    await settled(page);
    assert.deepEqual(await discsOn(page), puzzle);
    await page.getByLabel("You play").selectOption("black");
    await button(page, "Start it from here").click();
    await announced(page, /White played ..\. Your move/);
  },
);

pageTest(
  "an illegal square brings a quiet hint, on either side's turn",
  { hash: "#opponent=1" },
  async (page) => {
    await square(page, "a1").click();
    await hinted(page, "a1 flips nothing");
    await assertAccessible(page);
    await square(page, "d4").click();
    await hinted(page, "d4 is taken");

    const release = await hold(page, "move");
    await play(page, "f5");
    assert.equal(await page.locator("#hint").textContent(), "");
    await square(page, "h8").click();
    release();
    await hinted(page, "h8 flips nothing");
    await heading(page, "Move 2 of 2");
    assert.equal(await page.getByRole("alert").count(), 0);
  },
);

pageTest("a newcomer finds the rules, and starts against level 1 with one click", PHONE, async (page) => {
  await lineOf(page, "Best line").first().waitFor();
  assert.doesNotMatch(await page.locator("main").innerText(), /Greedy line|Black starts/);
  for (const part of ["#frame", ".welcome"]) await assertInView(page, part);
  await page.getByText("How to play").tap();
  await page.getByText("The trapped discs flip").waitFor();
  await page.getByText("What if both sides were greedy?").tap();
  await page.getByText(/always flips the most discs.*wins by/s).waitFor();
  await assertAccessible(page);

  await play(page, "d3");
  await button(page, "Play level 1").tap();
  await announced(page, "Your move");
  await assertInView(page, "#frame");
  assert.deepEqual(await namesOf(page), ["You", "Level 1"]);
  await play(page, "f5");
  await announced(page, /White played ..\. Your move/);
  await listed(page, "1. black f5").tap();
  await announced(page, "Paused");
  await assertAccessible(page);
});
