// Keys, buttons, links and swipes, and the start of it all.
/* global root, all, one, startFigures, slide, sections, place, isPublic, isPresenting, isDark, announce, goTo, turnTo */
/* global followScroll, present, read, relayOut, obeyAddress */

/** Two digits typed within this many milliseconds are one step number. */
const DIGIT_PAUSE = 1000;
/** A swipe goes at least this many pixels sideways, and twice as far as it goes up or down. */
const SWIPE = 50;

const keys = /** @type {HTMLDialogElement} */ (one("#keys"));
const contents = /** @type {HTMLDetailsElement | null} */ (document.querySelector("#contents"));
/** The same width as in controls.css. */
const hasMargin = matchMedia("(min-width: 80em)");
let typed = { digits: "", time: 0 };

function next() {
  if (place.slide + 1 < place.slides.length) turnTo(place.slide + 1);
  else nextStep();
}

function nextStep() {
  if (place.section + 1 < sections.length && isPublic(sections[place.section + 1])) goTo(place.section + 1);
}

function back() {
  if (place.slide > 0) turnTo(place.slide - 1);
  else if (place.section > 0 && isPublic(sections[place.section - 1])) goTo(place.section - 1, Infinity);
}

/** @param {string} digit */
function jump(digit) {
  const article = sections[place.section].parentNode;
  const find = (/** @type {string} */ digits) =>
    sections.findIndex((it) => it.parentNode === article && (it.dataset.step ?? "0") === digits);
  const joined = Date.now() - typed.time < DIGIT_PAUSE ? typed.digits + digit : digit;
  typed = { digits: find(joined) >= 0 ? joined : digit, time: Date.now() };
  if (find(typed.digits) >= 0) goTo(find(typed.digits));
}

function isListInMargin() {
  return hasMargin.matches && !isPresenting();
}

/** The list of steps stays open only where it covers nothing. */
function settleList() {
  if (contents) contents.open = isListInMargin();
}

function toggleList() {
  if (!contents) return;
  contents.open = !contents.open;
  if (contents.open) all("[aria-current]", contents)[0]?.focus();
}

function toggleSlides() {
  if (isPresenting()) read();
  else present();
  settleList();
}

function toggleTheme() {
  root.dataset.theme = isDark() ? "light" : "dark";
  announce();
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) root.requestFullscreen();
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    one("#position").textContent = "Link copied";
  } catch {
    one("#position").textContent = "Copy the address";
  }
}

/** @type {Record<string, () => void>} */
const KEYS_ANYWHERE = { s: toggleSlides, t: toggleTheme, l: toggleList, f: toggleFullScreen, "?": () => keys.showModal() };

/** @type {Record<string, () => void>} */
const KEYS_ON_SLIDES = {
  " ": next, enter: next, arrowright: next, arrowdown: next, pagedown: next,
  backspace: back, arrowleft: back, arrowup: back, pageup: back,
  n: nextStep,
  p: () => goTo(place.section - Number(place.slide === 0)),
  home: () => goTo(0),
  end: () => goTo(Infinity, Infinity),
  q: toggleSlides, escape: toggleSlides,
};

/**
 * @param {string} key
 * @param {Element} focused
 * @returns {(() => void) | undefined}
 */
function actionFor(key, focused) {
  if (keys.open) return () => keys.close();
  if (key === "escape" && contents?.open && !isListInMargin()) return settleList;
  // What has the focus keeps the keys that work it.
  if (key.startsWith("arrow") && focused.matches("input, [tabindex]")) return undefined;
  if ((key === " " || key === "enter") && focused.matches("button, summary, a")) return undefined;
  if (!isPresenting()) return KEYS_ANYWHERE[key];
  return /^\d$/.test(key) ? () => jump(key) : (KEYS_ANYWHERE[key] ?? KEYS_ON_SLIDES[key]);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
  const action = actionFor(event.key.toLowerCase(), /** @type {Element} */ (event.target));
  if (!action) return;
  event.preventDefault();
  action();
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  back, next, slides: toggleSlides, theme: toggleTheme,
  print: () => print(), screen: toggleFullScreen, help: KEYS_ANYWHERE["?"],
};

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const control = /** @type {HTMLElement | null} */ (target.closest("button, summary, a"));
  if (keys.open) keys.close();
  if (!target.closest("#contents") && !isListInMargin()) settleList();
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // After a click, Space must turn the slide and not press the button again.
  if (event.detail > 0) control.blur();

  if (control.matches("a[href^='#']")) {
    event.preventDefault();
    const settings = isPresenting() ? "&slide=1" : "";
    history.pushState(null, "", control.getAttribute("href") + settings);
    obeyAddress({ scroll: true });
    settleList();
    if (control.matches("h2 > a")) copyLink();
  } else if (control.matches(".slide summary")) {
    event.preventDefault();
    if (control.matches("[open] > *")) back();
    else next();
  } else {
    BUTTONS[control.id]?.();
  }
}

/** @param {TouchEvent} start */
function onTouch(start) {
  const target = /** @type {Element} */ (start.target);
  const isZoomed = (visualViewport?.scale ?? 1) > 1.01;
  if (start.touches.length > 1 || isZoomed || target.closest(".live, input, .content [tabindex]")) return;
  const from = start.touches[0];
  const finish = (/** @type {TouchEvent} */ end) => {
    const to = end.changedTouches[0];
    const [right, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
    if (end.touches.length > 0 || Math.abs(right) < Math.max(SWIPE, 2 * Math.abs(down))) return;
    if (right < 0) next();
    else back();
  };
  slide.addEventListener("touchend", finish, { once: true });
}

function start() {
  one("main").append(slide);
  one("#buttons").hidden = false;
  root.classList.add("scripted");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  obeyAddress({ scroll: location.hash !== "" && visit?.type === "navigate" });
  settleList();

  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  slide.addEventListener("touchstart", onTouch, { passive: true });
  addEventListener("scroll", followScroll, { passive: true });
  addEventListener("resize", relayOut);
  addEventListener("hashchange", () => {
    obeyAddress({ scroll: true });
    settleList();
  });
  hasMargin.addEventListener("change", settleList);
}

startFigures();
if (sections.length > 0) start();
