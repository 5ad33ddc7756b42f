// Simulated worksheets. They need not be fair to mark, only varied, since two programs are compared.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { folder, run } from "../../.ci/browser/pages.js";

let state = 16;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (items) => items[Math.floor(random() * items.length)];
const sum = (values) => values.reduce((total, value) => total + value, 0);

const HABITS = [(x) => x.toFixed(1), (x) => x.toFixed(2), (x) => x.toFixed(4), (x) => x.toPrecision(3), (x) => x.toExponential(3)];
const NOTATIONS = [
  (rows) => rows.map((row) => row.join(" ")).join("; "),
  (rows) => rows.map((row) => row.join("\t")).join("\n"),
  (rows) => `[${rows.map((row) => `[${row.join(", ")}]`).join(", ")}]`,
];
const SLIPS = [(x) => 2 * x, (x) => -x, (x, k) => (k ? x : -x), (x, k) => (k ? x : 1.4 * x), (x) => x * Math.abs(x)];

/** Works a problem of two variables by hand, going on from each rounded or spoilt step. */
function byHand() {
  const [n, unit, habit, notation] = [pick([3, 4, 5, 8]), pick([1, 1, 1, 0.1, 100]), pick(HABITS), pick(NOTATIONS)];
  const data = Array.from({ length: n }, () => random()).map((t) => [t + random() / 2, t - random()].map((x) => Number((20 * x * unit).toPrecision(3))));
  const [spoilt, lines] = [pick(["", "", "means", "covariance", "eigenvalues", "u1", "explained", "scores"]), []];
  const step = (key, right) => {
    const slip = key === spoilt ? pick(SLIPS) : (x) => x;
    const written = right.map((row, i) => row.map((x, j) => habit(slip(x, i + j) || 0)));
    if (random() < 0.85) lines.push(`${key} = ${JSON.stringify(notation(written))}`);
    return written.map((row) => row.map(Number));
  };
  const [means] = step("means", [[0, 1].map((j) => sum(data.map((row) => row[j])) / n)]);
  const centred = step("centred", data.map((row) => row.map((x, j) => x - means[j])));
  const divisor = pick([n - 1, n - 1, n]);
  const [[a, b], [, d]] = step("covariance", [0, 1].map((i) => [0, 1].map((j) => sum(centred.map((row) => row[i] * row[j])) / divisor)));
  const [values] = step("eigenvalues", [[1, -1].map((sign) => (a + d) / 2 + sign * Math.hypot((a - d) / 2, b))]);
  const [u] = step("u1", [[b, values[0] - a].map((x) => x / Math.hypot(b, values[0] - a))]);
  step("explained", [[values[0] / sum(values)]]);
  step("scores", centred.map(([x, y]) => [x * u[0] + y * u[1]]));
  const setting = pick(["", "", 'divisor = "n-1"', 'divisor = "n"', 'order = "descending"']);
  return `[given]\ndata = ${JSON.stringify(data)}\n${setting}\n[answers]\n${lines.join("\n")}\n`;
}

/** The exact keys of a class set, with a number changed here and there. */
function fromKeys(level, count) {
  run(["practice", "--level", level, "--seed", "3", "--count", String(count), "--out", level]);
  return readdirSync(join(folder, level, "keys")).map((name) => {
    const [problem, answers] = readFileSync(join(folder, level, "keys", name), "utf8").split("[answers]");
    return `${problem}[answers]${answers.replace(/(?<=[" ])\d+(?=[" ;])/g, (number) => (random() < 0.06 ? Number(number) + 1 : number))}`;
  });
}

export function simulatedSheets() {
  return [...Array.from({ length: 240 }, byHand), ...fromKeys("medium", 30), ...fromKeys("hard", 30)];
}
