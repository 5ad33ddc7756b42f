// Makes equations and tables fit across the screen, so that no number is cut.
// Each pass reads every size before it writes any, since a write makes the browser lay out again.
/* global all, make, copy */
/* exported overflows, fitWidths */

/** Before a table is dealt into bands, it may shrink to this. Equations shrink as far as is legible. */
const LEAST_TABLE_FIT = 0.86;
/** Padding and subscripts do not shrink in step with the rest. */
const FIT_MARGIN = 0.96;

/** @param {Element} box */
function overflows(box) {
  return box.scrollWidth > box.clientWidth + 1;
}

/**
 * The columns, by index, in as few bands as fit the room, and those as even as they can be.
 * @param {number[]} widths
 * @param {number} room
 */
function banded(widths, room) {
  const packed = (/** @type {number} */ limit) => {
    /** @type {number[][]} */
    const bands = [];
    let used = Infinity;
    widths.forEach((width, column) => {
      if (used + width > limit) {
        bands.push([]);
        used = 0;
      }
      bands[bands.length - 1].push(column);
      used += width;
    });
    return bands;
  };
  const count = packed(room).length;
  let limit = Math.min(room, widths.reduce((sum, width) => sum + width, 0) / count);
  while (packed(limit).length > count) limit = Math.min(room, limit + 4);
  return packed(limit);
}

/**
 * New bands for a table, to fit the box that holds its present ones.
 * @param {HTMLElement} box
 */
function rebanded(box) {
  const tables = [...box.querySelectorAll("table")];
  const rows = [...tables[0].rows].map((row, i) => ({
    name: row.cells[0],
    cells: tables.flatMap((table) => [...table.rows[i].cells].slice(1)),
  }));
  const widthOf = (/** @type {Element} */ cell) => cell.getBoundingClientRect().width;
  const room = box.clientWidth - widthOf(rows[0].name);
  const band = (/** @type {number[]} */ columns) => {
    const lines = rows.map(({ name, cells }) =>
      make("tr", "", [name, ...columns.map((j) => cells[j])].map((cell) => copy(cell))),
    );
    const head = tables[0].tHead ? [make("thead", "", lines.splice(0, 1))] : [];
    return make("table", "", [...head, make("tbody", "", lines)]);
  };
  return make("div", "bands", banded(rows[0].cells.map(widthOf), room).map(band));
}

/** @param {HTMLElement[]} boxes */
function shrink(boxes) {
  const fits = boxes.map((box) => {
    const fit = Number(box.style.getPropertyValue("--fit") || 1);
    const needed = (fit * FIT_MARGIN * box.clientWidth) / box.scrollWidth;
    return box.matches(".table") && needed < LEAST_TABLE_FIT ? fit : needed;
  });
  boxes.forEach((box, k) => box.style.setProperty("--fit", fits[k].toFixed(3)));
}

/** @param {HTMLElement} within */
function fitWidths(within) {
  const boxes = all(".equation, .table", within);
  for (const box of boxes) {
    box.querySelector(".bands")?.remove();
    box.classList.remove("rebanded");
    box.classList.add("fitted");
    box.style.removeProperty("--fit");
    box.removeAttribute("tabindex");
  }
  const wide = boxes.filter(overflows);
  shrink(wide);
  shrink(wide.filter(overflows));

  const tables = wide.filter((box) => box.matches(".table") && overflows(box));
  for (const box of tables) box.classList.add("measuring");
  tables.map(rebanded).forEach((bands, k) => {
    tables[k].append(bands);
    tables[k].classList.replace("measuring", "rebanded");
  });
  // What is left scrolls, and the keyboard must be able to scroll it.
  for (const box of wide.filter(overflows)) box.tabIndex = 0;
}
