// An exercise's form: it keeps what is typed, and saves it as a worksheet. A class's form first
// finds the exercise that belongs to the id.
/* global all, one, fitWidths, answerOf, showAnswer, isSurelyReadable, startCells, tomlLines, download */
/* global storageIsReady, stored, store, idKey, checksum */

/** @typedef {{ stem: string, preamble: string }} Exercise */
/** @typedef {Exercise & { tags: number[], statement: number, fields: number[] }} OwnExercise */

/** @type {Exercise | { salt: number, problems: OwnExercise[], pieces: string[] }} */
const page = JSON.parse(one("#sheet").textContent ?? "");
const [nameBox, idBox] = /** @type {HTMLInputElement[]} */ ([one("#student"), one("#id")]);
/** Leaves room within a file system's 255 bytes. */
const LONGEST_NAME = 24;
const lastIdKey = "salt" in page ? `pca-tutor class\n${page.salt}` : "";

/** @type {Exercise | undefined} */
let exercise = "salt" in page ? undefined : page;
/** @type {unknown} What the form held before it was cleared. */
let cleared = null;

const fields = () => all(".field");
const keyOf = (/** @type {HTMLElement} */ field) => field.dataset.key ?? "";
/** Pages opened from disk share their storage, so the key is the whole exercise. */
const storageKey = () => `pca-tutor form\n${exercise?.stem}\n${fields().map(keyOf)}\n${exercise?.preamble}`;
const typedIdentity = () => ({ student: nameBox.value.trim(), id: idBox.value.trim() });
const typedAnswers = () => Object.fromEntries(fields().map((field) => [keyOf(field), answerOf(field)]));

function worksheet() {
  return `${tomlLines(typedIdentity())}${exercise?.preamble}\n[answers]\n${tomlLines(typedAnswers())}`;
}

