// The steps to choose from, and a card for each answer: its box, how it was read, and its verdict.
/* global all, one, make, fromTemplate, setContent, showFault, showAnswer, ANSWERS */
/* exported showOffers, showCards, showAnswerFaults, showFinding, cardOf */

/** @type {WeakMap<Element, Markup>} */
const fieldsShown = new WeakMap();
let offersShown = "";

/**
 * @param {Offer[]} offers
 * @param {string[]} steps
 */
function showOffers(offers, steps) {
  const listed = offers.map(({ key }) => key).join();
  if (listed !== offersShown) {
    offersShown = listed;
    const chip = (/** @type {Offer} */ { key, title }) => make("label", "chip", [Object.assign(make("input", ""), { type: "checkbox", value: key }), title]);
    const group = (/** @type {string} */ stage) =>
      make("fieldset", "", [make("legend", "", [stage]), make("div", "chips", offers.filter((offer) => offer.stage === stage).map(chip))]);
    one("#offers").replaceChildren(...[...new Set(offers.map(({ stage }) => stage))].map(group));
  }
  for (const box of one("#offers").querySelectorAll("input")) box.checked = steps.some((key) => key.split(".")[0] === box.value);
}

/** @param {string} key */
function cardOf(key) {
  return all("#answer-cards > *").find((card) => card.dataset.key === key);
}

/**
 * A card that is already there is never moved or remade, since the student may be typing in it.
 * @param {Answer[]} answers
 * @param {Offer[]} offers
 * @param {Sheet} sheet
 */
function showCards(answers, offers, sheet) {
  const list = one("#answer-cards");
  for (const card of all(":scope > *", list)) if (!answers.some(({ key }) => key === card.dataset.key)) card.remove();
  answers.forEach((answer, k) => {
    const card = cardOf(answer.key) ?? fromTemplate("answer-card");
    card.dataset.key = answer.key;
    if (list.children[k] !== card) list.insertBefore(card, list.children[k] ?? null);
    one("h3", card).textContent = answer.label ? `${answer.title} (${answer.label})` : answer.title;

    const entry = one(".entry", card);
    if (fieldsShown.get(entry) !== answer.field) {
      fieldsShown.set(entry, answer.field);
      entry.innerHTML = answer.field;
      showAnswer(one(".field", entry), sheet[ANSWERS + answer.key] ?? "");
    }
    card.dataset.fault = JSON.stringify(answer.error);
    one(".as-read", card).hidden = !answer.html;
    setContent(one(".as-read > div", card), answer.html);
    setContent(one(".method > div", card), answer.hint);

    const needs = offers.find(({ key }) => key === answer.key.split(".")[0])?.needs;
    one(".needs", card).hidden = !needs;
    one(".needs", card).dataset.path = needs ?? "";
  });
  showAnswerFaults();
}

/** Half an answer is no fault yet, so a message waits until its box has been left. */
function showAnswerFaults() {
  for (const card of all("#answer-cards > *")) {
    const [entry, fault] = [one(".entry", card), JSON.parse(card.dataset.fault ?? "null")];
    if (!fault || !entry.contains(document.activeElement)) showFault(entry, fault);
  }
}

/**
 * @param {HTMLElement} card
 * @param {Finding | undefined} finding
 * @param {Markup | undefined} working
 */
function showFinding(card, finding, working) {
  const verdict = finding?.is_attempted && finding.is_read ? finding.verdict : "";
  card.dataset.verdict = verdict;
  one(".badge", card).textContent = verdict;
  setContent(one(".finding", card), working ?? (finding && verdict ? finding.html : ""));
  one(".method", card).hidden = verdict !== "" && verdict !== "unchecked";
  const toggle = one(".working", card);
  toggle.hidden = !finding;
  toggle.textContent = working === undefined ? "Show the working" : "Hide the working";
}
