// What the reader chose for each column. A choice follows its column when the table is edited, and
// waits for it if it is gone.
/* exported pickColumn, followColumns, pickedPositions, picksByPosition */

/**
 * @param {ColumnPick} pick
 * @param {Column} column
 */
function likeness(pick, column) {
  if (!pick.column) return 0;
  const { name, is_headed, cells } = pick.column;
  const shared = cells.filter((cell) => column.cells.includes(cell)).length / (cells.length || 1);
  // A heading outweighs any cells. Without it, most of the cells must agree.
  return (is_headed && column.is_headed && name === column.name ? 2 : 0) + (shared > 0.5 ? shared : 0);
}

/**
 * Finds each pick's column again, and says whether any has moved.
 * @param {ColumnPick[]} picks
 * @param {Column[]} columns
 * @param {Column[]} before The columns as they were, none of which is another one renamed.
 */
function followColumns(picks, columns, before) {
  let hasMoved = false;
  for (const pick of picks) {
    const isOther = (/** @type {Column} */ { name, is_headed }) => is_headed && name !== pick.column?.name && before.some((old) => old.name === name);
    const merits = columns.map((column) => (isOther(column) ? 0 : likeness(pick, column)));
    const best = Math.max(0, ...merits);
    const stays = pick.position !== null && pick.position < columns.length && (!pick.column || (best > 0 && merits[pick.position] === best));
    const position = stays ? pick.position : best > 0 ? merits.indexOf(best) : null;
    hasMoved ||= position !== pick.position;
    pick.position = position;
    if (position !== null) pick.column = columns[position];
  }
  return hasMoved;
}

/**
 * @param {ColumnPick[]} picks
 * @param {Use} use
 * @param {number | null} position With null, no column has this use.
 * @param {Column[]} columns
 */
function pickColumn(picks, use, position, columns) {
  const isForOne = use === "label" || use === "group";
  const others = picks.filter((pick) => (pick.position !== position || position === null) && !(isForOne && pick.use === use));
  return position === null ? others : [...others, { use, position, column: columns[position] }];
}

/**
 * As options count them, from 1.
 * @param {ColumnPick[]} picks
 * @param {Use} use
 */
function pickedPositions(picks, use) {
  return picks.flatMap((pick) => (pick.use === use && pick.position !== null ? [String(pick.position + 1)] : []));
}

/**
 * Choices that are known by their positions alone, as the first storage kept them.
 * @param {{ settings: Settings, unticked?: number[] }} stored
 * @returns {ColumnPick[]}
 */
function picksByPosition({ settings, unticked = [] }) {
  const named = /** @type {Use[]} */ (["label", "group"]).filter((use) => Number(settings[use]) > 0);
  return [...unticked.map((position) => ({ use: /** @type {Use} */ ("exclude"), position })), ...named.map((use) => ({ use, position: Number(settings[use]) - 1 }))];
}