/** With the student in it, so that a class's files can share a folder. */
function fileName() {
  const words = (/** @type {string} */ text) => [...text.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")].slice(0, LONGEST_NAME).join("");
  return `${[exercise?.stem, words(nameBox.value), words(idBox.value)].join("-").replace(/-+/g, "-").replace(/-$/, "")}.toml`;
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
  nameBox.value = text("student");
  if (!lastIdKey) idBox.value = text("id");
  for (const field of fields()) showAnswer(field, text(keyOf(field)));
  one("#copy").textContent = worksheet();
}

/** Shows the exercise of the id that is typed, with the answers that it had. */
function followId() {
  if (!("salt" in page)) return;
  const tag = checksum(`${page.salt} ${idKey(idBox.value)}`);
  const own = page.problems.find(({ tags }) => tags.includes(tag));
  one("#own").hidden = !own;
  one("#whose").textContent = own ? "This exercise is for that id alone, so make sure that it is yours." : "";
  store(lastIdKey, own ? idBox.value : null);
  if (!own || own === exercise) return;
  exercise = own;
  one("#statement").innerHTML = page.pieces[own.statement];
  one(".fields").innerHTML = own.fields.map((piece) => page.pieces[piece]).join("");
  [cleared, one("#undo").hidden] = [null, true];
  say("", "");
  show(stored(storageKey()));
  fitWidths(main);
}

function queryId() {
  if (!lastIdKey || !one("#own").hidden || !idBox.value.trim()) return;
  one("#whose").textContent = "No exercise has that id. Try your student number, login or address as the course site has it, or ask your instructor.";
}

function warnOfNoStorage() {
  const warning = "This browser will not keep what you type. Save your worksheet before you leave or reload the page.";
  Object.assign(one("#kept"), { className: "wrong", textContent: warning });
}

function keep() {
  if (!store(storageKey(), { ...typedIdentity(), ...typedAnswers() })) warnOfNoStorage();
  one("#copy").textContent = worksheet();
  const hasSaved = one("#status").matches(".right, .caution");
  say(hasSaved ? "caution" : "", hasSaved ? "You have changed the form since you saved it. Save it again." : "");
}

/** @param {(field: HTMLElement) => unknown} holds */
function stepsWhere(holds) {
  return fields().flatMap((field, k) => (holds(field) ? [`(${k + 1})`] : [])).join(", ");
}

function save() {
  if (!nameBox.value.trim() && !idBox.value.trim()) {
    say("wrong", "Not saved yet: first fill in your name, at the top.");
    nameBox.setCustomValidity("Fill in your name, and then save.");
    nameBox.reportValidity();
    return;
  }
  download(fileName(), worksheet());
  const hasComma = (/** @type {HTMLElement} */ field) => one("textarea", field).hidden && one(".doubt", field).textContent;
  const empty = stepsWhere((field) => !answerOf(field));
  const gappy = stepsWhere((field) => /(^|\s)_(\s|;|$)/.test(answerOf(field)));
  const doubtful = stepsWhere(hasComma);
  const unsure = stepsWhere((field) => !hasComma(field) && !isSurelyReadable(field));
  const remarks = [
    lastIdKey && !nameBox.value.trim() && "Add your name and save again, in case the id is mistyped.",
    empty && `Not answered: ${empty}.`,
    gappy && `Some boxes are empty in ${gappy}.`,
    doubtful && `A comma needs a look in ${doubtful}.`,
    unsure && `Look again at ${unsure}. To be sure that it can be read, put one number, fraction or root in each box, or for a choice its letter.`,
  ].filter(Boolean);
  say(remarks.length ? "caution" : "right", `Look for ${fileName()} among your downloads. ${remarks.join(" ") || "Every step has an answer."}`);
}

function clear() {
  if (!confirm("Remove your name and all your answers from this browser? Files that you saved will stay.")) return;
  const typed = { ...typedIdentity(), ...typedAnswers() };
  if (Object.values(typedAnswers()).some(Boolean) || !cleared) cleared = typed;
  store(storageKey(), null);
  if (lastIdKey) store(lastIdKey, null);
  show(null);
  one("#undo").hidden = false;
  say("note", "The form is empty.");
}

function undoClearing() {
  const since = Object.entries({ ...typedIdentity(), ...typedAnswers() }).filter(([, text]) => text);
  show({ ...Object(cleared), ...Object.fromEntries(since) });
  [cleared, one("#undo").hidden] = [null, true];
  keep();
}

/** @param {KeyboardEvent} event */
function leaveIdentity(event) {
  const box = /** @type {HTMLElement} */ (event.target);
  if (event.key !== "Enter" || event.isComposing || !box.closest(".student")) return;
  event.preventDefault();
  queryId();
  const stops = all("input, .field textarea").filter((stop) => stop.offsetParent);
  stops[stops.indexOf(box) + 1]?.focus();
}

const main = one("main");
// Nothing may be typed that the stored answers would then replace.
main.inert = true;
storageIsReady().then(() => {
  if (lastIdKey) idBox.value = String(stored(lastIdKey) ?? "");
  else show(stored(storageKey()));
  followId();
  if (!store("pca-tutor probe", null)) warnOfNoStorage();
  main.inert = false;
});
startCells(main);
main.addEventListener("input", ({ target }) => (target === idBox && lastIdKey ? followId() : keep()));
main.addEventListener("keydown", leaveIdentity);
main.addEventListener("toggle", () => fitWidths(main), true);
idBox.addEventListener("change", queryId);
nameBox.addEventListener("input", () => nameBox.setCustomValidity(""));
one("#save").addEventListener("click", save);
one("#clear").addEventListener("click", clear);
one("#undo").addEventListener("click", undoClearing);
// An older tab of the same exercise must not write over newer answers.
addEventListener("storage", (event) => event.key === storageKey() && show(stored(storageKey())));
fitWidths(main);
addEventListener("resize", () => fitWidths(main));
