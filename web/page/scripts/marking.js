// Mark a homework. The instructor's changes live in a gradebook, just as on the command line.
/* global all, one, Engine, Slots, views, askWith, fileFrom, saveSent, teachingView, plainly, warnOnLeaving, listStudents */
/* global showStanding, showSheets, setContent, settingsOf, showFault, linkFlags, onClick, announce */
/* global KEPT_CLASS, recalledFile, rememberFile, forgetFile */
/* exported startMarking */

const examiner = new Engine();
const keepClassBox = /** @type {HTMLInputElement} */ (one("#keep-class"));
const classSlots = new Slots(one("#class-files"), () => inTurn(markAfresh), mayLoseFile);
/** @type {Marks | null} */
let marks = null;
/** @type {number[]} The rows, with those that were held at first ahead of the rest. */
let rowOrder = [];
let [chosenRow, hasUnsavedChanges, isBeingTyped, wasSaved] = [0, false, false, false];
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();
/** @type {Promise<unknown> | undefined} */
let classRecalled;

/**
 * Each change starts from the gradebook that the one before it left.
 * @param {() => Promise<unknown>} act
 */
function inTurn(act) {
  return (lastTurn = lastTurn.then(act, act));
}

/** @param {string} role */
function mayLoseFile(role) {
  if (role !== "marks" || !hasUnsavedChanges) return true;
  hasUnsavedChanges = !confirm("Lose the marks and comments that you have not saved?");
  return !hasUnsavedChanges;
}

/**
 * @template {"mark" | "sheet" | "results"} Ask
 * @param {Ask} ask
 * @param {object} more
 */
function askOfClass(ask, more = {}) {
  return askWith(examiner, ask, { ...settingsOf(one("#result-files")), ...more }, classSlots.files);
}

async function keepClass() {
  one("#unsaved").hidden = !hasUnsavedChanges;
  if (keepClassBox.checked) await rememberFile(KEPT_CLASS, { files: classSlots.files, isUnsaved: hasUnsavedChanges });
}

async function markAfresh() {
  const isReady = classSlots.has("keys") && (classSlots.has("work") || classSlots.has("marks"));
  one("#marking-wait").textContent = isReady ? "Marking…" : "Open the set and the students’ work, and the marks will appear here.";
  const [reply] = await Promise.all([isReady ? askOfClass("mark") : null, keepClass()]);
  if (isReady) one("#marking-wait").textContent = "";
  showFault(one("#class-files"), plainly(reply?.error));
  linkFlags(one("#class-files"));
  [marks, wasSaved] = [reply && !reply.error ? reply : null, false];
  one("#marked").hidden = !marks;
  one("#result-notes").replaceChildren();
  if (!marks) return;

  const places = marks.rows.flatMap((row, k) => (row.is_nobody ? [] : [k]));
  rowOrder = [...places.filter((k) => marks?.rows[k].held), ...places.filter((k) => !marks?.rows[k].held)];
  one("#grade-columns").replaceChildren(...(marks.headings ?? []).map((heading) => new Option(heading)));
  one(".with-a-list").hidden = !marks.headings;
  await showRow(rowOrder[0]);
  await queryOldOverrides(marks.rows);
  announce(one("#headline").textContent ?? "");
}

/**
 * A total that was given before the work arrived, or before it changed, may no longer be meant.
 * @param {Standing[]} rows
 */
async function queryOldOverrides(rows) {
  for (const [k, { name, total, now_earns }] of rows.entries()) {
    if (typeof now_earns !== "number") continue;
    const isDropped = confirm(`You gave ${name} a total of ${total}, and their work now earns ${now_earns}. Take your total away?`);
    if (isDropped) await amend(k, { override: "" });
  }
}

/**
 * A slipped decimal point must not reach the upload, though a bonus may.
 * @param {Standing} row
 * @param {string} override
 */
function isMeant({ name, out_of }, override) {
  const total = Number(override.replace(",", "."));
  return !(total < 0 || total > (out_of ?? Infinity)) || confirm(`Give ${name} ${total} out of ${out_of}?`);
}

/** @param {Marks} shown */
function showClass({ assignment, headline, cautions, reteach, rows }) {
  one("#assignment").textContent = assignment ?? "The class";
  setContent(one("#headline"), headline);
  setContent(one("#class-cautions"), cautions);
  setContent(one("#reteach"), reteach);
  one("#next-held").hidden = !rows.some((row, k) => row.held && k !== chosenRow);
  listStudents(rows, rowOrder, chosenRow, (place) => chooseRow(() => rowOrder[place]));
}

