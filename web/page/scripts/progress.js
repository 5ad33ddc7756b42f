// The record of what the student has tried: adding to it, showing it, and saving or opening it as a file.
/* global one, Engine, recalled, remember, showFault, setContent, onClick, onFile, download, whenChangedElsewhere */
/* exported secondsNow, addToRecord, weakestSkill, showProgress, startProgress */

/** More than the command line would read. */
const LARGEST_RECORD = 1e7;

const reviewer = new Engine();

function secondsNow() {
  return Math.floor(Date.now() / 1000);
}

/** @param {string[]} lines */
function addToRecord(lines) {
  if (!lines.length) return;
  remember("record", recalled("record", "") + lines.join(""));
  if (one("#progress").hasAttribute("open")) showProgress();
}

/** @param {string} other Another record, to take in. */
async function review(other = "") {
  const reply = await reviewer.ask("review", { now: secondsNow(), other }, recalled("record", ""));
  showFault(one("#progress"), reply?.error);
  return reply && !reply.error ? reply : null;
}

async function weakestSkill() {
  return (await review())?.topic;
}

async function showProgress() {
  const reply = await review();
  if (reply) showSkills(reply);
}

/** @param {Replies["review"]} reply */
function showSkills({ html, topic }) {
  setContent(one("#skills"), html);
  Object.assign(one("#weakest a"), { href: `#practise/${topic}`, textContent: topic });
  one("#weakest").hidden = false;
}

async function saveRecord() {
  const reply = await review();
  if (reply) download("pca-tutor-record.txt", reply.record);
}

/** @param {File} file */
async function openRecord(file) {
  const reply = await review(await file.slice(0, LARGEST_RECORD).text());
  if (!reply) return;
  remember("record", reply.record);
  one("#progress").toggleAttribute("open", true);
  showSkills(reply);
}

function startProgress() {
  one("#progress").addEventListener("toggle", () => one("#progress").hasAttribute("open") && !one("#progress").querySelector(".fault") && showProgress());
  onClick("#save-record", saveRecord);
  onFile(one('[data-view="practise"]'), openRecord);
  whenChangedElsewhere((key) => key === "record" && showProgress());
}
