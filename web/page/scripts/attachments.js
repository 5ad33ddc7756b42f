// What the three views of Teach share: files that are opened for a purpose, sent, and saved.
/* global all, one, make, button, fromTemplate, onFile, showFault, viewNamed, download, LARGEST_FILE */
/* exported Slots, askWith, fileFrom, saveSent, teachingView, plainly, warnOnLeaving, afterTyping */

const TYPING_PAUSE_MS = 300;
const LONGEST_TITLE = 40;

/** The boxes of a view that each take files for one role. */
class Slots {
  /** @type {Attachment[]} */
  files = [];

  /**
   * @param {HTMLElement} within
   * @param {() => unknown} onChange
   * @param {(role: string) => boolean} mayLose It is asked before a file is removed or replaced.
   */
  constructor(within, onChange, mayLose = () => true) {
    this.boxes = all(".slot", within);
    this.onChange = onChange;
    this.mayLose = mayLose;
    for (const box of this.boxes) {
      box.append(fromTemplate("slot"));
      one(".open", box).textContent = box.dataset.words ?? "";
      one("input", box).toggleAttribute("multiple", "many" in box.dataset);
      onFile(box, (...files) => this.open(box, files), box);
    }
  }

  /** @param {string} role */
  has(role) {
    return this.files.some((it) => it.role === role);
  }

  /**
   * A file that a browser has opened cannot be read once it changes on disk, so its bytes are copied.
   * @param {HTMLElement} box
   * @param {File[]} opened
   */
  async open(box, opened) {
    const [role = "", takesMany] = [box.dataset.role, "many" in box.dataset];
    const copy = async (/** @type {File} */ file) => (file.size > LARGEST_FILE ? file : new File([await file.arrayBuffer()], file.name));
    const copies = await Promise.all((takesMany ? opened : opened.slice(0, 1)).map(copy)).catch(() => null);
    showFault(box, copies ? null : { problem: "That could not be read", remedy: "Choose files, and not a folder." });
    if (!copies || !this.mayLose(role)) return;
    if (!takesMany) this.files = this.files.filter((it) => it.role !== role);
    for (const file of copies) if (!(await this.holds(role, file))) this.files.push({ role, file });
    this.show(this.files);
    this.onChange();
  }

  /**
   * Two students' files may have one name, so only the same bytes make a file the same.
   * @param {string} role
   * @param {File} file
   */
  async holds(role, file) {
    for (const other of this.files.filter((it) => it.role === role && it.file.name === file.name && it.file.size === file.size)) {
      const [own, others] = [new Uint8Array(await file.arrayBuffer()), new Uint8Array(await other.file.arrayBuffer())];
      if (own.every((byte, k) => byte === others[k])) return true;
    }
    return false;
  }

  /** @param {Attachment} attachment */
  remove(attachment) {
    if (!this.mayLose(attachment.role)) return;
    this.show(this.files.filter((it) => it !== attachment));
    this.onChange();
  }

  /** @param {Attachment[]} files */
  show(files) {
    this.files = files;
    const item = (/** @type {Attachment} */ it) => make("li", "", [make("bdi", "", [it.file.name]), " ", button("Remove", "plain", () => this.remove(it))]);
    for (const box of this.boxes) one("ul", box).replaceChildren(...files.filter((it) => it.role === box.dataset.role).map(item));
  }
}

/**
 * @template {keyof Replies} Ask
 * @param {Engine} engine
 * @param {Ask} ask
 * @param {object} options
 * @param {Attachment[]} attachments
 */
function askWith(engine, ask, options, attachments) {
  const files = attachments.map(({ role, file: { name, size } }) => ({ role, name, size }));
  return engine.ask(ask, { ...options, files }, new Blob(attachments.map(({ file }) => file)));
}

/** @param {SentFile} sent */
function fileFrom({ name, base64 }) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let k = 0; k < bytes.length; k += 1) bytes[k] = letters.charCodeAt(k);
  return new File([bytes], name);
}

/**
 * @param {SentFile} sent
 * @param {string} assignment It starts the file's name, so that next week's files are told apart.
 */
function saveSent(sent, assignment = "") {
  const words = assignment.slice(0, LONGEST_TITLE).toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  download([...words, sent.name].join("-"), fileFrom(sent));
}

/**
 * A fault without the options that only the command line has.
 * @param {Fault | undefined} fault
 */
function plainly(fault) {
  return fault && { ...fault, remedy: fault.advice || fault.remedy };
}

/** @param {string} name */
function teachingView(name) {
  const view = viewNamed(name);
  if (!view.querySelector(".modes")) view.prepend(fromTemplate("teach-modes"));
  for (const link of all(".modes a", view)) link.setAttribute("aria-current", String(link.getAttribute("href") === `#${name}`));
  return view;
}

/** @param {() => boolean} isUnsaved */
function warnOnLeaving(isUnsaved) {
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
}

/**
 * @param {HTMLElement} within
 * @param {() => unknown} act
 */
function afterTyping(within, act) {
  let resting = 0;
  within.addEventListener("input", () => {
    clearTimeout(resting);
    resting = setTimeout(act, TYPING_PAUSE_MS);
  });
}
