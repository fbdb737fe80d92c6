// No click, reload or Back loses a game, a variation or a position being set up.

import assert from "node:assert/strict";
import { harness, pageTest } from "./harness.js";
import {
  FULL_GAME,
  SHORTEST_GAME,
  addressOf,
  announced,
  button,
  discsOn,
  dropFile,
  fieldsOf,
  goBack,
  heading,
  lineOf,
  listed,
  paste,
  play,
  reload,
  settled,
  square,
} from "./steps.js";

const AGAINST_LEVEL_2 = { hash: `#moves=${FULL_GAME}&opponent=2&you=black` };

const mainLineOf = async (page) => (await fieldsOf(page)).get("moves") ?? "";

/** Whether these moves are still there, in the game or in a variation. */
async function isKept(page, moves) {
  const main = await mainLineOf(page);
  const variations = (await fieldsOf(page)).getAll("variation").map((text) => text.split("."));
  const lines = [main, ...variations.map(([kept, own]) => main.slice(0, 2 * kept) + own)];
  return lines.some((line) => line.startsWith(moves));
}

/** All that a user would miss. Scores are left out, since they deepen. */
async function lookOf(page) {
  await settled(page);
  const texts = [
    "#status",
    "#black-name",
    "#white-name",
    "#moves-title",
    "#moves",
    "#variations",
    "#tag-list",
    "#tabs [aria-pressed=true]",
  ];
  return {
    discs: (await discsOn(page)).map((disc) => disc[0]).join(""),
    texts: await page.evaluate(
      (selectors) => selectors.map((selector) => document.querySelector(selector).textContent),
      texts,
    ),
    opponent: await page.getByLabel("Play against").inputValue(),
    scores: await page.getByLabel("Scores", { exact: true }).isChecked(),
  };
}

async function assertSurvivesReload(page) {
  const before = await lookOf(page);
  await reload(page);
  assert.deepEqual(await lookOf(page), before);
}

pageTest(
  "a finished game outlives another opponent, and its own move is a step",
  AGAINST_LEVEL_2,
  async (page) => {
    await listed(page, "10. white e7").click();
    await page.getByLabel("Play against").selectOption("5");
    await square(page, "d7, .*played next").click();
    await heading(page, "Move 11 of 60");
    assert.deepEqual([await mainLineOf(page), (await fieldsOf(page)).has("variation")], [FULL_GAME, false]);

    await square(page, "g5, legal move").click();
    await heading(page, "Variation, move 12 of 12");
    assert.equal(await mainLineOf(page), FULL_GAME);
  },
);

pageTest("a move made for the opponent is a variation", AGAINST_LEVEL_2, async (page) => {
  await listed(page, "1. black f5").click();
  await play(page, "f6");
  await heading(page, "Variation, move 2 of 2");
  await button(page, "Back to the game").click();
  await heading(page, "Move 1 of 60");
});

pageTest(
  "a reload brings back a followed line, the names, the tab and the scores' switch",
  {},
  async (page) => {
    await paste(
      page,
      `[Black "Ada & Co #1"]\n[White "Grace"]\n[Notes "${"long ".repeat(99)}"]\n${FULL_GAME}`,
    );
    await button(page, "Try again: move 51").click();
    await play(page, "a2");
    await assertSurvivesReload(page);
    await button(page, "Analysis").click();
    await heading(page, "A draw");
    await lineOf(page, "Best line").nth(2).click();
    await heading(page, "Best line, move 54");
    await page.getByLabel("Play against").selectOption("3");
    await page.getByLabel("Scores", { exact: true }).uncheck();
    await button(page, "Review").click();
    await assertSurvivesReload(page);
    await button(page, "Back to the game").click();
    await heading(page, "Move 50 of 60");
  },
);

pageTest("Back leads to the game before a new or a pasted one", { hash: "#moves=f5d6" }, async (page) => {
  await play(page, "c3");
  await button(page, "New game").click();
  await square(page, "d3, legal move").waitFor();
  await settled(page);
  await play(page, "c4");
  await paste(page, SHORTEST_GAME);
  await announced(page, "Black wins");
  await goBack(page);
  await announced(page, "Black played c4");
  await goBack(page);
  await announced(page, "Black played c3");
  await page.goForward();
  await announced(page, "Black played c4");
});

