// The page's data, and small helpers. Names are users' text, so they only ever enter the page as text nodes.

/** @typedef {[number, number]} Pair */

/**
 * @typedef {object} Layer one measure on a map
 * @property {number[]} values rising; or with `shades`, just the least and the greatest
 * @property {number | null} shades how many evenly spaced values it is rounded to
 * @property {string} codes 0 for a wall, 1 for no value, or 2 more than a place among the values: see map.js
 */

/**
 * @typedef {object} BoardMap
 * @property {number} stride only every so many rows and columns are kept
 * @property {Record<string, Layer>} layers
 * @property {boolean} hasWalls
 * @property {boolean} hasStuck
 */

/** @typedef {{name: string, harmonic: number, closeness: number, eccentricity: number, reached: number}} GraphNode */

/**
 * @typedef {object} Places
 * @property {BoardMap | null} map
 * @property {GraphNode[][] | null} nodes the most central, and the least
 * @property {number | null} farthestAmong the size of the farthest pair's component, unless that is the largest
 */

/** @typedef {{series: string, figure: string, evidence: string, lines: string[]}} Formula */

/**
 * @typedef {object} Board
 * @property {string} series
 * @property {string} moves
 * @property {boolean} isGraph
 * @property {boolean} hasHeadings
 * @property {number} n
 * @property {number | null} floors
 * @property {string | null} hex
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
 * @property {Places} places
 * @property {string} csv
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{boards: Board[], formulas: Formula[], csvHeader: string, scale: string[], wall: string, stuck: string}} */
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
const sidesOf = ({ floors, rows, cols }) => (floors ? [floors, rows, cols] : [rows, cols]);

/** @param {Board} board */
const sizeOf = (board) => (board.isGraph ? counted(board.n, "node") : sidesOf(board).join(" × "));

/** @param {Board} board */
const addressOf = (board) => `#${new URLSearchParams({ rules: board.series, size: sidesOf(board).join("x") })}`;

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Five figures, for what is not exact. @param {number} value */
const roughly = (value) => value.toLocaleString("en", { maximumSignificantDigits: 5 });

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
