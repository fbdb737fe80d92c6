// The list of a file's games and the explorer find players by the service's one rule.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";
import { SMALL_PHONE, assertAccessible, assertFits } from "./looks.js";
import {
  FULL_GAME,
  SHORTEST_GAME,
  announced,
  button,
  heading,
  paste,
  play,
  reload,
  rowsOf,
} from "./steps.js";

const CLUB = `[Black "Nicolet Stephane"]
[White "de la Boisserie Bru"]
[Event "Paris Open"]
[Date "2024.08.31"]
${FULL_GAME}

[Black "Nicolas Roy"]
[White "Ada"]
[Result "0-1"]
f5 d6 0-1

[Site "Home"]
${SHORTEST_GAME}`;

pageTest(
  "a file's rows show the event, date and result, and the open game is marked",
  SMALL_PHONE,
  async (page) => {
    await paste(page, CLUB);
    await heading(page, "Choose one of 3 games");
    assert.deepEqual(await rowsOf(page, "#games"), [
      "1. Nicolet Stephane – de la Boisserie Bru 26–38 Paris Open, 2024-08-31",
      "2. Nicolas Roy – Ada 0–1 ",
      "3. d3 c3 b3 d2 e1 d6 d7 e3 … 64–0 ",
    ]);
    await page.getByRole("button", { name: "2. Nicolas" }).tap();
    await announced(page, "White wins");
    await button(page, "Load").tap();
    assert.match(await page.locator("#games [aria-current=true]").textContent(), /^2\./);
    await assertFits(page);
  },
);

pageTest(
  "a file's players are suggested as one types, and found as the service finds them",
  {},
  async (page) => {
    await paste(page, CLUB);
    const field = page.getByLabel("Player in the file");
    await field.pressSequentially("nico");
    await button(page, "Nicolas Roy").waitFor();
    await assertAccessible(page);
    await button(page, "Nicolet Stephane").click();
    await page.getByText("1 player: Nicolet Stephane (1)").waitFor();
    for (const [typed, found] of [
      ["Bruno de la Boisserie", "de la Boisserie Bru"],
      ["stéphane NICOLET", "Nicolet Stephane"],
    ]) {
      await field.fill(typed);
      await page.getByText(`1 player: ${found}`).waitFor();
      assert.equal((await rowsOf(page, "#games")).length, 1);
    }
    await field.fill("Zed");
    await page.getByText("No player has this name.").waitFor();
    assert.deepEqual(await rowsOf(page, "#games"), []);
  },
);

pageTest(
  "the explorer suggests players, and is filtered by player and colour",
  { hash: "#tab=explorer" },
  async (page) => {
    await heading(page, "2 games reached");
    await page.getByLabel("Player", { exact: true }).pressSequentially("grac");
    await button(page, "Grace").click();
    await heading(page, "1 game of Grace reached");
    assert.deepEqual(await rowsOf(page, "#examples"), ["Ada – Grace 26–38 "]);
    await assertAccessible(page);
    await page.getByLabel("The player's colour").selectOption("black");
    await reload(page);
    await heading(page, "No game of Grace as Black reached");
    await page.getByLabel("Player", { exact: true }).clear();
    await heading(page, "2 games reached");
    assert.ok(await page.locator("#explorer-players").isHidden());
  },
);

pageTest(
  "an unknown player is told apart from one who never played the line",
  { hash: "#tab=explorer&player=gracé" },
  async (page) => {
    await play(page, "f5", "f4");
    await heading(page, "No game of Grace reached this position");
    await page.getByLabel("Player", { exact: true }).fill("Zed");
    await heading(page, "No such player");
  },
);
