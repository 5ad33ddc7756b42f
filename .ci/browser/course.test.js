// The whole way: an instructor's question, forms filled in by a class, the marks and the feedback.
// The students' numbers are worked out here, from the table that each form shows.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, PROJECTOR, reload, withPage } from "./browser.js";
import { barriers, inspected } from "./faults.js";
import { addressIn, beside, enter, handIn, read, typed } from "./forms.js";
import { folder, outcome, run, saved } from "./pages.js";

const QUESTION = `title = "Homework 3"
[given]
question = "Some seedlings were measured. Find the direction in which they differ most."
names = ["height", "width"]
divisor = "n-1"
[answers]
means = ""
covariance = ""
eigenvalues = ""
u1 = ""
[marking]
carried = 0.5
weights = { covariance = 3, eigenvalues = 2 }
`;

// As Moodle exports it.
const ROSTER = `First name,Last name,ID number,Email address,"Quiz: Week 1 (Real)"
Zoë,Müller,1001,a@example.org,8.00
Student,"Two, Jr.",1002,b@example.org,-
Student,Three,1003,c@example.org,6.50
Student,Four,1004,d@example.org,9.00
Student,Absent,1005,e@example.org,7.00
`;

/**
 * @param {number[][]} rows
 * @param {number} divisor
 */
function solved(rows, divisor) {
  const sum = (term) => rows.reduce((total, row) => total + term(row), 0);
  const means = [0, 1].map((j) => sum((row) => row[j]) / rows.length);
  const [a, b, d] = [[0, 0], [0, 1], [1, 1]].map(([j, k]) => sum((row) => (row[j] - means[j]) * (row[k] - means[k])) / divisor);
  const eigenvalues = [1, -1].map((sign) => (a + d + sign * Math.hypot(a - d, 2 * b)) / 2);
  const direction = [b, eigenvalues[0] - a].map((entry) => entry * Math.sign(Math.abs(b) > eigenvalues[0] - a ? b : 1));
  return { means, covariance: [a, b, b, d], eigenvalues, u1: direction.map((entry) => entry / Math.hypot(...direction)) };
}

const decimal = (number) => number.toFixed(4);
const STUDENTS = [
  // Right, with decimal commas, true minus signs, no accents and no id.
  { name: "zoe muller", id: "", screen: PHONE, write: (number) => decimal(number).replace(".", ",").replace("-", "−"), total: 7 },
  // Never divides. The eigenvalues follow from that, and the direction is still right.
  { name: "Student Two, Jr.", id: "1002", screen: PROJECTOR, divisor: 1, total: 3 },
  // Has one box that cannot be read.
  { name: "Student Three", id: "1003", screen: PHONE, instead: { means: ["“about” 3\\", "4"] }, total: "" },
  // Stops half way.
  { name: "Student Four", id: "1004", screen: PROJECTOR, instead: { eigenvalues: [], u1: [] }, total: 4 },
];

const formOf = (k) => addressIn(`set/forms/exercise-0${k + 1}.html`);

