// A worksheet as the values of its boxes, as a file, and as a link.
/* global all, tomlLines */
/* exported ANSWERS, stepsOf, subjectOf, problemOf, worksheetText, linkQuery, sheetOfLink */

const GIVEN = "given.";
const ANSWERS = "answers.";
const MOST_STEPS_IN_A_LINK = 100;

/**
 * The values whose paths start so, by the rest of their paths.
 * @param {Sheet} sheet
 * @param {string} prefix
 * @returns {[string, string][]}
 */
function valuesUnder(sheet, prefix) {
  return Object.entries(sheet).flatMap(([path, text]) => (path.startsWith(prefix) ? [[path.slice(prefix.length), text]] : []));
}

/** @param {Sheet} sheet */
function stepsOf(sheet) {
  return valuesUnder(sheet, ANSWERS).map(([key]) => key);
}

/**
 * The path of the given numbers.
 * @param {Sheet} sheet
 */
function subjectOf(sheet) {
  return "given.matrix" in sheet ? "given.matrix" : "given.data";
}

/**
 * The given values that are filled in, in one order whatever order they were typed in.
 * @param {Sheet} sheet
 */
function problemOf(sheet) {
  return valuesUnder(sheet, GIVEN).filter(([, text]) => text.trim()).sort();
}

/**
 * @param {[string, string]} value
 * @returns {[string, string | string[] | boolean]}
 */
function typedValue([key, text]) {
  const items = text.trim().split(text.trim().includes("\n") ? "\n" : ",");
  if (key === "names") return [key, items.map((name) => name.trim())];
  return [key, text === "true" || text === "false" ? text === "true" : text];
}

/** @param {Sheet} sheet */
function worksheetText(sheet) {
  const top = ["title", "student", "id"].filter((key) => sheet[key]?.trim()).map((key) => [key, sheet[key]]);
  // TOML lets no key have both a value and labels, but it is read as the same step in capitals.
  const steps = stepsOf(sheet);
  const answers = valuesUnder(sheet, ANSWERS).map(([key, text]) => [steps.some((other) => other.startsWith(`${key}.`)) ? key.toUpperCase() : key, text]);
  const tables = { given: problemOf(sheet).map(typedValue), answers, marking: valuesUnder(sheet, "marking."), notation: valuesUnder(sheet, "notation.") };
  const written = Object.entries(tables).filter(([, values]) => values.length);
  const parts = written.map(([name, values]) => `[${name}]\n${tomlLines(Object.fromEntries(values))}`);
  return `${[tomlLines({ version: 1, ...Object.fromEntries(top) }), ...parts].map((part) => part.trimEnd()).join("\n\n")}\n`;
}

/**
 * A link carries the problem and which steps it asks for. It has no answer, and nobody's name.
 * @param {Sheet} sheet
 */
function linkQuery(sheet) {
  const steps = new Set(stepsOf(sheet).map((key) => key.split(".")[0]));
  const values = [["title", sheet.title ?? ""], ...problemOf(sheet), ["steps", [...steps].join(",")]];
  return new URLSearchParams(values.filter(([, text]) => text));
}

/**
 * Only what has a box is taken from a link, so nothing in it is hidden from the student.
 * @param {URLSearchParams} query
 * @returns {Sheet}
 */
function sheetOfLink(query) {
  /** @type {Sheet} */
  const sheet = {};
  const boxes = all(`[name^="${GIVEN}"]`).map((control) => control.getAttribute("name") ?? "");
  for (const path of ["title", query.has("matrix") ? "given.matrix" : "given.data", ...boxes]) {
    const key = path.replace(GIVEN, "");
    const text = query.get(key) ?? query.get(key.replace("centre", "center").replace("ise", "ize"));
    if (text) sheet[path] = text;
  }
  const steps = (query.get("steps") ?? "").split(/[, ]/).filter((key) => /^[a-z][a-z_]*\d*$/.test(key));
  for (const key of steps.slice(0, MOST_STEPS_IN_A_LINK)) sheet[ANSWERS + key.replace("centered", "centred").replace("ized", "ised")] = "";
  return sheet;
}
