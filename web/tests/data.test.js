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
      await says(page, "article", "used 4 columns");
      await press(page, "Group");
      await page.locator("select:focus").selectOption("species");
      await page.getByLabel("stem_mm", { exact: true }).uncheck();
      await page.getByLabel("Standardise the columns").check();
      await page.getByLabel("Components to keep").fill("2");
      await reload(page);
      await says(page, "article", /used 3 columns.*Groups come from.*standardised/s);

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
    await says(page, "#source .fault", complaint(["explain", saved("same.csv", text), "--standardise"]));
    await page.getByLabel("same", { exact: true }).uncheck();
    await says(page, "article", "used 2 columns");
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
