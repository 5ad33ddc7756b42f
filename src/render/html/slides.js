// Turns the article into slides. Nothing is copied or moved: a slide is a set of a section's
// elements, found by measuring what fits, and the rest are switched off.
(() => {
  const root = document.documentElement;
  const $ = (id) => document.getElementById(id);
  const sections = [...document.querySelectorAll("section")].filter((it) => it.children.length > 1);
  const SPLITTABLE = "aside:not(.question), .table, table, tbody, ul, dl";
  let slides = [];
  let at = { section: 0, slide: 0 };
  let typed = { digits: "", time: 0 };

  const presenting = () => root.classList.contains("slides");
  const current = () => sections[at.section];
  const parts = (element) => [...element.children].filter((it) => !it.matches("h1, h2, h3, thead"));

  function display(units, within = current()) {
    for (const part of parts(within)) {
      const whole = units.includes(part);
      const partly = !whole && units.some((unit) => part.contains(unit));
      part.classList.toggle("off", !whole && !partly);
      if (partly) display(units, part);
      if (whole) part.querySelectorAll(".off").forEach((it) => it.classList.remove("off"));
    }
  }

  function fits(units) {
    display(units);
    return current().scrollHeight <= current().clientHeight;
  }

  function shrink(element, isSmallEnough) {
    for (let zoom = 0.95; zoom > 0.2 && !isSmallEnough(); zoom -= 0.05) element.style.zoom = zoom;
  }

  // An element that fits on a slide stays whole. One that does not is split, or else shrunk.
  function unitsOf(element) {
    display([element]);
    for (const wide of [element, ...element.querySelectorAll("*")].filter((it) => it.matches(".equation, .table"))) {
      shrink(wide, () => wide.scrollWidth <= wide.clientWidth + 1);
    }
    if (fits([element])) return [element];
    if (element.matches(SPLITTABLE)) return parts(element).flatMap(unitsOf);
    shrink(element, () => fits([element]));
    return [element];
  }

  function paginate() {
    for (const section of document.querySelectorAll("section, article")) {
      section.classList.toggle("off", !section.contains(current()));
    }
    current().querySelectorAll("[style*=zoom]").forEach((it) => it.style.removeProperty("zoom"));
    const units = parts(current()).flatMap(unitsOf);
    const isQuestion = (unit) => unit?.matches(".question");
    slides = [];
    units.forEach((unit, i) => {
      const last = slides.at(-1);
      // A sentence stays with the working that it introduces, or at least with the start of it.
      const working = units.slice(i + 1, i + 6);
      const end = working.findIndex((it, k) => !it.matches(k ? ".equation" : ".equation, .table, figure, ul, dl"));
      const introduced = unit.matches("p:not(.verdict)") ? working.slice(0, end < 0 ? undefined : end) : [];
      const together = [introduced, introduced.slice(0, 1)].map((rest) => [unit, ...rest]).find(fits) ?? [unit];
      const joins = last && !isQuestion(unit) && !isQuestion(last[0]) && fits([...last, ...together]);
      if (joins) last.push(unit);
      else slides.push([unit]);
    });
  }

  function show(section, slide) {
    at.section = Math.max(0, Math.min(section, sections.length - 1));
    paginate();
    turnTo(slide);
  }

  function turnTo(slide) {
    at.slide = Math.min(slide, slides.length - 1);
    display(slides[at.slide]);
    const step = current().querySelector("h2 small")?.textContent ?? "Start";
    const asking = slides[at.slide][0].matches(".question") ? " · the next key reveals it" : "";
    $("position").textContent = `${step} · ${at.slide + 1}/${slides.length}${asking}`;
  }

  function next() {
    if (at.slide + 1 < slides.length) turnTo(at.slide + 1);
    else if (at.section + 1 < sections.length) show(at.section + 1, 0);
  }

  function back() {
    if (at.slide > 0) turnTo(at.slide - 1);
    else if (at.section > 0) show(at.section - 1, Infinity);
  }

  function jump(digit) {
    const find = (digits) => sections.findIndex((it) => it.parentNode === current().parentNode && (it.dataset.step ?? "0") === digits);
    const joined = Date.now() - typed.time < 1000 ? typed.digits + digit : digit;
    typed = { digits: find(joined) >= 0 ? joined : digit, time: Date.now() };
    if (find(typed.digits) >= 0) show(find(typed.digits), 0);
  }

  function toggleSlides() {
    const reading = sections.findIndex((it) => it.getBoundingClientRect().bottom > 80);
    root.classList.toggle("slides");
    $("slides").textContent = presenting() ? "Article" : "Slides";
    if (presenting()) return show(reading, 0);
    document.querySelectorAll("[style*=zoom]").forEach((it) => it.style.removeProperty("zoom"));
    current().scrollIntoView();
  }

  function toggleTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  }

  const anywhere = { s: toggleSlides, t: toggleTheme, "?": () => $("keys").showModal() };
  const onSlides = {
    " ": next, enter: next, arrowright: next, arrowdown: next, pagedown: next,
    backspace: back, arrowleft: back, arrowup: back, pageup: back,
    n: () => at.section + 1 < sections.length && show(at.section + 1, 0),
    p: () => show(at.section - (at.slide === 0), 0),
    home: () => show(0, 0),
    end: () => show(Infinity, Infinity),
    q: toggleSlides, escape: toggleSlides,
  };

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    // A focused slider keeps its arrows, and a focused button its Space and Enter.
    const isTaken = event.target.matches(key.startsWith("arrow") ? "input" : key === " " || key === "enter" ? "button" : ":not(*)");
    if (event.ctrlKey || event.metaKey || event.altKey || key === "shift" || isTaken) return;
    const onSlide = /^\d$/.test(key) ? () => jump(key) : onSlides[key];
    const action = $("keys").open ? () => $("keys").close() : anywhere[key] ?? (presenting() && onSlide);
    if (!action) return;
    event.preventDefault();
    action();
  });

  const buttons = { back, next, slides: toggleSlides, theme: toggleTheme, help: anywhere["?"] };
  for (const [id, action] of Object.entries(buttons)) {
    $(id).addEventListener("click", () => {
      $(id).blur();
      action();
    });
  }
  $("keys").addEventListener("click", () => $("keys").close());
  addEventListener("resize", () => presenting() && show(at.section, at.slide));
  addEventListener("beforeprint", () => presenting() && toggleSlides());
  document.querySelector("nav").hidden = false;
})();
