// Points to drag or type. The tutor draws the plane; this only lays a handle over each point.
/* global all, one, make, frameOf, Engine, showFault, fromTemplate, onClick */
/* exported PointEditor */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
/** A press that moves fewer pixels than this is a click. */
const WOBBLE = 6;
const draughtsman = new Engine();

class PointEditor {
  /** @type {Plane | null} */
  plane = null;
  /** @type {{ name?: string, line?: boolean }} */
  lesson = {};
  /** @type {number[][]} Where the handles are. */
  points = [];

  /**
   * @param {HTMLElement} host
   * @param {(points: string) => unknown} onChange It is given "" for the lesson's own points.
   */
  constructor(host, onChange) {
    this.element = host.appendChild(fromTemplate("point-editor"));
    this.onChange = onChange;
    one("table", this.element).addEventListener("input", () => this.changed());
    // A phone has room for the plane or the numbers, if the lesson is to stay in sight.
    const toggle = one(".typing", this.element);
    toggle.addEventListener("click", () => {
      toggle.textContent = this.element.classList.toggle("is-typing") ? "Drag" : "Type";
    });
    onClick(".reset", () => this.reset(), this.element);
  }

  /**
   * @param {{ name: string, line?: boolean }} lesson
   * @param {string} points
   */
  async show(lesson, points) {
    this.lesson = lesson;
    const [own, plane] = [await this.draw(""), points ? await this.draw(points) : null];
    if (!own || lesson !== this.lesson) return;
    this.build(own, points ? points.split("; ").map((point) => point.split(" ")) : own.points);
    this.place((plane ?? own).points);
  }

  async reset() {
    this.onChange("");
    await this.show({ name: "", ...this.lesson }, "");
    one(".handle", this.element).focus({ preventScroll: true });
  }

  /**
   * @param {string} points
   * @param {number[]} [room]
   */
  async draw(points, room) {
    const lesson = this.lesson;
    const reply = await draughtsman.ask("plane", { ...lesson, points, room });
    if (!reply || lesson !== this.lesson) return null;
    showFault(one(".numbers", this.element), reply.error);
    one(".reset", this.element).hidden = !reply.error && !reply.is_changed;
    if (reply.error) return null;
    one(".drawing", this.element).innerHTML = reply.html;
    one(".caption", this.element).innerHTML = reply.caption;
    return (this.plane = reply);
  }

  /**
   * @param {Plane} plane
   * @param {(number | string)[][]} points
   */
  build({ names }, points) {
    const cell = (/** @type {number} */ i, /** @type {number} */ j) => {
      const input = Object.assign(make("input", ""), { type: "text", autocomplete: "off", value: String(points[i][j]).replace(/^_$/, "") });
      input.setAttribute("aria-label", `${names[j]} of point ${i + 1}`);
      return make("td", "", [input]);
    };
    const numbers = make("tr", "", ["Point", ...points.map((_, i) => String(i + 1))].map((words) => make("th", "", [words])));
    const rows = names.map((name, j) => make("tr", "", [make("th", "", [name]), ...points.map((_, i) => cell(i, j))]));
    one("table", this.element).replaceChildren(make("tbody", "", [numbers, ...rows]));
    one(".handles", this.element).replaceChildren(...points.map((_, i) => this.handle(i)));
  }

  /** @param {number} i */
  boxesOf(i) {
    return /** @type {HTMLInputElement[]} */ (all(`td:nth-of-type(${i + 1}) input`, this.element));
  }

  /** @param {number} i */
  handle(i) {
    const handle = make("button", "handle", [make("span", "", [String(i + 1)])]);
    /** @type {PointerEvent | null} The press, until it has become a drag. */
    let press = null;
    handle.addEventListener("pointerdown", (event) => handle.setPointerCapture((press = event).pointerId));
    handle.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (!handle.hasPointerCapture(pointerId)) return;
      if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) < WOBBLE) return;
      press = null;
      const { x0, y0, across, up } = frameOf(this.svg());
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg().getScreenCTM()?.inverse());
      this.move(i, [(x - x0) / across, (y0 - y) / up]);
    });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS) || event.altKey || !this.plane) return;
      event.preventDefault();
      const step = 10 ** -this.plane.decimals;
      this.move(i, this.points[i].map((value, j) => value + ARROWS[event.key][j] * step));
    });
    return handle;
  }

  svg() {
    return /** @type {SVGSVGElement} */ (this.element.querySelector("svg"));
  }

  /**
   * @param {number} i
   * @param {number[]} to
   */
  move(i, to) {
    if (!this.plane) return;
    const [{ room, decimals }, before] = [this.plane, this.text()];
    const scale = 10 ** decimals;
    this.boxesOf(i).forEach((box, j) => {
      const [least, most] = [Math.ceil(room[2 * j] * scale), Math.floor(room[2 * j + 1] * scale)];
      box.value = String(Math.min(most, Math.max(least, Math.round(to[j] * scale))) / scale);
    });
    if (this.text() === before) return;
    this.place(this.points.map((point, k) => (k === i ? this.boxesOf(i).map((box) => Number(box.value)) : point)));
    this.onChange(this.text());
    this.draw(this.text(), room);
  }

  async changed() {
    this.onChange(this.text());
    const plane = await this.draw(this.text());
    if (plane) this.place(plane.points);
  }

  text() {
    // What is typed in a box must not end it.
    const cell = (/** @type {HTMLInputElement} */ box) => box.value.trim().replace(/\s+/g, "\u00a0").replace(/[;|]/g, "¦") || "_";
    const point = (/** @type {unknown} */ _, /** @type {number} */ i) => this.boxesOf(i).map(cell).join(" ");
    return all(".handle", this.element).map(point).join("; ");
  }

  /** @param {number[][]} points */
  place(points) {
    this.points = points;
    const [{ x0, y0, across, up }, view] = [frameOf(this.svg()), this.svg().viewBox.baseVal];
    all(".handle", this.element).forEach((handle, i) => {
      const [x, y] = points[i];
      handle.style.left = `${(100 * (x0 + x * across - view.x)) / view.width}%`;
      handle.style.top = `${(100 * (y0 - y * up - view.y)) / view.height}%`;
      handle.setAttribute("aria-label", `Point ${i + 1}, at ${x}, ${y}. Drag it, or use the arrow keys.`);
    });
  }
}
