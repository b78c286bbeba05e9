// The address holds the choices and a small board, so that it can be shared.

import { FIRST } from "./level.js";

/** @typedef {import("./level.js").Level} Level */

const MOST_CHARACTERS = 2000;
const MOST_SQUARES = 2 ** 20;

/**
 * A board is runs such as `12x1_3xw`, with `w` for a wall.
 * @param {Level} level
 */
export function addressOf({ piece, hex, rows, cols, costs, table }) {
  const runs = [];
  for (let [start, end] = [0, 0]; start < costs.length && runs.length < MOST_CHARACTERS; start = end) {
    while (costs[end] === costs[start]) end++;
    runs.push(`${end - start}x${costs[start] === Infinity ? "w" : costs[start]}`);
  }
  const board = runs.join("_");
  const isWhole = board.length <= MOST_CHARACTERS && !table;
  const parts = { piece, ...(hex && { hex }), ...(isWhole && { size: `${rows}x${cols}`, board }) };
  return { address: `#${new URLSearchParams(parts)}`, isWhole };
}

/**
 * @param {string} address
 * @returns {Level}
 */
export function levelIn(address) {
  const asked = new URLSearchParams(address.slice(1));
  const hex = /** @type {const} */ (["odd-r", "even-r", "odd-q", "even-q"]).find((known) => known === asked.get("hex"));
  const level = { ...FIRST, piece: asked.get("piece") ?? FIRST.piece, hex: hex ?? FIRST.hex };
  const size = asked.get("size");
  if (size === null) return level;
  const [rows, cols] = size.split("x").map(Number);
  const runs = (asked.get("board") ?? `${rows * cols}x1`)
    .split("_")
    .map((run) => run.split("x").map((part) => (part === "w" ? Infinity : Number(part))));
  const isCount = (/** @type {number} */ count) => Number.isInteger(count) && count > 0;
  const isSound = runs.every(([count, cost]) => isCount(count) && cost > -Infinity);
  if (
    ![rows, cols].every(isCount) ||
    rows * cols > MOST_SQUARES ||
    !isSound ||
    runs.reduce((all, [count]) => all + count, 0) !== rows * cols
  )
    throw new Error("The board in this address is cut short or damaged; copy the whole address again.");
  return { ...level, rows, cols, costs: Float64Array.from(runs.flatMap(([count, cost]) => Array(count).fill(cost))) };
}
