// Games, their reviews and a file's list are kept in the browser's storage.

import assert from "node:assert/strict";
import { harness, pageTest } from "./harness.js";
import { SMALL_PHONE, assertAccessible, assertFits } from "./looks.js";
import {
  FULL_GAME,
  SHORTEST_GAME,
  addressOf,
  announced,
  button,
  chooseFiles,
  download,
  fieldsOf,
  goBack,
  heading,
  hold,
  keptGames,
  paste,
  play,
  refused,
  reload,
  reviewed,
  rowsOf,
  settled,
  wthorFile,
  wthorList,
  writeComment,
} from "./steps.js";

const titlesOf = (rows) => rows.locator(".name:not(.note)").allInnerTexts();

async function newGame(page) {
  await button(page, "New game").click();
  await heading(page, /^Moves$/);
  await settled(page);
}

pageTest("a game stays in the list when the history has lost it", {}, async (page) => {
  await play(page, "f5", "d6");
  await newGame(page);
  await play(page, "c4", "e3");
  await goBack(page);
  await newGame(page);
  await reload(page);
  const rows = await keptGames(page, 2);
  assert.deepEqual(await titlesOf(rows), ["c4 e3", "f5 d6"]);
  await rows.first().click();
  await announced(page, "White played e3");
  await page.locator("#kept-games [aria-current=true]", { hasText: "c4 e3" }).waitFor();
  await assertAccessible(page);
  await play(page, "f2");
  await page.locator("#kept-games .game", { hasText: "c4 e3 f2 3 moves" }).waitFor();
  await keptGames(page, 2);
});

pageTest("the first screen has no list, and an empty game is not kept", {}, async (page) => {
  await page.getByLabel("Play against").selectOption("greedy");
  await page.getByLabel("You play").selectOption("white");
  await announced(page, "Your move");
  await reload(page);
  assert.ok(await page.locator("#kept").isHidden());
  await play(page, "c3");
  assert.deepEqual(await titlesOf(await keptGames(page, 1)), ["Greedy – You"]);
});

pageTest("several deleted games can be put back, the last first", {}, async (page) => {
  const names = ["Ada", "Grace"];
  for (const [index, name] of names.entries()) {
    await paste(page, `[Black "${name}"]\n${SHORTEST_GAME}`);
    await keptGames(page, index + 1);
  }
  for (const name of names) {
    await page.getByRole("button", { name: `Delete ${name}` }).click();
    await page.getByText(`Deleted ${name}`).waitFor();
  }
  for (const name of names.toReversed()) {
    await page.getByText(`Deleted ${name}`).waitFor();
    await button(page, "Put it back").click();
  }
  await keptGames(page, 2);
});

pageTest("a deleted game stays deleted, unless it is put back", SMALL_PHONE, async (page) => {
  await paste(page, `[Black "Ada Augusta King, Countess of Lovelace"]\n[White "Grace"]\n${SHORTEST_GAME}`);
  await keptGames(page, 1);
  await assertFits(page);
  await page.getByRole("button", { name: "Delete Ada" }).tap();
  await button(page, "Put it back").tap();
  await keptGames(page, 1);
  await page.getByRole("button", { name: "Delete Ada" }).tap();
  await page.getByText("Deleted Ada").waitFor();
  await reload(page);
  await reviewed(page);
  assert.ok(await page.locator("#kept").isHidden());
});

/** As on a slow device, the page hears late that the browser has gone to another entry. */
function delayNewsOfBack(page) {
  return page.addInitScript(() => {
    const late = [];
    const delay = (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      late.push(event.type);
    };
    for (const type of ["popstate", "hashchange"]) addEventListener(type, delay);
    window.tellPage = () => late.forEach((type) => dispatchEvent(new Event(type)));
  });
}

pageTest(
  "Back just as the opponent replies loses neither game",
  { hash: "#moves=d3c3&next=greedy.black", prepare: delayNewsOfBack },
  async (page) => {
    await newGame(page);
    const release = await hold(page, "solve");
    await play(page, "f5");
    await page.evaluate(() => history.back());
    await page.waitForFunction(() => location.hash.includes("d3c3"));
    release();
    await heading(page, "Move 2 of 2");
    await page.evaluate(() => window.tellPage());
    await announced(page, "White played c3");
    assert.equal((await fieldsOf(page)).get("moves"), "d3c3");
    assert.deepEqual(await titlesOf(await keptGames(page, 2)), ["You – Greedy", "d3 c3"]);
  },
);

