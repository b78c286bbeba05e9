// The page's data, and small helpers. Names are users' text, so they only ever enter the page as text nodes.

/** @typedef {[number, number]} Pair */

/**
 * @typedef {object} EccentricityMap
 * @property {number} stride only every so many rows and columns are kept
 * @property {number[]} values rising
 * @property {string} codes 0 for a wall, 1 for no value, or 2 more than a place in `values`: see map.js
 * @property {boolean} hasWalls
 * @property {boolean} hasStuck
 */

/**
 * @typedef {object} Board
 * @property {string} series
 * @property {string} moves
 * @property {boolean} isGraph
 * @property {boolean} hasHeadings
 * @property {number} n
 * @property {number} rows
 * @property {number} cols
 * @property {number} squares
 * @property {number} components
 * @property {number} reachable
 * @property {number} unreachable
 * @property {number} diameter
 * @property {number} radius
 * @property {number | null} mean
 * @property {number | null} median
 * @property {string | null} wiener
 * @property {[string, string] | null} farthest
 * @property {string | null} centre
 * @property {number} binStart
 * @property {number} binWidth
 * @property {number} binMiddle from a bar's start to the middle of its distances
 * @property {boolean} exact whether a bar is one distance, and not a range
 * @property {number[]} counts
 * @property {EccentricityMap | null} map
 * @property {string} csv
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{boards: Board[], csvHeader: string, scale: string[], wall: string, stuck: string}} */
const data = JSON.parse(byId("data").textContent ?? "");

/** Each series' boards, by rising size. @type {Map<string, Board[]>} */
const series = new Map([...new Set(data.boards.map((board) => board.series))].sort().map((name) => [name, []]));
for (const board of data.boards) series.get(board.series)?.push(board);
const seriesNames = [...series.keys()];

/** @param {string} name */
const boardsOf = (name) => series.get(name) ?? [];

/** Past the palette, the golden angle gives no hue twice. @param {number} index */
const colour = (index) => (index < 8 ? `var(--series-${index})` : `hsl(${(index * 137) % 360} 55% 50%)`);

/** @param {string} name */
const colourOf = (name) => colour(seriesNames.indexOf(name));

/** @param {Board} board */
const sizeOf = (board) => (board.isGraph ? `${format(board.n)} nodes` : `${board.rows} × ${board.cols}`);

/** @param {Board} board */
const addressOf = (board) => `#${new URLSearchParams({ rules: board.series, size: `${board.rows}x${board.cols}` })}`;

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
