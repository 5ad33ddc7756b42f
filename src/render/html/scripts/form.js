// An exercise's form: it keeps what is typed, and saves it as a worksheet.
/* global all, one, fitWidths, answerOf, showAnswer, startCells, tomlLines, download, storageIsReady, stored, store */

/** @type {{ stem: string, preamble: string }} */
const sheet = JSON.parse(one("#sheet").textContent ?? "");
const fields = all(".field");
const identity = /** @type {HTMLInputElement[]} */ (all(".student input"));
const keyOf = (/** @type {HTMLElement} */ field) => field.dataset.key ?? "";
/** Pages opened from disk share their storage, so the key is the whole exercise. */
const storageKey = `pca-tutor form\n${sheet.stem}\n${fields.map(keyOf)}\n${sheet.preamble}`;
/** Leaves room within a file system's 255 bytes. */
const LONGEST_NAME = 24;

const typedIdentity = () => Object.fromEntries(identity.map((input) => [input.id, input.value.trim()]));
const typedAnswers = () => Object.fromEntries(fields.map((field) => [keyOf(field), answerOf(field)]));

function worksheet() {
  return `${tomlLines(typedIdentity())}${sheet.preamble}\n[answers]\n${tomlLines(typedAnswers())}`;
}

/** With the student in it, so that a class's files can share a folder. */
function fileName() {
  const words = (/** @type {string} */ text) => [...text.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")].slice(0, LONGEST_NAME).join("");
  return `${[sheet.stem, ...identity.map((input) => words(input.value))].join("-").replace(/-+/g, "-").replace(/-$/, "")}.toml`;
}

/**
 * @param {string} tone
 * @param {string} message
 */
function say(tone, message) {
  Object.assign(one("#status"), { className: tone, textContent: message });
}

/** @param {unknown} state */
function show(state) {
  const text = (/** @type {string} */ key) => String(Object(state)[key] ?? "");
  for (const input of identity) input.value = text(input.id);
  for (const field of fields) showAnswer(field, text(keyOf(field)));
  one("#copy").textContent = worksheet();
}

function warnOfNoStorage() {
  const warning = "This browser will not keep what you type. Save your worksheet before you leave or reload the page.";
  Object.assign(one("#kept"), { className: "wrong", textContent: warning });
}

function keep() {
  if (!store(storageKey, { ...typedIdentity(), ...typedAnswers() })) warnOfNoStorage();
  one("#copy").textContent = worksheet();
  const hasSaved = one("#status").matches(".right, .caution");
  say(hasSaved ? "caution" : "", hasSaved ? "You have changed the form since you saved it. Save it again." : "");
}

function save() {
  if (identity.every((input) => !input.value.trim())) {
    say("wrong", "Not saved yet: first fill in your name, at the top.");
    identity[0].setCustomValidity("Fill in your name, and then save.");
    identity[0].reportValidity();
    return;
  }
  download(fileName(), worksheet());
  const stepsWhere = (/** @type {(field: HTMLElement) => unknown} */ holds) => fields.flatMap((field, k) => (holds(field) ? [`(${k + 1})`] : [])).join(", ");
  const empty = stepsWhere((field) => !answerOf(field));
  const gappy = stepsWhere((field) => /(^|\s)_(\s|;|$)/.test(answerOf(field)));
  const doubtful = stepsWhere((field) => one("textarea", field).hidden && one(".doubt", field).textContent);
  const remarks = [empty && `Not answered: ${empty}.`, gappy && `Some boxes are empty in ${gappy}.`, doubtful && `A comma needs a look in ${doubtful}.`].filter(Boolean);
  say(remarks.length ? "caution" : "right", `Look for ${fileName()} among your downloads. ${remarks.join(" ") || "Every step has an answer."}`);
}

function clear() {
  if (!confirm("Remove your name and all your answers from this browser? Files that you saved will stay.")) return;
  store(storageKey, null);
  show(null);
  say("note", "The form is empty.");
}

const main = one("main");
// Nothing may be typed that the stored answers would then replace.
main.inert = true;
storageIsReady().then(() => {
  show(stored(storageKey));
  if (!store("pca-tutor probe", null)) warnOfNoStorage();
  main.inert = false;
});
startCells(main);
main.addEventListener("input", keep);
one(".student").addEventListener("input", () => identity[0].setCustomValidity(""));
one(".student").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  (event.target === identity[0] ? identity[1] : one(".boxes:not([hidden]) input, .field textarea:not([hidden])")).focus();
});
one("#save").addEventListener("click", save);
one("#clear").addEventListener("click", clear);
// An older tab of the same exercise must not write over newer answers.
addEventListener("storage", (event) => event.key === storageKey && show(stored(storageKey)));
fitWidths(main);
one("#numbers").addEventListener("toggle", () => fitWidths(one("#numbers")));
addEventListener("resize", () => fitWidths(main));
