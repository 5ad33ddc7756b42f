// The address says which view is showing and where in it, so that links, Back and a reload work.
/* global root, all, one, fitWidths, recalled, rememberEntry */
/* exported views, places, viewNamed, currentRoute, addressOf, redirect, nameThePage, startRoutes */

/** A step counts as reached when its heading is this far down the screen. */
const READING_LINE = 0.35;
const MOST_PLACES = 40;
const SCROLL_REST_MS = 150;

/** @type {Record<string, { tab: string, show: (route: Route) => Promise<HTMLElement> | HTMLElement }>} */
const views = Object.create(null);
/** @type {Record<string, { step: number, y: number }>} */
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
  const view = isWithinPage ? one("main > [data-view]:not([hidden])") : await views[route.view].show(route);
  if (visit !== visits) return;

  if (!isWithinPage) fitWidths(view);
  const [step, place] = [view.querySelector(`[data-step="${route.step}"]`), places[pageAddress()]];
  if (!isWithinPage && place?.step === route.step) scrollTo(0, place.y);
  else if (step) step.scrollIntoView();
  else scrollTo(0, 0);
  // Arrow keys in a list may change the address, and must be able to go on.
  const isChoosing = view.contains(document.activeElement) && document.activeElement?.matches("select, input");
  if (!isFirst && !isChoosing) (step ?? view).querySelector(/** @type {"h1"} */ (step ? "h2" : "h1"))?.focus({ preventScroll: true });
  redirect(addressOf(currentRoute()));
  root.dataset.address = pageAddress();
  notePlace();
}

function notePlace() {
  if (!isSettled()) return;
  const view = one("main > [data-view]:not([hidden])");
  const isPassed = (/** @type {Element} */ step) => step.getClientRects().length && step.getBoundingClientRect().top < READING_LINE * innerHeight;
  const step = all("[data-step]", view).filter(isPassed).length;
  if (step !== currentRoute().step) redirect(addressOf({ ...currentRoute(), step }));
  all(".steps a", view).forEach((link, k) => link.setAttribute("aria-current", k + 1 === step ? "step" : "false"));

  places[pageAddress()] = { step, y: scrollY };
  rememberEntry("places", pageAddress(), places[pageAddress()], MOST_PLACES);
}

function startRoutes() {
  history.scrollRestoration = "manual";
  let [resting, width] = [0, innerWidth];
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(notePlace, SCROLL_REST_MS);
  });
  addEventListener("beforeunload", notePlace);
  addEventListener("hashchange", () => follow());
  addEventListener("resize", () => {
    // A phone's address bar changes the height on every scroll.
    if (width !== innerWidth) fitWidths(one("main > [data-view]:not([hidden])"));
    width = innerWidth;
  });
  return follow({ isFirst: true });
}
