// Times the built page in Chromium: `node web/bench.js`. It needs the packages in .ci/browser.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { classList, handIn } from "./tests/course.js";

const { chromium } = createRequire(new URL("../.ci/browser/", import.meta.url))("playwright-core");
const RUNS = 21;
const TARGET_MS = 100;
const CLASS_SIZE = 120;
const CLASS_TARGET_MS = 3000;
const TABLE = { rows: 5000, columns: 784 };
const SHEETS = ["docs/samples/homework.toml", "lessons/2x2.toml", "lessons/eigen.toml", "lessons/lab.toml"];
const folder = mkdtempSync(join(tmpdir(), "pca-tutor-"));

/** Runs in the browser: the time from a press of Check until its verdicts are laid out. */
function timedCheck() {
  return new Promise((resolve) => {
    const start = performance.now();
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      document.body.getBoundingClientRect();
      resolve(performance.now() - start);
    });
    watcher.observe(document.querySelector("#announcer"), { childList: true });
    document.querySelector("#check-now").click();
  });
}

/** Runs in the browser: the time from opening the work until a sheet is in view, and the longest freeze. */
function timeMarking() {
  const picker = document.querySelector('[data-role="work"] input');
  window.timing = new Promise((resolve) => {
    picker.addEventListener("change", () => {
      const start = performance.now();
      let [last, frozen] = [start, 0];
      const tick = () => {
        [frozen, last] = [Math.max(frozen, performance.now() - last), performance.now()];
        if (document.querySelector("#sheets .content")) resolve([last - start, frozen]);
        else setTimeout(tick);
      };
      tick();
    });
  });
}

/** @param {import("playwright-core").Page} page */
async function markAClass(page) {
  const [list, set] = ["list.csv", "set.zip"].map((name) => join(folder, name));
  writeFileSync(list, classList(CLASS_SIZE));
  await page.goto(`${new URL("dist/index.html", import.meta.url)}#teach`);
  await page.setInputFiles('#set-choices [data-role="roster"] input', list);
  await page.getByText("list.csv").waitFor();
  await page.click("#make-set");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-set")]);
  await download.saveAs(set);
  execFileSync("python3", ["-m", "zipfile", "-e", set, folder]);

  await page.getByRole("link", { name: "Mark it" }).click();
  await page.setInputFiles('#class-files [data-role="keys"] input', set);
  await page.setInputFiles('#class-files [data-role="roster"] input', list);
  await page.evaluate(timeMarking);
  await page.setInputFiles('[data-role="work"] input', handIn(join(folder, "keys"), folder));
  return page.evaluate(() => window.timing);
}

/** The time from opening a wide table until its findings are in view. */
async function explainATable(page) {
  let seed = 1;
  const cell = () => ((seed = (seed * 48271) % 2147483647) / 2e7).toFixed(2);
  const header = Array.from({ length: TABLE.columns }, (_, j) => `c${j + 1}`);
  const rows = Array.from({ length: TABLE.rows }, () => header.map(cell));
  const file = join(folder, "wide.csv");
  writeFileSync(file, [header, ...rows].join("\n"));
  await page.goto(`${new URL("dist/index.html", import.meta.url)}#data`);
  const start = performance.now();
  await page.setInputFiles('[data-view="data"] input[type="file"]', file);
  await page.getByText(`and ${TABLE.columns} columns`).first().waitFor();
  return performance.now() - start;
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update"],
});
console.log(`${"Check".padEnd(30)} first  median  worst (ms; the target is ${TARGET_MS})`);
for (const sheet of SHEETS) {
  const page = await browser.newPage();
  await page.goto(`${new URL("dist/index.html", import.meta.url)}#check`);
  const buffer = readFileSync(new URL(`../${sheet}`, import.meta.url));
  await page.setInputFiles("#sheet-tools input", { name: "sheet.toml", mimeType: "text/plain", buffer });
  await page.getByText("Opened sheet.toml").waitFor({ state: "attached" });
  const times = [];
  for (let run = 0; run < RUNS; run += 1) times.push(await page.evaluate(timedCheck));
  const [first, sorted] = [times[0], times.sort((a, b) => a - b)];
  console.log(sheet.padEnd(29), ...[first, sorted[RUNS >> 1], sorted.at(-1)].map((time) => time.toFixed(0).padStart(6)));
  await page.close();
}
const [total, frozen] = (await markAClass(await browser.newPage())).map((time) => time.toFixed(0));
console.log(`Marking ${CLASS_SIZE} sheets: ${total} ms (the target is ${CLASS_TARGET_MS}), with a longest freeze of ${frozen} ms`);
const explained = (await explainATable(await browser.newPage())).toFixed(0);
console.log(`A table of ${TABLE.rows} × ${TABLE.columns}: ${explained} ms`);
await browser.close();
rmSync(folder, { recursive: true });
