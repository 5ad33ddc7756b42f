// Times the built page in Chromium: `node web/bench.js`. It needs the packages in .ci/browser.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { chromium } = createRequire(new URL("../.ci/browser/", import.meta.url))("playwright-core");
const RUNS = 21;
const TARGET_MS = 100;
const SHEETS = ["docs/samples/homework.toml", "lessons/2x2.toml", "lessons/eigen.toml", "lessons/lab.toml"];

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
await browser.close();