pageTest(
  "an earlier state of a game never takes the place of a later one",
  { hash: "#moves=f5" },
  async (page) => {
    await newGame(page);
    await (await keptGames(page, 1)).click();
    await play(page, "d6", "c3");
    await goBack(page);
    await goBack(page);
    await heading(page, "Move 1 of 1");
    await play(page, "f6");
    assert.deepEqual(await titlesOf(await keptGames(page, 2)), ["f5 f6", "f5 d6 c3"]);
  },
);

pageTest("one game that goes on in two tabs is kept both ways", { hash: "#moves=f5" }, async (page) => {
  await keptGames(page, 1);
  const other = await page.context().newPage();
  await other.goto(await addressOf(page));
  await keptGames(other, 1);
  await play(other, "d6");
  await other.locator("#kept-games .game", { hasText: "f5 d6" }).waitFor();
  await play(page, "f6");
  await page.locator("#kept-games .game", { hasText: "f5 f6" }).waitFor();
  await reload(page);
  assert.deepEqual(await titlesOf(await keptGames(page, 2)), ["f5 f6", "f5 d6"]);
});

/** The harness's limit is too low to think longer, so the page is told of another, and its requests are cut down. */
async function allowLongReviews(page) {
  await page.route("**/v1/info", (route) =>
    route.fulfill({ json: { limits: { max_time_ms: 60_000 }, archive: { games: 0 } } }),
  );
  await page.route("**/v1/{review,analyze}", (route) => {
    const body = route.request().postDataJSON();
    const depth = body.time_limit_ms > 3000 ? 4 : 1;
    return route.continue({ postData: { ...body, time_limit_ms: undefined, depth } });
  });
}

pageTest(
  "the review that was on the screen comes back at once, and is the one that is downloaded",
  { hash: `#moves=${FULL_GAME}&tab=review`, prepare: allowLongReviews },
  async (page) => {
    const lookOf = async () => [
      await page.locator("#review-basis").textContent(),
      await rowsOf(page, "#costly"),
    ];
    await reviewed(page);
    const quick = await lookOf();
    await button(page, "Think longer").click();
    await reviewed(page);
    const long = await lookOf();
    assert.notDeepEqual(long, quick);
    await paste(page, SHORTEST_GAME);
    await heading(page, "Move 9 of 9");
    await reviewed(page);

    let reviews = 0;
    page.on("request", (request) => (reviews += request.url().endsWith("/review")));
    for (const comeBack of [goBack, reload]) {
      await comeBack(page);
      await button(page, "Review").click();
      await reviewed(page);
      assert.deepEqual(await lookOf(), long);
    }
    await page.getByText("Download").click();
    const record = String(await download(page, "PGN"));
    for (const row of long[1]) {
      const [, move, best] = row.match(/\d+\. (..) .*best (..)/);
      assert.match(record, new RegExp(`${move} \\{[^}]*better is ${best}`));
    }
    assert.equal(reviews, 0);
  },
);

pageTest(
  "a comment comes back with a reload, the list and the game's link",
  { hash: "#moves=f5d6" },
  async (page) => {
    await writeComment(page, "The usual reply");
    const link = await addressOf(page);
    const comment = () => page.getByLabel("Comment on 2. d6").inputValue();
    await reload(page);
    assert.equal(await comment(), "The usual reply");
    await newGame(page);
    await (await keptGames(page, 1)).click();
    assert.equal(await comment(), "The usual reply");
    await page.goto("about:blank");
    await page.goto(link);
    assert.equal(await comment(), "The usual reply");
  },
);

pageTest("a file's list stays after a game is opened, a reload and Back", {}, async (page) => {
  const names = wthorList(20, { 200: "Ada", 201: "Renée" });
  await chooseFiles(page, { "2024.wtb": wthorFile([FULL_GAME, SHORTEST_GAME]), "WTHOR.JOU": names });
  await page.getByLabel("Player in the file").fill("ada");
  await page.getByText("1 player: Ada").waitFor();
  await page.getByRole("button", { name: "1. Ada" }).click();
  await announced(page, "White wins");
  await reload(page);
  await goBack(page);
  await page.getByText("1 player: Ada").waitFor();
  assert.deepEqual(await rowsOf(page, "#games"), ["1. Ada – 210 26–38 2024"]);
});

