// How a marked class is shown: the list of students, one student's marks, and their sheets.
/* global all, one, make, button, controlsIn, showPreview, saveSent */
/* exported listStudents, showStanding, showSheets */

const PICTURE = /\.(jpe?g|png|gif|webp)$/i;

/** @param {Standing} row */
function badgeOf({ held, total, out_of }) {
  if (held) return "held";
  if (total === "EX") return "excused";
  return total ? `${total} of ${out_of}` : "no sheet";
}

/**
 * The buttons stay, so that a mark that arrives during a click does not swallow it.
 * @param {Standing[]} rows
 * @param {number[]} order
 * @param {number} chosen
 * @param {(place: number) => unknown} choose It is given a place in `order`.
 */
function listStudents(rows, order, chosen, choose) {
  const list = one("#students");
  while (list.children.length > order.length) list.lastElementChild?.remove();
  order.forEach((k, place) => {
    if (!list.children[place]) {
      list.appendChild(make("li", "", [button("", "", () => choose(place))])).firstElementChild?.append(make("bdi", ""), make("span", "badge"));
    }
    const item = list.children[place];
    one("bdi", item).textContent = rows[k].name;
    one(".badge", item).textContent = badgeOf(rows[k]);
    one("button", item).classList.toggle("held", Boolean(rows[k].held));
    one("button", item).setAttribute("aria-current", String(k === chosen));
  });
}

/** @param {StepMark} step */
function stepBox({ key, title, out_of }) {
  const input = Object.assign(make("input", ""), { type: "text", name: key, inputMode: "decimal", placeholder: "not judged" });
  return make("div", "box", [make("label", "", [out_of === null ? title : `${title}, of ${out_of}`, input])]);
}

/**
 * @param {Standing} row
 * @param {{ isNew: boolean }} options Otherwise it is showing already, and may be being typed in.
 */
function showStanding(row, { isNew }) {
  const [card, steps] = [one("#student"), row.steps ?? []];
  one("h3", card).textContent = row.name;
  one("header .badge", card).textContent = badgeOf(row);
  one("header", card).classList.toggle("held", Boolean(row.held));
  const remedy = row.cells ? "Give the missing mark, or a total of your own." : "Choose its author in the list, and give them a total.";
  one("#why-held").textContent = row.held ? `${row.held}. ${remedy}` : "";
  one("#amending").hidden = !row.cells;
  if (isNew) one("#step-marks").replaceChildren(...steps.map(stepBox));
  const cells = { ...row.cells, ...Object.fromEntries(steps.map(({ key, marks }) => [key, marks ?? ""])) };
  for (const control of controlsIn(card)) {
    if (isNew || control !== document.activeElement) control.value = cells[control.name] ?? "";
  }
}

/**
 * @param {Replies["sheet"][]} sheets
 * @param {boolean} isHeld Then the instructor needs to see just what was written.
 */
function showSheets(sheets, isHeld = false) {
  const boxes = sheets.map(({ text, file }) => {
    const asTyped = text === null ? [] : [make("details", "", [make("summary", "", ["As it was handed in"]), make("pre", "", [text])])];
    const picture = file && PICTURE.test(file.name) ? [Object.assign(new Image(), { src: `data:image/png;base64,${file.base64}`, alt: file.name })] : [];
    const copy = file && text === null ? [make("p", "", [button(`Save ${file.name}, to open it`, "", () => saveSent(file))])] : [];
    return make("div", "", [...copy, ...picture, make("div", "report"), ...asTyped]);
  });
  one("#sheets").replaceChildren(...boxes);
  for (const fold of all("#sheets details")) fold.toggleAttribute("open", isHeld);
  all("#sheets .report").forEach((box, k) => showPreview(box, sheets[k].report));
}
