// Shows one slide, with what is on it as large as fits.
/* global all, one, make, copy, overflows, unitsOf, remindersFor, standsBeside, slidesOf */
/* exported slide, prepareSlides, showSlide */

/** How far working and pictures may shrink and grow from the ordinary size of type. */
const GROW = { least: 0.5, most: 1.8, rounds: 7 };
/** Growing stops short of the edges, and before wrapping makes a table, or anything else, this much taller. */
const GROWN = { fill: 0.94, table: 1.06, other: 1.4 };

const content = make("div", "content");
const stage = make("div", "stage", [content]);
const slide = make("div", "slide", [make("header", ""), stage]);

/**
 * Puts a section's heading on the slide, and cuts the rest into slides for this screen.
 * @param {HTMLElement} section
 */
function prepareSlides(section) {
  const title = one("h1", section.parentElement ?? section).textContent ?? "";
  const [step, name] = all("h2 > *", section).map((part) => part.textContent ?? "");
  const trail = step ? [make("p", "trail", [make("b", "", [step]), " ", title])] : [];
  one("header", slide).replaceChildren(...trail, make("h1", "", [name ?? title]));
  slide.classList.toggle("opening", !step);
  content.className = "content";
  content.style.removeProperty("--grow");
  const room = stage.clientHeight;
  return slidesOf(unitsOf(section, content, room), room);
}

/**
 * The units' elements, with those of one callout or answer inside its frame.
 * @param {Unit[]} units
 * @param {Unit[]} reminders
 */
function assembled(units, reminders) {
  /** @type {HTMLElement[]} */
  const elements = [];
  [...reminders, ...units].forEach(({ element, frame, kind }, k, parts) => {
    const shown = k < reminders.length ? copy(element) : element;
    if (k < reminders.length && kind === "prose") shown.classList.add("reminder");
    if (!frame) elements.push(shown);
    else {
      if (parts[k - 1]?.frame !== frame) elements.push(copy(frame.element));
      one(".body", elements[elements.length - 1]).append(shown);
    }
  });
  return elements;
}

function growToFit() {
  const setGrowth = (/** @type {number} */ growth) => content.style.setProperty("--grow", growth.toFixed(3));
  setGrowth(1);
  const boxes = all(".equation, .table, pre, .pair", content).filter((box) => !overflows(box));
  const heights = boxes.map((box) => box.offsetHeight);
  const fits = (/** @type {number} */ growth) => {
    setGrowth(growth);
    const wraps = boxes.some((box, k) => box.offsetHeight > (box.matches(".table") ? GROWN.table : GROWN.other) * growth * heights[k]);
    const isWithin = content.offsetHeight <= stage.clientHeight * (growth > 1 ? GROWN.fill : 1);
    return isWithin && (growth <= 1 || !(wraps || boxes.some(overflows)));
  };
  let [low, high] = fits(1) ? [1, GROW.most] : [GROW.least, 1];
  for (let round = 0; round < GROW.rounds; round += 1) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  setGrowth(low);
  // On a screen too small for legible type, the slide scrolls.
  if (content.offsetHeight > stage.clientHeight) stage.tabIndex = 0;
  else stage.removeAttribute("tabindex");
}

/** @param {Unit[]} units */
function showSlide(units) {
  const elements = assembled(units, remindersFor(units));
  const isBeside = standsBeside(units);
  const isFigure = (/** @type {Element} */ element) => element.matches("figure");
  if (isBeside) content.replaceChildren(make("div", "", elements.filter((it) => !isFigure(it))), ...elements.filter(isFigure));
  else content.replaceChildren(...elements);
  content.classList.toggle("beside", isBeside);
  content.classList.toggle("pictured", all("figure", content).length > 0);
  content.classList.toggle("words", all("figure, .equation, .table, pre", content).length === 0);
  stage.scrollTop = 0;
  growToFit();
}