pageTest("a full storage is said to be full, and takes the game once there is room", {}, async (page) => {
  const browser = await page.context().newCDPSession(page);
  const { origin } = new URL(harness.address);
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await play(page, "f5");
  await refused(page, "The browser's storage is full");
  await assertAccessible(page);
  await button(page, "Dismiss").click();
  await page.locator("#shelf-trouble", { hasText: "storage is full" }).waitFor();
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await play(page, "d6");
  assert.deepEqual(await titlesOf(await keptGames(page, 1)), ["f5 d6"]);
  assert.equal(await page.locator("#shelf-trouble").textContent(), "");
});

const refuseStorage = (page) =>
  page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });

pageTest("with storage refused the page says so, and works on", { prepare: refuseStorage }, async (page) => {
  assert.equal(await page.getByRole("alert").count(), 0);
  await play(page, "f5");
  await refused(page, "This browser does not let the page store anything");
  await button(page, "Dismiss").click();
  await writeComment(page, "Still here");
  await reload(page);
  assert.equal(await page.getByLabel("Comment on 1. f5").inputValue(), "Still here");
});

const openDatabase = (page, version) =>
  page.evaluateHandle((wanted) => {
    const request = indexedDB.open("othello", wanted);
    return new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  }, version);

pageTest("what a later version has stored is left alone", { hash: "#moves=f5" }, async (page) => {
  await keptGames(page, 1);
  await openDatabase(page, 2);
  await play(page, "d6");
  await refused(page, "kept by a newer version of this page");
});

/** Users have these in their browsers, so every later version must open them. */
const GAME_OF_VERSION_1 = {
  id: "1-2-3",
  editedAt: 1798675200000,
  link: "moves=f5d6c3&variation=1.f6&opponent=follow-2.3&you=white&tag.Event=Club",
  tags: { Event: "Club" },
  notes: { f5d6c3: { comment: "The Tiger begins", glyphs: [1] } },
  summary: { title: "Level 2.3 – You", event: "Club", date: "2026-12-31", result: "3 moves" },
};

pageTest("what version 1 of the storage holds opens whole", {}, async (page) => {
  const database = await openDatabase(page, 1);
  await database.evaluate((opened, game) => {
    const transaction = opened.transaction(["games", "settings"], "readwrite");
    transaction.objectStore("games").put(game, game.id);
    transaction.objectStore("settings").put(3.4, "level");
    return new Promise((resolve) => (transaction.oncomplete = resolve));
  }, GAME_OF_VERSION_1);
  await reload(page);
  await (await keptGames(page, 1)).click();
  assert.equal(await page.getByLabel("Comment on 3. c3").inputValue(), "The Tiger begins");
  assert.equal(await page.locator("#moves").textContent(), "f5d6c3!");
  assert.equal(String(await fieldsOf(page)), GAME_OF_VERSION_1.link.replace("&tag", "&scores=off&tag"));
  assert.equal(await page.locator("#opponent :checked").textContent(), "Follows you: level 3.4");
});

pageTest(
  "a variation that Back has brought back is kept again",
  { hash: "#moves=f5d6&variation=1.f6&on=1" },
  async (page) => {
    await button(page, "Remove").click();
    await keptGames(page, 1);
    await page.locator("#kept-games .game", { hasNotText: "variation" }).waitFor();
    await goBack(page);
    await page.locator("#kept-games .game", { hasText: "1 variation" }).waitFor();
    await keptGames(page, 1);
  },
);

pageTest("a record that is opened again has what the user added to it", {}, async (page) => {
  const record = `[Black "Ada"]\n${SHORTEST_GAME}`;
  await paste(page, record);
  await heading(page, "Move 9 of 9");
  await writeComment(page, "Ouch");
  await button(page, "Go to the start").click();
  await play(page, "f5");
  await newGame(page);
  await paste(page, record);
  assert.equal(await page.getByLabel("Comment on 9. f4").inputValue(), "Ouch");
  assert.match(await (await keptGames(page, 1)).textContent(), /1 variation, 1 comment$/);
});

pageTest(
  "a deleted game that is changed comes back with its review",
  { hash: `#moves=${SHORTEST_GAME}&tab=review` },
  async (page) => {
    await reviewed(page);
    await keptGames(page, 1);
    await page.getByRole("button", { name: /^Delete/ }).click();
    await page.getByText("Deleted").waitFor();
    await writeComment(page, "Back again");
    await keptGames(page, 1);
    assert.ok(await page.locator("#deleted").isHidden());
    await newGame(page);
    await hold(page, "review");
    await (await keptGames(page, 1)).click();
    await reviewed(page);
  },
);
