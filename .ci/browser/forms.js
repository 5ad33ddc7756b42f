// What a student does with a form.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { started } from "./browser.js";
import { folder, outcome } from "./pages.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * @param {Page} page
 * @param {string} key
 */
export function fieldOf(page, key) {
  return page.locator(`.field[data-key="${key}"]`);
}

/**
 * Fills a field's boxes, row by row.
 * @param {Page} page
 * @param {string} key
 * @param {(string | number)[]} cells
 */
export async function enter(page, key, cells) {
  const boxes = fieldOf(page, key).locator("input");
  for (const [k, cell] of cells.entries()) await boxes.nth(k).fill(String(cell));
}

/**
 * All that is typed and showing.
 * @param {Page} page
 * @returns {Promise<string[]>}
 */
export function typed(page) {
  return page.locator(":is(input, .field textarea):visible").evaluateAll((boxes) => boxes.map((box) => box.value));
}

/**
 * Saves the worksheet under the name that the page gives it.
 * @param {Page} page
 * @param {string} into A folder.
 * @param {() => Promise<unknown>} press
 */
export async function handIn(page, into, press = () => page.getByRole("button", { name: "Save my worksheet" }).click()) {
  const [download] = await Promise.all([page.waitForEvent("download"), press()]);
  const file = join(into, download.suggestedFilename());
  mkdirSync(join(folder, into), { recursive: true });
  await download.saveAs(join(folder, file));
  return file;
}

/** @param {string} file */
export function read(file) {
  return readFileSync(join(folder, file), "utf8");
}

/** @param {string} file */
export function addressIn(file) {
  return pathToFileURL(join(folder, file));
}

/**
 * What `check` makes of a worksheet.
 * @param {string} file
 */
export function checked(file) {
  return JSON.parse(outcome(["check", file, "--format", "json"]).stdout);
}

/**
 * Opens another tab of the same browser.
 * @param {Page} page
 * @param {URL} address
 */
export async function beside(page, address) {
  const [tab] = await Promise.all([page.waitForEvent("popup"), page.evaluate((href) => void open(href), address.href)]);
  await tab.waitForURL(address.href);
  await started(tab);
  return tab;
}
