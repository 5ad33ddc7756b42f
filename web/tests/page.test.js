// The file as a whole: its first screen, and how every view reads.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS } from "../../.ci/browser/pages.js";
import { inspected } from "../../.ci/browser/faults.js";
import { DARK_SCREENS, LAPTOP, SCREENS, assertReadable, press, reload, says, settled, visit, withTutor } from "./tutor.js";

const EXAMPLES = [
  ["Try PCA by hand", "article", "2.4146"],
  ["Try a homework", "#outcome", "One slip, in the covariance"],
  ["Try to spot", ".suspect", "This step is wrong"],
  ["Try a table", "article", "Read 24 rows"],
];

for (const [name, screen] of Object.entries({ ...SCREENS, ...DARK_SCREENS })) {
  test(`each example is one press from the first screen, and reads well on a ${name}`, () =>
    withTutor("#home", screen, async (page) => {
      await says(page, ".caption", "keeps 85.7%");
      await assertReadable(page);
      for (const [link, selector, words] of EXAMPLES) {
        await page.getByRole("link", { name: link }).click();
        await settled(page);
        await says(page, selector, words);
        await assertReadable(page);
        await page.goBack();
        await settled(page);
      }
      for (const view of ["#learn", "#practise/hard/3"]) {
        await visit(page, view);
        await assertReadable(page);
      }
    }));
}

test("every lesson fits a phone", () =>
  withTutor("#learn", SCREENS.phone, async (page) => {
    assert.equal(await page.locator("#lesson-list a").count(), LESSONS.length);
    for (const name of LESSONS) {
      await visit(page, `#learn/${name}`);
      await says(page, "article h2", "Test yourself");
      assert.deepEqual((await inspected(page)).faults, [], name);
      assert.doesNotMatch(await page.locator("article:visible").innerText(), /pca-tutor/);
    }
  }));

test("the theme is kept, and everything can be erased", () =>
  withTutor("#check/example", LAPTOP, async (page) => {
    await page.click("#theme");
    await visit(page, "#data/example");
    await visit(page, "#home");
    await reload(page);
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
    page.on("dialog", (dialog) => dialog.accept());
    await Promise.all([page.waitForEvent("load"), press(page, "Erase my work")]);
    await visit(page, "#check");
    assert.deepEqual([await page.inputValue("#subject"), await page.inputValue("#table")], ["", ""]);
  }));

test("a browser that keeps nothing says so, and still checks", () =>
  withTutor("#home", LAPTOP, async (page) => {
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => null }));
    await reload(page);
    await visit(page, "#check/example");
    await says(page, "#outcome", "One slip");
    await says(page, ".notice", "a reload may lose it");
  }));
