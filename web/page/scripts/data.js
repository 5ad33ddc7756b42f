// My data: a pasted or opened table, the choices for it, its explanation and its scores.
/* global all, one, make, Engine, Shelf, LARGEST_FILE, views, viewNamed, redirect, recalledFile, rememberFile, settingsOf, showSettings */
/* global showValue, showFault, announce, onClick, onFile, linkFlags, showPages, clearPages, startPanels, download, reveal */
/* global button, pickColumn, followColumns, pickedPositions, picksByPosition, forgetFilesExcept, whenChangedElsewhere, pictureOf, KEPT_CLASS */
/* exported startData */

/** More text than this makes a box sluggish, so it is held as a file is. */
const LONGEST_IN_THE_BOX = 200000;
const LONGEST_TABLE_NAME = 60;
const TYPING_REST_MS = 400;
/** Longer than a worker takes to start, even on a slow phone. */
const PATIENCE_MS = 2000;
/** These mean nothing to another table. */
const ABOUT_ONE_TABLE = [
  "columns", "exclude", "include", "label", "group", "group-row", "components", "supplementary", "axes", "missing", "sheet", "matrix", "transpose",
  "skip", "drop-lines", "keep-lines", "header", "delimiter", "decimal", "encoding",
];
/** The options that take a list, to which an answer adds. */
const LISTS = ["exclude", "include", "missing", "drop-lines", "keep-lines"];

const analyst = new Engine(PATIENCE_MS);
const dataView = one('[data-view="data"]');
const tableBox = /** @type {HTMLTextAreaElement} */ (one("#table"));
const choicesForm = one("#choices");
const tables = new Shelf("table", nameOfTable);
let table = withPicks(tables.resume() ?? { text: "", file: "", settings: { digits: "4" } });
/** @type {Column[]} */
let tableColumns = [];
/** @type {File | null} */
let tableFile = null;
/** @type {Promise<unknown> | undefined} */
let tableRecalled;
let [columnsShown, explanations, isExplained] = ["", 0, false];

/** @param {StoredTable} stored */
function nameOfTable({ text, file, name }) {
  return file ? (name ?? "A file") : text.trim().replace(/\s*\n\s*/g, "; ").slice(0, LONGEST_TABLE_NAME);
}

/** @param {StoredTable} stored */
function withPicks(stored) {
  return { ...stored, picks: stored.picks ?? picksByPosition(stored) };
}

function tableRequest() {
  const { header, "group-row": groupRow, ...settings } = table.settings;
  const picked = (/** @type {Use} */ use) => pickedPositions(table.picks, use);
  // A typed list of columns takes the place of the ticks.
  const listed = (/** @type {Use} */ use) => [settings[use] || [], settings.columns ? [] : picked(use)].flat();
  return {
    ...settings,
    label: picked("label")[0],
    group: settings.transpose ? groupRow : picked("group")[0],
    exclude: listed("exclude"),
    include: listed("include"),
    missing: String(settings.missing ?? "").split(",").map((code) => code.trim()).filter(Boolean),
    header: header === "yes",
    "no-header": header === "no",
    name: tableFile?.name,
  };
}

/**
 * @param {number} count
 * @param {number[]} unused The columns that are no measurements.
 */
function showColumns(count, unused) {
  const names = tableColumns.map(({ name }) => name);
  const lists = [...choicesForm.querySelectorAll("select")].filter(({ name }) => name === "label" || name === "group");
  if (JSON.stringify(names) !== columnsShown) {
    columnsShown = JSON.stringify(names);
    const chip = (/** @type {string} */ name, /** @type {number} */ j) =>
      make("label", "chip", [Object.assign(make("input", ""), { type: "checkbox", value: String(j) }), make("bdi", "", [name])]);
    one("#columns .chips").replaceChildren(...names.map(chip));
    for (const list of lists) list.replaceChildren(list.options[0], ...names.map((name, j) => new Option(name, String(j + 1))));
  }
  for (const list of lists) showValue(list, pickedPositions(table.picks, /** @type {Use} */ (list.name))[0] ?? "");
  one("#columns").querySelectorAll("input").forEach((box, j) => {
    box.disabled = tableColumns[j].is_text;
    box.checked = !box.disabled && !unused.includes(j) && !table.picks.some(({ use, position }) => position === j && use !== "include");
  });
  one("#columns").hidden = !names.length || Boolean(table.settings.columns || table.settings.matrix);
  one("#columns .more").hidden = count <= names.length;
}

