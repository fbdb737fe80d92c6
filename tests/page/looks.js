// Checks of how the page looks, to the eye and to assistive technology.

import assert from "node:assert/strict";
import axe from "axe-core";

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

/** In both colour schemes. */
export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      window.axe.run({ preload: false, resultTypes: ["violations"] }),
    );
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${colorScheme}: ${id} at ${target}`)),
      [],
    );
  }
}

export async function assertInView(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const viewport = page.viewportSize();
  assert.ok(
    x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height,
    `${selector} is at ${[x, y, width, height]}`,
  );
}

/** No text may reach outside its button or score, and nothing outside the window. */
export async function assertFits(page) {
  const spilt = await page.locator("button:visible, .mark .score").evaluateAll((all) =>
    all
      .filter((part) => {
        const range = document.createRange();
        range.selectNodeContents(part);
        const [text, box] = [range, part].map((each) => each.getBoundingClientRect());
        const isCutShort = part.querySelector(".name");
        return !isCutShort && part.textContent.trim() && (text.left < box.left || text.right > box.right);
      })
      .map((part) => part.textContent),
  );
  assert.deepEqual(spilt, []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}
