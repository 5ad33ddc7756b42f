// What the page keeps on this device, so that a reload loses nothing.
/* global one, stored, store */
/* exported PREFIX, recalled, remember, rememberEntry, keysUnder, whenChangedElsewhere */
/* exported KEPT_CLASS, recalledFile, rememberFile, forgetFile, forgetFilesExcept, forgetEverything */

const PREFIX = "pca-tutor/web/";
const FILES = "files";
/** The key, among the files, of a class that its instructor has asked to keep. */
const KEPT_CLASS = "class";
/** It is set for an instant, to tell the other tabs. */
const ERASING = "erasing";
/** @type {Map<string, string>} As JSON, what the browser would not keep. It lasts until a reload. */
const unkept = new Map();
let isForgetting = false;

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
function recalled(key, otherwise) {
  const value = unkept.has(key) ? JSON.parse(unkept.get(key) ?? "") : stored(PREFIX + key);
  return value !== null && typeof value === typeof otherwise ? /** @type {T} */ (value) : otherwise;
}

/**
 * Whether it was kept.
 * @param {string} key
 * @param {unknown} value
 */
function remember(key, value) {
  const isKept = !isForgetting && store(PREFIX + key, value);
  if (!isKept && !isForgetting) one("#forgetful").hidden = false;
  if (isKept || value === null) unkept.delete(key);
  else unkept.set(key, JSON.stringify(value));
  return isKept;
}

/**
 * Changes one entry of an object, and keeps what other tabs have put in it.
 * @param {string} key
 * @param {string} name
 * @param {unknown} value
 * @param {number} most How many entries to keep, the latest last.
 */
function rememberEntry(key, name, value, most = Infinity) {
  const others = Object.entries(recalled(key, {})).filter(([other]) => other !== name);
  remember(key, Object.fromEntries([...others, [name, value]].slice(-most)));
}

/** @param {string} start */
function keysUnder(start) {
  const keys = new Set(unkept.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Storage is forbidden, and the page has said so.
  }
  return [...keys].filter((key) => key.startsWith(start));
}

/** @param {(key: string) => unknown} act */
function whenChangedElsewhere(act) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && !isForgetting && act(key.slice(PREFIX.length)));
}

/**
 * A table can be far larger than local storage allows, so it goes in a database.
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>}
 */
function withFiles(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(PREFIX);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(FILES, mode);
      const request = use(transaction.objectStore(FILES));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

/**
 * @template [Kept=File]
 * @param {string} key
 * @returns {Promise<Kept | null>}
 */
async function recalledFile(key) {
  return (await withFiles("readonly", (files) => files.get(key)).catch(() => null)) ?? null;
}

/**
 * @param {string} key
 * @param {File | KeptClass} file
 */
async function rememberFile(key, file) {
  if (isForgetting) return;
  await withFiles("readwrite", (files) => files.put(file, key)).catch(() => (one("#forgetful").hidden = false));
}

/** @param {string} key */
function forgetFile(key) {
  return withFiles("readwrite", (files) => files.delete(key));
}

/** @param {() => unknown[]} wanted It gives the keys to keep. */
async function forgetFilesExcept(wanted) {
  const keys = await withFiles("readonly", (files) => files.getAllKeys()).catch(() => []);
  for (const key of keys) if (!wanted().includes(key)) await forgetFile(key);
}

async function forgetEverything() {
  remember(ERASING, Date.now());
  isForgetting = true;
  await forgetFilesExcept(() => []).catch(() => {});
  for (const key of keysUnder("")) store(PREFIX + key, null);
  location.reload();
}

// What was erased must not come back from another tab, or from one that Back brings to life.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== null && key !== PREFIX + ERASING) return;
  isForgetting = true;
  if (newValue === null) location.reload();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
