// The forms of a class set: what is typed in them is what `check` reads.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MONITOR, PHONE, PROJECTOR, reload, withPage } from "./browser.js";
import { barriers, inspected } from "./faults.js";
import { addressIn, beside, checked, enter, fieldOf, handIn, read, typed } from "./forms.js";
import { run, saved } from "./pages.js";

const STEPS = `means centred std_devs standardised scatter covariance correlation trace determinant characteristic
  discriminant eigenvalues singular_values shifted1 v1 u1 eigenvectors explained cumulative keep loadings
  component_correlations scores left_vectors whitened new_scores reconstruction row_errors sse mse`.split(/\s+/);
const MARKUP = `</script><img src=x onerror=alert(1)> "a" \\frac <!-- &amp;`;

/**
 * @param {string} name
 * @param {string} given
 * @param {string[]} steps
 */
function form(name, given, steps) {
  const answers = steps.map((step) => `${step} = ""`).join("\n");
  run(["practice", "--from", saved(`${name}.toml`, `title = '${MARKUP}'\n[given]\n${given}\n[answers]\n${answers}`), "--out", name]);
  return addressIn(`${name}/forms/exercise-01.html`);
}

const SETTINGS = `threshold = "90%"\nquestion = '''${MARKUP}\n[answers]\nstudent = 1'''\nnames = ['<b>height</b>', 'leaf_width']`;
const EVERY_STEP = {
  rows: form("rows", `data = "2 1; 3 5; 5 4; 7 9"\nnew = "1 1; 2 7; 4 4"\n${SETTINGS}`, STEPS),
  columns: form("columns", `data = "2 3 5 7; 1 5 4 9"\nnew = "1 2 4; 1 7 4"\nobservations = "columns"\n${SETTINGS}`, STEPS),
};
// Its eigenvalues are 2 ± √2.
const SMALL = form("small", `matrix = "3 1; 1 1"`, ["trace", "eigenvalues", "shifted1", "v1", "explained"]);

const verdictsOf = (file) => Object.fromEntries(checked(file).findings.map(({ quantity, verdict }) => [quantity, verdict]));

for (const [layout, address] of Object.entries(EVERY_STEP)) {
  test(`the key's numbers fit the boxes of every step, with observations in ${layout}`, () =>
    withPage(address, PROJECTOR, async (page) => {
      const key = read(`${layout}/keys/exercise-01.toml`);
      const source = read(`${layout}/forms/exercise-01.html`);
      await page.getByLabel("Name", { exact: true }).fill("A");
      for (const step of STEPS) {
        const rows = key.match(new RegExp(`^${step} = "(.+)"`, "m"))[1].split("; ").map((row) => row.split(" "));
        // The boxes for a table are laid out as the question is.
        const isTurned = layout === "columns" && ["centred", "standardised", "reconstruction"].includes(step);
        const cells = isTurned ? rows[0].flatMap((_, j) => rows.map((row) => row[j])) : rows.flat();
        for (const cell of cells) assert.ok(cell.length < 5 || !source.includes(cell), `the page holds ${cell}`);
        await enter(page, step, cells.map((cell) => cell.replace(/\.\d{1,3}$/, "$&000").replace(".", ",")));
      }
      const verdicts = verdictsOf(await handIn(page, layout));
      assert.deepEqual(Object.keys(verdicts).sort(), [...STEPS].sort());
      assert.deepEqual(Object.entries(verdicts).filter(([, verdict]) => verdict !== "correct"), []);
      assert.doesNotMatch(await page.locator("body").innerText(), /pca-tutor|\bcheck\b/i);
    }));
}

for (const [name, screen] of Object.entries({ PHONE, MONITOR })) {
  test(`a form reads well on a ${name.toLowerCase()}, and the question stays text`, () =>
    withPage(EVERY_STEP.rows, screen, async (page) => {
      await enter(page, "covariance", ["(748 + √491101)/600", "1,414"]);
      assert.deepEqual([...(await inspected(page)).faults, ...(await barriers(page))], []);
      assert.deepEqual([await page.title(), await page.locator("h1").innerText()], [MARKUP, MARKUP]);
      assert.equal(await page.locator("main :is(img, b)").count(), 0);
    }));
}

