// Small helpers, which the playground shares. Names are users' text, so they only ever enter a page as text nodes.

/** @typedef {[number, number]} Pair */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${format(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Five figures, for what is not exact.
 * @param {number} value
 * @param {"floor" | "ceil"} [roundingMode]
 */
const roughly = (value, roundingMode) => value.toLocaleString("en", { maximumSignificantDigits: 5, roundingMode });

/**
 * @param {number | null} value
 * @param {number} [decimals] exactly so many, for a column
 */
function format(value, decimals) {
  const most = decimals ?? (Math.abs(value ?? 0) < 1 ? 9 : 3);
  return value?.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: most }) ?? "none";
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** @param {string} background */
function swatch(background, className = "swatch") {
  const node = Object.assign(element("span"), { className });
  node.style.background = background;
  return node;
}
