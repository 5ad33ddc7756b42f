// Drives Firefox and WebKit through their own WebDriver servers, since Playwright needs builds of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

const PATIENCE_MS = 40000;
const POLL_MS = 100;
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

const ENGINES = {
  Firefox: {
    server: "geckodriver",
    wants: () => ({ "moz:firefoxOptions": { binary: execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim() } }),
  },
  WebKit: { server: "WebKitWebDriver", wants: () => ({}) },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Tries until `attempt` gives something, and then gives that. */
async function eventually(what, attempt) {
  let fault;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await pause(POLL_MS)) {
    const value = await attempt().catch((caught) => void (fault = caught));
    if (value) return value;
  }
  throw new Error(`waited in vain for ${what}`, { cause: fault });
}

/** Runs in the page. WebKit's test browser cannot download, so each file is caught as it is offered. */
function catchDownloads() {
  const [blobs, addressOf] = [new Map(), URL.createObjectURL];
  URL.createObjectURL = (blob) => {
    const address = addressOf(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = function offered() {
    const reader = new FileReader();
    reader.onload = () => (window.saved = reader.result.split(",")[1]);
    reader.readAsDataURL(blobs.get(this.href));
  };
}

/** Runs in the page. */
function chooseFile(selector, name, base64) {
  const [picker, transfer] = [document.querySelector(selector), new DataTransfer()];
  transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
  picker.files = transfer.files;
  picker.dispatchEvent(new Event("change"));
}

function browserOf(call) {
  const evaluate = (script, ...args) => call("/execute/sync", { script: `return (${script})(...arguments)`, args });
  const element = async (selector) => (await call("/element", { using: "css selector", value: selector }))[ELEMENT];
  const inView = (selector) => evaluate((selector) => document.querySelector(selector).scrollIntoView({ block: "center" }), selector);
  const act = (selector, action, body) =>
    eventually(selector, async () => (await inView(selector), await call(`/element/${await element(selector)}/${action}`, body), true));
  const textOf = (selector) => evaluate((selector) => [...document.querySelectorAll(selector)].map((it) => it.innerText).join("\n"), selector);
  return {
    async open(address) {
      await call("/url", { url: String(address) });
      await evaluate(catchDownloads);
    },
    async visit(hash) {
      await evaluate((hash) => (delete document.documentElement.dataset.address, (location.hash = hash)), hash);
      await eventually(hash, () => evaluate(() => document.documentElement.dataset.address));
    },
    click: (selector) => act(selector, "click", {}),
    type: (selector, text) => act(selector, "value", { text }),
    says: (selector, words) => eventually(`${words} in ${selector}`, async () => words.test(await textOf(selector))),
    choose: (selector, name, bytes) => evaluate(chooseFile, selector, name, Buffer.from(bytes).toString("base64")),
    async save(selector) {
      await evaluate(() => delete window.saved);
      await act(selector, "click", {});
      return Buffer.from(await eventually("a download", () => evaluate(() => window.saved)), "base64");
    },
  };
}

/** @param {keyof ENGINES} name */
export async function withEngine(name, use) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1024x768x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const server = spawn(ENGINES[name].server, [`--port=${port}`], { stdio: "ignore", env: { ...process.env, DISPLAY: `:${Number(display)}` } });
  const call = async (path, body, method = "POST") => {
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await eventually(ENGINES[name].server, () => call("/status", undefined, "GET"));
    const { sessionId } = await call("/session", { capabilities: { alwaysMatch: ENGINES[name].wants() } });
    try {
      await use(browserOf((path, body) => call(`/session/${sessionId}${path}`, body)));
    } finally {
      await call(`/session/${sessionId}`, undefined, "DELETE");
    }
  } finally {
    server.kill();
    screen.kill();
  }
}
