// No work is lost: between tabs, to other work, or from the first format of the storage.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { beside } from "../../.ci/browser/forms.js";
import { folder, saved } from "../../.ci/browser/pages.js";
import { LAPTOP, TUTOR, assertReadable, fillBoxes, press, reload, says, settled, visit, withTutor } from "./tutor.js";

/**
 * @param {import("playwright-core").Page} page
 * @param {string} hash
 */
async function otherTab(page, hash) {
  const tab = await beside(page, new URL(`${TUTOR}#home`));
  await visit(tab, hash);
  return tab;
}

const TRACE = '.answer[data-key="trace"]';

test("two tabs keep their own sheets and tables, and neither's exercises are lost", () =>
  withTutor("#check", LAPTOP, async (page) => {
    await page.fill("#subject", "1 2; 3 5; 4 4");
    await visit(page, "#data");
    await page.fill("#table", "1 1\n2 3\n4 4");
    const tab = await otherTab(page, "#check");
    await tab.fill("#subject", "9 8; 7 5; 1 1");
    await visit(tab, "#data");
    await tab.fill("#table", "7 7\n8 9\n1 4");
    for (const [one, seed] of [[page, 1], [tab, 2]]) {
      await visit(one, `#practise/easy/${seed}`);
      await press(one, "Skip");
      await says(one, ".badge", "skipped");
    }

    for (const [one, sheet, table, seed] of [[page, "1 2", "1 1", 2], [tab, "9 8", "7 7", 1]]) {
      await reload(one);
      await visit(one, `#practise/easy/${seed}`);
      await says(one, ".badge", "skipped");
      await visit(one, "#check");
      assert.ok((await one.inputValue("#subject")).startsWith(sheet));
      assert.ok((await one.inputValue("#table")).startsWith(table));
    }
    assert.match(await page.textContent("#earlier"), /9 8; 7 5/);
  }));

test("the first of many sheets is still there, and a removal can be undone", () =>
  withTutor("#home", LAPTOP, async (page) => {
    for (let k = 1; k <= 23; k += 1) await visit(page, `#check?matrix=${k}+1;1+2&steps=trace`);
    await page.click("#earlier summary");
    assert.equal(await page.locator("#earlier li").count(), 22);
    await assertReadable(page);
    await page.locator("#earlier .remover").last().click();
    await page.locator("#earlier .remover").last().press("Enter");
    await reload(page);
    assert.match(await page.locator("#earlier li").last().textContent(), /^1 1;1 2/);
  }));

test("a link says when it resumes, and a new title is a new sheet", () =>
  withTutor("#check?title=One&matrix=5+2;2+2&steps=trace", LAPTOP, async (page) => {
    await fillBoxes(page, TRACE, ["7"]);
    await visit(page, "#check?title=Two&matrix=5+2;2+2&steps=trace");
    await says(page, "#question", "Two");
    assert.equal(await page.inputValue(`${TRACE} input`), "");
    assert.doesNotMatch(await page.innerText("#arrival"), /your own answers/);
    await visit(page, "#check?title=One&matrix=5+2;2+2&steps=trace");
    await says(page, "#arrival", "your own answers are filled in");
    assert.equal(await page.inputValue(`${TRACE} input`), "7");
  }));

test("erased work does not come back from another tab", () =>
  withTutor("#check/example", LAPTOP, async (page) => {
    const tab = await otherTab(page, "#home");
    tab.on("dialog", (dialog) => dialog.accept());
    await Promise.all([page.waitForEvent("load"), tab.waitForEvent("load"), press(tab, "Erase my work")]);
    await settled(page);
    assert.equal(await page.inputValue("#subject"), "");
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("sheet"))), []);
  }));

test("a table is kept as it was opened, and comes back after Clear", () =>
  withTutor("#data", LAPTOP, async (page) => {
    const path = join(folder, saved("changing.csv", "a,b\n1,2\n3,5\n4,4\n"));
    await page.setInputFiles('[data-view="data"] input[type=file]', path);
    await says(page, "article", "Read 3 rows");
    writeFileSync(path, "something else altogether");
    await page.check('[name="standardise"]');
    await reload(page);
    await says(page, "article", "Read 3 rows");
    await press(page, "Clear");
    await page.click("#earlier-tables summary");
    await press(page, "changing.csv");
    await says(page, "article", "Read 3 rows");
  }));

test("a double click at the last step ends an exercise, and an attempt can be taken up again", () =>
  withTutor("#practise/easy/7", LAPTOP, async (page) => {
    for (let step = 1; step < 8; step += 1) {
      await press(page, "Skip");
      await page.locator(".turn[data-progress]").nth(step - 1).waitFor();
    }
    await page.getByRole("button", { name: "Skip", exact: true }).scrollIntoViewIfNeeded();
    const { x, y } = await page.getByRole("button", { name: "Skip", exact: true }).boundingBox();
    await page.addStyleTag({ content: `#again { position: fixed; left: ${x}px; top: ${y}px }` });
    await page.mouse.dblclick(x + 9, y + 9, { delay: 80 });
    await says(page, "#finish", "Finished");
    await page.locator("#again").press("Enter");
    await page.locator(".current").waitFor();
    await press(page, "My other attempt");
    await says(page, "#finish", "Finished");
  }));

test("all that the first format stored is still there", () =>
  withTutor("#home", LAPTOP, async (page) => {
    const work = (matrix, trace) => ({ sheet: { "given.matrix": matrix, "answers.trace": trace }, isSet: true, checked: null, working: [], unticked: {} });
    const old = {
      work: work("5 2; 2 2", "7"),
      earlier: [work("3 1; 1 1", "4"), work("9 1; 1 1", "10")],
      attempts: { "#practise/easy/7": { moves: [{ answer: "7 7" }], draft: "5 5; 0 0; -7 1; 7 -1; -5 _" } },
      table: { text: "", settings: { digits: "4", standardise: true }, excluded: [] },
    };
    await page.evaluate(async (old) => {
      for (const [key, value] of Object.entries(old)) localStorage.setItem(`pca-tutor/web/${key}`, JSON.stringify(value));
      const opening = indexedDB.open("pca-tutor/web/");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction("files", "readwrite");
      transaction.objectStore("files").put(new File(["a,b\n1,2\n3,5\n4,4"], "old.csv"), "table");
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, old);

    for (let visits = 0; visits < 2; visits += 1) {
      await reload(page);
      await visit(page, "#check");
      assert.equal(await page.inputValue(`${TRACE} input`), "7");
      assert.match(await page.textContent("#earlier ul"), /^3 1; 1 1 1 answered.*9 1; 1 1 1 answered[^;]*$/);
      await visit(page, "#practise/easy/7");
      await says(page, ".badge", "right first time");
      assert.equal(await page.locator(".current input").first().inputValue(), "5");
      await visit(page, "#data");
      await says(page, "#opened", "old.csv");
      await says(page, "article", "Read 3 rows");
      assert.ok(await page.isChecked('[name="standardise"]'));
    }
  }));
