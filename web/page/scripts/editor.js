// Edit a lesson: its text and its worksheet beside a preview, and the files to save.
/* global one, Engine, views, teachingView, afterTyping, showPreview, lessons, recalled, remember, settingsOf, showSettings */
/* global showFault, onClick, onFile, download, MOST_BYTES_READ */
/* exported startEditor */

const FIRST_DRAFT = "2x2";

const editor = new Engine();
const draftForm = one("#draft");
/** The name of its files, and its two texts as they last came from a file or went to one. */
let draftSource = recalled("draft-source", { name: "", text: "", worksheet: "" });

function draft() {
  const { text, worksheet } = settingsOf(draftForm);
  return { text: String(text), worksheet: String(worksheet) };
}

/** @param {Partial<OwnLesson>} saved */
function noteSource(saved) {
  remember("draft-source", (draftSource = { ...draftSource, ...saved }));
}

/** @param {"lesson" | "slides"} ask */
async function askOfDraft(ask) {
  const { text, worksheet } = draft();
  // With no text at all, the tutor would look for a built-in lesson.
  const reply = await editor.ask(ask, { name: "the text", worksheet }, text || "\n");
  if (reply) showFault(one("#draft-trouble"), reply.error);
  return reply;
}

async function previewDraft() {
  const reply = await askOfDraft("lesson");
  if (!reply) return;
  one("#lesson-preview").classList.toggle("stale", Boolean(reply.error));
  if ("steps" in reply) showPreview(one("#lesson-preview"), reply);
}

/** @param {Partial<OwnLesson>} next A text that it lacks stays as it is. */
async function useDraft(next) {
  const isLost = (/** @type {"text" | "worksheet"} */ part) => part in next && draft()[part] !== draftSource[part];
  if ((isLost("text") || isLost("worksheet")) && !confirm("Replace your lesson, which has changes that are not saved?")) return;
  showSettings(draftForm, { ...draft(), ...next });
  noteSource(next);
  remember("draft", draft());
  await previewDraft();
}

/** @param {string} name */
async function copyLesson(name) {
  const reply = await editor.ask("copy", { name });
  if (reply && !reply.error) await useDraft({ ...reply, name });
}

/** @param {File[]} files */
async function openDraft(...files) {
  /** @type {Partial<OwnLesson>} */
  const next = { name: files[0].name.replace(/\.[^.]*$/, "") };
  for (const file of files) {
    // A box gives its text back with plain line ends.
    next[/\.toml$/i.test(file.name) ? "worksheet" : "text"] = (await file.slice(0, MOST_BYTES_READ).text()).replace(/\r\n?/g, "\n");
  }
  await useDraft(next);
}

/**
 * @param {"text" | "worksheet"} part
 * @param {string} ending
 */
function saveDraft(part, ending) {
  download(`${draftSource.name}.${ending}`, draft()[part]);
  noteSource({ [part]: draft()[part] });
}

async function saveSlides() {
  const reply = await askOfDraft("slides");
  if (reply && "page" in reply) download(`${draftSource.name}.html`, reply.page);
}

async function showEditor() {
  const [view, list] = [teachingView("edit"), /** @type {HTMLSelectElement} */ (one("#lesson-source"))];
  list.replaceChildren(list.options[0], ...(await lessons()).map((/** @type {Lesson} */ { name, summary }) => new Option(summary, name)));
  await (draftSource.name ? previewDraft() : copyLesson(FIRST_DRAFT));
  return view;
}

function startEditor() {
  views.edit = { tab: "teach", show: showEditor };
  showSettings(draftForm, recalled("draft", {}));
  draftForm.addEventListener("input", () => remember("draft", draft()));
  afterTyping(draftForm, previewDraft);
  const list = /** @type {HTMLSelectElement} */ (one("#lesson-source"));
  list.addEventListener("change", () => copyLesson(list.value).then(() => (list.value = "")));
  onFile(one("#lesson-tools"), openDraft, draftForm);
  onClick("#save-text", () => saveDraft("text", "md"));
  onClick("#save-problem", () => saveDraft("worksheet", "toml"));
  onClick("#save-slides", saveSlides);
}