pageTest(
  "a variation can become the game, and Back undoes that",
  { hash: "#moves=f5d6c3&at=1" },
  async (page) => {
    await play(page, "f6", "e6");
    await button(page, "Make it the game").click();
    assert.equal(String(await fieldsOf(page)), "moves=f5f6e6&variation=1.d6c3");
    await goBack(page);
    assert.equal(String(await fieldsOf(page)), "moves=f5d6c3&variation=1.f6e6&on=1");
  },
);

pageTest(
  "discs being set up are in the link, and outlive a bad paste, a tab and a reload",
  { hash: "#moves=f5" },
  async (page) => {
    await button(page, "Set up").click();
    for (const name of ["a1", "h8"]) await square(page, name).click();
    const discs = await discsOn(page);
    assert.deepEqual([discs[0], discs[63]], ["black", "black"]);
    await button(page, "Copy link").click();
    const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
    await button(page, "Close").click();
    await harness.withPage({ hash: new URL(link).hash }, async (other) =>
      assert.deepEqual(await discsOn(other), discs),
    );

    await dropFile(page, "f5a1");
    await page.getByRole("alert").filter({ hasText: "a1 flips nothing" }).waitFor();
    assert.deepEqual(await discsOn(page), discs);
    await paste(page, "nothing");
    await page.locator("#load-error:not(:empty)").waitFor();
    await reload(page);
    await button(page, "Set up").click();
    assert.deepEqual(await discsOn(page), discs);
    assert.equal(await mainLineOf(page), "f5");
  },
);

pageTest(
  "the page's own link and a request with moves can be pasted",
  { hash: "#moves=f5d6c3&variation=1.f6&on=1" },
  async (page) => {
    const link = await addressOf(page);
    await paste(page, '{"board":"start","moves":["f5","d6"]}');
    await heading(page, "Move 2 of 2");
    await paste(page, ` ${link}\n`);
    await heading(page, "Variation, move 2 of 2");
    assert.equal(await addressOf(page), link);
  },
);

pageTest(
  "a link of version 1.0.0 opens",
  {
    hash: `#board=${"-".repeat(27)}WB------BW${"-".repeat(27)}&to_move=white&moves=e3f3f4&at=2&opponent=hard&you=white`,
  },
  async (page) => {
    await announced(page, "Black played f3. Your move.");
    await heading(page, "Move 2 of 3");
    assert.equal(await page.locator("#black-name").textContent(), "Level 8");
  },
);

pageTest("moves that are clicked before the server answers take their turns", {}, async (page) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/v1/play", async (route) => {
    await new Promise((resolve) => setTimeout(resolve, 300));
    await released;
    await route.continue();
  });
  for (const name of ["f5", "d6", "c3", "a1"]) await square(page, name).click();
  await square(page, "c3, .*waiting to be played").waitFor();
  release();
  await page.getByText("a1 flips nothing").waitFor();
  assert.equal(await mainLineOf(page), "f5d6c3");
});

pageTest("a server that hangs is seen to, and the move can be sent again", {}, async (page) => {
  await page.route("**/v1/play", () => {}, { times: 1 });
  await square(page, "d3, legal").click();
  await page.locator("#status.busy").waitFor();
  await page.getByRole("alert").filter({ hasText: "Still waiting" }).waitFor();
  await button(page, "Try again").click();
  await announced(page, "Black played d3");
  assert.equal(await page.getByRole("alert").count(), 0);
});

pageTest(
  "a game that was resigned takes no more moves, and a finished one keeps its players",
  {},
  async (page) => {
    await paste(page, '[Black "Ann"]\n[Result "64-0"]\nf5 d6 c3');
    await heading(page, "Move 3 of 3");
    await play(page, "d3");
    await heading(page, "Variation, move 4");
    await button(page, "Make it the game").click();
    await heading(page, "Move 4 of 4");
    await paste(page, `[Black "Ann"]\n${SHORTEST_GAME}`);
    await announced(page, "Black wins");
    await page.getByLabel("Play against").selectOption("1");
    assert.deepEqual((await lookOf(page)).texts.slice(0, 2), ["Black wins 13–0", "Ann"]);
  },
);

