// Opens web/dist/index.html from disk, and works it as a student would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { MONITOR, PHONE, withPage } from "../../.ci/browser/browser.js";
import { barriers, inspected } from "../../.ci/browser/faults.js";
import { folder } from "../../.ci/browser/pages.js";

/** @typedef {import("playwright-core").Page} Page */

export const TUTOR = new URL("../dist/index.html", import.meta.url);
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const SCREENS = { laptop: LAPTOP, phone: PHONE };
export const DARK_SCREENS = { monitor: MONITOR, "small phone": { ...PHONE, viewport: { width: 360, height: 640 }, colorScheme: "dark" } };

/**
 * @param {string} hash
 * @param {import("playwright-core").BrowserContextOptions} screen
 * @param {(page: Page) => Promise<unknown>} use
 */
export function withTutor(hash, screen, use) {
  return withPage(TUTOR, screen, async (page) => {
    await visit(page, hash);
    await use(page);
  });
}

/**
 * Waits until the view has been filled in and scrolled to its place.
 * @param {Page} page
 */
export function settled(page) {
  return page.waitForFunction(() => document.documentElement.dataset.address === location.hash.replace(/\/step-\d+/, ""));
}

/**
 * @param {Page} page
 * @param {string} hash
 */
export async function visit(page, hash) {
  await page.evaluate((hash) => (location.hash = hash), hash);
  await settled(page);
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await settled(page);
}

/**
 * Waits for these words, in an element that is showing.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} words
 */
export function says(page, selector, words) {
  return page.locator(selector).filter({ hasText: words, visible: true }).first().waitFor();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {string} within
 * @param {string[]} cells
 */
export async function fillBoxes(page, within, cells) {
  for (const [k, cell] of cells.entries()) await page.locator(`${within} .field input`).nth(k).fill(cell);
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
export function openFile(page, name, content) {
  return page.setInputFiles("main > :not([hidden]) input[type=file]", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/**
 * The text of the file that a button saves.
 * @param {Page} page
 * @param {string} name
 */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path(), "utf8");
}

/**
 * @param {Page} page
 * @returns {Promise<Record<string, string>>}
 */
export function verdicts(page) {
  return page.$$eval(".answer", (cards) => Object.fromEntries(cards.map(({ dataset }) => [dataset.key, dataset.verdict])));
}

/** @param {Page} page */
export async function assertReadable(page) {
  assert.deepEqual([...(await inspected(page)).faults, ...(await barriers(page))], [], page.url());
}

/**
 * The command line's cause and remedy, without the file, the line and the flag.
 * @param {string[]} args
 */
export function complaint(args) {
  const { status, stderr } = spawnSync(process.env.PCA_TUTOR, args, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 2);
  const [, problem, remedy] = /^error: [\w.-]+(?:, line \d+)?[,:] (.*)\n {2}(.*)/m.exec(stderr) ?? /^error: .*?: (.*?)\. (.*)/m.exec(stderr);
  return `${problem.replace(/^--[\w-]+: /, "")}. ${remedy}`;
}
