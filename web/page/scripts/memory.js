// What the page keeps on this device, so that a reload loses nothing.
/* global one, stored, store */
/* exported recalled, remember, recalledFile, rememberFile, forgetEverything */

const PREFIX = "pca-tutor/web/";
const FILES = "files";
let isForgetting = false;

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
function recalled(key, otherwise) {
  const value = stored(PREFIX + key);
  return value !== null && typeof value === typeof otherwise ? /** @type {T} */ (value) : otherwise;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function remember(key, value) {
  if (!isForgetting && !store(PREFIX + key, value)) one("#forgetful").hidden = false;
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

/** @returns {Promise<File | null>} */
async function recalledFile() {
  return (await withFiles("readonly", (files) => files.get("table")).catch(() => null)) ?? null;
}

/** @param {File | null} file */
async function rememberFile(file) {
  try {
    await withFiles("readwrite", (files) => files.put(file, "table"));
  } catch {
    if (file) one("#forgetful").hidden = false;
  }
}

async function forgetEverything() {
  isForgetting = true;
  await rememberFile(null);
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
  } finally {
    location.reload();
  }
}
