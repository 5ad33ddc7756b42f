// Teach gives the same files as the command line, and keeps no student's data unasked.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, outcome, run, saved } from "../../.ci/browser/pages.js";
import { QUESTION, classList, handIn } from "./course.js";
import { LAPTOP, SCREENS, assertReadable, downloaded, press, reload, says, visit, withTutor } from "./tutor.js";

const SEED = "41";
const LIST = saved("list.csv", classList(9));
const path = (name) => join(folder, name);
run(["practice", "--from", saved("question.toml", QUESTION), "--roster", LIST, "--seed", SEED, "--out", "set"]);
handIn(path("set/keys"), folder);
execFileSync("python3", ["-m", "zipfile", "-c", "set.zip", "set"], { cwd: folder });

/** Every file in a folder, by its path within it. */
function contents(name) {
  const files = readdirSync(path(name), { recursive: true }).filter((file) => statSync(path(`${name}/${file}`)).isFile());
  return Object.fromEntries(files.map((file) => [file, readFileSync(path(`${name}/${file}`), "utf8")]));
}

async function save(page, button, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  await download.saveAs(path(name));
  return readFileSync(path(name));
}

function open(page, role, name) {
  return page.setInputFiles(`main > :not([hidden]) [data-role="${role}"] input`, path(name));
}

async function openClass(page) {
  for (const [role, name] of Object.entries({ keys: "set.zip", roster: LIST, work: "download.zip" })) await open(page, role, name);
  await says(page, "#headline", /7 of the 9 students.*2 are held/s);
  await says(page, "#sheets", "see");
}

async function write(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Tab");
}

const warnsOnLeaving = (page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`a set is the command line's, and its form waits until it is saved, on a ${name}`, () =>
    withTutor("#teach", screen, async (page) => {
      await page.getByLabel("The question", { exact: true }).fill(QUESTION.replace("scores =", "scoers ="));
      await says(page, "#question-source .fault", "scoers");
      await page.getByLabel("The question", { exact: true }).fill(QUESTION);
      await says(page, "#question-preview:not(.stale)", "score each plant");
      await open(page, "roster", LIST);
      await page.getByText("For a resit").click();
      await page.locator('#set-choices [name="seed"]').fill(SEED);
      await press(page, "Make the exercises");
      await says(page, "#made", "Made 9 exercises");
      assert.ok(await page.isDisabled("#save-form"));
      await save(page, "Save the set", `${name}.zip`);
      execFileSync("python3", ["-m", "zipfile", "-e", `${name}.zip`, name], { cwd: folder });
      assert.deepEqual(contents(name), contents("set"));
      assert.equal(await downloaded(page, "Save the form"), contents("set")["form.html"]);
      await assertReadable(page);

      await page.getByLabel("The question", { exact: true }).fill(QUESTION.replace("Homework 4", "Homework 5"));
      assert.ok(await page.isHidden("#made"), "a set of another question is not offered");
      await reload(page);
      await says(page, "#question-preview", "Homework 5");
    }));

  test(`marks that are settled in the page give the command line's files, on a ${name}`, () =>
    withTutor("#mark", screen, async (page) => {
      await openClass(page);
      await says(page, "#student h3", "Student Ñ2");
      await write(page, /^Unit vector/, "lots");
      await says(page, "#amending .fault", "not a mark");
      await write(page, /^Unit vector/, "1,5");
      await says(page, "#student .badge", "5.5 of 6");
      await press(page, "Next held");
      await says(page, "#student h3", "Student Ñ3");
      assert.equal(await downloaded(page, "Save scan.pdf, to open it"), "%PDF-1.4");
      await write(page, "Override", "4");
      await write(page, "Comment", "=Good <b>work</b>");
      await says(page, "#headline", "9 of the 9 students");
      await assertReadable(page);
      assert.ok(await warnsOnLeaving(page));

      const [marks, upload, feedback, report] = ["marks.csv", "upload.csv", "feedback.zip", "class.html"].map((file) => `${name}-${file}`);
      const check = ["check", "download.zip", "--keys", "set/keys", "--roster", LIST, "--marks", marks, "--upload", upload, "--into", "Week 3"];
      const mark = () => outcome([...check, "--feedback", feedback, "--output", report]);
      mark();
      execFileSync("python3", ["-c", EDIT_THE_GRADEBOOK, marks], { cwd: folder });
      mark();
      await page.getByLabel("into the column").fill("Week 3");
      const wanted = { "Save the gradebook": marks, "Save the upload": upload, "Save the feedback": feedback, "Save the class report": report };
      for (const [button, file] of Object.entries(wanted)) {
        const encoding = file.endsWith("zip") ? "base64" : "utf8";
        assert.equal((await save(page, button, `page-${file}`)).toString(encoding), readFileSync(path(file), encoding), file);
      }
      assert.match(readFileSync(path(upload), "utf8"), /Ñ2,1002,s2@example.org,5.5\n.*Ñ3,1003,s3@example.org,4\n/);
      assert.ok(!(await warnsOnLeaving(page)));
    }));
}

