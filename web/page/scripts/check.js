// Check my work: the problem, its steps, the answers, and opening, saving and sharing them.
/* global all, one, Engine, Shelf, views, viewNamed, redirect, whenChangedElsewhere, controlsIn, showValue, showFault, reveal, announce */
/* global onClick, onFile, setContent, download, answerOf, showOffers, showCards, showFinding, cardOf, fitWidths */
/* global showAnswerFaults, places */
/* global ANSWERS, stepsOf, subjectOf, problemOf, worksheetText, linkQuery, sheetOfLink */
/* exported startCheck */

/**
 * @typedef {object} Work
 * @property {Sheet} sheet
 * @property {boolean} isSet Whether a file or a link chose the steps.
 * @property {Sheet | null} checked The sheet as it stood when it was last checked.
 * @property {string[]} working The steps whose working was asked for.
 * @property {Sheet} unticked The answers of steps that were taken off the sheet.
 */

const USUAL_STEPS = ["means", "covariance", "eigenvalues", "u1", "explained"];
const LONGEST_SHEET_NAME = 60;
/** Half a table is no fault, so a message waits for a pause in the typing. */
const FAULT_DELAY_MS = 1500;

const marker = new Engine();
const checkView = one('[data-view="check"]');
const subjectBox = /** @type {HTMLTextAreaElement} */ (one("#subject"));
const sheets = new Shelf("sheet", nameOfWork);
let work = sheets.resume() ?? freshWork({});
/** The sheet that was open when a link arrived, and the link's own. */
let arrival = { own: work, linked: work };
/** @type {Replies["read"] | null} */
let reading = null;
let pendingFault = 0;

/**
 * @param {Sheet} sheet
 * @returns {Work}
 */
function freshWork(sheet) {
  const isSet = stepsOf(sheet).length > 0;
  const usual = isSet ? [] : USUAL_STEPS.map((key) => [ANSWERS + key, ""]);
  return { sheet: { ...sheet, ...Object.fromEntries(usual) }, isSet, checked: null, working: [], unticked: {} };
}

/** Empty steps that the problem does not have are left out, but never from a sheet that somebody set. */
function sheetToHandIn() {
  if (work.isSet) return { ...work.sheet };
  const isIdle = (/** @type {string} */ path) => reading?.answers.some(({ key, is_offered }) => path === ANSWERS + key && !is_offered);
  return Object.fromEntries(Object.entries(work.sheet).filter(([path, text]) => text || !isIdle(path)));
}

/** @param {Sheet} sheet */
function problemText(sheet) {
  return JSON.stringify(problemOf(sheet));
}

/** @param {Work} some */
function nameOfWork({ sheet, unticked }) {
  const values = [sheet.title, sheet[subjectOf(sheet)], ...Object.values(sheet), ...Object.values(unticked)];
  return (values.find((text) => text?.trim()) ?? "").trim().replace(/\n/g, "; ").slice(0, LONGEST_SHEET_NAME);
}

/** @param {Work} some */
function answeredIn({ sheet }) {
  return stepsOf(sheet).filter((key) => sheet[ANSWERS + key]).length;
}

/**
 * Takes up other work, and leaves the present sheet among the earlier ones.
 * @param {Work} next
 * @param {Work} replaced The stored work that it goes on from.
 */
async function takeUp(next, replaced = next) {
  const textOf = (/** @type {Work} */ some) => worksheetText({ ...some.unticked, ...some.sheet });
  sheets.takeUp(next, (other) => textOf(other) === textOf(replaced));
  work = next;
  await showWork();
}

function listEarlierSheets() {
  sheets.list(one("#earlier"), (other) => takeUp(other).then(() => reveal(subjectBox)), (other) => `${answeredIn(other)} answered`);
}

