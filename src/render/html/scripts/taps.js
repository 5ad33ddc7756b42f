// The second half of a double click or tap is meant for what the first half pressed. If something
// else has moved under the pointer since, it must not press that.
/* exported ignoreStrayTaps */

const DOUBLE_TAP_MILLISECONDS = 450;
const DOUBLE_TAP_PIXELS = 16;

function ignoreStrayTaps() {
  let first = { control: /** @type {Element | null} */ (null), time: 0, x: 0, y: 0 };
  /** @type {Element | null} What the second half landed on, if that was something else. */
  let intruder = null;

  addEventListener("pointerdown", ({ target, timeStamp: time, clientX: x, clientY: y }) => {
    const control = target instanceof Element ? target.closest("button, a, input, summary") : null;
    const isRepeated = time - first.time < DOUBLE_TAP_MILLISECONDS && Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PIXELS;
    // The keypad's keys are close together, and are pressed in quick succession.
    const isStray = isRepeated && first.control && first.control !== control && !first.control.matches(".keypad button");
    intruder = isStray ? control : null;
    if (!isStray) first = { control, time, x, y };
  }, true);

  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    addEventListener(type, (event) => {
      // Not every phone counts taps, and there it is the keypad that moves.
      const isSecond = event.detail > 1 || (event.detail === 1 && intruder?.matches(".keypad button"));
      if (!intruder || !isSecond) return;
      event.preventDefault();
      event.stopPropagation();
    }, true);
  }
}
