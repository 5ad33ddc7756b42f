import assert from "node:assert/strict";
import { test } from "node:test";
import { run, saved } from "../../.ci/browser/pages.js";
import { LAPTOP, SCREENS, assertReadable, complaint, downloaded, fillBoxes, openFile, press, reload, says, verdicts, visit, withTutor } from "./tutor.js";

const card = (key) => `.answer[data-key="${key}"]`;
const check = (page) => page.click("#check-now");

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`a piece of homework, from the problem to the saved sheet, on a ${name}`, () =>
    withTutor("#check", screen, async (page) => {
      await page.fill("#subject", "1 2\n6 7\n8 3");
      await page.selectOption('[name="given.divisor"]', "n-1");
      await page.getByText("Add or remove steps").click();
      await page.getByRole("checkbox", { name: "Trace" }).check();
      await page.getByRole("checkbox", { name: "Shares of variance" }).uncheck();
      const answers = { means: ["5", "4"], covariance: ["26", "8", "8", "14"], trace: ["40"], eigenvalues: ["30", "10"], u1: ["2/sqrt(5)", "1/√5"] };
      for (const [key, cells] of Object.entries(answers)) await fillBoxes(page, card(key), cells);
      await says(page, `${card("u1")} .as-read`, "0.8944");
      await check(page);
      await says(page, card("covariance"), "the scatter was never divided");
      const expected = { means: "correct", covariance: "slip", trace: "carried", eigenvalues: "carried", u1: "correct" };
      assert.deepEqual(await verdicts(page), expected);
      assert.doesNotMatch(await page.innerText(card("covariance")), /13/);
      await page.click(`${card("covariance")} .working`);
      await says(page, card("covariance"), /The right working.*13/s);
      await assertReadable(page);

      await page.getByLabel("Your name").fill('Zoë "Z" \\ O\'Neil');
      await fillBoxes(page, card("covariance"), ["13", "4", "4", "7"]);
      await reload(page);
      assert.deepEqual(await verdicts(page), expected);
      await says(page, card("covariance"), "Changed: check again");
      await check(page);
      await says(page, "#outcome", "in the trace");

      const report = JSON.parse(run(["check", saved("saved.toml", await downloaded(page, "Save the worksheet")), "--format", "json"]));
      assert.equal(report.student, 'Zoë "Z" \\ O\'Neil');
      assert.deepEqual(Object.fromEntries(report.findings.map(({ quantity, verdict }) => [quantity, verdict])), await verdicts(page));
    }));
}

test("homework by keyboard alone", () =>
  withTutor("#home", LAPTOP, async (page) => {
    const tabTo = async (selector) => {
      await page.locator(selector).first().waitFor({ state: "attached" });
      for (let presses = 0; !(await page.evaluate((it) => document.activeElement.matches(it), selector)); presses += 1) {
        assert.ok(presses < 60, `Tab never reaches ${selector}`);
        await page.keyboard.press("Tab");
      }
    };
    await tabTo('.hero [href="#check"]');
    await page.keyboard.press("Enter");
    await says(page, "h1:focus", "Check my work");
    await tabTo('[value="given.data"]');
    await page.keyboard.press("ArrowDown");
    await tabTo("#subject");
    await page.keyboard.type("5 2\n2 2");
    await says(page, "#problem-as-read", "2×2 matrix");
    await tabTo(`${card("eigenvalues")} input`);
    await page.keyboard.type("12\n2");
    await tabTo("#check-now");
    await page.keyboard.press("Enter");
    await says(page, ".answer:focus", "Slip in the eigenvalues");
    await tabTo(`${card("eigenvalues")} .working`);
    await page.keyboard.press("Enter");
    await says(page, card("eigenvalues"), "The right working");
  }));

