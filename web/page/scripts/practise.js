// Practise: an exercise a step at a time, and a worked solution in which to spot the mistake.
/* global all, one, make, copy, Engine, views, viewNamed, redirect, recalled, remember, settingsOf, showSettings, showFault */
/* global reveal, announce, onClick, button, fromTemplate, setContent, answerOf, showAnswer, whenChangedElsewhere */
/* global secondsNow, addToRecord, weakestSkill, startProgress */
/* exported startPractise */

const FIRST_TOPIC = "concepts";
const SEEDS = 1e6;
/** An address may have a topic in the place of one of these. */
const LEVELS = ["easy", "medium", "hard"];
/** @type {Record<string, string>} */
const PROGRESS = { "first-try": "right first time", "with-help": "right, with help", shown: "shown", skipped: "skipped" };

const coach = new Engine();
const practiseView = one('[data-view="practise"]');
let exercise = recalled("exercise", { view: "practise", level: "easy", seed: "1" });
let isPlaying = false;
/** Whether the next question is to be on the weakest skill. */
let isReviewing = false;

function exerciseAddress({ view, level, seed } = exercise) {
  return `#${view}/${encodeURIComponent(level)}/${encodeURIComponent(seed)}`;
}

function attemptKey() {
  return `attempt/${exerciseAddress()}`;
}

/** @returns {Attempt} */
function attempt() {
  return recalled(attemptKey(), { moves: [], draft: "" });
}

/** @param {Partial<Attempt>} changes */
function keepAttempt(changes) {
  remember(attemptKey(), { ...attempt(), ...changes });
}

/** @param {boolean} isBack Whether to take up the oldest other attempt, or else a new one. */
async function swapAttempt(isBack) {
  const { moves, earlier = [] } = attempt();
  const others = [...earlier, moves].filter((other) => other.length);
  keepAttempt({ moves: (isBack && others.shift()) || [], draft: "", earlier: others });
  await play();
  reveal(one("#turns > *"));
}

function anotherSeed() {
  return String(Math.floor(Math.random() * SEEDS));
}

function isShort() {
  return !LEVELS.includes(exercise.level) && all("#exercise-choice optgroup option").some((option) => option.getAttribute("value") === exercise.level);
}

/** Seeds in a row give different kinds of short question. */
async function goToAnother() {
  const seed = isShort() && /^\d{1,9}$/.test(exercise.seed) ? String(Number(exercise.seed) + 1) : anotherSeed();
  const level = (isReviewing && (await weakestSkill())) || exercise.level;
  location.hash = exerciseAddress({ view: isReviewing ? "practise" : exercise.view, level, seed });
}

function showModes() {
  const [level, topic] = isShort() ? [LEVELS[0], exercise.level] : [exercise.level, FIRST_TOPIC];
  /** @type {Record<string, { view: string, level: string }>} */
  const modes = { practise: { view: "practise", level }, short: { view: "practise", level: topic }, spot: { view: "spot", level } };
  for (const link of all("#modes a")) {
    const mode = link.dataset.mode ?? "";
    link.setAttribute("href", exerciseAddress({ ...exercise, ...modes[mode] }));
    link.setAttribute("aria-current", String(mode === (isShort() ? "short" : exercise.view)));
  }
}

/** @param {boolean} isOn */
function setReviewing(isOn) {
  isReviewing = isOn;
  one("#review").setAttribute("aria-pressed", String(isOn));
}

/**
 * Shows the exercise after one more move. A move that cannot be read is not counted.
 * @param {Move[]} more
 */
async function play(...more) {
  const [asked, { moves: before, draft }] = [exercise, attempt()];
  const moves = [...before, ...more];
  const subject = isShort() ? { topic: exercise.level, seed: exercise.seed } : exercise;
  const reply = await coach.ask(exercise.view === "spot" ? "spot" : "practise", { ...subject, moves, now: secondsNow() });
  if (!reply || asked !== exercise) return false;

  const entry = practiseView.querySelector(".current .entry");
  const isAboutAnswer = reply.error?.field === "answer" && entry instanceof HTMLElement;
  if (isAboutAnswer) showFault(entry, reply.error);
  showFault(one("#exercise-choice"), isAboutAnswer ? null : reply.error);
  one("#exercise").hidden = Boolean(reply.error) && !isAboutAnswer;
  if (reply.error) return false;

  const finished = all("#turns > [data-progress]").length;
  const hasMovedOn = more.length > 0 && "summary" in reply && reply.steps.filter(({ progress }) => progress).length > finished;
  if (more.length) keepAttempt({ moves, draft: hasMovedOn ? "" : draft, puzzle: "puzzle" in reply ? reply.puzzle : undefined });
  if (more.length && "attempts" in reply) {
    // A second go at a question whose answer has been seen shows nothing.
    const { recorded = 0 } = attempt();
    addToRecord(reply.attempts.slice(recorded));
    keepAttempt({ recorded: Math.max(recorded, reply.attempts.length) });
  }
  one("#choice").hidden = !("options" in reply);
  one("#exercise").classList.toggle("has-options", "options" in reply);
  one("#back").hidden = !attempt().earlier?.length;
  setContent(one("#statement"), reply.html);
  if ("summary" in reply) showTurns(reply);
  else if ("options" in reply) showOptions(reply);
  else showPuzzle(reply);
  return true;
}

