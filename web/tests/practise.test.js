import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, run, saved } from "../../.ci/browser/pages.js";
import { SCREENS, assertReadable, fillBoxes, press, reload, says, settled, withTutor } from "./tutor.js";

const SEED = "7";
const EXERCISE = ["practice", "--level", "medium", "--seed", SEED];
const STEPS = "means centred covariance characteristic eigenvalues v1 u1 explained scores mse".split(" ");
const { data } = JSON.parse(run([...EXERCISE, "--format", "json"]));
const question = `[given]\ndata = ${JSON.stringify(data)}\n[answers]\n${STEPS.map((step) => `${step} = ""\n`).join("")}`;
run(["practice", "--from", saved("medium.toml", question), "--out", "medium"]);
const [, keyText] = readFileSync(join(folder, "medium/keys/exercise-01.toml"), "utf8").split("[answers]");
/** The cells of each step's right answer. */
const KEY = [...keyText.matchAll(/^\w+ = "(.*)"$/gm)].map(([, answer]) => answer.split(/;? /));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`an exercise is the command line's, and is worked to its end on a ${name}`, () =>
    withTutor(`#practise/medium/${SEED}`, screen, async (page) => {
      const cells = await page.locator("#statement td").allInnerTexts();
      assert.deepEqual(cells.map(Number), data.flat());
      const atStep = (number) => says(page, ".current h2 .ordinal", String(number));

      await fillBoxes(page, ".current", ["unsure", "1"]);
      await press(page, "Check");
      await says(page, ".current .fault", /cannot read|no number/i);
      await fillBoxes(page, ".current", ["99", "1"]);
      await press(page, "Check");
      await says(page, ".current", /Slip in the means.*Hint/s);
      await assertReadable(page);
      await fillBoxes(page, ".current", KEY[0]);
      await reload(page);
      await says(page, ".current", "Slip in the means");
      await press(page, "Check");
      await atStep(2);
      await press(page, "Show me");
      await atStep(3);
      await press(page, "Skip");
      // From here on, by keyboard alone.
      for (let step = 3; step < KEY.length; step += 1) {
        await atStep(step + 1);
        await page.locator(".current input:focus").waitFor();
        const boxes = await page.locator(".current .field input").count();
        await page.keyboard.type(KEY[step].join("\n") + "\n".repeat(1 + boxes - KEY[step].length));
      }
      await says(page, "#finish", "You solved 8 of 10 steps, 7 of them first time");
      await assertReadable(page);
      await press(page, "Another one");
      await atStep(1);
      await page.goBack();
      await says(page, "#finish", "You solved 8");
    }));

  test(`the mistake to spot is the command line's, on a ${name}`, () =>
    withTutor("#spot/easy/1", screen, async (page) => {
      await page.getByLabel("Level or topic").selectOption("medium");
      await page.getByRole("textbox", { name: "Seed" }).fill(SEED);
      await page.keyboard.press("Enter");
      await settled(page);
      const wrong = Number(/The mistake is in step (\d+)/.exec(run([...EXERCISE, "--spot", "--format", "markdown"]))[1]);
      const accuse = (number) => page.getByRole("button", { name: `step ${number},` }).click();
      await accuse((wrong % 10) + 1);
      await says(page, ".suspect", /Look further/);
      await press(page, "Hint");
      await says(page, "#puzzle-hint", "Hint");
      await reload(page);
      await says(page, ".suspect", /Look further/);
      await accuse(wrong);
      await says(page, ".culprit", /you found it.*Likely cause/s);
    }));
}
