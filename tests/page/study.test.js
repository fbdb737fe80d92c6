// What the page says and offers: levels, lines, reviews, the explorer and downloads.

import assert from "node:assert/strict";
import { harness, pageTest } from "./harness.js";
import { PHONE, assertInView } from "./looks.js";
import {
  FULL_GAME,
  MOVES_TO_A_PASS,
  SHORTEST_GAME,
  announced,
  button,
  download,
  dropFile,
  fieldsOf,
  heading,
  lineOf,
  paste,
  play,
  rowsOf,
  settled,
  square,
  wthorFile,
} from "./steps.js";

const ENDGAME = { hash: `#moves=${FULL_GAME}&at=50` };
/** White loses far more, but Black's last move gives away 12 discs. */
const LOPSIDED_GAME =
  "d3e3f4g3g4c3f5h4h3g6h5g5f2d6f3g2c4b3h6f1h2c5h1g1e1e2d2c1g7h7e6f7g8d1c2b1e7e8a1a3a2b4b2f6a4a5b5a6b6c6c7c8b7a7";

pageTest("the opponents start gently, and a level is asked for by its number", {}, async (page) => {
  const names = await page.getByLabel("Play against").getByRole("option").allTextContents();
  assert.deepEqual([names[2], names.at(-2)], ["Level 1: beginner", "Level 10: strongest"]);
  await page.getByLabel("Play against").selectOption("1");
  await announced(page, "Your move");
  const [request] = await Promise.all([page.waitForRequest("**/v1/move"), square(page, "f5").click()]);
  assert.equal(request.postDataJSON().level, 1);
  await announced(page, /White played ..\. Your move/);
});

pageTest(
  "your own pass stays announced",
  { hash: `#moves=${MOVES_TO_A_PASS.join("")}&opponent=1` },
  async (page) => {
    await announced(page, /White played (?!c1)..\. You had to pass\. Your move/);
  },
);

pageTest("you are told when you win", { hash: `#moves=${SHORTEST_GAME}&opponent=1` }, async (page) => {
  await announced(page, "You win 13–0");
});

pageTest(
  "a score that counts empty squares says so",
  {
    hash: "#moves=c4c3d3e3c2b3f3d1c1b1e6c5b4a3b2d2f2b5e2e1b6a4a2f1a5g4f4a1h4a6b7a7a8b8c7d6c8g1f6f5e7f7c6e8g3h3",
  },
  async (page) => {
    await heading(page, "wins by 50");
    await page.getByText("Empty squares go to the winner").waitFor();
    await page.locator("#verdict:not(.busy)").waitFor();
    await lineOf(page, "Best line").last().click();
    await heading(page, /wins \d+–\d+/);
    const [, more, fewer] = (await page.locator("#verdict").textContent()).match(/(\d+)–(\d+)/);
    assert.ok(
      more - fewer === 50 ||
        (await page.locator("#verdict-basis").textContent()).includes("a win by 50: the"),
    );
    await page.goto(`${harness.address}#moves=${SHORTEST_GAME}`);
    await page.getByText("That is a win by 64: the 51 empty squares go to the winner.").waitFor();
  },
);

pageTest("lines are those of the position shown, and go with the scores", ENDGAME, async (page) => {
  await heading(page, "A draw");
  await page.locator("#verdict:not(.busy)").waitFor();
  await page.route("**/v1/{analyze,solve}", () => {});
  await lineOf(page, "Best line").nth(1).click();
  await heading(page, "Best line, move 52");
  assert.equal(await page.locator(".lines button").count(), 0);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await button(page, "Undo").click();
  await page.getByText("What if both sides were greedy?").click();
  await lineOf(page, "Greedy line").first().waitFor();
  await page.getByLabel("Scores", { exact: true }).uncheck();
  assert.equal(await page.locator(".lines button, .mark .score").count(), 0);
});

pageTest("a double click on a line lands where it began", ENDGAME, async (page) => {
  await heading(page, "A draw");
  await page.locator("#verdict:not(.busy)").waitFor();
  await lineOf(page, "Best line").nth(1).hover();
  await page.mouse.down();
  await page.mouse.up();
  await heading(page, "Best line, move 52");
  await lineOf(page, "Best line").nth(1).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await settled(page);
  assert.equal((await fieldsOf(page)).get("at"), "52");
});

pageTest(
  "scores deepen while one request is open",
  { hash: "#moves=f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1&scores=off" },
  async (page) => {
    await page.evaluate(() => {
      const basis = document.querySelector("#verdict-basis");
      window.depths = new Set();
      new MutationObserver(() => window.depths.add(basis.textContent.match(/depth (\d+)/)?.[1])).observe(
        basis,
        { childList: true },
      );
    });
    let requests = 0;
    page.on("request", (request) => (requests += request.url().endsWith("/analyze")));
    await page.getByLabel("Scores", { exact: true }).check();
    await page.locator("#verdict:not(.busy)").waitFor();
    assert.ok(requests === 1 && (await page.evaluate(() => [...window.depths].filter(Boolean).length)) > 1);
  },
);

pageTest("an EventSource gets progress and one result, and then ends by itself", {}, async (page) => {
  const names = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const events = new EventSource("v1/analyze?moves=f5d6c3&time_limit_ms=200");
        const seen = [];
        for (const name of ["progress", "result"]) events.addEventListener(name, () => seen.push(name));
        events.onerror = () => events.readyState === EventSource.CLOSED && resolve(seen);
      }),
  );
  assert.match(names.join(), /^(progress,)+result$/);
});

