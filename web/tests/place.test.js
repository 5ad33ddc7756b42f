// The reader's place is a step, and their points are what they typed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "../../.ci/browser/browser.js";
import { LAPTOP, press, reload, says, settled, visit, withTutor } from "./tutor.js";

const TABLET = { viewport: { width: 900, height: 700 } };
const REST_MS = 600;

async function assertAtStep(page, step) {
  await page.waitForTimeout(REST_MS);
  assert.match(page.url(), new RegExp(`/step-${step}$`));
  const { y, height } = await page.locator(`[data-step="${step}"]`).boundingBox();
  assert.ok(y < page.viewportSize().height / 2 && y + height > 0, "it is in view");
}

test("turning a phone keeps the step", () =>
  withTutor("#learn/2x2/step-9", PHONE, async (page) => {
    for (const size of [{ width: 750, height: 390 }, PHONE.viewport]) {
      await page.setViewportSize(size);
      await assertAtStep(page, 9);
    }
  }));

test("opening the points and ticking an option keep the step", () =>
  withTutor("#learn/2x2/step-9", TABLET, async (page) => {
    await press(page, "Move the points");
    await assertAtStep(page, 9);
    await press(page, "Steps");
    for (const option of ["NumPy code", "Exact fractions", "Hide the handout"]) {
      await page.getByRole("checkbox", { name: option }).check();
      await assertAtStep(page, 9);
    }
  }));

test("the first screen's button goes on from where the lesson was left", () =>
  withTutor("#learn/why/step-4", LAPTOP, async (page) => {
    await visit(page, "#home");
    await page.getByRole("link", { name: "Continue the first lesson" }).click();
    await settled(page);
    await assertAtStep(page, 4);
  }));

test("a point's box is read as one number, and an empty one leaves a lesson to read", () =>
  withTutor("#learn/2x2", LAPTOP, async (page) => {
    const box = page.getByLabel("x1 of point 1");
    for (const [typed, value] of [["1,5", 1.5], ["1/2", 0.5], ["1 1/2", 1.5], ["−2", -2]]) {
      await box.fill(typed);
      await page.getByRole("button", { name: `Point 1, at ${value}, 2.4.` }).waitFor();
    }
    await says(page, ".moved", "handout");
    await box.fill("1 2");
    await says(page, ".numbers .fault", "more than one number");
    await box.fill("");
    await says(page, ".numbers .fault", "left blank");
    await reload(page);
    await says(page, "article.stale", "eigenvalues");
  }));

test("a click that wobbles moves no point", () =>
  withTutor("#learn/2x2", LAPTOP, async (page) => {
    const { x, y } = await page.locator('[data-view="lesson"] .handle').first().boundingBox();
    await page.mouse.move(x + 10, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 13, y + 12);
    await page.mouse.up();
    assert.equal(await page.getByLabel("x1 of point 1").inputValue(), "2.5");
  }));

test("the turning line fits a low window with its reading, and prints at rest", () =>
  withTutor("#learn/why", { viewport: { width: 1366, height: 650 } }, async (page) => {
    const figure = page.locator('[data-view="lesson"] .turntable').first();
    const room = 650 - (await page.locator("#top").boundingBox()).height;
    assert.ok((await figure.boundingBox()).height <= room);
    const reading = () => figure.locator(".reading").textContent();
    const atRest = await reading();
    await figure.locator("input").press("End");
    const turned = await reading();
    assert.notEqual(turned, atRest);
    for (const [event, wanted] of [["beforeprint", atRest], ["afterprint", turned]]) {
      await page.evaluate((event) => dispatchEvent(new Event(event)), event);
      assert.equal(await reading(), wanted);
    }
  }));
