// Where the reader is: a section, perhaps a slide of it, and a theme. The address holds all three,
// as in #step-3&slide=4.2&theme=dark. There 4 is the slide's first block, and .2 the second slide
// to start in that block, so that a link leads to the same matter on any screen.
/* global root, all, one, make, fitWidths, prepareSlides, showSlide */
/* exported sections, place, isPresenting, isDark, announce, goTo, turnTo, followScroll */
/* exported isPublic, present, read, relayOut, obeyAddress */

/** A section with nothing under its heading is no place to be. */
const sections = all("article > section").filter((section) => section.children.length > 1);

/** A section that tells of people by name is never projected. */
const isPublic = (/** @type {Element} */ section) => !section.closest("[data-private]");

const place = {
  section: 0,
  slide: 0,
  /** @type {Unit[][]} The slides of that section. */
  slides: [],
};

/** A section is being read once its top is within this share of the window's top. */
const READING_LINE = 0.5;

/** The width of the window when the article was last fitted to it. */
let fittedWidth = 0;

function isPresenting() {
  return root.classList.contains("slides");
}

function isDark() {
  const { theme } = root.dataset;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

function slideName() {
  const { block } = place.slides[place.slide][0];
  const earlier = place.slides.slice(0, place.slide).filter(([first]) => first.block === block).length;
  return earlier ? `${block}.${earlier + 1}` : String(block);
}

/** @param {string} name */
function slideNamed(name) {
  const [block, part = 1] = name.split(".").map(Number);
  const starting = place.slides.flatMap(([first], k) => (first.block === block ? [k] : []));
  const holding = place.slides.findIndex((units) => units.some((unit) => unit.block >= block));
  return starting[Math.min(part, starting.length) - 1] ?? holding;
}

/** Brings the bar, the list of steps and the address up to date. */
function announce() {
  const section = sections[place.section];
  const links = all("#contents a");
  const linkTo = (/** @type {Element | null | undefined} */ target) =>
    links.find((link) => link.getAttribute("href") === `#${target?.id}`);
  const current = linkTo(section) ?? linkTo(section.parentElement?.firstElementChild);
  for (const link of links) link.ariaCurrent = link === current ? "step" : null;
  for (const section of sections.filter((it) => !isPublic(it))) linkTo(section)?.parentElement?.toggleAttribute("hidden", isPresenting());

  const settings = [section.id];
  if (isPresenting()) {
    const [number, count] = [place.slide + 1, place.slides.length];
    const step = section.dataset.step ? `Step ${section.dataset.step}` : "Start";
    one("#position").replaceChildren(make("span", "wide", [`${step} · `]), `${number}/${count}`);
    root.style.setProperty("--progress", String((place.section + number / count) / sections.length));
    settings.push(`slide=${slideName()}`);
  } else {
    one("#position").textContent = "";
  }
  if (root.dataset.theme) settings.push(`theme=${root.dataset.theme}`);
  one("#slides").textContent = isPresenting() ? "Article" : "Slides";
  one("#theme").textContent = isDark() ? "Light" : "Dark";

  const isUntouched = location.hash === "" && settings.length === 1 && place.section === 0;
  const address = `#${settings.join("&")}`;
  if (!isUntouched && location.hash !== address) history.replaceState(null, "", address);
}

/** @param {number} slide */
function turnTo(slide) {
  place.slide = Math.max(0, Math.min(slide, place.slides.length - 1));
  showSlide(place.slides[place.slide]);
  announce();
}

/**
 * @param {number} section
 * @param {number | string} slide Its number in the section, or its name.
 */
function goTo(section, slide = 0) {
  const [first, last] = isPresenting() ? [sections.findIndex(isPublic), sections.map(isPublic).lastIndexOf(true)] : [0, sections.length - 1];
  place.section = Math.max(first, Math.min(section, last));
  if (isPresenting()) {
    place.slides = prepareSlides(sections[place.section]);
    turnTo(typeof slide === "string" ? slideNamed(slide) : slide);
    return;
  }
  if (place.section === 0) scrollTo(0, 0);
  else sections[place.section].scrollIntoView();
  announce();
}

function followScroll() {
  if (isPresenting()) return;
  const topOf = (/** @type {Element} */ section) => section.getBoundingClientRect().top;
  // A short step that was jumped to stays the place, though the next one is in view too.
  if (Math.abs(topOf(sections[place.section]) - one("#bar").offsetHeight) < 2) return;
  const isReached = (/** @type {Element} */ it) => topOf(it) <= READING_LINE * innerHeight;
  const section = scrollY === 0 ? 0 : Math.max(0, sections.filter(isReached).length - 1);
  if (section === place.section) return;
  place.section = section;
  announce();
}

function relayOut() {
  // Paper has a layout of its own, which needs no script.
  if (matchMedia("print").matches) return;
  if (isPresenting()) goTo(place.section, slideName());
  else if (fittedWidth !== root.clientWidth) {
    fittedWidth = root.clientWidth;
    fitWidths(one("main"));
  }
}

/** Turns to the slide that holds the first block in view. */
function present() {
  if (!sections.some(isPublic)) return;
  const blocks = all(":scope > :not(h1, h2)", sections[place.section]);
  const top = one("#bar").getBoundingClientRect().bottom;
  const block = blocks.findIndex((it) => it.getBoundingClientRect().bottom > top) + 1;
  root.classList.add("slides");
  goTo(place.section, isPublic(sections[place.section]) ? String(block || blocks.length) : 0);
}

/** Goes back to the article, at the slide's first block. */
function read() {
  const blocks = all(":scope > :not(h1, h2)", sections[place.section]);
  const shown = blocks.slice(place.slides[place.slide][0].block - 1);
  const isAtStart = place.slide === 0;
  root.classList.remove("slides");
  relayOut();
  goTo(place.section);
  if (!isAtStart) shown.find((block) => block.offsetHeight > 0)?.scrollIntoView();
}

/** @param {{ scroll: boolean }} options After a reload the browser restores the scroll, more exactly. */
function obeyAddress({ scroll }) {
  const [id, ...rest] = location.hash.slice(1).split("&");
  const settings = new URLSearchParams(rest.join("&"));
  const [theme, slide] = [settings.get("theme"), settings.get("slide")];
  if (theme === "light" || theme === "dark") root.dataset.theme = theme;
  root.classList.toggle("slides", slide !== null && sections.some(isPublic));
  if (!isPresenting()) relayOut();

  const named = sections.findIndex((it) => it.id === id || it.parentElement?.firstElementChild?.id === id);
  place.section = Math.max(0, named);
  if (slide !== null || scroll) goTo(place.section, slide ?? 0);
  else announce();
}