pageTest(
  "a one-sided review has the worst moves of both players, and marks its estimates",
  {},
  async (page) => {
    await paste(page, LOPSIDED_GAME);
    await heading(page, /Accuracy: Black\s≈\d+, White\s≈\d+/);
    await page.locator("#review-title:not(.busy)").waitFor();
    assert.match(await page.locator("#review-basis").textContent(), /Discs lost: Black\s≈\d+, White\s≈\d+/);
    const rows = await rowsOf(page, "#costly");
    assert.ok(
      ["black", "white"].every((player) => rows.filter((row) => row.startsWith(player)).length > 0),
      rows.join(),
    );
    assert.ok(rows.some((row) => row.includes("lost ≈")));
  },
);

pageTest(
  "a mistake can be tried again, unaided",
  { hash: `#moves=${FULL_GAME}&preset=48&tab=review` },
  async (page) => {
    await button(page, "Try again: move 51").click();
    await page.getByText("Black played b8 here. Find a better move.").waitFor();
    assert.equal(await page.locator(".mark .score, .square.next, .better:visible").count(), 0);
    await play(page, "b8");
    await page.getByText("b8 is the move that was played, and loses 12 discs.").waitFor();
    await button(page, "Undo").click();
    await page.getByText("Find a better move.").waitFor();
    await play(page, "a2");
    await page.getByText("Yes: a2 is best.").waitFor();
  },
);

pageTest("a file's games are found by number, year, result or moves", {}, async (page) => {
  await dropFile(page, wthorFile([FULL_GAME, SHORTEST_GAME, "f5d6c4"]));
  for (const [words, numbers] of [
    ["2", "2"],
    ["26–38", "1"],
    ["13 - 0", "2"],
    ["64-0", "2"],
    ["d3c", "2"],
    ["f5d6c3", "1"],
    ["F5 D6", "13"],
    ["2024", "123"],
    ["ada", ""],
  ]) {
    await page.getByLabel("first moves").fill(words);
    assert.equal((await rowsOf(page, "#games")).map((row) => row[0]).join(""), numbers, words);
  }
  await page.getByText("No game matches").waitFor();
});

pageTest("the opening is named, and the explorer leads through the server's games", {}, async (page) => {
  await button(page, "Explorer").click();
  await heading(page, "2 games reached this position");
  await page.locator("#continuations").getByRole("button", { name: "f5" }).click();
  await page.getByRole("button", { name: /^d6 \S+ Perpendicular Opening 1 game/ }).click();
  await page.locator("#opening", { hasText: "Perpendicular Opening" }).waitFor();
  await page.getByRole("button", { name: "Ada – Grace" }).click();
  await heading(page, "Move 2 of 60");
});

const withNoGames = (page) =>
  page.route("**/v1/info", (route) =>
    route.fulfill({ json: { limits: { max_time_ms: 400 }, archive: { games: 0 } } }),
  );

pageTest(
  "with no games there is no explorer",
  { prepare: withNoGames, hash: "#tab=explorer" },
  async (page) => {
    await lineOf(page, "Best line").first().waitFor();
    assert.equal(await button(page, "Explorer").count(), 0);
    await button(page, "Practice").click();
    await button(page, "Drill as White").click();
    await announced(page, "Your move");
  },
);

pageTest(
  "a game is downloaded with its names, and its position as a picture",
  { hash: `#moves=${FULL_GAME}&at=9&tag.Black=Ren%C3%A9e` },
  async (page) => {
    await page.getByText("Download").click();
    for (const name of ["PGN", "GGF", "SGF"]) {
      const reply = await fetch(`${harness.address}v1/replay`, {
        method: "POST",
        body: await download(page, name),
      });
      const {
        format,
        games: [{ transcript, tags }],
      } = await reply.json();
      assert.deepEqual([format, transcript, tags.Black ?? tags.PB], [name.toLowerCase(), FULL_GAME, "Renée"]);
    }
    assert.equal((await download(page, "PNG picture")).toString("latin1", 1, 4), "PNG");
    assert.match(String(await download(page, "SVG picture")), /black has 8 discs and white 5/);
  },
);

pageTest(
  "on a phone the board comes into view when a line or a costly move is tapped",
  { ...ENDGAME, ...PHONE },
  async (page) => {
    await heading(page, "A draw");
    await lineOf(page, "Best line").first().tap();
    await heading(page, "Best line, move 51");
    await assertInView(page, "#frame");
    await button(page, "Review").tap();
    await page.getByRole("button", { name: /^black 51. b8/ }).tap();
    await assertInView(page, "#frame");
    await page.setViewportSize({ width: 750, height: 342 });
    await assertInView(page, "#frame");
    await page.getByText("Download").tap();
    await assertInView(page, "#frame");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 750);
  },
);

pageTest(
  "on a phone a pass leaves the names whole",
  { hash: `#moves=${MOVES_TO_A_PASS.join("")}&tag.Black=Ada+Lovelace&tag.White=Grace+Hopper`, ...PHONE },
  async (page) => {
    await announced(page, "Black passes");
    const status = await page.locator("#status").boundingBox();
    for (const name of await page.locator(".player bdi").all()) {
      const { y, height } = await name.boundingBox();
      assert.ok(
        y + height <= status.y && (await name.evaluate((text) => text.scrollWidth <= text.clientWidth)),
      );
    }
    await assertInView(page, "#frame");
  },
);

pageTest("the batch example of the API docs gives two results", {}, async (page) => {
  await page.goto(`${harness.address}docs`);
  await page.getByText("Run many requests").click();
  const [reply] = await Promise.all([page.waitForResponse("**/v1/batch"), button(page, "Execute").click()]);
  const lines = (await reply.text())
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    lines.map(({ id, result }) => [id, !!result]),
    [
      [1, true],
      [2, true],
    ],
  );
});
