// Files, pastes, links and positions set up by hand.

import assert from "node:assert/strict";
import { harness, pageTest } from "./harness.js";
import { PHONE, SMALL_PHONE, assertAccessible, assertInView } from "./looks.js";
import {
  ENDGAME_POSITION,
  FULL_GAME,
  SHORTEST_GAME,
  announced,
  button,
  coached,
  dropFile,
  fieldsOf,
  heading,
  namesOf,
  paste,
  reload,
  rowsOf,
  square,
  wthorFile,
  wthorList,
  chooseFiles,
  refused,
} from "./steps.js";

const FILES = {
  "WTH_2024.wtb": wthorFile([FULL_GAME, SHORTEST_GAME]),
  "WTHOR.JOU": wthorList(20, { 200: "Ada", 210: "Grace", 201: "Renée" }),
  "wthor.trn": wthorList(26, { 1: "Club night" }),
  "cut.jou": wthorList(20, {}).subarray(0, 100),
  "other.txt": Buffer.from("f5d6"),
};

const choose = (page, ...names) =>
  chooseFiles(page, Object.fromEntries(names.map((name) => [name, FILES[name]])));

pageTest("a WTHOR file says that it has no names, and takes them from its lists", {}, async (page) => {
  await choose(page, "WTH_2024.wtb");
  await page.getByLabel("Player in the file").fill("renee");
  await page.getByText("This file has no names").waitFor();
  await assertAccessible(page);
  await choose(page, "cut.jou");
  await refused(page, "not as long as its header says");
  await choose(page, "WTHOR.JOU");
  await page.getByText("This file has no names").waitFor({ state: "hidden" });
  await page.getByText("1 player: Renée (1)").waitFor();
  assert.deepEqual(await rowsOf(page, "#games"), ["2. Renée – 211 64–0 2024"]);
});

pageTest("a WTHOR file can be chosen together with its lists, but not with other games", {}, async (page) => {
  await choose(page, "WTH_2024.wtb", "other.txt");
  await refused(page, "one file of games at a time");
  await choose(page, "WTHOR.JOU", "WTH_2024.wtb", "wthor.trn");
  await page.getByRole("button", { name: "1. Ada – Grace" }).click();
  await announced(page, "White wins");
  assert.deepEqual(await namesOf(page), ["Ada", "Grace"]);
  assert.equal((await fieldsOf(page)).get("tag.Event"), "Club night");
});

pageTest("a file's games stay listed after a bad paste", {}, async (page) => {
  await dropFile(page, FILES["WTH_2024.wtb"]);
  await page.getByLabel("first moves").fill("d3c3");
  await paste(page, "f5a1");
  await refused(page, "a1 flips nothing");
  assert.deepEqual(await rowsOf(page, "#games"), ["2. 201 – 211 64–0 2024"]);
  await assertAccessible(page);
});

pageTest("the question of whose move it is goes away once it is answered", {}, async (page) => {
  await paste(page, `${"-".repeat(27)}WB------BW${"-".repeat(27)}`);
  await button(page, "White to move").click();
  await square(page, "e3, legal move").waitFor();
  await button(page, "Load").click();
  assert.equal(await page.getByText("Whose move is it?").isVisible(), false);
});

for (const phone of [PHONE, SMALL_PHONE]) {
  pageTest(
    `at ${phone.viewport.width} px, Set up shows the board and its controls together`,
    phone,
    async (page) => {
      await button(page, "Set up").tap();
      for (const part of ["#frame", "#setup-form"]) await assertInView(page, part);
      await square(page, "a1").tap();
      for (const part of ["#frame", "#setup-form"]) await assertInView(page, part);
    },
  );
}

pageTest("a position in which nobody can move is refused", { hash: "#moves=f5", ...PHONE }, async (page) => {
  await button(page, "Set up").tap();
  await button(page, "Clear the board").tap();
  await button(page, "Use this position").tap();
  await refused(page, "Nobody can move here");
  await assertAccessible(page);
  assert.equal((await fieldsOf(page)).get("moves"), "f5");
  await square(page, "a1").tap();
  assert.equal(await page.locator("#setup-error").textContent(), "");
  await paste(page, `${"-".repeat(64)} X`);
  await refused(page, "this board has no discs");
});