/** @param {Fault | undefined} fault */
function showTableFault(fault) {
  const flag = CSS.escape(fault?.field ?? "none");
  const boxes = all(`[name="${flag}"], [data-flags~="${flag}"]`, choicesForm).map((control) => control.closest(".box"));
  const culprit = boxes.find((box) => box instanceof HTMLElement && !box.hidden) ?? one("#source");
  const told = fault && { ...fault, remedy: fault.advice ?? fault.remedy };
  for (const box of all(".box", dataView)) showFault(box, box === culprit ? told : null);
  linkFlags(/** @type {HTMLElement} */ (culprit));
  one("#answers").replaceChildren(...(fault?.choices ?? []).map((choice) => button(choice.meaning, "", () => choose(choice))));
}

/**
 * Sets the control that answers a question, where the reader can see it and change it again.
 * @param {Choice} choice
 */
async function choose({ option, value }) {
  const position = /^\d+$/.test(value) ? Number(value) - 1 : tableColumns.findIndex(({ name }) => name === value);
  const isOfRow = table.settings.transpose && option === "group";
  if (["include", "exclude", "label", "group"].includes(option) && position in tableColumns && !isOfRow) {
    table.picks = pickColumn(table.picks, /** @type {Use} */ (option), position, tableColumns);
  } else if (option === "header" || option === "no-header") {
    table.settings.header = option === "header" ? "yes" : "no";
  } else if (LISTS.includes(option)) {
    table.settings[option] = [table.settings[option] || [], value].flat().join(", ");
  } else {
    table.settings[isOfRow ? "group-row" : option] = value || true;
  }
  showSettings(choicesForm, table.settings);
  await explain();
  (one("#answers button") ?? one("#to-summary")).focus({ preventScroll: true });
}

/** @param {boolean} isBusy */
function showBusy(isBusy) {
  one("#busy").hidden = !isBusy;
  one(".reader", dataView).setAttribute("aria-busy", String(isBusy));
}

/** @returns {Promise<void>} */
async function explain() {
  const [turn, hasTable, reader] = [(explanations += 1), Boolean(tableFile || table.text.trim()), one(".reader", dataView)];
  [tableBox.hidden, one("#opened").hidden] = [Boolean(tableFile), !tableFile];
  one("#opened b").textContent = tableFile?.name ?? "";
  for (const box of all("[data-transposed]", dataView)) box.hidden = box.dataset.transposed !== String(Boolean(table.settings.transpose));
  dataView.classList.toggle("has-table", hasTable);
  one("#stopped").hidden = true;
  isExplained = false;

  showBusy(hasTable);
  const reply = hasTable ? await analyst.ask("explain", tableRequest(), tableFile ?? table.text) : null;
  if (turn !== explanations) return;
  if (reply || !hasTable) {
    const before = tableColumns;
    tableColumns = reply?.columns ?? [];
    // The table was edited, so that a choice was applied to the wrong column.
    if (tableColumns.length && followColumns(table.picks, tableColumns, before)) return explain();
    tables.keep(table);
  }
  showBusy(false);
  showTableFault(reply?.error);
  if (reply || !hasTable) showColumns(reply?.column_count ?? 0, (!reply?.error && reply?.unused) || []);
  one("#stopped").hidden = Boolean(reply) || !hasTable;
  one("#results").hidden = reader.hidden = !reply || Boolean(reply.error);
  if (!reply || reply.error || dataView.hidden) return clearPages(reader);
  for (const part of all("#results .of-table")) part.hidden = Boolean(table.settings.matrix);
  one("#to-summary").setAttribute("href", `#data/step-${table.settings.matrix ? reply.steps.length : 1}`);
  await showPages(reader, reply, { view: "data", path: [], step: 0, query: new URLSearchParams() });
  isExplained = turn === explanations && !dataView.hidden;
  announce(`The explanation is ready, in ${reply.steps.length} steps.`);
}

/**
 * Takes another table, and drops the choices that were about the last one.
 * @param {File | null} opened
 * @param {string} text
 * @param {Settings} settings
 */
async function useTable(opened, text = "", settings = {}) {
  const file = opened && (await copyOf(opened));
  if (opened && !file) return;
  const general = Object.entries(table.settings).filter(([name]) => !ABOUT_ONE_TABLE.includes(name));
  const key = file ? `${file.name}/${file.size}/${opened?.lastModified}` : "";
  const next = { text, file: key, name: file?.name, settings: { ...Object.fromEntries(general), ...settings }, picks: picksByPosition({ settings }) };
  await Promise.all([showTable(next, file), file && rememberFile(key, file)]);
}

/**
 * A file that a browser has opened can no longer be read once it changes on disk, so its bytes are kept.
 * @param {File} file
 */
async function copyOf(file) {
  if (file.size > LARGEST_FILE) return file;
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) showTableFault({ problem: `${file.name} has changed or moved since it was opened`, remedy: "Open it again." });
  return bytes && new File([bytes], file.name);
}

/**
 * @param {StoredTable} next
 * @param {File | null} file
 */
