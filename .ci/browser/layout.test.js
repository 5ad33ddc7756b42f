// Every kind of page, as an article, as slides and on paper. SCREENSHOTS names a folder for pictures of the slides.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { MONITOR, PHONE, PROJECTOR, withPage } from "./browser.js";
import { barriers, inspected, inspectedSlides, printed } from "./faults.js";
import { PAGES } from "./pages.js";

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @param {string[]} addresses
 */
async function photograph(page, name, addresses) {
  for (const [k, address] of addresses.entries()) {
    await page.goto(page.url().split("#")[0] + address);
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${String(k).padStart(3, "0")}.png`) });
  }
}

/**
 * @param {string} name
 * @param {string[]} args
 */
function examine(name, args) {
  for (const screen of [PHONE, PROJECTOR, MONITOR]) {
    const { width } = screen.viewport;
    test(`${name} at ${width} px`, () =>
      withPage(args, screen, async (page) => {
        await page.evaluate(() => document.querySelectorAll("article details:not(.option > *)").forEach((it) => (it.open = true)));
        const article = await inspected(page);
        assert.deepEqual(article.faults, []);
        assert.deepEqual(await barriers(page), []);
        // What names a student is never projected.
        const withheld = (await page.locator("[data-private]").allTextContents()).join();
        const projectable = article.words.filter((words) => !withheld.includes(words));

        await (screen.hasTouch ? page.tap("#slides") : page.click("#slides"));
        const slides = await inspectedSlides(page);
        if (process.env.SCREENSHOTS) await photograph(page, `${name}-${width}`, slides.map(({ address }) => address));
        assert.deepEqual(slides.flatMap(({ address, faults }) => faults.map((fault) => `${address} ${fault}`)), []);
        const shown = new Set(slides.flatMap(({ words }) => words));
        assert.deepEqual(projectable.filter((words) => !shown.has(words)), [], "missing from the slides");

        const middle = slides[slides.length >> 1];
        await page.goto(page.url().split("#")[0] + middle.address);
        await page.reload();
        assert.deepEqual((await inspected(page)).words, middle.words, "after a reload");
        assert.deepEqual(await barriers(page), []);
      }));
  }

  test(`${name} without JavaScript, on a phone and on paper`, () =>
    withPage(args, { ...PHONE, isMobile: false, javaScriptEnabled: false }, async (page) => {
      // Without the script a wide table scrolls within its box, and shows that it does.
      const { faults } = await inspected(page);
      assert.deepEqual(faults.filter((fault) => !fault.startsWith("cut at the side")), []);
      assert.equal(await page.locator("section:not(:visible), .puzzle:visible, button:visible, input:visible").count(), 0);
      assert.deepEqual((await printed(page)).faults, []);
    }));
}

describe("layout", { concurrency: 2 }, () => {
  for (const [name, args] of Object.entries(PAGES)) examine(name, args);
});
