// Text as TOML, as a file, and in the browser's storage.
/* exported tomlValue, tomlLines, download, storageIsReady, stored, store */

/** @typedef {string | string[] | boolean | number} TomlValue */

/** A download is given this long to start. */
const DOWNLOAD_MILLISECONDS = 60000;

/**
 * @param {TomlValue} value
 * @returns {string}
 */
function tomlValue(value) {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;
  if (typeof value !== "string") return String(value);
  // JSON's escapes are TOML's too, except that TOML has no half of a surrogate pair and no bare DEL.
  const escaped = (/** @type {string} */ line) => JSON.stringify(line.replace(/\p{Surrogate}/gu, "\ufffd")).slice(1, -1).replaceAll("\x7f", "\\u007f");
  const lines = value.split("\n").map(escaped);
  return lines.length === 1 ? `"${lines[0]}"` : `"""\n${lines.join("\n")}"""`;
}

/**
 * A line for each entry. A dot in a key starts a label.
 * @param {Record<string, TomlValue>} entries
 */
function tomlLines(entries) {
  const part = (/** @type {string} */ name) => (/^[\w-]+$/.test(name) ? name : tomlValue(name.replaceAll("\n", " ")));
  return Object.entries(entries).map(([key, value]) => `${key.split(".").map(part).join(".")} = ${tomlValue(value)}\n`).join("");
}

/**
 * @param {string} name
 * @param {string | Blob} text
 */
function download(name, text) {
  const link = document.createElement("a");
  // Phones add .txt to the name of anything that is said to be text.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}

/**
 * Wait for this before the first use of storage. Chromium gives a page on disk an empty store, and
 * keeps nothing put in it, if the page asks before the browser has registered its arrival. Any
 * answer from the browser comes after that.
 */
async function storageIsReady() {
  await navigator.storage?.persisted().catch(() => {});
}

/**
 * @param {string} key
 * @returns {unknown} What was stored, or null.
 */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Whether the browser kept it. Storing null forgets the key.
 * @param {string} key
 * @param {unknown} value
 */
function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