function showTable(next, file) {
  tables.takeUp(next);
  [table, tableFile, tableBox.value] = [withPicks(next), file, next.text];
  showSettings(choicesForm, table.settings);
  listEarlierTables();
  return explain();
}

/** @param {StoredTable} stored */
async function fileOf(stored) {
  const file = stored.file ? await recalledFile(stored.file) : null;
  // The first format kept the file on disk itself.
  const copy = file && stored.file === "table" ? await copyOf(file) : file;
  if (copy && copy !== file) await rememberFile(stored.file, copy);
  Object.assign(stored, copy ? { name: copy.name } : { file: "", name: undefined });
  return copy;
}

function listEarlierTables() {
  tables.list(one("#earlier-tables"), async (stored) => showTable(stored, await fileOf(stored)));
}

function useExampleTable() {
  return useTable(null, one("#example-table").textContent?.trimStart(), { standardise: true, group: "6" });
}

/**
 * @template {"scores" | "loadings" | "figure"} Ask
 * @param {Ask} ask
 * @param {Settings} more
 */
async function askToSave(ask, more = {}) {
  showBusy(true);
  const reply = await analyst.ask(ask, { ...tableRequest(), ...more }, tableFile ?? table.text);
  showBusy(false);
  showFault(one("#results"), reply?.error);
  return reply;
}

/** @param {string} ending */
function nameBesideTable(ending) {
  return tableFile ? `${tableFile.name.replace(/\.[^.]*$/, "")}-${ending}` : ending;
}

/** @param {"scores" | "loadings"} kind */
async function saveTable(kind) {
  const reply = await askToSave(kind);
  if (reply && !reply.error) download(nameBesideTable(`${kind}.csv`), reply.csv);
}

/** @param {"svg" | "png"} format */
async function saveFigure(format) {
  const plot = /** @type {HTMLSelectElement} */ (one("#figure")).value;
  const reply = await askToSave("figure", { plot });
  if (reply && !reply.error) download(nameBesideTable(`${plot}.${format}`), format === "svg" ? reply.svg : await pictureOf(reply.svg));
}

/** @param {Route} route */
async function showData({ path }) {
  viewNamed("data");
  const wasKept = Boolean(table.file);
  await (tableRecalled ??= fileOf(table).then((file) => (tableFile = file)));
  // Its message must stay.
  if (wasKept && !tableFile && dataView.querySelector(".fault")) return dataView;
  if (path[0] === "example") {
    redirect("#data");
    // The example never takes the place of the reader's own table unasked.
    if (!tableFile && !table.text.trim()) await useExampleTable();
  }
  if (!isExplained) await explain();
  return dataView;
}

function startData() {
  views.data = { tab: "data", show: showData };
  tableBox.value = table.text;
  showSettings(choicesForm, table.settings);
  listEarlierTables();
  whenChangedElsewhere((key) => key.startsWith("table/") && listEarlierTables());
  forgetFilesExcept(() => [KEPT_CLASS, table.file, ...tables.entries().map(({ piece }) => piece.file)]);
  let resting = 0;
  const edited = (/** @type {number} */ wait) => {
    tables.keep(table);
    clearTimeout(resting);
    resting = setTimeout(explain, wait);
  };
  tableBox.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const replacesAll = tableBox.selectionEnd - tableBox.selectionStart === tableBox.value.length;
    if (text.length > LONGEST_IN_THE_BOX) useTable(new File([text], "pasted table"));
    else if (replacesAll) useTable(null, text);
    else return;
    event.preventDefault();
  });
  tableBox.addEventListener("input", () => {
    if (!tableBox.value) return void useTable(null);
    table.text = tableBox.value;
    edited(TYPING_REST_MS);
  });
  choicesForm.addEventListener("input", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control.closest("#columns")) {
      table.picks = pickColumn(table.picks, control.checked ? "include" : "exclude", Number(control.value), tableColumns);
    } else if (control.name === "label" || control.name === "group") {
      table.picks = pickColumn(table.picks, control.name, control.value ? Number(control.value) - 1 : null, tableColumns);
    }
    table.settings = settingsOf(choicesForm);
    edited(control.type === "text" ? TYPING_REST_MS : 0);
  });
  onFile(dataView, (file) => useTable(file));
  onClick(".example", () => useExampleTable().then(() => one("#save-scores").focus({ preventScroll: true })), dataView);
  onClick(".clear", () => useTable(null).then(() => reveal(tableBox)), dataView);
  onClick("#busy button", () => analyst.stop());
  onClick("#stopped button", explain);
  onClick("#save-scores", () => saveTable("scores"));
  onClick("#save-loadings", () => saveTable("loadings"));
  onClick("#save-svg", () => saveFigure("svg"));
  onClick("#save-png", () => saveFigure("png"));
  startPanels(one(".reader", dataView));
}