/** @param {string} line A line of CSV. */
function cellsOf(line) {
  return [...`${line},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g)].map(([, quoted, bare]) => quoted ?? bare);
}

test("a course runs from the question to the marks and the feedback", async () => {
  run(["practice", "--from", saved("question.toml", QUESTION), "--count", "5", "--seed", "3", "--level", "easy", "--out", "set"]);

  for (const [k, { name, id, screen, write = decimal, divisor, instead }] of STUDENTS.entries()) {
    await withPage(formOf(k), screen, async (page) => {
      assert.match(await page.locator("main").innerText(), /Some seedlings were measured[^]*\[1\smark\][^]*matrix C. \[3\smarks\]/);
      const table = page.locator(".table tbody tr:visible");
      const rows = await table.evaluateAll((rows) => rows.map((row) => [...row.cells].slice(1).map((cell) => Number(cell.textContent.replace("−", "-")))));
      await page.getByLabel("Name", { exact: true }).fill(name);
      await page.getByLabel("Student number").fill(id);
      for (const [step, cells] of Object.entries(solved(rows, divisor ?? rows.length - 1))) {
        await enter(page, step, instead?.[step] ?? cells.map(write));
      }
      const before = await typed(page);
      await reload(page);
      assert.deepEqual(await typed(page), before);
      const next = await beside(page, formOf(k + 1));
      assert.equal((await typed(next)).join(""), "", "the next exercise has answers of its own");
      await next.close();
      await handIn(page, "handed-in");
      assert.deepEqual([...(await inspected(page)).faults, ...(await barriers(page))], []);
    });
  }

  const marking = outcome(["check", "handed-in", "--keys", "set/keys", "--roster", saved("list.csv", ROSTER), "--marks", "marks.csv", "--feedback", "feedback", "--output", "class.html"]);
  assert.equal(marking.status, 2, "one answer could not be read");
  assert.ok(read("marks.csv").startsWith("\ufeff"));
  const [headings, ...lines] = read("marks.csv").slice(1).trimEnd().split(/\r?\n/).map(cellsOf);
  const listed = ROSTER.trimEnd().split("\n").map(cellsOf);
  assert.deepEqual([headings, ...lines].map((cells) => cells.slice(0, listed[0].length)), listed);
  const column = (heading) => lines.map((cells) => cells[headings.indexOf(heading)]);
  assert.deepEqual(["means", "covariance", "eigenvalues", "u1", "total"].map(column), [
    ["1", "1", "", "1", ""],
    ["3", "0", "3", "3", ""],
    ["2", "1", "2", "0", ""],
    ["1", "1", "1", "0", ""],
    [...STUDENTS.map(({ total }) => String(total)), ""],
  ]);

  const pages = column("feedback").slice(0, STUDENTS.length);
  assert.deepEqual(readdirSync(join(folder, "feedback")).sort(), [...pages].sort());
  const remarks = [/No slips/, /never divided/, /cannot read/, /eigenvalues/];
  for (const [k, { name, total }] of STUDENTS.entries()) {
    await withPage(addressIn(`feedback/${pages[k]}`), PHONE, async (page) => {
      const text = await page.locator("main").innerText();
      assert.ok(text.includes(name) && text.includes(total ? `${total} out of 7` : "No marks yet"), text);
      assert.match(text, remarks[k]);
      for (const other of STUDENTS) assert.ok(other.name === name || !read(`feedback/${pages[k]}`).includes(other.name));
      assert.deepEqual([...(await inspected(page)).faults, ...(await barriers(page))], []);
    });
  }

  await withPage(addressIn("class.html"), PROJECTOR, async (page) => {
    assert.match(await page.locator("main").innerText(), /What to reteach[^]*never divided[^]*Student Absent/);
    const link = await page.getByRole("link", { name: /Two, Jr/ }).first().evaluate((link) => link.href);
    assert.equal(link, addressIn(`feedback/${pages[1]}`).href);

    await page.keyboard.press("s");
    for (const key of ["Home", "ArrowLeft", ...Array(12).fill("ArrowRight"), "n", "End", "l"]) {
      await page.keyboard.press(key);
      const projected = await page.locator("body").innerText();
      assert.match(projected, /What to reteach/);
      assert.doesNotMatch(projected, /Student|Müller|muller/);
    }
  });
});

test("one form gives each student on the list their own exercise", async () => {
  run(["practice", "--from", saved("question.toml", QUESTION), "--roster", saved("list.csv", ROSTER), "--out", "listed"]);
  await withPage(addressIn("listed/form.html"), PHONE, async (page) => {
    const [id, name] = [page.getByLabel("Student number"), page.getByLabel("Name", { exact: true })];
    await id.fill("9999");
    await id.press("Enter");
    assert.match(await page.locator("main").innerText(), /No exercise has that id/);
    for (const [typedId, student] of [[" 001,001.0", "Zoë Müller"], ["B@Example.org", "Student Two, Jr."], ["ｃ", "Student Three"]]) {
      await id.fill(typedId);
      assert.equal(await name.inputValue(), "");
      await name.fill(student);
      const table = page.locator("#statement tbody tr");
      const rows = await table.evaluateAll((rows) => rows.map((row) => [...row.cells].slice(1).map((cell) => Number(cell.textContent.replace("−", "-")))));
      for (const [step, cells] of Object.entries(solved(rows, rows.length - 1))) await enter(page, step, cells.map(decimal));
      await handIn(page, "listed-in");
    }
    const before = await typed(page);
    await reload(page);
    assert.deepEqual(await typed(page), before);
    assert.deepEqual([...(await inspected(page)).faults, ...(await barriers(page))], []);
  });
  run(["check", "listed-in", "--keys", "listed/keys", "--roster", "list.csv", "--upload", "upload.csv", "--into", "Homework 3"]);
  assert.deepEqual(read("upload.csv").trimEnd().split("\n").map((line) => cellsOf(line).at(-1)), ["Homework 3", "7", "7", "7"]);
});
