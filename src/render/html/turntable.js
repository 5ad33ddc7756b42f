// Turns a line through the points, and follows its variance on the curve beside them.
for (const figure of document.querySelectorAll(".turntable")) {
  const numbers = (text) => text.split(" ").map(Number);
  const stops = JSON.parse(figure.dataset.stops);
  const [plane, curve] = figure.querySelectorAll("svg");
  const slider = figure.querySelector("input");
  const addPath = (svg, kind) => {
    const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    path.setAttribute("class", `turned ${kind}`);
    return path;
  };
  const [ties, line, feet, marker] = [addPath(plane, "tie"), addPath(plane, "stroke"), addPath(plane, "solid"), addPath(curve, "solid")];
  const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 0-.1z`;
  // Each dot is drawn from its leftmost point, followed by its radius.
  const dots = plane.querySelector(".data.solid").getAttribute("d").matchAll(/M(\S+) (\S+?)a(\S+)/g);
  const points = [...dots].map(([, x, y, r]) => [Number(x) + Number(r), Number(y)]);

  const draw = () => {
    const [degrees, variance, , caption] = stops[slider.value];
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
    const [x0, y0, , , width, height] = numbers(plane.dataset.frame);
    const along = (distance) => [x0 + distance * cos, y0 - distance * sin];
    const reach = (right, up) => Math.min(right / Math.abs(cos), up / Math.abs(sin));
    const [ahead, behind] = cos >= 0 ? [width - x0, x0] : [x0, width - x0];
    const shadows = points.map(([x, y]) => along((x - x0) * cos - (y - y0) * sin));
    line.setAttribute("d", `M${along(reach(ahead, y0))}L${along(-reach(behind, height - y0))}`);
    ties.setAttribute("d", points.map((point, i) => `M${point}L${shadows[i]}`).join(""));
    feet.setAttribute("d", shadows.map(([x, y]) => dot(x, y, 3)).join(""));

    const [left, bottom, perDegree, perUnit] = numbers(curve.dataset.frame);
    marker.setAttribute("d", dot(left + degrees * perDegree, bottom - variance * perUnit, 7));
    figure.querySelector("output").textContent = caption;
  };

  const follow = (event) => {
    if (!event.buttons) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(plane.getScreenCTM().inverse());
    const [x0, y0] = numbers(plane.dataset.frame);
    slider.value = ((Math.atan2(y0 - y, x - x0) * 180) / Math.PI + 360) % 180;
    draw();
  };
  slider.addEventListener("input", draw);
  // A clicker's arrows must go back to turning slides once the mouse lets go.
  slider.addEventListener("pointerup", () => slider.blur());
  plane.addEventListener("pointerdown", follow);
  plane.addEventListener("pointermove", follow);
  slider.parentNode.hidden = false;
  draw();
}
