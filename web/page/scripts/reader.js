// Shows a document in steps, with a list to jump from and panels of tools beside it.
/* global all, one, make, setContent, addressOf */
/* exported showPages, clearPages, showPreview, startPanels */

/** Between steps, the page gets a turn when this much time has gone. */
const SLICE_MS = 25;

/** @type {WeakMap<Element, Pages>} */
const latestPages = new WeakMap();

/** @param {HTMLElement} reader */
function clearPages(reader) {
  latestPages.delete(reader);
  one("article", reader).replaceChildren();
  one(".steps", reader).replaceChildren();
}

/**
 * @param {string} address
 * @param {(Node | string)[]} words
 */
function linkTo(address, words) {
  return Object.assign(make("a", "", words), { href: address });
}

/**
 * Makes a section with its heading for the opening and for each step, keeping those that exist.
 * @param {HTMLElement} reader
 * @param {Pages} pages
 * @param {Route} route
 */
function outline(reader, { title, steps }, route) {
  const article = one("article", reader);
  const address = (/** @type {number} */ k) => addressOf({ ...route, step: k + 1 });
  const headings = [
    make(article.dataset.heading ?? "h1", "title", [title]),
    ...steps.map((step, k) => make("h2", "", [linkTo(address(k), [`Step ${k + 1} of ${steps.length}`]), " ", make("span", "", [step.title])])),
  ];
  const isSame = (/** @type {Element} */ heading, /** @type {number} */ k) => heading.textContent === article.children[k].firstChild?.textContent;
  if (headings.length === article.children.length && headings.every(isSame)) return;

  const section = (/** @type {HTMLElement} */ heading, /** @type {number} */ k) => {
    const element = make("section", "", [Object.assign(heading, { tabIndex: -1 }), make("div", "content")]);
    if (k > 0) element.dataset.step = String(k);
    return element;
  };
  article.replaceChildren(...headings.map(section));
  const item = (/** @type {{ title: string }} */ step, /** @type {number} */ k) =>
    make("li", "", [linkTo(address(k), [make("b", "", [String(k + 1)]), " ", step.title])]);
  one(".steps", reader).replaceChildren(...steps.map(item));
}

/**
 * Fills in the steps that changed, starting with the one being read, which stays where it is.
 * @param {HTMLElement} reader
 * @param {Pages} pages
 * @param {Route} route
 */
async function showPages(reader, pages, route) {
  latestPages.set(reader, pages);
  outline(reader, pages, route);
  const [contents, markups] = [all("article > section > .content", reader), [pages, ...pages.steps].map((it) => it.html)];
  const beingRead = () => Math.max(0, contents.findIndex((content) => content.getBoundingClientRect().bottom > innerHeight / 5));
  const first = beingRead();
  let since = performance.now();
  for (const k of contents.map((_, k) => (first + k) % contents.length)) {
    const anchor = contents[beingRead()];
    const top = anchor.getBoundingClientRect().top;
    setContent(contents[k], markups[k]);
    const shift = anchor.getBoundingClientRect().top - top;
    if (shift) scrollBy(0, shift);
    if (performance.now() - since > SLICE_MS) {
      await new Promise((resume) => setTimeout(resume));
      if (latestPages.get(reader) !== pages) return;
      since = performance.now();
    }
  }
}

/**
 * Shows a whole document in a box, with no addresses for its steps.
 * @param {HTMLElement} box
 * @param {Pages} pages
 */
function showPreview(box, { title, html, steps }) {
  const parts = [{ title, html }, ...steps];
  while (box.children.length > parts.length) box.lastElementChild?.remove();
  parts.forEach((part, k) => {
    const section = box.children[k] ?? box.appendChild(make("section", "", [make("h3", "title"), make("div", "content")]));
    one(".title", section).textContent = part.title;
    setContent(one(".content", section), part.html);
  });
}

/**
 * On a narrow screen the panels wait behind a row of buttons, and open one at a time.
 * @param {HTMLElement} reader
 */
function startPanels(reader) {
  const openers = all("[data-opens]", reader);
  const open = (/** @type {string} */ name) => {
    reader.dataset.open = name;
    for (const opener of openers) opener.setAttribute("aria-expanded", String(opener.dataset.opens === name));
  };
  for (const opener of openers) {
    opener.addEventListener("click", () => open(reader.dataset.open === opener.dataset.opens ? "" : (opener.dataset.opens ?? "")));
  }
  one(".steps", reader).addEventListener("click", () => open(""));
  reader.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    openers.find((opener) => opener.dataset.opens === reader.dataset.open)?.focus();
    open("");
  });
  open("");
}