test("whatever is typed reaches the worksheet, and a bad box costs its own answer alone", () =>
  withPage(SMALL, PROJECTOR, async (page) => {
    const student = `Zoë “Z” O'Neil """ \\times \u007f 李`;
    await page.getByLabel("Name", { exact: true }).fill(student);
    await page.getByLabel("Student number").fill("../../x");
    await enter(page, "eigenvalues", ["2 + √2", "0,586"]);
    await enter(page, "shifted1", ["1 − sqrt(2)", "1", "", "−1 − \\sqrt{2}"]);
    await fieldOf(page, "explained").getByRole("button", { name: "As text" }).click();
    await page.keyboard.insertText("PC1: 85.4%\nPC2: 14.6%\n");
    await enter(page, "trace", ["4"]);
    for (const bad of ["“1”?", '"""', "\\", "1 2", "1;2", "1 | 2", "# 1", "1,414", "[1", "x".repeat(500)]) {
      await enter(page, "v1", [bad, "1"]);
      const before = await typed(page);
      await reload(page);
      assert.deepEqual(await typed(page), before.map((text) => text.replace("|", "¦")));
      const file = await handIn(page, "small");
      assert.match(file, /^small\/exercise-01-Zoë-Z-O-Neil-times-李-x\.toml$/);
      assert.equal(checked(file).student, student);
      const wanted = { trace: "correct", eigenvalues: "correct", shifted1: "correct", v1: "unchecked", explained: "correct" };
      assert.deepEqual(verdictsOf(file), wanted, bad);
    }
  }));

test("an option is chosen by a tap, and stays chosen", () => {
  const choice = `means = ""\n[choices.1]\nquestion = "Which?"\noptions = ["This", "That"]\nright = "B"`;
  run(["practice", "--from", saved("tap.toml", `[given]\ndata = "1 2; 3 5; 4 4"\n[answers]\n${choice}`), "--out", "tap"]);
  return withPage(addressIn("tap/forms/exercise-01.html"), PHONE, async (page) => {
    await page.getByText("B. That").tap();
    await reload(page);
    assert.equal(await page.innerText('[data-chosen="true"]'), "B. That");
    assert.equal(await fieldOf(page, "choice1").locator("input").inputValue(), "B");
  });
});

test("a phone's keypad types signs where the cursor is", () =>
  withPage(SMALL, PHONE, async (page) => {
    const field = fieldOf(page, "v1");
    await field.locator("input").last().tap();
    const tap = (name) => field.getByRole("button", { name, exact: true }).tap();
    for (const key of ["opening bracket", "square root", "2", "minus", "1", "closing bracket", "divided by", "1", "point", "0"]) {
      await (key.length === 1 ? page.keyboard.type(key) : tap(key));
    }
    await page.keyboard.press("Home");
    await tap("plus");
    await reload(page);
    assert.equal(await field.locator("input").last().inputValue(), "+(√2−1)/1.0");
  }));

test("on a phone the keypad is under the box in hand, and the numbers are within reach", () =>
  withPage(EVERY_STEP.rows, PHONE, async (page) => {
    const field = fieldOf(page, "scores");
    for (const row of [0, 1, 3, 2]) {
      const [box, minus] = [field.locator("input").nth(row), field.getByRole("button", { name: "minus" })];
      await box.tap();
      await minus.tap();
      const gap = (await minus.boundingBox()).y - (await box.evaluate((box) => box.getBoundingClientRect().bottom));
      assert.ok(gap >= 0 && gap < 16, `row ${row} is ${gap} px from its keypad`);
      assert.equal(await box.inputValue(), "−");
    }
    await page.getByText("The question's numbers").tap();
    const [table, first] = await Promise.all([page.locator("#numbers table:visible").first().boundingBox(), field.boundingBox()]);
    assert.ok(table.y >= 0 && table.y < 100 && Math.abs(first.y) < PHONE.viewport.height);
  }));

test("the keyboard alone fills a form and saves it", () =>
  withPage(SMALL, PROJECTOR, async (page) => {
    await page.keyboard.press("Tab");
    await page.keyboard.type("Ada\n7\n4\n3.414\n0.586\n-0.414\n");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type("-2.414");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.type("1\n1\n\n1\nsqrt(2) - 1\n85.4%\n\n");
    const file = await handIn(page, "keys", () => page.keyboard.press("Enter"));
    assert.deepEqual(Object.values(verdictsOf(file)), Array(5).fill("correct"));
    assert.match(read(file), /^explained = "85.4%"$/m);
    assert.match(await page.getByRole("status").innerText(), /exercise-01-Ada-7.toml.*Every step has an answer/);
  }));

