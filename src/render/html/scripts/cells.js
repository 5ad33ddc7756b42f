// Reads and restores the boxes of a field, and gives them a keypad and arrow keys.
// It knows where one cell ends, and the plainest ways to write a number. The program reads the rest.
/* global all, one, ignoreStrayTaps */
/* exported answerOf, showAnswer, isSurelyReadable, startCells */

/** A cell that needs no bars around it. */
const PLAIN_CELL = /^(_|[-−]?\d*\.?\d+(\/\d+|%)?)$/;
/** As in 0.5, 5/7, 2/√5, 3 + sqrt(2), (1 + √5)/2 and 85%. */
const SURE_CELL = (() => {
  const number = String.raw`(\d{1,15}(\.\d{1,20})?|\.\d{1,20})`;
  const factor = String.raw`(${number}|${number}?((√|sqrt)${number}|(√|sqrt)\(${number}(/${number})?\)))`;
  const term = String.raw`${factor}( ?[*×/] ?${factor})?`;
  const sum = `[-−+]?${term}( ?[-−+] ?${term})?`;
  return new RegExp(String.raw`^([-−]?${number}(%|e-?\d\d?)|[-−]?\d+,\d+|${sum}|[-−]?\(${sum}\)/${factor})$`);
})();
const DIVISION_BY_ZERO = /\/ ?(\d*(√|sqrt)\(?)?0*\.?0+(?![\d.])/;
/** As in 1,414. */
const DOUBTFUL_COMMA = /(?:^|[^\d.,])([1-9]\d{0,2},\d{3})(?![\d.,])/;
/** In pixels, under a box. */
const KEYPAD_GAP = 4;

/** @param {HTMLElement} field */
function partsOf(field) {
  return {
    boxes: /** @type {HTMLInputElement[]} */ (all(".boxes input", field)),
    area: /** @type {HTMLTextAreaElement} */ (one("textarea", field)),
    width: Number(field.dataset.columns),
    mayStopEarly: "mayStopEarly" in field.dataset,
  };
}

/**
 * The answer as a worksheet holds it, or "" if there is none.
 * @param {HTMLElement} field
 */
function answerOf(field) {
  const { boxes, area, width, mayStopEarly } = partsOf(field);
  if (!area.hidden) return area.value.trim() ? area.value : "";
  // A typed bar must not end its box.
  const cells = boxes.map((box) => box.value.trim().replaceAll("|", "¦") || "_");
  const used = cells.reduce((most, cell, k) => (cell === "_" ? most : Math.max(most, (k % width) + 1)), 0);
  if (used === 0) return "";
  const rows = Array.from({ length: cells.length / width }, (_, i) => cells.slice(i * width, i * width + (mayStopEarly ? used : width)));
  if (cells.every((cell) => PLAIN_CELL.test(cell))) return rows.map((row) => row.join(" ")).join("; ");
  return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/**
 * The rows of a text in which there is no doubt where each cell ends.
 * @param {string} text
 */
function rowsIn(text) {
  const lines = text.trim().split("\n").map((line) => line.trim());
  if (lines.every((line) => /^\| .* \|$/.test(line))) return lines.map((line) => line.slice(1, -1).split("|").map((cell) => cell.trim()));
  const rows = lines.flatMap((line) => line.split(";")).map((row) => row.trim().split(/\s+/));
  return rows.flat().every((cell) => PLAIN_CELL.test(cell)) ? rows : null;
}

/**
 * What each box would hold, if the text has the field's shape.
 * @param {HTMLElement} field
 * @param {string} text
 */
function cellsFor(field, text) {
  const { boxes, width, mayStopEarly } = partsOf(field);
  if (!text.trim()) return boxes.map(() => "");
  const height = boxes.length / width;
  let rows = rowsIn(text);
  if (!rows) return null;
  // A list may be a row or a column.
  if (height === 1 && rows.every((row) => row.length === 1)) rows = [rows.flat()];
  else if (rows.length === 1 && rows[0].length === height && (width === 1 || mayStopEarly)) rows = rows[0].map((cell) => [cell]);
  const used = rows[0].length;
  const fits = rows.length === height && rows.every((row) => row.length === used) && (mayStopEarly ? used <= width : used === width);
  if (!fits) return null;
  return rows.flatMap((row) => Array.from({ length: width }, (_, j) => (row[j] ?? "").replace(/^_$/, "")));
}

/**
 * @param {HTMLElement} field
 * @param {string} text
 * @param {string[] | null} cells Without them, the text area takes the place of the boxes.
 */
function fill(field, text, cells) {
  const { boxes, area } = partsOf(field);
  boxes.forEach((box, k) => (box.value = cells?.[k] ?? ""));
  area.value = cells ? "" : text;
  area.rows = Math.min(12, Math.max(3, area.value.split("\n").length));
  area.hidden = cells !== null;
  one(".boxes", field).hidden = cells === null;
  one(".switch", field).setAttribute("aria-pressed", String(cells === null));
  queryCommas(field);
  showChoice(field);
}

/**
 * Puts an answer in the boxes, or in the text area if it does not fit them.
 * @param {HTMLElement} field
 * @param {string} text
 */
function showAnswer(field, text) {
  fill(field, text, cellsFor(field, text));
}

/** @param {HTMLElement} field */
function isSurelyReadable(field) {
  if ("letter" in field.dataset) return /^[a-h]?$/i.test(partsOf(field).boxes[0].value.trim());
  const isSure = (/** @type {string} */ cell) => !cell || (SURE_CELL.test(cell) && !DIVISION_BY_ZERO.test(cell));
  return cellsFor(field, answerOf(field))?.every(isSure) ?? false;
}

/** @param {HTMLElement} field */
function queryCommas(field) {
  const found = partsOf(field).boxes.map((box) => DOUBTFUL_COMMA.exec(box.value)?.[1]).find(Boolean);
  one(".doubt", field).textContent = found ? `Is ${found} meant as ${found.replace(",", ".")} or as ${found.replace(",", "")}? Please write it that way.` : "";
}

/**
 * The paragraphs of a question's options, each of which starts with its letter.
 * @param {HTMLElement} field
 */
function optionsOf(field) {
  return all(":scope[data-letter] > p", field).filter((option) => /^[A-H]\. /.test(option.textContent ?? ""));
}

/** @param {HTMLElement} field */
function showChoice(field) {
  for (const option of optionsOf(field)) {
    option.dataset.chosen = String(option.textContent?.[0] === partsOf(field).boxes[0].value.toUpperCase());
  }
}

/**
 * @param {HTMLElement} field
 * @param {Event} event
 */
function chooseOption(field, { target }) {
  const option = optionsOf(field).find((option) => option.contains(/** @type {Node} */ (target)));
  if (option) announceChange(Object.assign(partsOf(field).boxes[0], { value: option.textContent?.[0] }));
}

/** @param {HTMLElement} element */
function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLElement} field */
function switchView(field) {
  const { boxes, area } = partsOf(field);
  const text = answerOf(field);
  const cells = area.hidden ? null : cellsFor(field, text);
  if (!area.hidden && !cells) {
    one(".doubt", field).textContent = "This text counts as it stands. To go back to the boxes, empty it first.";
    return;
  }
  fill(field, text, cells);
  (cells ? boxes[0] : area).focus();
  announceChange(field);
}

/**
 * @param {HTMLElement} field
 * @param {string} sign
 */
function typeSign(field, sign) {
  const { boxes, area } = partsOf(field);
  const target = area.hidden ? (boxes.find((box) => box === document.activeElement) ?? boxes[0]) : area;
  target.focus();
  target.setRangeText(sign, target.selectionStart ?? 0, target.selectionEnd ?? 0, "end");
  announceChange(target);
}

/**
 * A row or a table that is pasted into a box spreads over the empty boxes. If it would replace
 * what another box holds, both go to the text area.
 * @param {HTMLElement} field
 * @param {ClipboardEvent} event
 */
function spreadPaste(field, event) {
  const text = event.clipboardData?.getData("text/plain").replaceAll("\r", "").trim() ?? "";
  const cells = cellsFor(field, text);
  const isSeveral = /[\t\n;[]/.test(text) || (cells?.filter(Boolean).length ?? 0) > 1;
  if (!isSeveral) return;
  const { boxes, area, width } = partsOf(field);
  const start = boxes.findIndex((box) => box === event.target);
  const replaces = (/** @type {string} */ cell, /** @type {number} */ k) => k !== start && boxes[k].value.trim() && boxes[k].value.trim() !== cell;
  const rows = /\t/.test(text) ? text.split("\n").map((line) => line.split("\t")) : rowsIn(text);
  const hasRoom = (/** @type {string[]} */ row, /** @type {number} */ i) => (start % width) + row.length <= width && start + i * width < boxes.length;
  const isFree = (/** @type {string[]} */ row, /** @type {number} */ i) => row.every((cell, j) => !replaces(cell, start + i * width + j));
  const spreads = rows?.every(hasRoom) && rows.every(isFree);
  const fills = cells && !cells.some(replaces);
  // Such as 3 -1, which may be meant for the one box.
  if (!spreads && !fills && !/[\t\n;[]/.test(text)) return;
  event.preventDefault();
  const before = answerOf(field);
  if (spreads) rows?.forEach((row, i) => row.forEach((cell, j) => (boxes[start + i * width + j].value = cell)));
  else if (fills) fill(field, text, cells);
  else fill(field, [before, text].filter(Boolean).join("\n"), null);
  announceChange(field);
  if (area.hidden) return;
  area.focus();
  if (before) one(".doubt", field).textContent = "Your boxes and what you pasted are both here. Delete the one that you do not want.";
}

/**
 * Enter goes on to the next box, in this field or the next. Arrows go up and down a column.
 * @param {HTMLElement} field
 * @param {KeyboardEvent} event
 * @param {HTMLElement} container
 */
function moveFocus(field, event, container) {
  const { boxes, width } = partsOf(field);
  const stride = { Enter: event.shiftKey ? -1 : 1, ArrowDown: width, ArrowUp: -width }[event.key];
  if (!stride || event.isComposing) return;
  const stops = event.key === "Enter" ? all("input, textarea, button:not(.tools *)", container).filter((stop) => stop.offsetParent) : boxes;
  const next = stops[stops.findIndex((stop) => stop === event.target) + stride];
  if (!next) return;
  event.preventDefault();
  next.focus();
  if (next instanceof HTMLInputElement) next.select();
}

/**
 * A phone's keyboard would cover a keypad at the foot of a tall field, so it moves up to the box.
 * @param {HTMLElement} field
 * @param {HTMLElement} box A box or the text area.
 */
function bringKeypad(field, box) {
  if (!matchMedia("(pointer: coarse)").matches) return;
  for (const moved of all(".in-hand, .by-row")) moved.classList.remove("in-hand", "by-row");
  const bottomOf = (/** @type {Element} */ element) => element.getBoundingClientRect().bottom;
  const last = partsOf(field).boxes.slice(-1)[0];
  if (box.matches("textarea") || bottomOf(last) <= bottomOf(box) + KEYPAD_GAP) return;
  box.closest("tr, label")?.classList.add("in-hand");
  const keypad = one(".keypad", field);
  keypad.classList.add("by-row");
  keypad.style.top = `${bottomOf(box) - field.getBoundingClientRect().top + KEYPAD_GAP}px`;
}

/**
 * Brings to life every field that is or will be in the container. Each change fires `input`.
 * @param {HTMLElement} container
 */
function startCells(container) {
  /**
   * @template {keyof HTMLElementEventMap} Kind
   * @param {Kind} kind
   * @param {string} selector
   * @param {(field: HTMLElement, event: HTMLElementEventMap[Kind]) => void} act
   */
  const on = (kind, selector, act) =>
    container.addEventListener(kind, (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      const field = /** @type {HTMLElement | null} */ (target.closest(".field"));
      if (field && target.matches(selector)) act(field, event);
    });
  ignoreStrayTaps();
  // The box keeps the focus, and a phone its keyboard.
  on("mousedown", ".keypad, .keypad button", (_, event) => event.preventDefault());
  on("click", ".keypad button", (field, { target }) => typeSign(field, /** @type {HTMLElement} */ (target).innerText));
  on("click", ".switch", switchView);
  on("focusin", ".boxes input, textarea", (field, { target }) => bringKeypad(field, /** @type {HTMLElement} */ (target)));
  on("paste", ".boxes input", spreadPaste);
  on("keydown", ".boxes input", (field, event) => moveFocus(field, event, container));
  on("click", "[data-letter] *", chooseOption);
  on("input", "*", queryCommas);
  on("input", "*", showChoice);
}
