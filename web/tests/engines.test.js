// The main path of each part, and a form's save, in the two engines that are not Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, run, saved } from "../../.ci/browser/pages.js";
import { classList } from "./course.js";
import { withEngine } from "./webdriver.js";

const TUTOR = new URL("../dist/index.html", import.meta.url);
const ENTER = "\ue007";
const LIST = classList(3);

async function learnAndPractise(browser) {
  await browser.visit("#learn/2x2");
  await browser.says('[data-view="lesson"] article', /2\.4146/);
  await browser.click('[data-opens="points"]');
  await browser.type('[aria-label="x1 of point 1"]', "5");
  await browser.says('[data-view="lesson"] article', /2\.55/);

  await browser.visit("#check/example");
  await browser.says("#problem-as-read", /\d/);
  await browser.click("#check-now");
  await browser.says('[data-view="check"]', /Slip in/);

  await browser.visit("#practise/easy/7");
  await browser.type(".current .field input", `999${ENTER}999`);
  await browser.click(".current .primary");
  await browser.says(".current", /Slip in/);

  await browser.visit("#data/example");
  await browser.says('[data-view="data"] article', /PC1/);
  assert.match(String(await browser.save("#save-scores")), /PC1,PC2/);
}

async function setAHomework(browser) {
  await browser.visit("#teach");
  await browser.says("#question-preview", /score each plant/);
  await browser.choose('#set-choices [data-role="roster"] input', "list.csv", LIST);
  await browser.says("#set-choices li", /list\.csv/);
  await browser.click("#make-set");
  return { set: await browser.save("#save-set"), form: await browser.save("#save-form") };
}

async function fillTheForm(browser, name, form) {
  await browser.open(pathToFileURL(join(folder, saved(`${name}.html`, form))));
  await browser.type("main:not([inert]) #id", "1002");
  await browser.type("#student", "Student Ñ2");
  await browser.type(".field input", ["999", "1", "1", "999"].join(ENTER));
  return browser.save("#save");
}

async function mark(browser, set, sheet) {
  await browser.open(`${TUTOR}#mark`);
  await browser.says("#marking-wait", /Open the set/);
  for (const [role, name, bytes] of [["keys", "set.zip", set], ["roster", "list.csv", LIST], ["work", "mine.toml", sheet]]) {
    await browser.choose(`#class-files [data-role="${role}"] input`, name, bytes);
  }
  await browser.says("#students", /Student Ñ2[^Ñ]*0 of 6/);
  return browser.save('[data-save="gradebook"]');
}

for (const name of ["Firefox", "WebKit"]) {
  test(`every part works in ${name}, and a form that is saved there is marked`, () =>
    withEngine(name, async (browser) => {
      await browser.open(TUTOR);
      await learnAndPractise(browser);
      await browser.visit("#edit");
      await browser.says("#lesson-preview", /2\.4146/);
      const { set, form } = await setAHomework(browser);
      const sheet = await fillTheForm(browser, name, form);
      assert.equal(JSON.parse(run(["check", saved(`${name}.toml`, sheet), "--format", "json"])).student, "Student Ñ2");
      assert.match(String(await mark(browser, set, readFileSync(join(folder, `${name}.toml`)))), /Ñ2,1002,.*covariance: /);
    }));
}