/** @param {() => number | undefined} find It is asked once the changes before it have been made. */
function chooseRow(find) {
  return inTurn(async () => {
    // A change that was refused must not be left behind unseen.
    if (one("#amending").querySelector(".fault") && !confirm("Your last change could not be made. Leave it?")) return;
    await showRow(find() ?? chosenRow);
    one("#student h3").focus();
  });
}

function nextHeld() {
  const at = rowOrder.indexOf(chosenRow);
  return [...rowOrder.slice(at + 1), ...rowOrder.slice(0, at)].find((k) => marks?.rows[k].held);
}

/** @param {number} k */
async function showRow(k) {
  if (!marks) return;
  chosenRow = k;
  showClass(marks);
  const row = marks.rows[k];
  one("#student").hidden = !row;
  if (!row) return;
  showFault(one("#amending"), null);
  showStanding(row, { isNew: true });
  showSheets([]);
  const sheets = [];
  for (const sheet of row.sheets) {
    const reply = await askOfClass("sheet", { sheet });
    if (reply && !reply.error) sheets.push(reply);
  }
  showSheets(sheets, Boolean(row.held));
}

/**
 * @param {number} entry
 * @param {Record<string, string>} cells
 */
async function amend(entry, cells) {
  const reply = await askOfClass("mark", { entry, cells });
  isBeingTyped = false;
  showFault(one("#amending"), plainly(reply?.error));
  if (!reply || reply.error) return;
  [marks, hasUnsavedChanges] = [reply, true];
  classSlots.show([...classSlots.files.filter(({ role }) => role !== "marks"), { role: "marks", file: fileFrom(reply.gradebook) }]);
  showClass(reply);
  showStanding(reply.rows[chosenRow], { isNew: false });
  await keepClass();
}

/** @param {string} kind */
async function saveResult(kind) {
  const refused = one("#amending").querySelector(".fault") && { problem: "Your last change could not be made", remedy: "Put it right first." };
  const reply = refused ? { error: refused } : await askOfClass("results", { save: kind });
  showFault(one("#result-files"), plainly(reply?.error));
  if (!reply || reply.error) return;
  saveSent(reply.file, marks?.assignment ?? "");
  one("#result-notes").innerHTML = reply.notes;
  wasSaved = true;
  if (kind === "gradebook") hasUnsavedChanges = false;
  await keepClass();
}

/** What importing would change is told before the upload is saved. */
async function previewUpload() {
  const reply = await askOfClass("results", { save: "upload" });
  showFault(one("#result-files"), plainly(reply?.error));
  one("#result-notes").innerHTML = reply && !reply.error ? reply.notes : "";
}

async function closeClass() {
  if (!mayLoseFile("marks")) return;
  classSlots.show([]);
  if (keepClassBox.checked) await forgetFile(KEPT_CLASS);
  keepClassBox.checked = false;
  await markAfresh();
}

async function recallClass() {
  /** @type {KeptClass | null} */
  const kept = await recalledFile(KEPT_CLASS);
  [keepClassBox.checked, hasUnsavedChanges] = [Boolean(kept), kept?.isUnsaved ?? false];
  classSlots.show(kept?.files ?? []);
  await markAfresh();
}

async function showMarking() {
  const view = teachingView("mark");
  await (classRecalled ??= inTurn(recallClass));
  return view;
}

function startMarking() {
  views.mark = { tab: "teach", show: showMarking };
  one("#amending").addEventListener("input", () => (isBeingTyped = true));
  one("#amending").addEventListener("change", ({ target }) => {
    const [box, entry, row] = [/** @type {HTMLInputElement} */ (target), chosenRow, marks?.rows[chosenRow]];
    if (row && box.name === "override" && !isMeant(row, box.value)) box.value = row.cells?.override ?? "";
    const { name, value } = box;
    inTurn(() => amend(entry, { [name]: value }));
  });
  keepClassBox.addEventListener("change", () => inTurn(() => (keepClassBox.checked ? keepClass() : forgetFile(KEPT_CLASS))));
  for (const saver of all("[data-save]")) saver.addEventListener("click", () => inTurn(() => saveResult(saver.dataset.save ?? "")));
  one('#result-files [name="into"]').addEventListener("change", () => inTurn(previewUpload));
  onClick("#next-held", () => chooseRow(nextHeld));
  onClick("#close-class", () => inTurn(closeClass));
  warnOnLeaving(() => isBeingTyped || (!keepClassBox.checked && (hasUnsavedChanges || (Boolean(marks) && !wasSaved))));
}
