// The first screen, the list of lessons, a lesson, and the worked solution of any problem.
/* global one, Engine, PointEditor, views, viewNamed, places, currentRoute, redirect, nameThePage, showPages, clearPages */
/* global startPanels, recalled, remember, rememberEntry, settingsOf, showSettings, showFault, fromTemplate, sheetOfLink, worksheetText */
/* global onFile, keepingThePlace */
/* exported startLearn, lessons, MOST_BYTES_READ */

/** The address of a lesson that was opened from files. */
const OWN = "own";
/** Past the limits on a lesson and a worksheet, which the tutor then reports. */
const MOST_BYTES_READ = 2e6;

const teacher = new Engine();
const lessonView = one('[data-view="lesson"]');
/** @type {Record<string, string>} */
const movedPoints = recalled("points", {});
/** @type {Promise<Lesson[]> | undefined} */
let lessonList;

function lessons() {
  return (lessonList ??= teacher.ask("lessons").then((reply) => {
    showFault(one("#lesson-list").parentElement ?? lessonView, reply?.error);
    return reply && !reply.error ? reply.lessons : [];
  }));
}

/**
 * @param {string} name
 * @param {string} points
 */
function keepPoints(name, points) {
  movedPoints[name] = points;
  rememberEntry("points", name, points);
}

const homePoints = new PointEditor(one("#demonstration"), (points) => keepPoints("home", points));
const lessonPoints = new PointEditor(one('[data-panel="points"]', lessonView), (points) => {
  keepPoints(currentRoute().path[0], points);
  teach();
});

async function showHome() {
  const view = viewNamed("home");
  one("#first-lesson").textContent = `${places["#learn/why"]?.step ? "Continue" : "Start"} the first lesson`;
  await homePoints.show({ name: "why", line: true }, movedPoints.home ?? "");
  return view;
}

/**
 * @param {Lesson} lesson
 * @param {number} k
 */
function lessonCard({ name, summary, has_points, has_handout }, k) {
  const [card, step] = [fromTemplate("lesson-card"), places[`#learn/${name}`]?.step];
  one("a", card).setAttribute("href", `#learn/${name}${step ? `/step-${step}` : ""}`);
  one(".ordinal", card).textContent = String(k + 1);
  one("h2", card).textContent = summary;
  one(".has-points", card).hidden = !has_points;
  one(".has-handout", card).hidden = !has_handout;
  Object.assign(one(".resume", card), { hidden: !step, textContent: `Continue at step ${step}` });
  return card;
}

/** @returns {OwnLesson} */
function ownLesson() {
  return recalled("own-lesson", { name: "", text: "", worksheet: "" });
}

/**
 * Either file may come alone, to join or replace its fellow of the same name.
 * @param {File[]} files
 */
async function openLesson(...files) {
  let own = ownLesson();
  for (const file of files) {
    const name = file.name.replace(/\.[^.]*$/, ".md");
    if (name !== own.name && file === files[0]) own = { name, text: "", worksheet: "" };
    own[/\.toml$/i.test(file.name) ? "worksheet" : "text"] = await file.slice(0, MOST_BYTES_READ).text();
  }
  remember("own-lesson", own);
  const lack = { problem: `The text of ${own.name} is missing or empty`, remedy: "Open that file too." };
  showFault(one('[data-view="lessons"]'), own.text.trim() ? null : lack);
  if (own.text.trim()) location.hash = `#learn/${OWN}`;
}

/** @param {Route} route */
async function showLearn({ path: [name] }) {
  const view = viewNamed("lessons");
  const list = await lessons();
  const lesson = list.find((lesson) => lesson.name === name);
  if (view.hidden) return view;
  if (lesson) return showLesson(lesson);
  const own = ownLesson();
  if (name === OWN && own.text.trim()) return showLesson({ name, summary: "", has_points: false, has_handout: own.worksheet.includes("answers") });
  Object.assign(one("#own-lesson"), { hidden: !own.text.trim(), textContent: `Back to ${own.name}` });
  redirect("#learn");
  one("#lesson-list").replaceChildren(...list.map(lessonCard));
  return view;
}

/** @param {Lesson | null} lesson There is none for a worked solution. */
async function showLesson(lesson) {
  viewNamed("lesson");
  clearPages(lessonView);
  lessonView.classList.toggle("has-points", lesson?.has_points ?? false);
  lessonView.classList.toggle("has-handout", lesson?.has_handout ?? false);
  one("#handout-option").hidden = !lesson?.has_handout;
  const { name = "" } = lesson ?? {};
  await Promise.all([teach(), lesson?.has_points && lessonPoints.show({ name }, movedPoints[name] ?? "")]);
  return lessonView;
}

/**
 * @param {Route} route
 * @param {Settings} settings
 * @param {string} points
 */
function askForPages({ view, path: [name], query }, settings, points = movedPoints[name]) {
  if (view === "solve") return teacher.ask("solve", settings, worksheetText({ title: "Worked solution", ...sheetOfLink(query) }));
  if (name !== OWN) return teacher.ask("lesson", { ...settings, name, points });
  const { text, ...own } = ownLesson();
  return teacher.ask("lesson", { ...settings, ...own }, text);
}

async function teach() {
  const [route, settings] = [currentRoute(), settingsOf(one(".options", lessonView))];
  const [name] = route.path;
  const reply = await askForPages(route, settings);
  const now = currentRoute();
  if (!reply || now.view !== route.view || now.path[0] !== name) return;

  showFault(one(".trouble", lessonView), reply.error);
  one("article", lessonView).classList.toggle("stale", Boolean(reply.error));
  // Points that cannot be used leave the lesson as it was, or after a reload as it comes.
  const needsPages = reply.error && movedPoints[name] && !one("article", lessonView).children.length;
  const pages = needsPages ? await askForPages(route, settings, "") : reply;
  if (!pages || pages.error || currentRoute().path[0] !== name) return;
  nameThePage(pages.title);
  await showPages(lessonView, pages, route);
}

function startLearn() {
  views.home = { tab: "home", show: showHome };
  views.learn = { tab: "learn", show: showLearn, resumes: true };
  views.solve = { tab: "check", show: () => showLesson(null) };
  const options = one(".options", lessonView);
  showSettings(options, recalled("lesson-options", { digits: "4" }));
  options.addEventListener("change", () => {
    remember("lesson-options", settingsOf(options));
    keepingThePlace(teach);
  });
  onFile(one('[data-view="lessons"]'), openLesson);
  startPanels(lessonView);
}
