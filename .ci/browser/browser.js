// Opens pages in Chromium, from disk. CHROMIUM names the browser, if it is not on the path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { exported, folder, saved } from "./pages.js";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
export const PROJECTOR = { viewport: { width: 1024, height: 768 } };
export const MONITOR = { viewport: { width: 1920, height: 1080 }, colorScheme: "dark" };

const PATIENCE_MILLISECONDS = 15000;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(() => browser.close());

const addresses = new Map();

/** @param {string[]} args */
export function addressOf(args) {
  const key = args.join(" ");
  if (!addresses.has(key)) {
    const file = saved(`page-${addresses.size}.html`, exported(args, "html"));
    addresses.set(key, pathToFileURL(join(folder, file)).href);
  }
  return addresses.get(key);
}

/**
 * Runs `use` on a page, and fails on any error there and on any request for another file.
 * @param {string[] | URL} args What writes the page, or where it is.
 * @param {import("playwright-core").BrowserContextOptions} screen
 * @param {(page: Page) => Promise<unknown>} use
 */
export async function withPage(args, screen, use) {
  const [page, address, faults] = [await browser.newPage(screen), args.href ?? addressOf(args), []];
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || /^(data|blob):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.goto(address);
    await started(page);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * A form takes no typing until it has read what was stored.
 * @param {Page} page
 */
export function started(page) {
  return page.locator("main[inert]").waitFor({ state: "detached" });
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await started(page);
}

/**
 * Moves a finger through these points.
 * @param {Page} page
 * @param {{ x: number, y: number }[]} points
 */
export async function touch(page, [first, ...rest]) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
  for (const point of rest) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