async function showWork() {
  const { sheet } = work;
  reading = null;
  one("#answer-cards").replaceChildren();
  for (const control of controlsIn(checkView).filter(({ type }) => type !== "radio")) showValue(control, sheet[control.name] ?? "");
  for (const kind of checkView.querySelectorAll("input")) if (kind.type === "radio") kind.checked = kind.value === subjectOf(sheet);
  subjectBox.value = sheet[subjectOf(sheet)] ?? "";
  showFault(one("#sheet-tools"), null);
  one("#sharing").hidden = true;
  one("#arrival").hidden = true;
  one("#choosing").toggleAttribute("open", false);
  one("#given-results").toggleAttribute("open", givesResults());
  listEarlierSheets();
  await readSheet();
  await judge();
}

function givesResults() {
  return controlsIn(one("#given-results")).some(({ name }) => work.sheet[name]?.trim());
}

/** What follows from the sheet with no help from the tutor. */
function showProblem() {
  const { sheet } = work;
  const subject = subjectOf(sheet);
  subjectBox.placeholder = subjectBox.dataset[subject === "given.data" ? "data" : "matrix"] ?? "";
  subjectBox.rows = Math.min(12, Math.max(5, subjectBox.value.split("\n").length));
  for (const box of all("[data-for]", checkView)) box.hidden = box.dataset.for !== subject && !controlsIn(box)[0].value && !givesResults();
  one("#question").hidden = !sheet.title && !sheet["given.question"];
  one("#question b").textContent = sheet.title ?? "";
  one("#question p").textContent = sheet["given.question"] ?? "";
  const stated = controlsIn(one("#more-settings")).filter(({ name, value }) => value && name.startsWith("given."));
  one("#more-settings summary span").textContent = stated.length ? `(${stated.length} set)` : "";
  one("#solve").setAttribute("href", `#solve?${linkQuery(sheetToHandIn())}`);
}

/** @param {Fault | undefined} fault */
function showProblemFault(fault) {
  const control = controlsIn(checkView).find(({ name }) => name === fault?.field);
  const culprit = (control ?? subjectBox).closest(".box");
  const isBeingTyped = culprit?.contains(document.activeElement) && !culprit.querySelector(".fault");
  clearTimeout(pendingFault);
  for (const box of all(".box", checkView)) {
    if (box === culprit && isBeingTyped) pendingFault = setTimeout(() => showFault(box, fault), FAULT_DELAY_MS);
    else showFault(box, box === culprit ? fault : null);
  }
}

async function readSheet() {
  const [asked, isEmpty] = [work, !work.sheet[subjectOf(work.sheet)]?.trim() && !givesResults()];
  showProblem();
  const reply = await marker.ask("read", {}, worksheetText(work.sheet));
  if (!reply || asked !== work) return;
  const culprit = reply.error?.field ?? "";
  // A link may name a step that there is not.
  if (culprit.startsWith(ANSWERS) && work.sheet[culprit] === "") {
    delete work.sheet[culprit];
    await readSheet();
    return;
  }

  const card = cardOf(culprit.replace(ANSWERS, ""));
  if (card) card.dataset.fault = JSON.stringify(reply.error);
  showAnswerFaults();
  showProblemFault(isEmpty || card ? undefined : reply.error);
  if (card) return;
  reading = reply.error ? null : reply;
  checkView.classList.toggle("has-problem", Boolean(reading));
  setContent(one("#problem-as-read"), reading?.html ?? "");
  if (!reading) return;
  const shown = sheetToHandIn();
  const answers = reading.answers.filter(({ key }) => ANSWERS + key in shown);
  showOffers(reading.offered, stepsOf(work.sheet));
  showCards(answers, reading.offered, work.sheet);
  one("#chosen").textContent = answers.map(({ title }) => title).join(" · ") || "None yet";
  showProblem();
  markChanges();
}

