// The first format kept all sheets, all exercises and the one table under a key each.
/* global recalled, remember */
/* exported migrated */

/** @typedef {[string, unknown][]} Entries */

/** @type {Set<string>} The kinds of work whose piece in hand has just been migrated. */
const migrated = new Set();

/**
 * Storage may be nearly full, so the old entry goes first, and comes back if the new ones do not fit.
 * @param {string} key
 * @param {(old: any) => Entries} split
 */
function migrate(key, split) {
  const old = recalled(key, /** @type {object | null} */ (null));
  if (!old) return;
  const entries = split(old);
  remember(key, null);
  if (entries.every(([key, value]) => remember(key, value))) return;
  for (const [key] of entries) remember(key, null);
  remember(key, old);
}

function migrateStorage() {
  const now = Date.now();
  /** @type {(kind: string, piece: unknown) => Entries} */
  const inHand = (kind, piece) => {
    migrated.add(kind);
    return [[`${kind}/${now}`, { time: now, piece }], [`in-hand/${kind}`, `${kind}/${now}`]];
  };

  migrate("work", (work) => inHand("sheet", work));
  migrate("earlier", (/** @type {unknown[]} */ sheets) => sheets.map((piece, k) => [`sheet/${now}-${k}`, { time: now - 1 - k, piece }]));
  // The file, if there was one, is in the database under "table".
  migrate("table", (table) => inHand("table", { ...table, file: table.text ? "" : "table" }));
  migrate("attempts", (attempts) => Object.entries(attempts).map(([address, attempt]) => {
    const since = recalled(`attempt/${address}`, /** @type {Attempt | null} */ (null));
    return [`attempt/${address}`, since ? { ...since, earlier: [attempt.moves, ...(since.earlier ?? [])] } : attempt];
  }));
}

migrateStorage();