/** @param {Move} move */
async function makeMove(move) {
  // A second press must not spend the next step too.
  if (isPlaying) return;
  isPlaying = true;
  const step = practiseView.querySelector(".current");
  const position = all("#turns > *").findIndex((turn) => turn === step);
  const isPlayed = await play(move).finally(() => (isPlaying = false));
  if (!isPlayed) return;
  if (!one("#choice").hidden) return followChoice(move);
  const guessed = typeof move === "object" ? all("#turns > *")[Number(move.answer) - 1] : null;
  const turn = exercise.view === "spot" ? (practiseView.querySelector(".culprit") ?? guessed) : all("#turns > *")[position];
  announce((turn ? one(".said", turn) : one("#puzzle-hint")).innerText);
  const next = practiseView.querySelector(".current .entry, .culprit") ?? (exercise.view === "spot" ? guessed : one("#finish"));
  if (next instanceof HTMLElement) focusNext(next, turn);
}

/**
 * Keeps what was just said in sight, along with where to go on.
 * @param {HTMLElement} next
 * @param {Element | null | undefined} said
 */
function focusNext(next, said) {
  reveal(next);
  (next.closest("#turns > *") ?? next).scrollIntoView({ block: "nearest" });
  said?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} template
 * @param {{ title: string }[]} steps
 */
function numberedTurns(template, steps) {
  const turns = steps.map(({ title }, k) => {
    const turn = fromTemplate(template);
    one("h2", turn).append(make("span", "ordinal", [String(k + 1)]), " ", title);
    return turn;
  });
  one("#turns").replaceChildren(...turns);
  return turns;
}

/** @param {Choosing} reply */
function showOptions({ options, help, is_over }) {
  const items = options.map(({ letter, label, reply }) => {
    const item = fromTemplate("option");
    const choose = one("button", item);
    setContent(choose, label);
    choose.replaceChildren(...one("p", choose).childNodes);
    choose.toggleAttribute("disabled", is_over || Boolean(reply));
    choose.addEventListener("click", () => makeMove({ answer: letter }));
    setContent(one(".said", item), reply);
    item.dataset.letter = letter;
    return item;
  });
  one("#options").replaceChildren(...items);
  setContent(one("#choice-help"), help);
  one("#choice .actions").hidden = is_over;
  one("#finish").hidden = !is_over;
  setContent(one("#summary"), "");
}

/** @param {Move} move */
function followChoice(move) {
  const said = typeof move === "object" ? one(`#options [data-letter="${move.answer}"] .said`) : one("#choice-help");
  announce(said.innerText);
  (one("#finish").hidden ? said : one("#finish")).focus({ preventScroll: true });
  (one("#finish").hidden ? said : one("#finish")).scrollIntoView({ block: "nearest" });
  said.scrollIntoView({ block: "nearest" });
}

/** @param {Stepping} reply */
function showTurns({ steps, summary }) {
  const current = steps.findIndex(({ progress }) => !progress);
  numberedTurns("turn", steps).forEach((turn, k) => {
    const { progress, field, html } = steps[k];
    if (progress) turn.dataset.progress = progress;
    one(".badge", turn).textContent = PROGRESS[progress ?? ""] ?? "";
    if (progress === "skipped" && !html) one("header", turn).append(button("Show me now", "plain", () => play({ show: k + 1 })));
    setContent(one(".said", turn), html);
    turn.classList.toggle("current", k === current);
    if (k !== current) {
      all(".reminder, .entry, .actions", turn).forEach((part) => part.remove());
      return;
    }
    // On a phone the problem has scrolled away by now.
    one(".reminder", turn).hidden = k === 0;
    one(".reminder", turn).toggleAttribute("open", steps[k].key === "centred");
    one(".reminder > div", turn).append(...all("#statement .table").map((data) => copy(data)));
    one(".entry", turn).innerHTML = field;
    showAnswer(one(".field", turn), attempt().draft);
    for (const pressed of all("[data-move]", turn)) pressed.addEventListener("click", () => makeMove(/** @type {Move} */ (pressed.dataset.move)));
    onClick(".submit", submitAnswer, turn);
  });
  one("#finish").hidden = !summary;
  setContent(one("#summary"), summary ?? "");
}

