// Cuts a copy of a step into units: the measured pieces that slides are made of.
/* global all, one, make, copy, fitWidths */
/* exported unitsOf */

/**
 * @typedef {"heading" | "prose" | "verdict" | "working" | "chart" | "picture" | "ask"} Kind
 *
 * @typedef {object} Frame A callout or a question, emptied, to hold units on any slide.
 * @property {HTMLElement} element
 * @property {number} height
 *
 * @typedef {object} Unit
 * @property {HTMLElement} element
 * @property {Kind} kind
 * @property {number} height With the gap above it. Heights are shares of a slide.
 * @property {number} block Its block's number within the step, which is the same on any screen.
 * @property {Frame} [frame]
 * @property {Unit} [lead] The sentence that introduces this working.
 * @property {Unit} [subject] The working that these words follow from.
 * @property {Unit} [heading] The subheading that it stands under.
 */

/** A block that is too tall is split into parts of at most this share of a slide. */
const PART = 0.82;
/** Working up to this share of a slide is small enough to repeat. */
const LARGEST_SUBJECT = 0.45;
/** Where blocks can be split. */
const ATOMS = ":scope > :is(li, div, code), :scope > span math, tbody > tr";

/**
 * @param {Element} element
 * @returns {Kind}
 */
function kindOf(element) {
  if (element.matches("h3")) return "heading";
  if (element.matches(".verdict")) return "verdict";
  if (element.matches("p")) return "prose";
  if (element.matches(".chart, .turntable")) return "chart";
  return element.matches("figure") ? "picture" : "working";
}

/** @param {Element} element */
function heightOf(element) {
  return element.getBoundingClientRect().height;
}

/**
 * A block in parts that each fit the room: bands of a table, then rows, items or lines.
 * @param {HTMLElement} block
 * @param {number} room
 * @returns {{ element: HTMLElement, height: number }[]}
 */
function split(block, room) {
  if (heightOf(block) <= room || !block.matches(".table, .equation, ul, dl, pre")) {
    return [{ element: block, height: heightOf(block) }];
  }
  const holders = block.matches(".table") ? all("table", block).filter(heightOf) : [block];
  return holders.flatMap((holder) => {
    const atoms = all(ATOMS, holder);
    const boxes = atoms.map((atom) => atom.getBoundingClientRect());
    const body = boxes[boxes.length - 1].bottom - boxes[0].top;
    const around = heightOf(holder) - body;
    const count = Math.ceil(body / Math.max(PART * room - around, room / 4));
    const partOf = (/** @type {DOMRect} */ box) =>
      Math.floor((((box.top + box.bottom) / 2 - boxes[0].top) / body) * count);
    const parts = Array.from({ length: count }, (_, part) =>
      atoms.filter((_, k) => partOf(boxes[k]) === part).map((atom) => copy(atom)),
    );
    const filled = (/** @type {HTMLElement[]} */ atoms) => {
      const element = copy(block, { empty: true });
      element.classList.remove("rebanded");
      if (holder === block) element.append(...atoms);
      else element.append(make("table", "", [...all("thead", holder).map((it) => copy(it)), make("tbody", "", atoms)]));
      return { element, height: around + body / count };
    };
    return parts.filter((atoms) => atoms.length > 0).map(filled);
  });
}

/**
 * @param {HTMLElement} element One block of the step.
 * @param {number} block
 * @param {{ room: number, gap: number }} space
 * @returns {Unit[]}
 */
function cut(element, block, { room, gap }) {
  /**
   * @param {HTMLElement} piece
   * @param {Frame} [frame]
   * @returns {Unit[]}
   */
  const units = (piece, frame) =>
    split(piece, room * (1 - (frame?.height ?? 0))).map((part) => ({
      element: part.element,
      kind: kindOf(piece),
      height: (part.height + gap) / room,
      block,
      frame,
    }));
  if (element.matches(".puzzle")) return [{ element, kind: "ask", height: heightOf(element) / room, block }];
  if (!element.matches(".callout, .question")) return units(element);

  const body = one(".body", element);
  const frame = { element: copy(element), height: (heightOf(element) - heightOf(body) + gap) / room };
  one(".body", frame.element).replaceChildren();
  const inside = all(":scope > *", body).filter(heightOf).flatMap((piece) => units(piece, frame));
  if (element.matches(".callout")) return inside.length > 0 ? inside : units(element);

  const question = copy(frame.element);
  one(":scope > details", question).removeAttribute("open");
  return [{ element: question, kind: "ask", height: frame.height, block }, ...inside];
}

/**
 * @param {HTMLElement} section
 * @param {HTMLElement} bench Where the copy is measured: the empty content of a slide.
 * @param {number} room The height that a slide has for it.
 */
function unitsOf(section, bench, room) {
  const blocks = all(":scope > :not(h1, h2)", section).map((block) => copy(block));
  bench.replaceChildren(make("div", ""), ...blocks);
  for (const details of all("details", bench)) details.toggleAttribute("open", !details.closest(".option"));
  fitWidths(bench);
  const gap = parseFloat(getComputedStyle(blocks[0]).marginTop);
  const units = blocks.flatMap((block, k) => (heightOf(block) ? cut(block, k + 1, { room, gap }) : []));

  units.forEach((unit, k) => {
    const before = units[k - 1];
    unit.heading = unit.kind === "heading" && !unit.frame ? unit : before?.heading;
    if (!before || before.frame !== unit.frame) return;
    if (unit.kind === "working") unit.lead = before.kind === "prose" ? before : before.lead;
    if (["working", "heading", "ask"].includes(unit.kind)) return;
    const isSubject = before.element.matches(".equation, .table") && before.height < LARGEST_SUBJECT;
    unit.subject = isSubject ? before : before.subject;
  });
  return units;
}
