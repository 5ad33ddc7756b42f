import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, run, saved } from "../../.ci/browser/pages.js";
import { LAPTOP, SCREENS, assertReadable, complaint, downloaded, openFile, press, reload, says, withTutor } from "./tutor.js";

const PLANTS = readFileSync(new URL("../../docs/samples/plants.csv", import.meta.url), "utf8");

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`a typed table with its choices gives the command line's scores, on a ${name}`, () =>
    withTutor("#data", screen, async (page) => {
      await page.fill("#table", PLANTS);
      await says(page, "article", "and 4 columns");
      await press(page, "Group");
      await page.locator("select:focus").selectOption("species");
      await page.getByLabel("stem_mm", { exact: true }).uncheck();
      await page.getByLabel("Standardise the columns").check();
      await page.getByLabel("Components to keep").fill("2");
      await reload(page);
      await says(page, "article", /and 3 columns.*Groups come from.*standardised/s);

      const choices = ["--group", "species", "--exclude", "stem_mm", "--standardise", "--components", "2"];
      run(["explain", saved("own.csv", PLANTS), ...choices, "--scores", "scores.csv"]);
      assert.equal(await downloaded(page, "Download the scores as CSV"), readFileSync(join(folder, "scores.csv"), "utf8"));

      await page.getByLabel("Components to keep").fill("9");
      await says(page, '.box:has([name="components"]) .fault', complaint(["explain", "own.csv", ...choices.slice(0, -1), "9"]));
      await assertReadable(page);
    }));
}

test("a file is decoded as asked, its faults are named, and a reload keeps it", () =>
  withTutor("#data", LAPTOP, async (page) => {
    const text = "Größe;<img src=x>;same\n1,5;2;1\n3,5;5;1\n4;4;1\n";
    await openFile(page, "<b>.csv", Buffer.from(text, "latin1"));
    await says(page, "article", "Some bytes are not valid UTF-8");
    await press(page, "Encoding");
    await page.keyboard.type("windows-1252");
    await says(page, "article", "Größe, <img src=x> and same");
    await reload(page);
    await says(page, "article", "PCA of <b>.csv");
    await page.getByLabel("Standardise the columns").check();
    await says(page, "article", /and 2 columns.*Left out as constant/s);
  }));

test("a question has a button for each answer, and a choice stays with its column", () =>
  withTutor("#data", LAPTOP, async (page) => {
    const rows = ["Day,mass,girth,span", "1,2.5,7,3", "2,1.5,3,9", "3,4.5,8,4", "4,2,2,8"];
    await page.fill("#table", rows.join("\n"));
    await says(page, "#source .fault", "counts upwards");
    await press(page, "It numbers the rows");
    await page.getByLabel("girth", { exact: true }).uncheck();
    await says(page, "article", "2 columns: mass and span");

    await page.fill("#table", rows.map((row, i) => `${["age", 31, 17, 52, 44][i]},${row}`).join("\n"));
    await says(page, "article", /3 columns: age, mass and span.*Labels come from "Day"/s);
    await page.fill("#table", rows.join("\n").replace("girth", "waist"));
    await says(page, "article", /2 columns: mass and span.*as asked: "waist"/s);

    await press(page, "Clear");
    await page.fill("#table", ",p,q\np,1,0.6\nq,0.6,1");
    await press(page, "It is such a matrix");
    await says(page, "article", "1.6");
  }));

test("a workbook asks for its sheet, and the first storage's choices are kept", () =>
  withTutor("#data", LAPTOP, async (page) => {
    const stored = { text: PLANTS, settings: { digits: "4", group: "6" }, unticked: [1] };
    await page.evaluate((table) => localStorage.setItem("pca-tutor/web/table", table), JSON.stringify(stored));
    await reload(page);
    await says(page, "article", /and 3 columns.*Groups come from "species"/s);

    await openFile(page, "two.xlsx", readFileSync(new URL("../../tests/workbooks/two-sheets.xlsx", import.meta.url)));
    await press(page, 'It is "Three points"');
    await says(page, "article", "2.4146");
  }));

test("long work leaves the page alive, and can be stopped", () =>
  withTutor("#data", LAPTOP, async (page) => {
    let seed = 1;
    const row = () => Array.from({ length: 900 }, () => (seed = (seed * 48271) % 2147483647) % 100).join();
    await openFile(page, "large.csv", Array.from({ length: 5000 }, row).join("\n"));
    await page.locator("#busy").waitFor();
    await page.click("#theme");
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
    await press(page, "Stop");
    await says(page, "#stopped", "Stopped");
    await press(page, "Clear");
    await press(page, "Try an example");
    await says(page, "article", "Read 24 rows");
  }));