/** A verdict stays while its answer is being mended, but says that it is out of date. */
function markChanges() {
  const [now, checked] = [sheetToHandIn(), work.checked];
  const isOther = !checked || problemText(checked) !== problemText(now);
  for (const card of all("#answer-cards > *")) {
    const path = ANSWERS + card.dataset.key;
    card.classList.toggle("changed", isOther || checked[path] !== now[path]);
  }
  one("#marking").dataset.state = !checked ? "unchecked" : worksheetText(checked) === worksheetText(now) ? "checked" : "changed";
}

async function judge() {
  const [asked, { checked, working }] = [work, work];
  const reply = checked && (await marker.ask("check", { working }, worksheetText(checked)));
  if ((checked && !reply) || asked !== work) return;
  const report = reply && !reply.error ? reply : null;
  showFault(one("#outcome"), reply?.error);
  setContent(one("#outcome > div"), report?.outcome ?? "");
  setContent(one("#setting"), report?.html ?? "");
  for (const card of all("#answer-cards > *")) {
    const key = card.dataset.key ?? "";
    showFinding(card, report?.findings.find((finding) => finding.key === key), report?.working[key]);
  }
  markChanges();
}

async function checkNow() {
  one("#check-now").focus({ preventScroll: true });
  await readSheet();
  if (!stepsOf(work.sheet).some((key) => work.sheet[ANSWERS + key])) {
    showFault(one("#outcome"), { problem: "There is nothing to check yet", remedy: "Fill in at least one answer." });
    return;
  }
  work.checked = sheetToHandIn();
  sheets.keep(work);
  await judge();
  announce(one("#outcome").textContent ?? "");
  const trouble = all("#answer-cards > *").find((card) => card.matches('[data-verdict="slip"], [data-verdict="unchecked"]') || card.querySelector(".fault"));
  trouble?.scrollIntoView();
  trouble?.focus({ preventScroll: true });
}

/** @param {Event} event */
function sheetEdited({ target }) {
  const [control, { sheet, unticked }] = [/** @type {HTMLInputElement} */ (target), work];
  const card = control.closest("#answer-cards > *");
  if (card instanceof HTMLElement) {
    sheet[ANSWERS + card.dataset.key] = answerOf(one(".field", card));
  } else if (control.closest("#offers")) {
    const [from, to] = control.checked ? [unticked, sheet] : [sheet, unticked];
    const keys = stepsOf(from).filter((key) => key.split(".")[0] === control.value);
    for (const path of (keys.length ? keys : [control.value]).map((key) => ANSWERS + key)) {
      to[path] = from[path] ?? "";
      delete from[path];
    }
  } else if (control.type === "radio") {
    delete sheet[subjectOf(sheet)];
    sheet[control.value] = subjectBox.value;
    work.isSet = false;
  } else if (target === subjectBox) {
    sheet[subjectOf(sheet)] = subjectBox.value;
  } else if (control.name) {
    sheet[control.name] = control.value;
  } else {
    return;
  }
  sheets.keep(work);
  if (!work.checked) showFault(one("#outcome"), null);
  one("#sharing").hidden = true;
  readSheet();
}

/** @param {MouseEvent} event */
function cardClicked({ target }) {
  const pressed = /** @type {HTMLElement} */ (target);
  const key = /** @type {HTMLElement | null} */ (pressed.closest("#answer-cards > *"))?.dataset.key ?? "";
  if (pressed.matches(".needs")) reveal(one(`[name="${pressed.dataset.path}"]`, checkView));
  if (!pressed.matches(".working")) return;
  work.working = work.working.includes(key) ? work.working.filter((other) => other !== key) : [...work.working, key];
  sheets.keep(work);
  judge();
}

/** @param {File} file */
async function openSheet(file) {
  const reply = await marker.ask("open", {}, file);
  if (reply?.error) showFault(one("#sheet-tools"), { ...reply.error, problem: `${file.name}: ${reply.error.problem}` });
  if (!reply || reply.error) return;
  const next = freshWork(Object.fromEntries(reply.fields));
  await takeUp(next);
  if (stepsOf(next.sheet).some((key) => next.sheet[ANSWERS + key])) {
    work.checked = sheetToHandIn();
    sheets.keep(work);
    await judge();
  }
  announce(`Opened ${file.name}. ${one("#outcome").textContent}`);
}