test("a pasted table spreads over the boxes, and other output becomes text", () =>
  withPage(SMALL, { ...PROJECTOR, permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    const paste = async (key, text) => {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await fieldOf(page, key).locator("input").first().press("Control+V");
    };
    await paste("trace", "3 + 1");
    await paste("eigenvalues", "array([3.41421356, 0.58578644])");
    await paste("shifted1", "-0,4142\t1\r\n1\t-2,4142\r\n");
    await paste("v1", "1 0.414");
    assert.deepEqual((await typed(page)).slice(2, -2), ["3 + 1", "array([3.41421356, 0.58578644])", "-0,4142", "1", "1", "-2,4142", "1", "0.414"]);
    await page.getByLabel("Student number").fill("7");
    assert.deepEqual(Object.values(verdictsOf(await handIn(page, "pasted"))), [...Array(4).fill("correct"), "unchecked"]);
  }));

test("a form asks for a name, says what is missing, and can be cleared", () =>
  withPage(SMALL, PROJECTOR, async (page) => {
    await enter(page, "eigenvalues", ["3.414"]);
    await enter(page, "shifted1", ["1,414"]);
    await page.getByRole("button", { name: "Save" }).click();
    assert.match(await page.getByRole("status").innerText(), /Not saved/);
    await page.keyboard.type("Ada");
    const file = await handIn(page, "gaps");
    assert.match(await page.getByRole("status").innerText(), /Not answered: \(1\), \(4\), \(5\). .* empty in \(2\), \(3\). A comma .* \(3\)/);
    assert.equal(await page.locator("#copy").inputValue(), read(file));
    await enter(page, "trace", ["4"]);
    assert.match(await page.getByRole("status").innerText(), /Save it again/);
    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Clear" }).click();
    await reload(page);
    assert.equal((await typed(page)).join(""), "");
  }));

test("two tabs of one form hold the same answers", () =>
  withPage(SMALL, PROJECTOR, async (page) => {
    const other = await beside(page, SMALL);
    await enter(other, "trace", ["4"]);
    await page.waitForFunction(() => document.querySelector(".field input").value === "4");
  }));

test("a browser that stores nothing is owned up to, and still saves", () =>
  withPage(SMALL, PROJECTOR, async (page) => {
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("", "SecurityError"); } }));
    await reload(page);
    assert.match(await page.locator("#kept").innerText(), /will not keep/);
    await page.getByLabel("Student number").fill("7");
    await enter(page, "trace", ["4"]);
    assert.equal(verdictsOf(await handIn(page, "unstored")).trace, "correct");
  }));

test("a double tap on a box types nothing", () =>
  withPage(EVERY_STEP.rows, PHONE, async (page) => {
    const boxes = fieldOf(page, "centred").locator("input");
    await enter(page, "centred", ["1", "2", "−6.32", "−6.32"]);
    for (const k of [2, 3]) {
      await boxes.first().tap();
      await page.waitForTimeout(600);
      const { x, y, width, height } = await boxes.nth(k).boundingBox();
      for (let tap = 0; tap < 2; tap += 1) await page.touchscreen.tap(x + width / 4, y + height / 2);
      assert.equal(await boxes.nth(k).inputValue(), "−6.32");
    }
  }));

test("Save vouches only for boxes that check can read", () =>
  withPage(SMALL, PROJECTOR, async (page) => {
    await page.getByLabel("Name", { exact: true }).fill("A");
    for (const [step, cells] of Object.entries({ trace: [4], shifted1: [1, 1, 1, 1], v1: [1, 1], explained: [1] })) await enter(page, step, cells);
    const sure = ["2 + √2", "(4+sqrt(8))/2", "−.5", "3,41", "2√2/3", "sqrt(1/2)", "85%", "1e-3", "2*√2 - 1/3"];
    for (const cell of [...sure, "3..4", "(2", "1/0", "2/√0", "abc", "√-2", "3 4", "2+", "1/0.0"]) {
      await enter(page, "eigenvalues", [cell, "1"]);
      const { error } = checked(await handIn(page, "vouched"));
      const isVouchedFor = (await page.locator("#status").innerText()).includes("Every step has an answer");
      assert.equal(isVouchedFor, sure.includes(cell), cell);
      assert.ok(!isVouchedFor || !error, cell);
    }
  }));

test("a paste replaces no other box, and a cleared form can be brought back", () =>
  withPage(SMALL, PROJECTOR, async (page) => {
    await enter(page, "eigenvalues", ["", "0.586"]);
    await fieldOf(page, "eigenvalues").locator("input").first().evaluate((box) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "3.414\t9");
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    });
    const before = await typed(page);
    assert.match(before.join(), /0\.586[^]*3\.414/);
    page.on("dialog", (dialog) => dialog.accept());
    await page.click("#clear");
    await page.click("#undo");
    await reload(page);
    assert.deepEqual(await typed(page), before);
  }));
