// A student's id as a class's form knows it. Both functions have twins in Rust, of the same names.
/* exported idKey, checksum */

/** What a wide form of an ASCII character has added to its code. */
const WIDENING = 0xfee0;

/** @param {string} typed */
function idKey(typed) {
  const narrow = (/** @type {string} */ wide) => String.fromCharCode(wide.charCodeAt(0) - WIDENING);
  const id = typed.trim().replace(/^'+/, "").toLowerCase().replace(/[！-～]/g, narrow);
  const digits = id.replace(/[.,]00?$/, "").replace(/[\s.,']/g, "");
  return (/^\d*$/.test(digits) ? digits : id).replace(/^0+/, "");
}

/** @param {string} text */
function checksum(text) {
  const [START, PRIME] = [0x811c9dc5, 0x01000193];
  let sum = START;
  for (const byte of new TextEncoder().encode(text)) sum = Math.imul(sum ^ byte, PRIME);
  return sum >>> 0;
}
