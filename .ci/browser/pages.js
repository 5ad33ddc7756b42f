// Every kind of page that the program writes. PCA_TUTOR names the binary.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const folder = mkdtempSync(join(tmpdir(), "pca-tutor-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** @param {string[]} args */
export function outcome(args) {
  return spawnSync(process.env.PCA_TUTOR, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
}

/**
 * The program's output. Status 1 only says that it found a slip.
 * @param {string[]} args
 */
export function run(args) {
  const { status, stdout, stderr } = outcome(args);
  assert.ok(status === 0 || status === 1, `${args.join(" ")}: ${stderr}`);
  return stdout;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

/** @param {string} name */
function sample(name) {
  return saved(name, readFileSync(fileURLToPath(new URL(`../../docs/samples/${name}`, import.meta.url)), "utf8"));
}

/**
 * A table of long names and mixed units, with three hidden factors and two groups.
 * @param {number} rows
 * @param {number} columns
 */
function table(rows, columns) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5;
  const measures = ["radius", "texture", "perimeter", "area", "smoothness", "compactness", "concavity", "concave_points", "symmetry", "fractal_dimension"];
  const variables = Array.from({ length: columns }, (_, j) => ({
    name: `${measures[j % 10]}_${["mean", "error", "worst"][Math.floor(j / 10)]}`,
    unit: 10 ** ((j % 4) - 1),
    weights: [0.8 + random(), 2 * random(), random()],
  }));
  const row = (_, i) => {
    const factors = [(i % 2) + 2 * random(), 2 * random(), 2 * random()];
    const cell = ({ unit, weights }) => unit * weights.reduce((sum, weight, k) => sum + weight * factors[k], 5 + random() / 2);
    return [`sample ${i + 1}`, ...variables.map((variable) => cell(variable).toFixed(3)), ["benign", "malignant"][i % 2]];
  };
  const lines = [["name", ...variables.map(({ name }) => name), "kind"], ...Array.from({ length: rows }, row)];
  return saved(`${rows}x${columns}.csv`, lines.join("\n"));
}

/** Sheets from a class set: right ones, and ones with a slip. */
function classSheets() {
  run(["practice", "--count", "6", "--seed", "7", "--level", "medium", "--out", "class"]);
  const keys = readdirSync(join(folder, "class/keys"));
  const handedIn = (name, k) => {
    const key = readFileSync(join(folder, "class/keys", name), "utf8");
    const sheet = k % 2 ? key : key.replace(/^eigenvalues = .*/m, 'eigenvalues = "99 1"');
    return saved(`student-${k}.toml`, `student = "Student number ${k} of a long class list"\n${sheet.replace(/^student = .*/m, "")}`);
  };
  return keys.map(handedIn);
}

/** @type {string[]} */
export const LESSONS = JSON.parse(run(["lesson", "--format", "json"])).lessons.map(({ name }) => name);
assert.ok(LESSONS.includes("2x2"));

const GROUPED = ["--standardise", "--group", "kind"];

/** @type {Record<string, string[]>} The arguments that write each page. */
export const PAGES = {
  ...Object.fromEntries(LESSONS.map((name) => [`lesson-${name}`, ["lesson", name]])),
  lessons: ["lesson"],
  "exact-code": ["lesson", "2x2", "--exact", "--code"],
  "explain-2": ["explain", table(25, 2), "--group", "kind"],
  "explain-plants": ["explain", sample("plants.csv"), "--group", "species", "--compare"],
  "explain-4-full": ["explain", table(16, 4), ...GROUPED, "--full"],
  "explain-16": ["explain", table(2000, 16), ...GROUPED],
  "explain-30": ["explain", table(60, 30), ...GROUPED],
  "explain-30-full": ["explain", table(60, 30), ...GROUPED, "--full"],
  "eigen-3": ["eigen", "2 -1 0; -1 2 -1; 0 -1 2", "--exact"],
  "eigen-6": ["eigen", "9.5 1 2 0 1 3; 1 8.25 1 2 0 1; 2 1 7 1 2 0; 0 2 1 6 1 2; 1 0 2 1 5 1; 3 1 0 2 1 4", "--full"],
  check: ["check", sample("homework.toml")],
  class: ["check", ...classSheets()],
  practice: ["practice", "--seed", "7", "--level", "hard"],
  spot: ["practice", "--seed", "7", "--spot"],
};

/**
 * @param {string[]} args
 * @param {string} format
 */
export function exported(args, format) {
  return run([...args, "--format", format]);
}