pageTest(
  "a move at the end goes on with the game, even if a variation has it",
  { hash: "#moves=f5d6&variation=2.c3d3" },
  async (page) => {
    await play(page, "c3");
    assert.equal(String(await fieldsOf(page)), "moves=f5d6c3&variation=3.d3");
  },
);

pageTest("an update that the browser ignores is made later", { hash: "#moves=f5d6" }, async (page) => {
  await page.evaluate(() => (history.pushState = () => {}));
  await button(page, "New game").click();
  await heading(page, /^Moves$/);
  await page.evaluate(() => delete history.pushState);
  await play(page, "d3");
  await goBack(page);
  await heading(page, "Move 2 of 2");
});

pageTest(
  "the opponent moves once the server is back, whatever else failed meanwhile",
  { hash: "#opponent=1" },
  async (page) => {
    await page.route(/\/v1\/(move|replay)/, (route) => route.abort());
    await play(page, "f5");
    await page.getByRole("alert").waitFor();
    await page.getByText("Download").click();
    await Promise.all([
      page.waitForEvent("requestfailed", (request) => request.url().endsWith("replay")),
      button(page, "PGN").click(),
    ]);
    await page.unrouteAll();
    await button(page, "Try again").click();
    await announced(page, "Your move");
  },
);

/** Mulberry32, since Math.random takes no seed. Gives a whole number below `count`. */
const diceOf = (seed) => (count) => {
  seed = (seed + 0x6d2b79f5) | 0;
  let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
  bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
  return ((bits ^ (bits >>> 14)) >>> 0) % count;
};

for (const seed of [1, 2, 3]) {
  pageTest(
    `random clicks, reloads and Back keep the main line (seed ${seed})`,
    { hash: `#moves=${FULL_GAME.slice(0, 40 * seed)}` },
    async (page) => {
      const dice = diceOf(seed);
      /** The main line of each entry of the history. It may grow, or become a variation by a take-back. */
      const entries = [await mainLineOf(page)];
      const clickAny = (selector) => () =>
        page.locator(selector).evaluateAll((all, roll) => {
          const shown = all.filter((element) => element.checkVisibility());
          shown[roll % shown.length]?.click();
        }, dice(1000));
      const actions = [
        ...Array(4).fill(clickAny(".square.legal, [data-turn=setup] .square")),
        ...[
          "#moves button",
          ".steps button",
          "#tabs button",
          ".lines button",
          ".rows button:not(#examples *)",
          "#leave-variation, #show-scores",
        ].map(clickAny),
        () => page.getByLabel("Play against").selectOption(["", "", "1", "greedy"][dice(4)]),
        () => assertSurvivesReload(page),
        async () => {
          if (entries.length > 1 && dice(2)) {
            await goBack(page);
            entries.pop();
          } else {
            const index = () => page.evaluate(() => window.navigation.currentEntry.index);
            const before = await index();
            await clickAny("#new-game, #start-here, #play-on, #make-main, #remove-variation")();
            await settled(page);
            if ((await index()) > before) entries.push(await mainLineOf(page));
          }
        },
      ];
      for (let step = 0; step < 70; step++) {
        await actions[dice(actions.length)]();
        await settled(page);
        const line = await mainLineOf(page);
        const mayTakeBack = (await fieldsOf(page)).has("opponent");
        const isWhole = mayTakeBack ? await isKept(page, entries.at(-1)) : line.startsWith(entries.at(-1));
        assert.ok(isWhole, `step ${step}: ${entries.at(-1)} became ${line}`);
        entries[entries.length - 1] = line;
      }
      while (entries.pop() !== undefined && entries.length > 0) {
        await goBack(page);
        assert.ok((await mainLineOf(page)).startsWith(entries.at(-1)));
      }
    },
  );
}
