for (const frames of document.querySelectorAll(".frames")) {
  const slider = frames.parentNode.querySelector("input");
  const draw = () => [...frames.children].forEach((it, k) => (it.hidden = k > 0 && k !== slider.valueAsNumber + 1));
  slider.addEventListener("input", draw);
  frames.hidden = slider.parentNode.hidden = false;
  draw();
}
