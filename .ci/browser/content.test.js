// What pages hide, move and print.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, PROJECTOR, touch, withPage } from "./browser.js";
import { printed } from "./faults.js";
import { addressIn } from "./forms.js";
import { LESSONS, PAGES, run, saved } from "./pages.js";

/**
 * Turns to the first slide that shows this.
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
async function turnTo(page, selector) {
  await page.keyboard.press("s");
  for (let presses = 0; !(await page.isVisible(`.slide ${selector}`)); presses += 1) {
    assert.ok(presses < 100, `no slide has ${selector}`);
    await page.keyboard.press("Space");
  }
}

test("a slip is asked about, with its problem, before it is revealed", () =>
  withPage(PAGES["lesson-eigen"], PROJECTOR, async (page) => {
    await turnTo(page, ":is(.puzzle, .callout.wrong)");
    const puzzle = await page.innerText(".content");
    assert.ok(puzzle.includes("3.96") && puzzle.includes("2.01") && !puzzle.includes("3.93"), puzzle);
    await page.keyboard.press("Space");
    assert.match(await page.innerText(".content .callout.wrong"), /3\.93/);
  }));

test("a row operation is shown with the matrix that it works on", () =>
  withPage(PAGES["lesson-3x3"], PROJECTOR, async (page) => {
    await turnTo(page, "p:has-text('Replace row')");
    assert.ok(await page.locator(".content > .equation:has(.matrix) + p:has-text('Replace row')").first().isVisible());
  }));

test("an answer stays hidden until it is asked for, and is printed after the questions", () =>
  withPage(PAGES["lesson-why"], PROJECTOR, async (page) => {
    const question = page.locator("article .question").first();
    const answer = question.locator(".body");
    assert.ok(!(await answer.isVisible()));
    await question.locator(".option summary").first().click();
    assert.match(await question.locator(".verdict:visible").innerText(), /^✗\s+That the lean is 0/);
    assert.ok(!(await answer.isVisible()));
    await question.locator(":scope > details > summary").click();
    assert.ok(await answer.isVisible());

    const paper = (await printed(page)).sheets.flat();
    assert.ok(paper.indexOf("answer1") > paper.indexOf("question3") && paper.indexOf("question3") > 0);

    await page.evaluate(() => scrollTo(0, 0));
    await turnTo(page, ".question");
    assert.ok(!(await page.isVisible(".slide .question .body > *")));
    await page.keyboard.press("Space");
    assert.match(await page.innerText(".slide .question"), /^Question 1/);
    assert.ok(await page.isVisible(".slide .question .body > *"));
  }));

test("kept and lost variance trade off as the line turns", () =>
  withPage(PAGES["lesson-2x2"], PROJECTOR, async (page) => {
    // The covariance's diagonal, and its eigenvalues (748 ± √491101)/600.
    for (const [stop, kept, lost] of [[0, "1.1633", "1.3300"], [47, "2.4146", "0.0787"], [90, "1.3300", "1.1633"], [137, "0.0787", "2.4146"]]) {
      await page.fill(".turntable input", String(stop));
      assert.match(await page.textContent(".reading"), new RegExp(`^At ${stop}[.\\d]*°: kept ${kept} . lost ${lost} = 2.4933$`));
    }
  }));

for (const mode of ["article", "slides"]) {
  test(`a finger drags the line in the ${mode}, and moves nothing else`, () =>
    withPage(PAGES["lesson-2x2"], PHONE, async (page) => {
      if (mode === "slides") await turnTo(page, ".turntable");
      const plane = page.locator(".plane svg:visible");
      await plane.evaluate((svg) => svg.scrollIntoView({ block: "center" }));
      const origin = await plane.evaluate((svg) => {
        const { x, y } = new DOMPoint(...svg.dataset.frame.split(" ").slice(0, 2)).matrixTransform(svg.getScreenCTM());
        return { x, y };
      });
      const before = await plane.boundingBox();
      await touch(page, [[100, 0], [60, 0], [60, -40], [40, -80], [-20, -80], [-70, -70]].map(([x, y]) => ({ x: origin.x + x, y: origin.y + y })));
      assert.match(await page.textContent(".reading:visible"), /^At 135°/);
      assert.deepEqual(await plane.boundingBox(), before);
      const line = await plane.locator(".first.stroke").first().evaluate((path) => [0, path.getTotalLength()].map((at) => path.getPointAtLength(at)).map(({ x, y }) => [x, y]));
      assert.ok(Math.abs((line[1][1] - line[0][1]) / (line[1][0] - line[0][0]) - 1) < 0.01, "it is drawn at that angle");
    }));
}

test("the slider sets K, and the picture comes nearer to the original", () =>
  withPage(PAGES["lesson-svd"], PROJECTOR, async (page) => {
    await turnTo(page, ".flipbook");
    const errors = [];
    for (const components of [1, 2, 4, 8]) {
      await page.fill(".slide input", String(components - 1));
      assert.match(await page.innerText(".slide .shown b"), new RegExp(`\\b${components}\\b`));
      errors.push(await page.locator(".slide img:visible").evaluateAll(async (pictures) => {
        await Promise.all(pictures.map((picture) => picture.decode()));
        const [original, rebuilt] = pictures.map((picture) => {
          const canvas = new OffscreenCanvas(picture.naturalWidth, picture.naturalHeight).getContext("2d");
          canvas.drawImage(picture, 0, 0);
          return canvas.getImageData(0, 0, picture.naturalWidth, picture.naturalHeight).data;
        });
        return original.reduce((sum, grey, k) => sum + (grey - rebuilt[k]) ** 2, 0);
      }));
    }
    assert.ok(errors.every((error, k) => k === 0 || error < errors[k - 1]), errors.join());
  }));

test("an arrow for a unit vector is one unit long", () =>
  withPage(PAGES["lesson-2x2"], PROJECTOR, async (page) => {
    const lengths = await page.locator("svg:has(.wrong.shaft)").first().evaluate((svg) =>
      [".first.shaft", ".wrong.shaft"].map((arrow) => svg.querySelector(arrow).getTotalLength() / svg.dataset.frame.split(" ")[2]));
    assert.deepEqual(lengths.map((length) => length.toFixed(2)), ["1.00", "1.00"]);
  }));

test("no group in a biplot has the arrows' colour", () =>
  withPage(PAGES["explain-30"], PROJECTOR, async (page) => {
    const inks = await page.locator("svg:has(.guide.shaft)").first().evaluate((svg) =>
      ["guide", ...Array.from({ length: 8 }, (_, k) => `group${k}`)].map((ink) => {
        const dot = svg.querySelector(".solid");
        dot.setAttribute("class", `${ink} solid`);
        return getComputedStyle(dot).fill;
      }));
    assert.equal(new Set(inks).size, 9);
  }));

test("a long root's sign stands on the line in Latin Modern Math", () =>
  withPage(PAGES["explain-4-full"], PROJECTOR, async (page) => {
    await page.addStyleTag({ content: 'math { font-family: "Latin Modern Math" }' });
    assert.equal(await page.locator("math :is(mo, mtext, mi)", { hasText: "√" }).count(), 0, "the bare glyph hangs below the line");
    const [sign, bracket] = await page.locator("msqrt:has(> mspace):visible").first().evaluate((root) =>
      [root, root.nextElementSibling].map((it) => it.getBoundingClientRect().toJSON()));
    assert.ok(sign.top <= bracket.top + 1 && Math.abs(sign.bottom - bracket.bottom) < 0.3 * bracket.height, JSON.stringify([sign, bracket]));
  }));

test("each exercise and each solution prints on one sheet", async () => {
  for (const level of ["easy", "medium", "hard"]) {
    await withPage(["practice", "--seed", "7", "--level", level], PROJECTOR, async (page) => {
      assert.equal((await printed(page, "Letter")).sheets.length, 2, level);
    });
  }
});

test("each student's paper starts on a new sheet, and every side says whose it is", async () => {
  const steps = "means centred scatter covariance trace determinant eigenvalues v1 u1 u2 explained cumulative scores loadings reconstruction mse";
  const answers = steps.split(" ").map((step) => `${step} = ""`).join("\n");
  const choices = ["plots", "output", "concepts"].map((topic, k) => `[choices.${k + 1}]\ntopic = "${topic}"`).join("\n");
  const questions = {
    easy: ["--level", "easy"],
    medium: ["--level", "medium"],
    hard: ["--level", "hard"],
    long: ["--from", saved("long.toml", `[given]\nquestion = "${"A long preamble. ".repeat(40)}"\n[answers]\n${answers}\n${choices}`)],
  };
  for (const [name, args] of Object.entries(questions)) {
    run(["practice", ...args, "--seed", "7", "--roster", saved("two.csv", "Name,ID\nStudent A,1\nStudent B,2\n"), "--out", `paper-${name}`]);
    await withPage(addressIn(`paper-${name}/exercises.html`), PROJECTOR, async (page) => {
      const owners = (await printed(page, "Letter")).sheets.map((lines) => /name:student(.)/.exec(lines.join(""))?.[1] ?? "?");
      assert.match(owners.join(""), /^(aa)+(bb)+$/, name);
    });
  }
});

test("printing from the slides prints the whole article", () =>
  withPage(["lesson", LESSONS[0]], PROJECTOR, async (page) => {
    const { sheets } = await printed(page);
    await page.keyboard.press("s");
    assert.deepEqual((await printed(page)).sheets, sheets);
  }));
