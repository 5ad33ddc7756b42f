// The tutor's words name commands and flags. Here those become links to the views and the controls.
/* global all, one, make, button, reveal, fitWidths, enliven */
/* exported setContent, linkFlags */

/** @type {[RegExp, (argument: string) => string][]} */
const COMMANDS = [
  [/^lesson (\w+)$/, (name) => `#learn/${name}`],
  [/^lesson (\w+ --step \d+)$/, (place) => `#learn/${place.replace(" --step ", "/step-")}`],
  [/^practice --topic (\w+)$/, (topic) => `#practise/${topic}`],
  [/^practice$/, () => "#practise"],
  [/^practice --level (\w+)$/, (level) => `#practise/${level}`],
  [/^explain \S+$/, () => "#data"],
  [/^eigen "(.*)"$/, (matrix) => `#solve?${new URLSearchParams({ matrix })}`],
];

/** @type {WeakMap<Element, string>} */
const markupShown = new WeakMap();

/**
 * @param {string} command
 * @param {(Node | string)[]} words
 */
function commandLink(command, words) {
  for (const [pattern, address] of COMMANDS) {
    const match = pattern.exec(command.replace(/^pca-tutor /, ""));
    if (match) return Object.assign(make("a", "", words), { href: address(match[1]) });
  }
  return null;
}

/** @param {HTMLElement} within */
function linkCommands(within) {
  for (const list of all("dl", within)) {
    const links = [...list.children].map((item) => commandLink(one("dt", item).textContent ?? "", [...one("dd", item).childNodes]));
    list.replaceWith(make("p", "onward", links.filter((link) => link !== null)));
  }
  for (const code of all(":not(pre) > code", within)) {
    const command = code.textContent ?? "";
    code.replaceWith(commandLink(command, [command.replace(/^lesson \w+$/, "open it")]) ?? code);
  }
}

/** @param {HTMLElement} within */
function linkFlags(within) {
  const view = within.closest("[data-view]");
  const texts = all(":not(pre) > code, .verdict > span, article li, .fault, .fault > b", within).flatMap((element) => [...element.childNodes]);
  for (const text of texts.filter((node) => node instanceof Text && node.data.includes("--"))) {
    const pieces = (text.textContent ?? "").split(/(--[a-z][a-z-]*)/).map((piece, k) => {
      const flag = piece.slice("--".length);
      const control = k % 2 ? view?.querySelector(`[name="${flag}"], [data-flags~="${flag}"]`) : null;
      if (!(control instanceof HTMLElement)) return piece;
      return button(control.dataset.words ?? flag.charAt(0).toUpperCase() + flag.slice(1), "flag", () => showControl(control));
    });
    text.replaceWith(...pieces);
  }
}

/** @param {HTMLElement} control */
function showControl(control) {
  const panel = control.closest("[data-panel]");
  if (panel instanceof HTMLElement && !control.offsetParent) {
    one(`[data-opens="${panel.dataset.panel}"]`, control.closest("[data-view]") ?? document).click();
  }
  reveal(control);
}

/**
 * Shows markup from the tutor, unless it is showing already. Answers that were unfolded stay so.
 * @param {HTMLElement} element
 * @param {Markup} markup
 */
function setContent(element, markup) {
  if (markupShown.get(element) === markup) return;
  markupShown.set(element, markup);
  const wereOpen = [...element.querySelectorAll("details")].map((fold) => fold.open);
  element.innerHTML = markup;
  element.querySelectorAll("details").forEach((fold, k) => fold.toggleAttribute("open", wereOpen[k] ?? false));
  linkCommands(element);
  linkFlags(element);
  enliven(element);
  fitWidths(element);
}