test("bad input gets the command line's message, beside its box", () =>
  withTutor("#check?matrix=5 2; 2 2&steps=trace,eigenvalues", LAPTOP, async (page) => {
    const message = (text) => complaint(["check", saved("bad.toml", text)]);
    await fillBoxes(page, card("trace"), ["7/0"]);
    await fillBoxes(page, card("eigenvalues"), ["6", "1"]);
    await check(page);
    await says(page, `${card("trace")} .fault`, message("given.matrix = '5 2; 2 2'\nanswers.trace = '7/0'"));
    await says(page, card("eigenvalues"), "correct");

    await page.getByText("More about the question").click();
    await page.fill('[name="given.threshold"]', "900%");
    await says(page, '.box:has([name="given.threshold"]) .fault', message("given.matrix = '1'\ngiven.threshold = '900%'"));
    await page.fill("#subject", "5 2; 3 2");
    await says(page, ".box:has(#subject) .fault", message("given.matrix = '5 2; 3 2'"));
    await assertReadable(page);

    await openFile(page, "essay.pdf", "%PDF-1.7");
    await says(page, "#sheet-tools .fault", "essay.pdf: this is a PDF, not text");
    assert.equal(await page.inputValue("#subject"), "5 2; 3 2");
  }));

test("a link carries the problem and no answer, and costs nobody their work", async () => {
  let link;
  await withTutor("#check/example", LAPTOP, async (page) => {
    await page.getByLabel("Your name").fill("Secret");
    await press(page, "Share a link");
    link = new URL(await page.inputValue("#sharing input")).hash;
    assert.doesNotMatch(link, /Secret|21\.22/);
  });
  await withTutor("#check?matrix=2 1; 1 2&steps=trace", SCREENS.phone, async (page) => {
    await fillBoxes(page, card("trace"), ["4"]);
    await visit(page, link);
    await says(page, "#question", "Homework 3");
    await says(page, "#arrival", "Back to my own sheet");
    assert.deepEqual(Object.keys(await verdicts(page)), ["means", "covariance", "eigenvalues", "u1", "explained"]);
    await fillBoxes(page, card("means"), ["4", "5"]);
    await visit(page, link);
    assert.equal(await page.locator(`${card("means")} input`).nth(1).inputValue(), "5");
    await page.click("#earlier summary");
    await press(page, "2 1; 1 2");
    await says(page, `${card("trace")} .as-read`, "4");
  });
});

test("text in a link or a file stays text", () =>
  withTutor("#check", SCREENS.phone, async (page) => {
    const text = '"\'></script><img src=x onerror=alert(1)><a href="javascript:1">`lesson why`"""\\';
    const assertInert = async () => {
      assert.equal(await page.locator('img[src="x"], [onerror], [href^="javascript"]').count(), 0);
      await assertReadable(page);
    };
    const query = new URLSearchParams({ title: text, question: text, names: `${text}\nb`, data: "1 2; 3 5; 4 4", steps: `means,${text},nonsense,constructor` });
    await visit(page, `#check?${query}&__proto__=1&student=x`);
    assert.equal(await page.innerText("#question p"), text);
    await fillBoxes(page, card("means"), [text, "1"]);
    await check(page);
    await says(page, `${card("means")} .fault`, "bracket");
    await says(page, "#outcome", "No answer could be checked");
    await assertInert();
    await page.click("#solve");
    await says(page, "article h1", text);
    await assertInert();

    for (const hash of [`#check?${new URLSearchParams({ data: "1 2; 3 4", divisor: text })}`, `#practise/${encodeURIComponent(text)}/%`]) {
      await visit(page, hash);
      await says(page, ".fault", "</script>");
      await assertInert();
    }
    await visit(page, "#check");
    await openFile(page, "<img src=x>.toml", `given.matrix = '2 1; 1 2'\nanswers.trace.${JSON.stringify(text)} = '5'`);
    await says(page, ".answer .callout", "</script>");
    await assertInert();
  }));

test("a worksheet that is opened and saved keeps every answer, label and weight", () =>
  withTutor("#check", LAPTOP, async (page) => {
    const sheet = String.raw`id = 7
      given = { names = ["a, b", "c"], data = [[1, 6, 8], [2, 7, 3]], observations = "Columns", Standardize = false }
      marking.weights.u1 = 3
      [answers]
      u1 = '\frac{1}{\sqrt{5}} \begin{pmatrix} 2 \\ 1 \end{pmatrix}'
      "u1.second try" = "0.45 0.89"
      eigenvalues = "array([ 5., 15.])"`;
    await openFile(page, "mine.toml", sheet);
    await says(page, "#announcer", "Opened mine.toml");
    const again = await downloaded(page, "Save");
    const report = (text) => JSON.parse(run(["check", saved("round.toml", text), "--format", "json"]));
    assert.deepEqual(report(again), report(sheet));
    assert.match(again, /weights\.u1 = "3"/);
  }));
