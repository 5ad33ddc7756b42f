// Pictures that move. Every number that they show was computed beforehand; this only draws.
// The document listens for them all, so that their copies on slides work too.
/* global all, one */
/* exported enliven, startFigures */

/** @typedef {[degrees: number, kept: number, lost: number, caption: string]} Stop */
/** @typedef {{ stops: Stop[], points: [number, number][] }} Turntable */

const KNOB_RADIUS = 9;
const FOOT_RADIUS = 5;

/** @param {Element} figure */
function sliderOf(figure) {
  return /** @type {HTMLInputElement} */ (one("input", figure));
}

/**
 * @param {HTMLElement} figure
 * @returns {Turntable}
 */
function turntableOf(figure) {
  return JSON.parse(figure.dataset.table ?? "");
}

/**
 * A chart's origin, scale and size, in its own drawing units.
 * @param {HTMLElement | SVGElement} svg
 */
function frameOf(svg) {
  const [x0, y0, across, up, width, height] = (svg.dataset.frame ?? "").split(" ").map(Number);
  return { x0, y0, across, up, width, height };
}

/** @param {number[]} centre */
function diamond([x, y]) {
  const r = FOOT_RADIUS;
  return `M${x} ${y - r}l${r} ${r} ${-r} ${r} ${-r} ${-r}z`;
}

/** @param {HTMLElement} figure */
function turn(figure) {
  const { stops, points } = turntableOf(figure);
  const slider = sliderOf(figure);
  const [degrees, kept, lost, caption] = stops[slider.valueAsNumber];
  const [plane, ...charts] = all("svg", figure);

  const { x0, y0, across, up, width, height } = frameOf(plane);
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((degrees * Math.PI) / 180));
  const along = (/** @type {number} */ distance) => [x0 + distance * cos, y0 - distance * sin];
  const reach = Math.min(width / Math.abs(cos), height / Math.abs(sin)) / 2;
  const feet = points.map(([x, y]) => along((x * cos + y * sin) * across));
  const ties = points.map(([x, y], k) => `M${x0 + x * across} ${y0 - y * up}L${feet[k]}`);
  one(".first.stroke", plane).setAttribute("d", `M${along(reach)}L${along(-reach)}`);
  one(".lost.tie", plane).setAttribute("d", ties.join(""));
  one(".first.solid", plane).setAttribute("d", feet.map(diamond).join(""));
  one(".knob", plane).setAttribute("transform", `translate(${along(reach - KNOB_RADIUS)})`);

  // The markers were drawn at the slider's first value, and are moved from there.
  const [restDegrees, restKept] = stops[Number(slider.defaultValue)];
  for (const curves of charts) {
    const scale = frameOf(curves);
    const [right, rise] = [(degrees - restDegrees) * scale.across, (kept - restKept) * scale.up];
    one(".first.solid", curves).setAttribute("transform", `translate(${right} ${-rise})`);
    one(".lost.solid", curves).setAttribute("transform", `translate(${right} ${rise})`);
  }

  one(".balance", figure).style.setProperty("--kept", String(kept / (kept + lost)));
  one(".reading", figure).textContent = caption;
  slider.setAttribute("aria-valuetext", caption);
}

/** @param {HTMLElement} figure */
function flip(figure) {
  const slider = sliderOf(figure);
  const frames = all(".frames > *", figure);
  frames.forEach((frame, k) => frame.classList.toggle("shown", k === slider.valueAsNumber));
  slider.setAttribute("aria-valuetext", frames[slider.valueAsNumber]?.textContent ?? "");
}

/** @param {Element} slider */
function redraw(slider) {
  const figure = /** @type {HTMLElement} */ (slider.closest("figure"));
  if (figure.matches(".turntable")) turn(figure);
  else flip(figure);
}

/**
 * Points the line at a finger or a pressed mouse.
 * @param {PointerEvent} event
 */
function drag(event) {
  const plane = /** @type {Element} */ (event.target).closest("svg.live");
  const isHeld = plane?.hasPointerCapture(event.pointerId) || event.type === "pointerdown";
  if (!(plane instanceof SVGSVGElement) || !isHeld) return;
  plane.setPointerCapture(event.pointerId);
  // A finger that has only landed may be about to scroll.
  if (event.type === "pointerdown" && event.pointerType === "touch") return;
  const figure = /** @type {HTMLElement} */ (plane.closest("figure"));
  const { x0, y0 } = frameOf(plane);
  const onScreen = new DOMPoint(event.clientX, event.clientY);
  const { x, y } = onScreen.matrixTransform(plane.getScreenCTM()?.inverse());
  const degrees = ((Math.atan2(y0 - y, x - x0) * 180) / Math.PI + 360) % 180;
  const misses = turntableOf(figure).stops.map(([stop]) => Math.abs(stop - degrees));
  sliderOf(figure).valueAsNumber = misses.indexOf(Math.min(...misses));
  turn(figure);
}

/**
 * Shows the controls of the figures in a part of the page that is new.
 * @param {ParentNode} within
 */
function enliven(within) {
  for (const plane of all(".plane > svg:not(.live)", within)) {
    plane.classList.add("live");
    plane.insertAdjacentHTML("beforeend", `<circle class="knob" r="${KNOB_RADIUS}"/>`);
  }
  for (const control of all("figure label, .hint, .flipbook", within)) control.hidden = false;
  all("figure input", within).forEach(redraw);
}

/** Paper shows each figure as its text describes it. */
function restForPrinting() {
  for (const slider of all(".turntable").map(sliderOf)) {
    const show = (/** @type {string} */ value) => redraw(Object.assign(slider, { value }));
    const left = slider.value;
    show(slider.defaultValue);
    addEventListener("afterprint", () => show(left), { once: true });
  }
}

function startFigures() {
  enliven(document);
  const asSlider = (/** @type {EventTarget | null} */ target) =>
    target instanceof HTMLInputElement && target.matches("figure input") ? target : null;
  document.addEventListener("input", ({ target }) => {
    const slider = asSlider(target);
    if (slider) redraw(slider);
  });
  // A clicker's arrows must go back to turning slides once the mouse lets go.
  document.addEventListener("pointerup", ({ target }) => asSlider(target)?.blur());
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) document.addEventListener(type, drag);
  addEventListener("beforeprint", restForPrinting);
}
