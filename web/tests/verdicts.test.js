import assert from "node:assert/strict";
import { test } from "node:test";
import { run, saved } from "../../.ci/browser/pages.js";
import { simulatedSheets } from "./students.js";
import { LAPTOP, withTutor } from "./tutor.js";

/** Runs in the browser: opens a sheet, takes each answer back out of its boxes, and checks it. */
async function openAndCheck(text) {
  const announcer = document.querySelector("#announcer");
  const announced = (act) =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
      watcher.observe(announcer, { childList: true });
      act();
    });
  const [picker, files] = [document.querySelector("#sheet-tools input"), new DataTransfer()];
  files.items.add(new File([text], "sheet.toml"));
  picker.files = files.files;
  await announced(() => picker.dispatchEvent(new Event("change")));
  for (const field of document.querySelectorAll(".answer .field")) field.dispatchEvent(new Event("input", { bubbles: true }));
  await announced(() => document.querySelector("#check-now").click());
  const cards = [...document.querySelectorAll(".answer")];
  return {
    verdicts: cards.map(({ dataset }) => `${dataset.key} ${dataset.verdict}`),
    slips: cards.flatMap((card) => card.querySelector(".callout.wrong > h3")?.textContent ?? []),
  };
}

test("the verdicts and the causes are the command line's, on 300 simulated sheets", () =>
  withTutor("#check", LAPTOP, async (page) => {
    const sheets = simulatedSheets();
    const files = sheets.map((sheet, k) => saved(`sheet-${String(k).padStart(3, "0")}.toml`, sheet));
    const reports = run(["check", ...files, "--format", "json"]).trim().split("\n").map((line) => JSON.parse(line));
    const told = run(["check", ...files, "--hint", "--format", "text", "--width", "1000"]).split(/^sheet-\d+\.toml.*\n═+$/m).slice(1);
    const seen = new Set(reports.flatMap(({ findings }) => findings.map(({ verdict }) => verdict)));
    assert.deepEqual([reports.length, told.length, seen.size], [300, 300, 6]);

    for (const [k, sheet] of sheets.entries()) {
      const verdicts = reports[k].findings.map(({ quantity, verdict }) => `${quantity} ${verdict}`);
      const slips = told[k].match(/✗ Slip in .*\S/g) ?? [];
      assert.deepEqual(await page.evaluate(openAndCheck, sheet), { verdicts, slips }, sheet);
    }
  }));
