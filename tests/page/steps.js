// What the tests do on the page, and the games that they do it with.

import { readFile } from "node:fs/promises";

/** Black must pass after these. */
export const MOVES_TO_A_PASS = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"];
/** Black wins 13-0. */
export const SHORTEST_GAME = "d3c3b3d2e1d6d7e3f4";
/** White wins 38-26. Black's 51st move, b8, turns a draw (a2) into a loss by 12. */
export const FULL_GAME =
  "f5d6c3d3c4f4f6f3e6e7d7g6d2g5e3e2g4c5f1b4f2h4b6c6b3c2a4b5a5f7" +
  "c7g3d1e1f8a3h6b1c1h5a1c8d8h7g2b7h2h1h3g1b8a6h8g8a2b2a7g7e8a8";
export const ENDGAME_POSITION =
  "#board=WB-WWWWWWBW-WWW-WBWWWBWBWWBWWWW-W-BWWWW--WBBWWW--WBBWBW-W-WWWBW-&to_move=black";
/** Black blunders twice and errs twice more. Then the ninth move, h2, loses most of all, in a game that is lost. */
export const DECIDED_ENDGAME = `${ENDGAME_POSITION}&moves=h4b5c1d2a6b8h7h6h2a7h8h5`;

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const square = (page, label) => page.getByRole("gridcell", { name: new RegExp(`^${label}`) });
export const announced = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
export const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
export const coached = (page, text) => page.locator("#feedback", { hasText: text }).waitFor();
export const explained = (page, text) => page.locator("#reason", { hasText: text }).waitFor();
export const refused = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
export const reviewed = (page) => page.locator("#review-title:not(.busy)", { hasText: "Accuracy" }).waitFor();
export const namesOf = (page) => page.locator(".player bdi").allTextContents();
export const rowsOf = (page, id) => page.locator(`${id} li`).allTextContents();
export const discsOn = (page) =>
  page.getByRole("gridcell").evaluateAll((cells) => cells.map((cell) => cell.dataset.disc));

export async function play(page, ...moves) {
  for (const move of moves) {
    await square(page, `${move}, legal move`).click();
    await announced(page, `played ${move}`);
  }
}

export async function paste(page, text) {
  await button(page, "Load").click();
  await page.getByLabel("Paste a board or a game").fill(text);
  await button(page, "Open").click();
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await file.path());
}

/** A WTHOR database: a 16-byte header, then 68 bytes a game, with each move as 10 * row + column. */
export function wthorFile(transcripts) {
  const header = Buffer.from([20, 24, 1, 1, transcripts.length, 0, 0, 0, 0, 0, 0xe8, 0x07, 8, 0, 22, 0]);
  const games = transcripts.map((transcript, index) => {
    const moves = transcript.match(/../g).map(([column, row]) => 10 * row + "abcdefgh".indexOf(column) + 1);
    return Buffer.concat([Buffer.from([1, 0, 200 + index, 0, 210 + index, 0, 32, 32, ...moves])], 68);
  });
  return Buffer.concat([header, ...games]);
}

/** One of WTHOR's lists: a header with their count, then so many bytes of Latin-1 for each name. */
export function wthorList(width, names) {
  const all = Array.from({ length: 220 }, (_, id) => (names[id] ?? "???").padEnd(width, "\0"));
  const header = Buffer.from([20, 24, 1, 1, 0, 0, 0, 0, all.length, 0, 0, 0, 0, 0, 0, 0]);
  return Buffer.concat([header, Buffer.from(all.join(""), "latin1")]);
}

/** `files` has the bytes of each name. */
export function chooseFiles(page, files) {
  const chosen = Object.entries(files).map(([name, buffer]) => ({
    name,
    buffer,
    mimeType: "application/octet-stream",
  }));
  return page.locator("#file").setInputFiles(chosen);
}

/** Holds up a route's requests until the function that it gives is called. */
export async function hold(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/v1/${route}`, (request) => released.then(() => request.continue()));
  return release;
}

/** Waits until the list has so many games, opens it, and gives their rows. */
export async function keptGames(page, count) {
  await page.getByText(`Your games (${count})`).waitFor();
  await page.locator("#kept-details").evaluate((details) => (details.open = true));
  const rows = page.locator("#kept-games .game");
  await rows.nth(count - 1).waitFor();
  return rows;
}

export const movesOf = (transcript) => transcript.match(/../g);
export const addressOf = (page) => page.evaluate(() => location.href);
export const fieldsOf = async (page) => new URLSearchParams(new URL(await addressOf(page)).hash.slice(1));
export const lineOf = (page, name) => page.getByRole("group", { name, exact: true }).getByRole("button");
export const listed = (page, move) => page.locator("#moves").getByRole("button", { name: move });

/** Waits until the page has opened its address, and has no move on its way. */
export const settled = (page) => page.locator("#desk:not([inert]) #status:not(.busy)").waitFor();

export async function reload(page) {
  await page.reload();
  await page.getByRole("gridcell").first().waitFor();
  await settled(page);
}

export async function goBack(page) {
  await page.evaluate(() => {
    history.back();
    return new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  });
  await settled(page);
}

export const dropFile = (page, bytes) =>
  page.evaluate(
    (content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(content)], "games"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...Buffer.from(bytes)],
  );

export async function writeComment(page, text) {
  await button(page, "Add a comment").click();
  await page.getByLabel(/^Comment /).fill(text);
}