const EDIT_THE_GRADEBOOK = `
import csv, sys
rows = list(csv.DictReader(open(sys.argv[1], encoding="utf-8-sig")))
rows[1].update(u1="1.5")
rows[2].update(override="4", comment="=Good <b>work</b>")
with open(sys.argv[1], "w", encoding="utf-8") as file:
    writer = csv.DictWriter(file, rows[0])
    writer.writeheader()
    writer.writerows(rows)
`;

test("a class stays on the device only while its instructor asks for that", () =>
  withTutor("#mark", LAPTOP, async (page) => {
    page.on("dialog", (dialog) => dialog.accept());
    const isEmpty = () => says(page, "#marking-wait", "Open the set");
    await openClass(page);
    await write(page, "Override", "3");
    await says(page, "#student .badge", "3 of 6");
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /Ñ|1002/);
    await reload(page);
    await isEmpty();

    await openClass(page);
    await page.getByLabel("Keep this class").check();
    await write(page, "Override", "2");
    await says(page, "#student .badge", "2 of 6");
    await press(page, "Next held");
    await says(page, "#student h3", "Student Ñ3");
    await reload(page);
    await says(page, "#students", /Student Ñ2[^Ñ]*2 of 6/);
    await says(page, "#unsaved", "not saved");
    await press(page, "Close this class");
    await isEmpty();
    await reload(page);
    await isEmpty();
  }));

test("an impossible total, and one that late work has overtaken, are asked about", () =>
  withTutor("#mark", LAPTOP, async (page) => {
    const answering = (answer) => page.waitForEvent("dialog").then(async (dialog) => (await dialog[answer](), dialog.message()));
    await openClass(page);
    await press(page, "Next held");
    await says(page, "#student h3", "Student Ñ3");
    assert.match((await Promise.all([answering("dismiss"), write(page, "Override", "55")]))[0], /55 out of 6/);
    await says(page, "#unsaved", "not saved");
    assert.equal(await page.innerText("#student .badge"), "held");
    await write(page, "Override", "0");
    await says(page, "#student .badge", "0 of 6");
    assert.match((await Promise.all([answering("accept"), open(page, "work", "set/keys/exercise-03.toml")]))[0], /of 0, and their work now earns 6/);
    await says(page, "#students", /Student Ñ3[^Ñ]*6 of 6/);
  }));

test("the wrong file for a box is named, with no word of the command line", () =>
  withTutor("#mark", LAPTOP, async (page) => {
    await open(page, "keys", "download.zip");
    await open(page, "work", "download.zip");
    await says(page, "#class-files > .fault", "download.zip: it has no folder of keys");
    await press(page, "Close this class");
    await says(page, "#marking-wait", "Open the set");
    await openClass(page);
    await open(page, "marks", LIST);
    await says(page, "#class-files > .fault", "not a gradebook");
    assert.doesNotMatch(await page.innerText("#class-files"), /--/);
  }));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`an edited lesson is previewed, kept, and exported as the command line would, on a ${name}`, () =>
    withTutor("#edit", screen, async (page) => {
      await says(page, "#lesson-preview", "2.4146");
      const text = page.getByLabel("The text");
      await text.fill(`${await text.inputValue()}\nIts largest eigenvalue is {{eigenvalues[9]}}.\n`);
      await says(page, "#draft-trouble", /line \d+/);
      await text.fill((await text.inputValue()).replace("eigenvalues[9]", "eigenvalues[1]"));
      await says(page, "#lesson-preview", "Its largest eigenvalue is 2.4146");
      await assertReadable(page);
      await says(page, "#lesson-preview", "Slip in");
      const worksheet = page.getByLabel("The worksheet");
      await worksheet.fill((await worksheet.inputValue()).replace("2.5", "2.6"));
      await page.locator("#lesson-preview .callout.wrong").first().waitFor({ state: "detached" });
      await visit(page, "#home");
      await reload(page);
      await visit(page, "#edit");
      saved(`${name}.md`, await downloaded(page, "Save the text"));
      saved(`${name}.toml`, await downloaded(page, "Save the worksheet"));
      const slides = await downloaded(page, "Export the slides");
      assert.match(slides, /Its largest eigenvalue/);
      assert.equal(slides, run(["lesson", `${name}.md`, "--format", "html"]));
    }));
}
