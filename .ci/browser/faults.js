// What can be wrong with a page, as lists of faults. faults.test.js shows that each is found.
import { execFileSync } from "node:child_process";
import axe from "axe-core";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Runs in the browser: the faults in what is showing, and all the words in it.
 * @param {number} screenWidth A phone widens its window to fit the page, so it cannot be asked.
 */
function inspect(screenWidth) {
  const scope = document.querySelector(".slides .slide") ?? document.body;
  const visible = (selector) => [...scope.querySelectorAll(selector)].filter((it) => it.checkVisibility({ visibilityProperty: true }));
  const box = (element) => element.getBoundingClientRect();
  const [faults, words] = [new Set(), new Set()];
  const fault = (kind, element) => faults.add(`${kind}: ${element.textContent.trim().slice(0, 50)}`);

  if (document.documentElement.scrollWidth > screenWidth) faults.add("scrolls sideways");
  for (const element of [...visible("main :is(.equation, .table, pre, p, li, dd, figure, h1, h2, h3)"), ...document.querySelectorAll("#bar")]) {
    if (element.scrollWidth > element.clientWidth + 1 && !element.matches(".trail")) fault("cut at the side", element);
  }

  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!data.trim() || !element.checkVisibility({ visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    if (size < 12) fault("under 12 px", element);
    if (element.closest("main section > :not(h1, h2), .content") && !element.matches(".hint")) words.add(data.trim());
  }

  for (const plot of visible("svg")) {
    const labels = [...plot.querySelectorAll("text")];
    const [frame, boxes] = [box(plot), labels.map(box)];
    boxes.forEach((a, k) => {
      const shared = (b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
      const overlaps = (b) => shared(b, "left", "right") > 1 && shared(b, "top", "bottom") > 1;
      if (boxes.slice(0, k).some(overlaps)) fault("label overlaps", labels[k]);
      if (shared(frame, "left", "right") < a.width - 1 || shared(frame, "top", "bottom") < a.height - 1) fault("label cut off", labels[k]);
      if (labels[k].textContent.startsWith("no room")) fault("label left out", labels[k]);
    });
  }

  for (const stage of visible(".stage")) {
    const content = stage.firstElementChild;
    const floor = box(document.querySelector("#bar")).top;
    if (stage.scrollHeight > stage.clientHeight + 1 || box(content).bottom > floor) fault("slide overflows", content);
    // A question stands alone on purpose, and an upright screen is rarely filled.
    const mayBeShort = content.querySelector(".question, .puzzle") || stage.closest(".opening") || screenWidth < innerHeight;
    const isOnlySlide = document.querySelector("#position").textContent.endsWith(" 1/1");
    if (!mayBeShort && !isOnlySlide && content.offsetHeight < 0.2 * stage.clientHeight) fault("slide nearly empty", content);
  }
  return { faults: [...faults], words: [...words] };
}

/**
 * @param {Page} page
 * @returns {Promise<{ faults: string[], words: string[] }>}
 */
export function inspected(page) {
  return page.evaluate(inspect, page.viewportSize().width);
}

/**
 * Goes from the present slide to the last. It stays in the browser, where a slide takes milliseconds.
 * @param {Page} page
 * @returns {Promise<{ address: string, faults: string[], words: string[] }[]>}
 */
export function inspectedSlides(page) {
  const walk = (inspect, width) => {
    const slides = [];
    while (slides.at(-1)?.position !== location.hash) {
      slides.push({ position: location.hash, ...inspect(width) });
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
    }
    return slides.map(({ position, ...rest }) => ({ address: position, ...rest }));
  };
  return page.evaluate(`(${walk})(${inspect}, ${page.viewportSize().width})`);
}

/**
 * What axe-core rates serious or critical.
 * @param {Page} page
 * @returns {Promise<string[]>}
 */
export async function barriers(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    // Later rows and terms repeat the markup of the first, and would take minutes.
    const repeats = "tbody > tr:nth-child(n+4), table:nth-of-type(n+3), math:nth-child(n+4)";
    // It also walks what is hidden, so the article is set aside while a slide shows.
    const articles = [...document.querySelectorAll(".slides article")];
    for (const article of articles) article.remove();
    const { violations } = await window.axe.run({ exclude: [repeats] }, { resultTypes: ["violations"] });
    document.querySelector("main")?.prepend(...articles);
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
  });
}

/**
 * Prints the page, and gives the lines on each sheet with the faults among them.
 * @param {Page} page
 * @param {string} format
 */
export async function printed(page, format = "A4") {
  const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input: await page.pdf({ format }), encoding: "utf8", maxBuffer: 1 << 28 });
  const squeezed = (line) => line.replace(/\s/g, "").toLowerCase();
  const sheets = text.split("\f").slice(0, -1).map((sheet) => sheet.split("\n").map(squeezed).filter(Boolean));
  // Each sheet ends with its number.
  sheets.forEach((lines, k) => lines.at(-1) === String(k + 1) && lines.pop());
  const headings = (await page.locator("article :is(h1, h2 > *, h3, figcaption)").allTextContents()).map(squeezed);
  const stranded = sheets.map((lines) => lines.at(-1)).filter((line) => headings.includes(line));

  // The printable width of A4, within the page's margins.
  const screen = page.viewportSize();
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 658, height: screen.height });
  const cut = (await inspected(page)).faults.filter((fault) => !fault.startsWith("under 12 px"));
  await page.emulateMedia({ media: null });
  await page.setViewportSize(screen);
  return { sheets, faults: [...stranded.map((line) => `stranded heading: ${line}`), ...cut] };
}
