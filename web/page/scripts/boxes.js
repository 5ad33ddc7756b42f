// Controls, and the messages that stand beside them.
/* global all, one, make */
/* exported controlsIn, settingsOf, showSettings, showValue, showFault, reveal, announce, button, onClick, onFile, fromTemplate */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

let faultsShown = 0;

/** @param {ParentNode} within */
function controlsIn(within) {
  return /** @type {Control[]} */ (all(":is(input, select, textarea)[name]", within));
}

/**
 * @param {ParentNode} within
 * @returns {Settings}
 */
function settingsOf(within) {
  const valueOf = (/** @type {Control} */ control) =>
    control instanceof HTMLInputElement && control.type === "checkbox" ? control.checked : control.value;
  return Object.fromEntries(controlsIn(within).map((control) => [control.name, valueOf(control)]));
}

/**
 * A list is given an entry for a value that it lacks, so that what is used is what is seen.
 * @param {Control} control
 * @param {string | boolean} value
 */
function showValue(control, value) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") {
    control.checked = value === true;
    return;
  }
  const text = String(value);
  if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === text)) {
    control.add(new Option(text, text));
  }
  if (control.value !== text) control.value = text;
}

/**
 * @param {ParentNode} within
 * @param {Settings} settings
 */
function showSettings(within, settings) {
  for (const control of controlsIn(within)) showValue(control, settings[control.name] ?? "");
}

/**
 * Puts a message at the end of a box, or with no fault takes it away.
 * @param {HTMLElement} box
 * @param {Fault | null | undefined} fault
 */
function showFault(box, fault) {
  const old = box.querySelector(":scope > .fault");
  const message = fault && make("p", "fault", [make("b", "", [`${fault.problem}.`]), " ", fault.remedy]);
  if (old && old.textContent === message?.textContent) return;
  old?.remove();
  if (message) {
    message.id = `fault-${(faultsShown += 1)}`;
    message.setAttribute("role", "alert");
    box.append(message);
    unfold(box);
  }
  for (const control of all("input:not([type=checkbox], [type=radio], [type=file]), select, textarea", box)) {
    control.setAttribute("aria-invalid", String(Boolean(message)));
    if (message) control.setAttribute("aria-describedby", message.id);
    else control.removeAttribute("aria-describedby");
  }
}

/** @param {Element} element */
function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
}

/**
 * Takes the reader to a box or a control.
 * @param {HTMLElement} element
 */
function reveal(element) {
  unfold(element);
  const shown = all("input, select, textarea", element).find((control) => control.offsetParent);
  (shown ?? element).focus({ preventScroll: true });
  element.scrollIntoView({ block: element.offsetHeight < innerHeight / 2 ? "center" : "start" });
}

/**
 * Tells a screen reader.
 * @param {string} words
 */
function announce(words) {
  one("#announcer").textContent = words;
}

/**
 * @param {string} words
 * @param {string} className
 * @param {() => unknown} act
 */
function button(words, className, act) {
  const element = make("button", className, [words]);
  element.setAttribute("type", "button");
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} selector
 * @param {() => unknown} act
 * @param {ParentNode} within
 */
function onClick(selector, act, within = document) {
  for (const element of all(selector, within)) element.addEventListener("click", act);
}

/**
 * Takes the files that are chosen with the Open button in a part of the page, or dropped while it shows.
 * @param {HTMLElement} part
 * @param {(...files: File[]) => unknown} take
 * @param {HTMLElement} landing Where they must be dropped.
 */
function onFile(part, take, landing = document.documentElement) {
  const picker = /** @type {HTMLInputElement} */ (one("input[type=file]", part));
  onClick(".open", () => picker.click(), part);
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) take(...picker.files);
    picker.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(type, (event) => {
      if (part.closest("[hidden]") || !event.dataTransfer?.types.includes("Files")) return;
      // Even beside its mark, a file must not take the place of the page.
      event.preventDefault();
      if (type === "drop" && landing.contains(/** @type {Node} */ (event.target))) take(...event.dataTransfer.files);
    });
  }
}

/** @param {string} id */
function fromTemplate(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (one(`#${id}`));
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}