function submitAnswer() {
  makeMove({ answer: answerOf(one(".current .field", practiseView)) });
}

/** @param {Replies["spot"]} reply */
function showPuzzle({ steps, hint, mistake }) {
  numberedTurns("suspect", steps).forEach((turn, k) => {
    setContent(one(".written", turn), steps[k].written);
    setContent(one(".said", turn), steps[k].html);
    turn.classList.toggle("culprit", mistake === k + 1);
    const accuse = one("button", turn);
    accuse.hidden = Boolean(mistake || steps[k].html);
    accuse.setAttribute("aria-label", `This step is wrong: step ${k + 1}, ${steps[k].title}`);
    accuse.addEventListener("click", () => makeMove({ answer: String(k + 1) }));
  });
  setContent(one("#puzzle-hint"), hint);
  one("#puzzle .actions").hidden = Boolean(mistake);
  one("#finish").hidden = !mistake;
  setContent(one("#summary"), "");
}

/** Guesses at another puzzle would be judged against steps that their author never saw. */
async function retireOtherGuesses() {
  const asked = exercise;
  const reply = await coach.ask("spot", { ...exercise, moves: [] });
  if (!reply || reply.error || asked !== exercise) return;
  const { moves, earlier = [], retired = [], puzzle } = attempt();
  const attempts = [...earlier, moves].filter((other) => other.length);
  if (puzzle !== reply.puzzle && attempts.length) keepAttempt({ moves: [], earlier: [], retired: [...retired, ...attempts] });

  const inWords = (/** @type {Move} */ move) => (typeof move === "object" ? `step ${move.answer ?? move.show}` : move);
  const record = (attempt().retired ?? []).map((guesses) => guesses.map(inWords).join(", "));
  one("#retired").hidden = !record.length;
  one("#retired span").textContent = record.join("; and then ");
}

/** @param {string} text */
function decoded(text) {
  return new URLSearchParams(`text=${text}`).get("text") ?? "";
}

/** @param {Route} route */
async function showPractise({ view, path }) {
  viewNamed("practise");
  const [level = exercise.level, seed = level === exercise.level ? exercise.seed : anotherSeed()] = path.map(decoded);
  exercise = { view, level, seed };
  if (view === "spot" && isShort()) exercise.level = LEVELS[0];
  if (!isShort()) setReviewing(false);
  redirect(exerciseAddress());
  showSettings(one("#exercise-choice"), exercise);
  showModes();
  one("#puzzle").hidden = view !== "spot";
  one("#turns").replaceChildren();
  if (view === "spot") await retireOtherGuesses();
  if (await play()) {
    remember("exercise", exercise);
    one('#tabs [data-tab="practise"]').setAttribute("href", `#${view}`);
  }
  return practiseView;
}

function startPractise() {
  views.practise = views.spot = { tab: "practise", show: showPractise };
  one('#tabs [data-tab="practise"]').setAttribute("href", `#${exercise.view}`);
  one("#exercise-choice").addEventListener("change", () => {
    const { level, seed } = settingsOf(one("#exercise-choice"));
    setReviewing(false);
    location.hash = exerciseAddress({ view: LEVELS.includes(String(level)) ? exercise.view : "practise", level: String(level), seed: String(seed).trim() || anotherSeed() });
  });
  one("#turns").addEventListener("input", () => keepAttempt({ draft: answerOf(one(".current .field", practiseView)) }));
  one("#turns").addEventListener("keydown", (event) => {
    const box = /** @type {HTMLElement} */ (event.target);
    const isLastCell = box === all(".current .field input", practiseView).filter((cell) => cell.offsetParent).at(-1);
    if (event.key !== "Enter" || !box.closest(".field") || !(isLastCell || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    submitAnswer();
  });
  for (const pressed of all(":is(#puzzle, #choice) [data-move]")) pressed.addEventListener("click", () => makeMove(/** @type {Move} */ (pressed.dataset.move)));
  onClick(".another", goToAnother, practiseView);
  onClick("#review", () => {
    setReviewing(true);
    one("#progress").removeAttribute("open");
    goToAnother();
  });
  startProgress();
  onClick("#again", () => swapAttempt(false));
  onClick("#back", () => swapAttempt(true));
  // Two tabs on one exercise show the same attempt.
  whenChangedElsewhere((key) => key === attemptKey() && !practiseView.hidden && play());
}
