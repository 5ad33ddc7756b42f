// Set a homework: a question beside its preview, the class, and the files to save.
/* global all, one, make, Engine, Slots, views, askWith, saveSent, teachingView, plainly, afterTyping, showPreview, setContent */
/* global recalled, remember, settingsOf, showFault, linkFlags, onClick, onFile, download, MOST_BYTES_READ */
/* exported startSetting */

const SET_SEEDS = 1e9;
const EXAMPLE_CHOICE = `question = "Which of these is never negative?"
options = ["A covariance", "An eigenvalue of the covariance matrix", "A score"]
right = "B"
`;

const [setter, previewer] = [new Engine(), new Engine()];
const questionBox = /** @type {HTMLTextAreaElement} */ (one("#question-text"));
const exampleQuestion = one("#example-question").textContent?.trimStart() ?? "";
const setSlots = new Slots(one("#set-choices"), dropSet);
/** @type {Replies["set"] | null} */
let madeSet = null;
/** The last text that came from a file or went to one. */
let savedQuestion = exampleQuestion;
let setsAsked = 0;

/** @returns {Attachment[]} */
function questionFiles() {
  return questionBox.value.trim() ? [{ role: "from", file: new File([questionBox.value], "the question") }] : [];
}

/** What was made no longer matches what is on the screen. */
function dropSet() {
  [madeSet, one("#made").hidden] = [null, true];
  setsAsked += 1;
  one("#without-a-list").hidden = setSlots.has("roster");
}

async function previewQuestion() {
  const reply = await askWith(previewer, "set", { level: settingsOf(one("#set-choices")).level }, questionFiles());
  if (!reply) return;
  showFault(one("#question-source"), plainly(reply.error));
  linkFlags(one("#question-source"));
  one("#question-preview").classList.toggle("stale", Boolean(reply.error));
  if (reply.error) return;
  showPreview(one("#question-preview"), reply.sample);
  one("#numbers-vary").hidden = reply.is_shared;
}

/** @param {string} text */
function useQuestion(text) {
  if (![savedQuestion, text, ""].includes(questionBox.value) && !confirm("Replace your question, which is not saved?")) return;
  questionBox.value = text;
  savedQuestion = questionBox.value;
  questionBox.dispatchEvent(new Event("input", { bubbles: true }));
}

function addChoice() {
  const numbers = [...questionBox.value.matchAll(/\[choices\.(\d+)\]/g)].map((match) => Number(match[1]));
  questionBox.value = `${questionBox.value.trimEnd()}\n\n[choices.${Math.max(0, ...numbers) + 1}]\n${EXAMPLE_CHOICE}`;
  questionBox.scrollTop = questionBox.scrollHeight;
  questionBox.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {"set" | "form" | "paper"} part */
function saveMade(part) {
  if (madeSet) saveSent(madeSet[part], madeSet.sample.title.split(", exercise ")[0]);
}

async function makeSet() {
  dropSet();
  const [turn, choices] = [setsAsked, settingsOf(one("#set-choices"))];
  const seed = String(choices.seed).trim() || String(Math.floor(Math.random() * SET_SEEDS));
  const count = setSlots.has("roster") ? "" : choices.count;
  one("#make-set").textContent = "Making them…";
  const reply = await askWith(setter, "set", { ...choices, seed, count }, [...questionFiles(), ...setSlots.files]);
  one("#make-set").textContent = "Make the exercises";
  if (!reply || turn !== setsAsked) return;
  showFault(one("#making"), plainly(reply.error));
  linkFlags(one("#making"));
  if (reply.error) return;

  madeSet = reply;
  const exercises = `${reply.count} ${reply.count === 1 ? "exercise" : "exercises"}, from seed ${seed}`;
  one("#made-count").textContent = `Made ${reply.is_shared ? "one exercise for the whole class" : exercises}.`;
  setContent(one("#made-notes"), reply.notes);
  for (const handout of all("#made .handout")) handout.toggleAttribute("disabled", true);
  one("#made").hidden = false;
  one("#save-set").focus();
}

/** A form that was handed out could not be marked without the set, so that is saved first. */
function saveSet() {
  saveMade("set");
  for (const handout of all("#made .handout")) handout.toggleAttribute("disabled", false);
}

async function showSetting() {
  const view = teachingView("teach");
  const [reply] = await Promise.all([previewer.ask("steps"), previewQuestion()]);
  const steps = reply && !reply.error ? reply.steps : [];
  one("#step-names").replaceChildren(...steps.map(({ key, title }) => make("li", "", [make("code", "", [key]), " ", title])));
  return view;
}

function startSetting() {
  views.teach = { tab: "teach", show: showSetting };
  const view = one('[data-view="teach"]');
  questionBox.value = recalled("question", exampleQuestion);
  questionBox.addEventListener("input", () => remember("question", questionBox.value));
  for (const part of [questionBox, one("#set-choices")]) {
    part.addEventListener("input", dropSet);
    afterTyping(part, previewQuestion);
  }
  onFile(one("#question-tools"), async (file) => useQuestion(await file.slice(0, MOST_BYTES_READ).text()), questionBox);
  onClick(".example", () => useQuestion(exampleQuestion), view);
  onClick("#save-question", () => download("question.toml", (savedQuestion = questionBox.value)));
  onClick("#add-choice", addChoice);
  onClick("#make-set", makeSet);
  onClick("#save-set", saveSet);
  onClick("#save-form", () => saveMade("form"));
  onClick("#save-paper", () => saveMade("paper"));
}