function saveSheet() {
  const words = [work.sheet.title, work.sheet.student].join(" ").match(/[\p{L}\p{N}]+/gu) ?? ["worksheet"];
  download(`${words.join("-").toLowerCase().slice(0, 60)}.toml`, worksheetText(sheetToHandIn()));
}

async function shareProblem() {
  const box = /** @type {HTMLInputElement} */ (one("#sharing input"));
  const [query, isLocal] = [String(linkQuery(sheetToHandIn())).replaceAll("%2C", ","), location.protocol === "file:"];
  box.value = `${location.href.split("#")[0]}#check?${query}`;
  one("#sharing").hidden = false;
  one("#sharing .local").hidden = !isLocal;
  box.focus();
  box.setSelectionRange(0, box.value.length, "backward");
  box.scrollLeft = 0;
  const isCopied = !isLocal && await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
  one("#sharing .copied").hidden = !isCopied;
}

function openExample() {
  return openSheet(new File([one("#example-sheet").textContent ?? ""], "the example"));
}

/** @param {Route} route */
async function showCheck({ path, query }) {
  viewNamed("check");
  // A link is used once, so that a reload keeps what was typed after it.
  redirect("#check");
  const linked = freshWork(sheetOfLink(query));
  const isOfLink = (/** @type {Work} */ { sheet }) => problemText(sheet) === problemText(linked.sheet) && (sheet.title ?? "") === (linked.sheet.title ?? "");
  const begun = [work, ...sheets.entries().map(({ piece }) => piece)].find(isOfLink);
  if (path[0] === "example") {
    await openExample();
  } else if (problemOf(linked.sheet).length) {
    arrival = { own: work, linked: freshWork(sheetOfLink(query)) };
    await takeUp(begun ? { ...begun, sheet: { ...linked.sheet, ...begun.sheet } } : linked, begun);
    one("#arrival").hidden = false;
    for (const part of all("#arrival .kept")) part.hidden = arrival.own === begun || !nameOfWork(arrival.own);
    for (const part of all("#arrival .resumed")) part.hidden = !answeredIn(work);
    delete places["#check"];
  } else {
    await showWork();
  }
  return checkView;
}

function startCheck() {
  views.check = { tab: "check", show: showCheck };
  checkView.addEventListener("input", sheetEdited);
  one("#answer-cards").addEventListener("click", cardClicked);
  // A message that appeared during a press would move the button from under it.
  let isPressing = false;
  checkView.addEventListener("mousedown", () => (isPressing = true));
  checkView.addEventListener("focusin", () => isPressing || showAnswerFaults());
  addEventListener("mouseup", () => {
    isPressing = false;
    setTimeout(showAnswerFaults);
  });
  checkView.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && checkNow(), true);
  checkView.addEventListener("toggle", ({ target }) => fitWidths(/** @type {HTMLElement} */ (target)), true);
  onClick("#check-now", checkNow);
  onClick("#new-sheet", () => takeUp(freshWork({})).then(() => reveal(subjectBox)));
  onClick(".save", saveSheet, checkView);
  onClick("#arrival .answer-it", () => reveal(all("#answer-cards > *").find((card) => card.offsetParent) ?? subjectBox));
  onClick("#arrival button.kept", () => takeUp(arrival.own).then(() => reveal(subjectBox)));
  onClick("#arrival button.resumed", () => takeUp(arrival.linked).then(() => reveal(subjectBox)));
  whenChangedElsewhere((key) => key.startsWith("sheet/") && listEarlierSheets());
  onClick("#share", shareProblem);
  onClick(".example", openExample, checkView);
  onFile(checkView, openSheet);
}
