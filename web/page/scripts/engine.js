// Asks the tutor, which runs in a worker so that long work never freezes the page.
/* global one */
/* exported Engine, LARGEST_FILE */

/** A worker has to be given a copy of a file, and then holds the table beside it. */
const LARGEST_FILE = 200 << 20;

const workerAddress = URL.createObjectURL(new Blob([one("#worker").textContent ?? ""], { type: "text/javascript" }));
/** @type {Promise<ArrayBuffer> | undefined} */
let program;

function unpackedProgram() {
  const packed = Uint8Array.from(atob(one("#program").textContent ?? ""), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @typedef {{ ask: string, request: string, file: Blob, resolve: (reply: any) => void }} Job */

class Engine {
  /** @type {Worker | null} */
  worker = null;
  /** @type {Job[]} The first is running. */
  jobs = [];
  since = 0;

  /** @param {number} patience Work that is no longer wanted is stopped once it has run so many milliseconds. */
  constructor(patience = Infinity) {
    this.patience = patience;
  }

  /**
   * Gives null if a later request of the same kind has taken this one's place.
   * @template {keyof Replies} Ask
   * @param {Ask} ask
   * @param {object} options
   * @param {string | Blob} content
   * @returns {Promise<Reply<Ask> | null>}
   */
  ask(ask, options = {}, content = "") {
    const file = new Blob([content]);
    return new Promise((resolve) => {
      const isOverdue = this.jobs[0]?.ask === ask && performance.now() - this.since > this.patience;
      if (isOverdue) this.abandon(null);
      const waiting = this.jobs.findIndex((job, k) => k > 0 && job.ask === ask);
      if (waiting > 0) this.jobs.splice(waiting, 1)[0].resolve(null);
      this.jobs.push({ ask, request: JSON.stringify({ ...options, ask }), file, resolve });
      if (this.jobs.length === 1) this.run();
    });
  }

  stop() {
    for (const job of this.jobs.splice(1)) job.resolve(null);
    this.abandon(null);
  }

  async run() {
    const job = this.jobs[0];
    if (!job) return;
    this.since = performance.now();
    const bytes = await (program ??= unpackedProgram());
    if (job !== this.jobs[0]) return;
    if (job.file.size > LARGEST_FILE) {
      const problem = `the input is larger than this page's limit of ${LARGEST_FILE >> 20} MB`;
      this.finish({ error: { problem, remedy: "Cut it down, or use the pca-tutor program, which takes more." } });
      return;
    }
    try {
      // In WebKit, the worker of a page on disk cannot read a blob itself.
      const file = await job.file.arrayBuffer();
      if (job !== this.jobs[0]) return;
      const isNew = !this.worker;
      this.worker ??= this.started();
      this.worker.postMessage({ program: isNew ? bytes : undefined, request: job.request, file }, [file]);
    } catch (fault) {
      if (job === this.jobs[0]) this.fail(String(fault));
    }
  }

  started() {
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }) => (data.failure ? this.fail(data.failure) : this.finish(data.reply));
    worker.onerror = (event) => this.fail(event.message ?? "its worker did not start");
    return worker;
  }

  /** @param {string} cause */
  fail(cause) {
    const remedy = "If the input is large, cut it down. If a site is showing this page, save it and open the saved file.";
    this.abandon({ error: { problem: `the tutor stopped (${cause})`, remedy } });
  }

  /** @param {object | null} reply */
  finish(reply) {
    this.jobs.shift()?.resolve(reply);
    this.run();
  }

  /**
   * A worker that was interrupted cannot be trusted again.
   * @param {object | null} reply
   */
  abandon(reply) {
    this.worker?.terminate();
    this.worker = null;
    this.finish(reply);
  }
}
