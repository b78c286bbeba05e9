// A level is a piece on a board. It is never changed, so undo keeps the old ones.

/** @typedef {import("tablewalk").Options} Options */
/**
 * @typedef {object} Level
 * @property {string} piece a name, a list of moves, or Betza's notation
 * @property {Options["hex"] | ""} hex
 * @property {number} rows
 * @property {number} cols
 * @property {Float64Array} costs of entry, row by row, with Infinity for a wall
 * @property {Uint8Array} [table] one that was opened, and is shown until the first edit
 */

/** @type {Level} */
export const FIRST = { piece: "knight", hex: "", rows: 16, cols: 16, costs: new Float64Array(16 * 16).fill(1) };

/**
 * What is painted stays where it is.
 * @param {Level} level
 * @param {number} n
 */
export function resized({ rows, cols, costs }, n) {
  const cost = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    at < rows * n && at % n < cols ? costs[Math.floor(at / n) * cols + (at % n)] : 1;
  return { rows: n, cols: n, costs: Float64Array.from({ length: n * n }, cost) };
}

/**
 * The options that build it, which are also the command's flags.
 * @param {Level} level
 */
export function optionsOf({ piece, hex, rows, cols, costs }) {
  const text = piece.trim();
  const isMoves = text.includes(",") && !text.startsWith("leaper:");
  const isBetza = /^[^:]*[A-Z][^:]*$/.test(text) && !/^[A-Z][a-z]{2}/.test(text);
  // Without brackets, a narrow board could be read as digits, or its first row as its size.
  const row = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    `[${costs.subarray(at * cols, (at + 1) * cols).join(",")}]`;
  /** @type {Options} */
  const board = costs.every((cost) => cost === 1)
    ? { n: rows === cols ? rows : [rows, cols] }
    : { map: `[${Array.from({ length: rows }, row).join(",\n")}]\n`.replaceAll("Infinity", "inf"), terrain: "signed" };
  return {
    ...board,
    ...(hex && { hex }),
    ...(isMoves ? { moves: text } : { piece: isBetza ? `betza:${text}` : text }),
  };
}

/** @param {Options} options */
export function commandOf(options) {
  const quoted = (/** @type {string} */ text) =>
    /^[\w.,:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  const flags = Object.entries(options).map(([key, value]) =>
    key === "n" ? `-n ${[value].flat().join("x")}` : key === "map" ? "--map board.txt" : `--${key} ${quoted(value)}`,
  );
  return `tablewalk build ${flags.join(" ")} -o playground.twk`;
}
