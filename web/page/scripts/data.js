// My data: a pasted or opened table, the choices for it, its explanation and its scores.
/* global all, one, make, Engine, views, viewNamed, redirect, recalled, remember, recalledFile, rememberFile, settingsOf, showSettings */
/* global showValue, showFault, announce, onClick, onFile, linkFlags, showPages, clearPages, startPanels, download, reveal */
/* exported startData */

/** More text than this makes a box sluggish, so it is held as a file is. */
const LONGEST_IN_THE_BOX = 200000;
const TYPING_REST_MS = 400;
/** Longer than a worker takes to start, even on a slow phone. */
const PATIENCE_MS = 2000;
/** These name columns, so they mean nothing to another table. */
const ABOUT_ONE_TABLE = ["columns", "label", "group", "group-row", "components", "skip", "header", "delimiter", "decimal", "encoding", "transpose"];

const analyst = new Engine(PATIENCE_MS);
const dataView = one('[data-view="data"]');
const tableBox = /** @type {HTMLTextAreaElement} */ (one("#table"));
const choicesForm = one("#choices");
/** @type {{ text: string, settings: Settings, unticked: number[] }} */
const table = recalled("table", { text: "", settings: { digits: "4" }, unticked: [] });
/** @type {File | null} */
let tableFile = null;
/** @type {Promise<unknown> | undefined} */
let tableRecalled;
let [columnsShown, explanations, isExplained] = ["", 0, false];

function tableRequest() {
  const { header, group, "group-row": groupRow, ...settings } = table.settings;
  const classes = settings.transpose ? groupRow : group;
  const exclude = settings.columns ? "" : table.unticked.map((j) => j + 1).join();
  return { ...settings, group: classes, exclude, header: header === "yes", "no-header": header === "no", name: tableFile?.name };
}

/**
 * @param {Column[]} columns
 * @param {number} count
 */
function showColumns(columns, count) {
  const { label, group, transpose } = table.settings;
  if (JSON.stringify(columns) !== columnsShown) {
    columnsShown = JSON.stringify(columns);
    const chip = (/** @type {Column} */ { name }, /** @type {number} */ j) =>
      make("label", "chip", [Object.assign(make("input", ""), { type: "checkbox", value: String(j) }), make("bdi", "", [name])]);
    one("#columns .chips").replaceChildren(...columns.map(chip));
    for (const list of choicesForm.querySelectorAll("select")) {
      if (!["label", "group"].includes(list.name)) continue;
      list.replaceChildren(list.options[0], ...columns.map(({ name }, j) => new Option(name, String(j + 1))));
      showValue(list, table.settings[list.name] ?? "");
    }
  }
  one("#columns").querySelectorAll("input").forEach((box, j) => {
    const hasOtherUse = [label, transpose ? "" : group].includes(String(j + 1));
    box.disabled = columns[j].is_text || hasOtherUse;
    box.checked = !box.disabled && !table.unticked.includes(j);
  });
  // A typed list of columns takes the place of the ticks.
  one("#columns").hidden = !columns.length || Boolean(table.settings.columns);
  one("#columns .more").hidden = count <= columns.length;
}

/** @param {Fault | undefined} fault */
function showTableFault(fault) {
  const flag = CSS.escape(fault?.field ?? "none");
  const boxes = all(`[name="${flag}"], [data-flags~="${flag}"]`, choicesForm).map((control) => control.closest(".box"));
  const culprit = boxes.find((box) => box instanceof HTMLElement && !box.hidden) ?? one("#source");
  for (const box of all(".box", dataView)) showFault(box, box === culprit ? fault : null);
  linkFlags(/** @type {HTMLElement} */ (culprit));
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
  const remaining = table.unticked.filter((j) => j < (reply?.column_count || Infinity));
  if (remaining.length < table.unticked.length) {
    // The table was edited, and a column that was unticked has gone.
    table.unticked = remaining;
    return explain();
  }
  showBusy(false);
  showTableFault(reply?.error);
  if (reply || !hasTable) showColumns(reply?.columns ?? [], reply?.column_count ?? 0);
  one("#stopped").hidden = Boolean(reply) || !hasTable;
  one("#results").hidden = reader.hidden = !reply || Boolean(reply.error);
  if (!reply || reply.error || dataView.hidden) return clearPages(reader);
  one("#to-summary").setAttribute("href", `#data/step-${reply.steps.length}`);
  await showPages(reader, reply, { view: "data", path: [], step: 0, query: new URLSearchParams() });
  isExplained = turn === explanations && !dataView.hidden;
  announce(`The explanation is ready, in ${reply.steps.length} steps.`);
}

/**
 * Takes another table, and drops the choices that were about the last one.
 * @param {File | null} file
 * @param {string} text
 * @param {Settings} settings
 */
async function useTable(file, text = "", settings = {}) {
  const general = Object.entries(table.settings).filter(([name]) => !ABOUT_ONE_TABLE.includes(name));
  Object.assign(table, { text, settings: { ...Object.fromEntries(general), ...settings }, unticked: [] });
  [tableFile, tableBox.value] = [file, text];
  showSettings(choicesForm, table.settings);
  remember("table", table);
  await Promise.all([rememberFile(file), explain()]);
}

function useExampleTable() {
  return useTable(null, one("#example-table").textContent?.trimStart(), { standardise: true, group: "6" });
}

async function saveScores() {
  showBusy(true);
  const reply = await analyst.ask("scores", tableRequest(), tableFile ?? table.text);
  showBusy(false);
  showFault(one("#results"), reply?.error);
  const name = tableFile ? `${tableFile.name.replace(/\.[^.]*$/, "")}-scores.csv` : "scores.csv";
  if (reply && !reply.error) download(name, reply.csv);
}

/** @param {Route} route */
async function showData({ path }) {
  viewNamed("data");
  await (tableRecalled ??= recalledFile().then((file) => (tableFile = file)));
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
  let resting = 0;
  const edited = (/** @type {number} */ wait) => {
    remember("table", table);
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
    table.text = tableBox.value;
    if (table.text) edited(TYPING_REST_MS);
    else useTable(null);
  });
  choicesForm.addEventListener("input", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control.closest("#columns")) {
      table.unticked = table.unticked.filter((j) => j !== Number(control.value)).concat(control.checked ? [] : [Number(control.value)]);
    }
    table.settings = settingsOf(choicesForm);
    edited(control.type === "text" ? TYPING_REST_MS : 0);
  });
  onFile(dataView, useTable);
  onClick(".example", () => useExampleTable().then(() => one("#save-scores").focus({ preventScroll: true })), dataView);
  onClick(".clear", () => useTable(null).then(() => reveal(tableBox)), dataView);
  onClick("#busy button", () => analyst.stop());
  onClick("#stopped button", explain);
  onClick("#save-scores", saveScores);
  startPanels(one(".reader", dataView));
}
