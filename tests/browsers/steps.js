// What the tests do on the page. WebDriver waits for nothing by itself, so each step does.

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { By, error } from "selenium-webdriver";

/** Only ends a test that would otherwise hang. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const POLL_MS = 25;

const waitFor = (browser, condition, complaint) => browser.wait(condition, PATIENCE_MS, complaint, POLL_MS);

/** Runs in the browser. */
function findShown(selector, source) {
  const pattern = new RegExp(source);
  const isShown = (element) => element.checkVisibility() && !element.closest("[inert]");
  const says = (element) => pattern.test(element.textContent.trim());
  return [...document.querySelectorAll(selector)].find((element) => isShown(element) && says(element)) ?? null;
}

const find = (browser, selector, pattern) => browser.executeScript(findShown, selector, pattern.source);

/** Waits for a visible element whose text matches, and returns it. */
export const shown = (browser, selector, pattern = /^/) =>
  waitFor(browser, () => find(browser, selector, pattern), `no ${selector} shows ${pattern}`);

export async function click(browser, selector, pattern = /^/) {
  async function tryClick() {
    const element = await shown(browser, selector, pattern);
    try {
      await element.click();
      return true;
    } catch (failure) {
      // The page drew the element anew after it was found.
      if (failure instanceof error.StaleElementReferenceError) return false;
      throw failure;
    }
  }
  await waitFor(browser, tryClick, `${selector} cannot be clicked`);
}

export const square = (name) => `#board [data-square=${name}]`;
export const announced = (browser, pattern) => shown(browser, "#announcer", pattern);
export const atMove = (browser, number, total) =>
  shown(browser, "#moves-title", new RegExp(`Move ${number} of ${total}\\b`));

/** The names of the squares that match a selector. */
export const squaresWith = (browser, selector) =>
  browser.executeScript(
    (query) => [...document.querySelectorAll(query)].map(({ dataset }) => dataset.square),
    `#board [data-square]${selector}`,
  );

export const discsOn = async (browser) => ({
  black: await squaresWith(browser, "[data-disc=black]"),
  white: await squaresWith(browser, "[data-disc=white]"),
});

/** Waits until the page has opened its address, and has no move on its way. */
export async function settled(browser) {
  await shown(browser, "#board [data-disc]");
  await shown(browser, "#status:not(.busy)");
}

export async function open(browser, address) {
  await browser.get(address);
  await settled(browser);
}

export async function reload(browser) {
  await browser.navigate().refresh();
  await settled(browser);
}

export async function goBack(browser) {
  await browser.navigate().back();
  await settled(browser);
}

export const clickSquare = (browser, name) => click(browser, `${square(name)}.legal`);

export async function play(browser, ...moves) {
  for (const move of moves) {
    await clickSquare(browser, move);
    await announced(browser, new RegExp(`played ${move}`));
  }
}

export const openTab = (browser, name) => click(browser, "#tabs button", new RegExp(`^${name}$`));

export async function paste(browser, text) {
  await openTab(browser, "Load");
  const field = await shown(browser, "#pasted");
  await field.sendKeys(text);
  await click(browser, "#open");
}

/** Chooses a file of these bytes, and waits for the list of its games. */
export async function chooseFile(browser, name, bytes) {
  const folder = await mkdtemp(join(tmpdir(), "othello-file-"));
  try {
    const path = join(folder, name);
    await writeFile(path, bytes);
    await openTab(browser, "Load");
    await browser.findElement(By.id("file")).sendKeys(path);
    await shown(browser, "#games li");
  } finally {
    await rm(folder, { recursive: true });
  }
}

export async function tryAgain(browser, moveNumber) {
  const row = await shown(browser, "#costly li", new RegExp(`\\b${moveNumber}\\. `));
  await row.findElement(By.xpath(".//button[normalize-space() = 'Try again']")).click();
}
