// Short questions and their record, figures to save, a question that starts from results, and an instructor's lesson.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { run, saved } from "../../.ci/browser/pages.js";
import { LAPTOP, SCREENS, assertReadable, downloaded, fillBoxes, openFile, press, reload, says, visit, withTutor } from "./tutor.js";

const { questions } = JSON.parse(run(["practice", "--topic", "plots", "--seed", "4", "--format", "json"]));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`a short question is the command line's, and a miss steers the review, on a ${name}`, () =>
    withTutor("#practise/plots/4", screen, async (page) => {
      const choose = (letter) => page.click(`#options [data-letter="${letter}"] button`);
      await says(page, "#options", questions[0].options[0]);
      await choose(questions[0].right === "A" ? "B" : "A");
      await says(page, "#options .said", "✗");
      await assertReadable(page);
      await reload(page);
      await choose(questions[0].right);
      await says(page, "#choice-help", "along the length of the cloud");
      await press(page, "Review what is weak");
      await page.waitForURL(/#practise\/plots\/5$/);
      await page.click("#progress summary");
      await says(page, "#skills", /Plots\s*needs work: get 3 more/);
      await assertReadable(page);

      const record = await downloaded(page, "Save the record");
      assert.equal(record.trim().split("\n").length, 2);
      const review = run(["practice", "--review", "--seed", "4", "--record", saved(`record-${name}`, record), "--format", "json"]);
      assert.deepEqual(JSON.parse(review).questions[0], questions[0]);
      await openFile(page, "record.txt", record);
      assert.equal(await downloaded(page, "Save the record"), record);
    }));
}

test("a drill is one step, and one that was skipped can be shown later", () =>
  withTutor("#practise/eigenvalues/0", LAPTOP, async (page) => {
    await press(page, "Skip");
    await press(page, "Show me now");
    await says(page, ".turn .said", "λ");
  }));

test("guesses at the puzzle that a seed once gave are kept, and not played on this one", () =>
  withTutor("#learn", LAPTOP, async (page) => {
    const attempt = JSON.stringify({ moves: [{ answer: "2" }, "show"], draft: "" });
    await page.evaluate((text) => localStorage.setItem("pca-tutor/web/attempt/#spot/easy/7", text), attempt);
    await visit(page, "#spot/easy/7");
    await says(page, "#retired", "step 2, show");
    assert.equal(await page.locator(".culprit").count(), 0);
  }));

test("a figure saves as the command line's SVG, and as a PNG", () =>
  withTutor("#data", LAPTOP, async (page) => {
    const table = readFileSync(new URL("../../docs/samples/plants.csv", import.meta.url), "utf8");
    await page.fill("#table", table);
    await page.getByLabel("Axes: the components").fill("2,3");
    await says(page, "article", "Scores on PC2 and PC3");
    await page.selectOption("#figure", "circle");
    const svg = run(["explain", saved("figure.csv", table), "--axes", "2,3", "--plot", "circle", "--format", "svg"]);
    assert.equal(await downloaded(page, "Save as SVG"), svg);
    assert.match(await downloaded(page, "Save as PNG"), /^.PNG/);
    assert.match(await downloaded(page, "Download the loadings as CSV"), /^variable,weight_PC1/);
  }));

test("a question may start from eigenvalues", () =>
  withTutor("#check?eigenvalues=6+3+1&steps=explained", LAPTOP, async (page) => {
    await fillBoxes(page, '#answer-cards [data-key="explained"]', ["0.6", "0.3", "0.1"]);
    await page.click("#check-now");
    await page.locator('#answer-cards [data-verdict="correct"]').waitFor();
  }));

test("an instructor's lesson opens from its two files, and a fault in it names its line", () =>
  withTutor("#learn", LAPTOP, async (page) => {
    const open = (text) =>
      page.locator('[data-view="lessons"] input[type=file]').setInputFiles([
        { name: "mine.md", mimeType: "text/plain", buffer: Buffer.from(text) },
        { name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from("given.matrix = '5 2; 2 2'") },
      ]);
    await open("# Mine\n\n## One\n\nThe <b>first</b> is {{eigenvalues[1]}}.\n");
    await says(page, "article", "The <b>first</b> is 6.");
    await reload(page);
    await says(page, "article", "The <b>first</b> is 6.");
    await visit(page, "#learn");
    await open("# Mine\n\n{{eigenvalue}}\n");
    await says(page, ".trouble", /line 3.*eigenvalues/s);
  }));
