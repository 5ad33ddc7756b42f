// Shows one slide, with what is on it as large as fits.
/* global all, one, make, copy, overflows, unitsOf, contextFor, standsBeside, slidesOf */
/* exported slide, prepareSlides, showSlide */

/** How far working and pictures may shrink and grow from the ordinary size of type. */
const GROW = { least: 0.5, most: 1.8, rounds: 7 };
/** Growing stops short of the edges, and before wrapping makes a table, or anything else, this much taller. */
const GROWN = { fill: 0.94, table: 1.06, other: 1.4 };
/** An equation that would stay small on a half-empty slide may wrap after all, and grow this far. */
const SPARSE = { growth: 1.2, fill: 0.62, most: 1.45 };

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
  slide.classList.toggle("title", !step && section.nextElementSibling !== null);
  content.className = "content";
  content.style.removeProperty("--grow");
  return slidesOf(unitsOf(section, content, stage.clientHeight));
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
    if (k < reminders.length && kind !== "heading") shown.classList.add("reminder");
    if (!frame) elements.push(shown);
    else {
      if (parts[k - 1]?.frame !== frame) elements.push(copy(frame.element));
      one(".body", elements[elements.length - 1]).append(shown);
    }
  });
  return elements;
}

/** @param {number} growth */
function setGrowth(growth) {
  content.style.setProperty("--grow", growth.toFixed(3));
}

/**
 * Sets the largest growth in this range that fits, and that makes none of these boxes wrap.
 * @param {number[]} range
 * @param {string} unwrapped
 */
function grow([low, high], unwrapped) {
  setGrowth(1);
  const boxes = all(".equation, .table", content).filter((box) => !overflows(box));
  const limits = all(unwrapped, content).map((box) => ({
    box,
    height: box.offsetHeight * (box.matches(".table") ? GROWN.table : GROWN.other),
  }));
  for (let round = 0; round < GROW.rounds; round += 1) {
    const growth = (low + high) / 2;
    setGrowth(growth);
    const isTooWide = boxes.some(overflows) || limits.some(({ box, height }) => box.offsetHeight > growth * height);
    const room = stage.clientHeight * (growth > 1 ? GROWN.fill : 1);
    if (content.offsetHeight > room || (growth > 1 && isTooWide)) high = growth;
    else low = growth;
  }
  setGrowth(low);
  return low;
}

function growToFit() {
  setGrowth(1);
  const range = content.offsetHeight <= stage.clientHeight ? [1, GROW.most] : [GROW.least, 1];
  const growth = grow(range, ".equation:not(.reminder), .table, pre, .pair");
  if (growth < SPARSE.growth && content.offsetHeight < SPARSE.fill * stage.clientHeight) {
    grow([growth, SPARSE.most], ".table, pre, .pair");
  }
  // On a screen too small for legible type, the slide scrolls.
  if (content.offsetHeight > stage.clientHeight) stage.tabIndex = 0;
  else stage.removeAttribute("tabindex");
}

/** @param {Unit[]} units */
function showSlide(units) {
  const elements = assembled(units, contextFor(units));
  const isBeside = standsBeside(units);
  const words = elements.filter((element) => !element.matches("figure"));
  const figures = elements.filter((element) => element.matches("figure"));
  content.replaceChildren(...(isBeside ? [make("div", "", words), ...figures] : elements));
  content.classList.toggle("beside", isBeside);
  content.classList.toggle("pictured", all("figure", content).length > 0);
  content.classList.toggle("words", all("figure, .equation, .table, pre", content).length === 0);
  stage.classList.toggle("asking", all(".question", content).length > 0);
  stage.scrollTop = 0;
  growToFit();
}
