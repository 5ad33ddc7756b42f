// Spoils a sound page in each way that faults.js looks for, and requires the fault to be found.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, PROJECTOR, withPage } from "./browser.js";
import { barriers, inspected, inspectedSlides, printed } from "./faults.js";
import { PAGES } from "./pages.js";

const article = async (page) => (await inspected(page)).faults;
const paper = async (page) => (await printed(page)).faults;
const slides = async (page) => {
  await page.keyboard.press("s");
  return (await inspectedSlides(page)).flatMap(({ faults }) => faults);
};

const SPOILERS = [
  ["scrolls sideways", PHONE, article, "h1 { width: 500px }"],
  ["cut at the side", PHONE, article, ".table table { min-width: 500px }"],
  ["under 12 px", PHONE, article, "figure svg { width: 270px !important }"],
  ["under 12 px", PHONE, article, "msub > :last-child { font-size: .7em !important }"],
  ["label overlaps", PROJECTOR, article, ".plot text { font-size: 60px !important }"],
  ["label cut off", PROJECTOR, article, ".label { transform: translateX(600px) }"],
  ["slide overflows", PROJECTOR, slides, ".content svg { min-height: 700px }"],
  ["slide nearly empty", PROJECTOR, slides, ".content { max-height: 20px; overflow: hidden }"],
  ["color-contrast", PROJECTOR, barriers, "p { color: #ccc }"],
  ["stranded heading", PROJECTOR, paper, "h2 { break-after: page !important }"],
  ["cut at the side", PROJECTOR, paper, "@media print { .table table { min-width: 700px } }"],
];

for (const [fault, screen, look, content] of SPOILERS) {
  test(`"${fault}" is found after ${content}`, () =>
    withPage(PAGES["explain-plants"], screen, async (page) => {
      await page.addStyleTag({ content });
      const found = await look(page);
      assert.ok(found.some((it) => it.startsWith(fault)), found.join("\n"));
    }));
}
