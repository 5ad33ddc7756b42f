import assert from "node:assert/strict";
import { test } from "node:test";
import { touch } from "../../.ci/browser/browser.js";
import { run } from "../../.ci/browser/pages.js";
import { LAPTOP, SCREENS, assertReadable, press, reload, says, settled, withTutor } from "./tutor.js";

const LESSON = '[data-view="lesson"]';

/** The numbers in the boxes, as rows typed inline. */
async function points(page) {
  const values = await page.$$eval(`${LESSON} .numbers input`, (boxes) => boxes.map(({ value }) => value));
  return values.slice(0, values.length / 2).map((x, i) => `${x} ${values[values.length / 2 + i]}`).join("; ");
}

async function followsItsPoints(page) {
  const { eigenvalues } = JSON.parse(run(["explain", await points(page), "--format", "json"]));
  await says(page, '[data-step="11"]', eigenvalues[0].toFixed(4));
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`a dragged point changes the later steps, and a reload keeps it and the place, on a ${name}`, () =>
    withTutor("#learn/2x2/step-4", screen, async (page) => {
      const picture = () => page.innerHTML('[data-step="9"] figure');
      const [own, before] = [await points(page), await picture()];
      await says(page, ".callout", "Slip in");
      if (screen.hasTouch) await press(page, "Move the points");
      const { x, y } = await page.locator(`${LESSON} .handle`).nth(1).boundingBox();
      const path = [0, 20, 40, 60].map((far) => ({ x: x + 22 + far / 3, y: y + 22 - far }));
      if (screen.hasTouch) {
        await touch(page, path);
      } else {
        await page.mouse.move(path[0].x, path[0].y);
        await page.mouse.down();
        for (const spot of path) await page.mouse.move(spot.x, spot.y);
        await page.mouse.up();
      }
      const moved = await points(page);
      assert.notEqual(moved, own);
      await followsItsPoints(page);
      assert.notEqual(await picture(), before);
      await page.locator(`${LESSON} .callout.wrong`).first().waitFor({ state: "detached" });
      await assertReadable(page);

      await reload(page);
      assert.equal(await points(page), moved);
      assert.match(page.url(), /step-4$/);
      assert.ok(Math.abs((await page.locator('[data-step="4"]').boundingBox()).y) < 150);
      if (screen.hasTouch) await press(page, "Move the points");
      await press(page, "Reset the points");
      await says(page, ".callout", "Slip in");
    }));
}

test("points move by keyboard and by typing, and a bad one is named beside its box", () =>
  withTutor("#learn/2x2", LAPTOP, async (page) => {
    await page.locator(`${LESSON} .handle`).first().press("ArrowUp");
    await page.keyboard.press("ArrowLeft");
    assert.match(await points(page), /^2.4 2.5;/);
    await followsItsPoints(page);
    await page.getByLabel("x1 of point 3").fill("");
    await says(page, ".numbers .fault", "left blank");
    await page.getByLabel("x1 of point 3").fill("-40");
    await followsItsPoints(page);
  }));

test("options rewrite the lesson, and its commands are links", () =>
  withTutor("#learn/eigen", LAPTOP, async (page) => {
    await page.getByLabel("NumPy code").check();
    await says(page, "article pre", "np.");
    await page.getByRole("link", { name: "All the working for question 1" }).click();
    await settled(page);
    await says(page, "article h1", "Worked solution");
    await reload(page);
    await says(page, "article pre", "np.");
  }));
