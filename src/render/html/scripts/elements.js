// Finding and making elements.
/* exported root, all, one, make, copy */

const root = document.documentElement;

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * An element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
function one(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * @param {string} name
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(name, className, children = []) {
  const element = document.createElement(name);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {Element} element
 * @param {{ empty?: boolean }} options
 */
function copy(element, { empty = false } = {}) {
  return /** @type {HTMLElement} */ (element.cloneNode(!empty));
}
