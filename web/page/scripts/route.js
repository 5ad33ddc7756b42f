// The address says which view is showing and where in it, so that links, Back and a reload work.
/* global root, all, one, fitWidths, recalled, rememberEntry */
/* exported views, places, viewNamed, currentRoute, addressOf, redirect, nameThePage, keepingThePlace, startRoutes */

/** A step counts as reached when its heading is this far down the screen. */
const READING_LINE = 0.35;
const MOST_PLACES = 40;
const SCROLL_REST_MS = 150;

/**
 * A view that `resumes` opens where it was left, unless the address names a step.
 * @type {Record<string, { tab: string, show: (route: Route) => Promise<HTMLElement> | HTMLElement, resumes?: boolean }>}
 */
const views = Object.create(null);
/** @type {Record<string, Place>} */
const places = recalled("places", {});
let visits = 0;

/** @returns {Route} */
function currentRoute() {
  const [place, ...query] = location.hash.slice(1).split("?");
  const [view, ...path] = place.split("/");
  const step = /^step-\d+$/.test(path.at(-1) ?? "") ? Number(path.pop()?.slice("step-".length)) : 0;
  return { view: view in views ? view : "home", path, step, query: new URLSearchParams(query.join("?")) };
}

/** @param {Route} route */
function addressOf({ view, path, step, query }) {
  const place = [view, ...path, ...(step ? [`step-${step}`] : [])].join("/");
  return `#${place}${String(query) ? `?${query}` : ""}`;
}

/**
 * Corrects the address, leaving nothing for Back to return to.
 * @param {string} address
 */
function redirect(address) {
  history.replaceState(null, "", address);
}

function pageAddress() {
  return addressOf({ ...currentRoute(), step: 0 });
}

/** Whether the view has finished showing what the address asks for. */
function isSettled() {
  return root.dataset.address === pageAddress();
}

/** @param {string} name */
function nameThePage(name) {
  document.title = `${name} · PCA Tutor`;
}

/**
 * Shows one view and hides the rest.
 * @param {string} name
 */
function viewNamed(name) {
  for (const view of all("main > [data-view]")) view.hidden = view.dataset.view !== name;
  const view = one(`main > [data-view="${name}"]`);
  nameThePage(view.dataset.title ?? "");
  return view;
}

/** @param {{ isFirst?: boolean }} options */
async function follow({ isFirst = false } = {}) {
  const [route, visit, isWithinPage] = [currentRoute(), (visits += 1), isSettled()];
  delete root.dataset.address;
  for (const tab of all("#tabs a")) tab.setAttribute("aria-current", tab.dataset.tab === views[route.view].tab ? "page" : "false");
  const view = isWithinPage ? shownView() : await views[route.view].show(route);
  if (visit !== visits) return;

  if (!isWithinPage) fitWidths(view);
  const place = isWithinPage ? undefined : places[pageAddress()];
  const wanted = route.step || (views[route.view].resumes && place?.step) || 0;
  const step = view.querySelector(`[data-step="${wanted}"]`);
  if (place?.step === wanted) returnTo(place);
  else if (step) step.scrollIntoView();
  else scrollTo(0, 0);
  // Arrow keys in a list may change the address, and must be able to go on.
  const isChoosing = view.contains(document.activeElement) && document.activeElement?.matches("select, input");
  if (!isFirst && !isChoosing) (step ?? view).querySelector(/** @type {"h1"} */ (step ? "h2" : "h1"))?.focus({ preventScroll: true });
  redirect(addressOf(currentRoute()));
  root.dataset.address = pageAddress();
  notePlace();
}

function shownView() {
  return one("main > [data-view]:not([hidden])");
}

/** @returns {Place} */
function placeNow() {
  const line = READING_LINE * innerHeight;
  const boxes = all("[data-step]", shownView()).map((step) => step.getBoundingClientRect());
  const passed = boxes.filter(({ top, height }) => height && top < line);
  const box = passed.at(-1);
  return { step: passed.length, share: box && Math.min(1, (line - box.top) / box.height), y: scrollY };
}

/** @param {Place} place */
function returnTo({ step, share, y }) {
  const box = shownView().querySelector(`[data-step="${step}"]`)?.getBoundingClientRect();
  if (!box || share === undefined) scrollTo(0, y);
  else scrollBy(0, Math.ceil(box.top + share * box.height - READING_LINE * innerHeight));
}

/** @param {() => Promise<unknown>} change It may move every step. */
async function keepingThePlace(change) {
  const [place, address] = [placeNow(), pageAddress()];
  await change();
  if (address === pageAddress()) returnTo(place);
}

/** When the text is laid out at a new width, the reader stays in their step. */
function followWidths() {
  const widths = new WeakMap();
  const watcher = new ResizeObserver((entries) => {
    for (const { target, contentRect: { width } } of entries) {
      const [before, place] = [widths.get(target), places[pageAddress()]];
      widths.set(target, width);
      if (!before || !width || width === before || !isSettled()) continue;
      requestAnimationFrame(() => {
        fitWidths(shownView());
        if (place?.step) returnTo(place);
      });
    }
  });
  for (const element of all("main, .reader .text")) watcher.observe(element);
}

function notePlace() {
  if (!isSettled()) return;
  const [view, place] = [shownView(), placeNow()];
  const { step } = place;
  if (step !== currentRoute().step) redirect(addressOf({ ...currentRoute(), step }));
  all(".steps a", view).forEach((link, k) => link.setAttribute("aria-current", k + 1 === step ? "step" : "false"));

  places[pageAddress()] = place;
  rememberEntry("places", pageAddress(), place, MOST_PLACES);
}

function startRoutes() {
  history.scrollRestoration = "manual";
  let resting = 0;
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(notePlace, SCROLL_REST_MS);
  });
  addEventListener("beforeunload", notePlace);
  addEventListener("hashchange", () => follow());
  followWidths();
  return follow({ isFirst: true });
}
