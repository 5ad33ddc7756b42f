// Drives the HTML export in Chromium, and sets the Markdown's TeX with KaTeX.
// PCA_TUTOR names the binary and CHROMIUM the browser. SCREENSHOTS names a folder for a picture of every slide.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import katex from "katex";
import { chromium } from "playwright-core";

const sample = (name) => fileURLToPath(new URL(`../../docs/samples/${name}`, import.meta.url));
const DOCUMENTS = {
  "2x2": ["lesson", "2x2"],
  eigen: ["lesson", "eigen"],
  lab: ["lesson", "lab"],
  jacobi: ["lesson", "jacobi"],
  exact: ["lesson", "2x2", "--exact"],
  explain: ["explain", sample("plants.csv"), "--group", "species", "--compare"],
  cubic: ["eigen", "2 -1 0; -1 2 -1; 0 -1 2", "--exact"],
  check: ["check", sample("homework.toml")],
};

const folder = mkdtempSync(join(tmpdir(), "pca-tutor-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const exported = (args, format) => spawnSync(process.env.PCA_TUTOR, [...args, "--format", format], { encoding: "utf8" }).stdout;

// Runs `use` on a page, and fails on any console error or any request for another resource.
async function withPage(args, options, use) {
  const file = join(folder, "page.html");
  writeFileSync(file, exported(args, "html"));
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() !== pathToFileURL(file).href && faults.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await use(page);
  await page.close();
  assert.deepEqual(faults, []);
}

const position = (page) => page.textContent("#position");

// Runs in the page: what is clipped, overlapping or too small on the current slide.
function slideFaults() {
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const floor = box(document.querySelector("nav")).top;
  const faults = [];
  for (const element of visible("main :is(h1, h2, p, li, dd, math, table, svg, aside, label)")) {
    const { left, right, top, bottom } = box(element);
    if (left < 0 || top < 0 || right > innerWidth || bottom > floor) faults.push(`clipped: ${element.textContent.slice(0, 40)}`);
    if (element.currentCSSZoom < 0.7) faults.push(`shrunk too far: ${element.textContent.slice(0, 40)}`);
  }
  for (const svg of visible("svg")) {
    const words = [...svg.querySelectorAll("text")];
    words.forEach((word, i) => {
      const [a, frame] = [box(word), box(svg)];
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.bottom > frame.bottom + 1) faults.push(`cut off: ${word.textContent}`);
      const overlaps = (b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
      if (words.slice(0, i).map(box).some(overlaps)) faults.push(`overlapping: ${word.textContent}`);
    });
  }
  return faults;
}

for (const [name, args] of Object.entries(DOCUMENTS)) {
  for (const [width, height] of [[1024, 768], [1920, 1080]]) {
    test(`every slide of ${name} fits ${width}x${height}`, () =>
      withPage(args, { viewport: { width, height }, colorScheme: width > 1024 ? "dark" : "light" }, async (page) => {
        await page.keyboard.press("s");
        let slides = 0;
        for (let last; last !== (await position(page)); await page.keyboard.press("Space")) {
          last = await position(page);
          slides += 1;
          if (process.env.SCREENSHOTS) {
            await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}-${String(slides).padStart(2, "0")}.png`) });
          }
          assert.deepEqual(await page.evaluate(slideFaults), [], last);
        }
        assert.match(await position(page), /^Step (\d+) of \1 · (\d+)\/\2$/);
      }));
  }

  test(`${name} reads on a phone without JavaScript`, () =>
    withPage(args, { viewport: { width: 360, height: 700 }, javaScriptEnabled: false }, async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      assert.ok((await page.innerText("body")).startsWith(await page.title()));
      assert.equal(await page.locator("section:not(:visible), .question:visible, nav:visible, svg:not([aria-label])").count(), 0);
    }));

  test(`the TeX of ${name} is valid`, () => {
    const markdown = exported(args, "markdown").replace(/```text[^]*?```/g, "");
    const formulas = [...markdown.matchAll(/\$\$([^]+?)\$\$|(?<!\\)\$([^$\n]+)\$/g)];
    assert.ok(formulas.length > 0);
    for (const [, display, inline] of formulas) katex.renderToString(display ?? inline, { displayMode: Boolean(display), strict: "error" });
  });
}

test("the keys move, jump, list themselves and leave", () =>
  withPage(DOCUMENTS.lab, {}, async (page) => {
    await page.click("#slides");
    const moves = [
      ["4", "Step 4 "], ["n", "Step 5 "], ["p", "Step 4 "], ["PageUp", "Step 3 "], ["PageDown", "Step 4 "],
      ["ArrowLeft", "Step 3 "], ["ArrowRight", "Step 4 "], ["ArrowUp", "Step 3 "], ["Enter", "Step 4 "],
      ["End", "Step 12 "], ["Home", "Start"], ["1", "Step 1 "], ["1", "Step 11 "],
    ];
    for (const [key, expected] of moves) {
      await page.keyboard.press(key);
      assert.ok((await position(page)).startsWith(expected), `${key} led to ${await position(page)}`);
    }
    await page.keyboard.press("?");
    assert.ok(await page.isVisible("#keys"));
    await page.keyboard.press("Space");
    await page.keyboard.press("q");
    assert.equal(await page.locator("section:not(:visible), #keys:visible").count(), 0);
  }));

test("a slip is asked about before it is revealed", () =>
  withPage(DOCUMENTS.eigen, {}, async (page) => {
    await page.keyboard.press("s");
    for (let presses = 0; !(await page.isVisible(".question")); presses += 1) {
      assert.ok(presses < 30 && !(await page.isVisible("aside.wrong")));
      await page.keyboard.press("Space");
    }
    assert.match(await page.innerText(".question"), /3\.96/);
    assert.ok(!(await page.isVisible("aside.wrong")));
    await page.keyboard.press("Space");
    assert.match(await page.innerText("aside.wrong:visible"), /3\.9300/);
  }));

test("the variance along the turned line peaks at the first eigenvalue", () =>
  withPage(DOCUMENTS["2x2"], {}, async (page) => {
    for (const [degrees, variance] of [["0", "1.163"], ["47", "2.415"], ["90", "1.330"], ["137", "0.07869"]]) {
      await page.fill(".turntable input", degrees);
      assert.ok((await page.textContent(".turntable output")).includes(`variance ${variance},`));
    }
  }));

test("each exercise and each solution prints on one page", async () => {
  for (const level of ["easy", "medium", "hard"]) {
    await withPage(["practice", "--seed", "7", "--level", level], {}, async (page) => {
      const pdf = await page.pdf({ format: "Letter" });
      assert.equal(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length, 2, level);
    });
  }
});
