// Moving through a page, and finding one's place again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MONITOR, PHONE, PROJECTOR, addressOf, touch, withPage } from "./browser.js";
import { barriers, inspected } from "./faults.js";
import { PAGES } from "./pages.js";

const LAB = PAGES["lesson-lab"];
const hash = (page) => page.evaluate(() => location.hash);
const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const top = async (page, selector) => (await page.locator(selector).boundingBox()).y;
const [WHITE, NEARLY_BLACK] = ["rgb(255, 255, 255)", "rgb(20, 24, 30)"];

test("the keys move, jump, list themselves and leave", () =>
  withPage(LAB, PROJECTOR, async (page) => {
    const last = await page.locator("[data-step]").count();
    await page.click("#slides");
    const moves = [
      ["4", 4], ["n", 5], ["p", 4], ["PageUp", 3], ["PageDown", 4], ["ArrowLeft", 3], ["ArrowRight", 4],
      ["ArrowUp", 3], ["Enter", 4], ["End", last], ["Home", 0], ["1", 1], ["1", 11],
    ];
    for (const [key, step] of moves) {
      await page.keyboard.press(key);
      assert.match(await hash(page), step ? new RegExp(`^#step-${step}&slide=`) : /^#part-1&slide=1$/, key);
    }
    await page.keyboard.press("?");
    assert.ok(await page.isVisible("#keys"));
    assert.deepEqual(await barriers(page), []);
    await page.keyboard.press("Space");
    await page.keyboard.press("q");
    assert.equal(await page.locator("section:not(:visible), #keys:visible, .slide:visible").count(), 0);
    assert.equal(await hash(page), "#step-11");
  }));

test("a reload keeps the slide and the theme, and so does a link in another window", () =>
  withPage(LAB, PROJECTOR, async (page) => {
    for (const key of ["s", "3", "Space", "t"]) await page.keyboard.press(key);
    const [address, slide] = [page.url(), await page.innerText(".slide")];
    assert.match(address, /#step-3&slide=[\d.]+&theme=dark$/);
    await page.reload();
    assert.deepEqual([await page.innerText(".slide"), await background(page)], [slide, NEARLY_BLACK]);
    await page.goto("about:blank");
    await page.goto(address);
    assert.deepEqual([await page.innerText(".slide"), await background(page)], [slide, NEARLY_BLACK]);
  }));

test("a picture stays on screen when the window changes size", () =>
  withPage(LAB, PROJECTOR, async (page) => {
    await page.keyboard.press("s");
    while (!(await page.isVisible(".slide figure"))) await page.keyboard.press("Space");
    const title = await page.innerText(".slide figcaption");
    await page.setViewportSize(MONITOR.viewport);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.equal(await page.innerText(".slide figcaption"), title);
    assert.deepEqual((await inspected(page)).faults, []);
  }));

test("the address follows the reading, and a reload keeps the very line", () =>
  withPage(LAB, PHONE, async (page) => {
    await page.evaluate(() => scrollTo(0, document.querySelector("#step-4").offsetTop + 300));
    await page.waitForURL(/#step-4$/);
    await page.tap("#theme");
    const before = await top(page, "#step-4");
    await page.reload();
    await page.waitForFunction((y) => Math.abs(document.querySelector("#step-4").getBoundingClientRect().top - y) < 2, before, { timeout: 5000 });
    assert.deepEqual([await hash(page), await background(page)], ["#step-4&theme=dark", NEARLY_BLACK]);
  }));

for (const javaScriptEnabled of [true, false]) {
  test(`the list leads to a step, with JavaScript ${javaScriptEnabled ? "on" : "off"}`, () =>
    withPage(LAB, { ...PHONE, javaScriptEnabled }, async (page) => {
      await page.tap("#contents summary");
      await page.tap("#contents a[href='#step-5']");
      assert.equal(await hash(page), "#step-5");
      assert.ok(Math.abs((await top(page, "#step-5")) - 48) < 2);
    }));
}

test("on slides the list leads to a step's first slide, and Back returns", () =>
  withPage(LAB, PROJECTOR, async (page) => {
    for (const key of ["s", "t", "2", "l"]) await page.keyboard.press(key);
    assert.deepEqual(await barriers(page), []);
    await page.click("#contents a[href='#step-6']");
    assert.equal(await hash(page), "#step-6&slide=1&theme=dark");
    assert.ok(!(await page.isVisible("#contents nav")));
    await page.goBack();
    await page.waitForFunction(() => document.querySelector(".trail").textContent.startsWith("Step 2 "));
  }));

test("an address that names nothing opens the start", () =>
  withPage(LAB, PROJECTOR, async (page) => {
    for (const nonsense of ["#step-99&slide=x.y&theme=<b>", "#%&slide=-4.0", "#&slide=999"]) {
      await page.goto("about:blank");
      await page.goto(addressOf(LAB) + nonsense);
      assert.match(await hash(page), /^#part-1&slide=\d+$/);
    }
  }));

test("a swipe turns the slide, and a scroll does not", () =>
  withPage(LAB, PHONE, async (page) => {
    await page.tap("#slides");
    const [first, at] = [await hash(page), (x, y) => ({ x, y })];
    await touch(page, [at(300, 300), at(280, 380), at(240, 500)]);
    assert.equal(await hash(page), first);
    await touch(page, [at(300, 300), at(200, 305), at(100, 310)]);
    assert.notEqual(await hash(page), first);
    await touch(page, [at(100, 300), at(200, 305), at(300, 310)]);
    assert.equal(await hash(page), first);
  }));

test("the theme follows the system, the button overrules it, and paper stays white", () =>
  withPage(LAB, MONITOR, async (page) => {
    assert.doesNotMatch(await page.locator("style").textContent(), /light-dark\(|color-mix\(/, "older browsers lack these");
    assert.equal(await background(page), NEARLY_BLACK);
    await page.click("#theme");
    assert.equal(await background(page), WHITE);
    await page.click("#theme");
    await page.emulateMedia({ media: "print" });
    assert.equal(await background(page), WHITE);
  }));

test("a link to any step, however short or late, stays that link", () =>
  withPage(PAGES.check, PHONE, async (page) => {
    for (const link of await page.locator("h2 > a").all()) {
      await link.tap();
      await page.waitForFunction(() => document.querySelector("#position").textContent !== "");
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      const target = await link.getAttribute("href");
      assert.equal(await hash(page), target);
      assert.ok(Math.abs((await top(page, target)) - 48) < 2, target);
    }
  }));