pageTest("a link opens with punctuation stuck to its end", {}, async (page) => {
  for (const [hash, expected] of [
    ["moves=f5d6.", "moves=f5d6"],
    ["moves=f5d6c3&at=1),", "moves=f5d6c3&at=1"],
    ["moves=f5&tab=review”。", "moves=f5&tab=review"],
    ["moves=f5f6&variation=1.d6>", "moves=f5f6&variation=1.d6"],
    ["moves=d3&tag.Black=Bo+%28Jr.%29).", "moves=d3&tag.Black=Bo+%28Jr.%29"],
    ["moves=c4&tag.Black=Bo+Jr.", "moves=c4&tag.Black=Bo+Jr."],
  ]) {
    await page.goto(`${harness.address}#${hash}`);
    await reload(page);
    assert.equal(String(await fieldsOf(page)), expected);
  }
  await paste(page, `(${harness.address}#moves=e6f4).`);
  await announced(page, "White played f4");
});

pageTest("a link and a history entry of version 1.1.0 open whole", {}, async (page) => {
  const draft = `B${"-".repeat(63)}.white`;
  const hash =
    "moves=f5d6c3d3&variation=2.c4d3&best=3.g5&on=1&at=3&retry=2&opponent=4&you=white" +
    `&tab=review&scores=off&draft=${draft}&tag.Black=Ada`;
  const tags = { Black: "Ada", Notes: "long ".repeat(99) };
  await page.evaluate(([state, link]) => history.pushState(state, "", link), [{ tags }, `#${hash}`]);
  await reload(page);
  await heading(page, "Variation, move 3 of 4");
  assert.deepEqual(await namesOf(page), ["Level 4", "You"]);
  assert.deepEqual(await page.locator("#tag-list dd").allTextContents(), Object.values(tags));
  assert.equal(String(await fieldsOf(page)), hash);

  await page.goto(`${harness.address}#moves=${SHORTEST_GAME}&opponent=4&you=black&tag.Black=Ada`);
  await announced(page, "Black wins 13–0");
  assert.deepEqual(await namesOf(page), ["Ada", "White"]);
  assert.equal(await page.getByLabel("Play against").inputValue(), "4");
});

pageTest("a link of version 1.2.0 to a drill opens as it did", {}, async (page) => {
  const hash = "moves=f5d6c3d3c4g5e3&preset=5&opponent=book&you=white&next=3.black&tab=practice&scores=off";
  await page.evaluate((link) => history.pushState({ tags: {} }, "", link), `#${hash}`);
  await reload(page);
  await coached(page, "Better was f4");
  assert.deepEqual(await namesOf(page), ["Book", "You"]);
  assert.equal(String(await fieldsOf(page)), hash);
});

pageTest(
  "a link of version 1.2.0 to a position shows its scores",
  { hash: ENDGAME_POSITION },
  async (page) => {
    await square(page, "h4, legal move, proven").waitFor();
  },
);

const CUT_LINKS = {
  "#moves=f5d6c": ["the game stops after 2 moves", "Move 2 of 2"],
  "#moves=f5a1d6": ["the game stops after 1 move", "Move 1 of 1"],
  "#moves=f": ["its moves cannot be read", /^Moves$/],
  "#moves=f5d6&variation=1.f6e&on=1": ["a variation is not all there", "Variation, move 2 of 2"],
  "#moves=f5d6&variation=1": ["a variation is not all there", "Move 2 of 2"],
  "#moves=f5d6&opponent=fol": ["the opponent is missing", "Move 2 of 2"],
  "#moves=f5d6&draft=BW--": ["the position that was being set up is missing", "Move 2 of 2"],
};

for (const [hash, [loss, title]] of Object.entries(CUT_LINKS)) {
  pageTest(`${hash} opens what can be read, says so, and stays in the address`, { hash }, async (page) => {
    await refused(page, `This link is cut off or damaged, so ${loss}.`);
    await heading(page, title);
    assert.equal(await page.evaluate(() => location.hash), hash);
  });
}

pageTest(
  "a link that is cut off in a colour has that colour",
  { hash: "#moves=f5&opponent=3&you=whi" },
  async (page) => {
    assert.deepEqual(await namesOf(page), ["Level 3", "You"]);
  },
);
