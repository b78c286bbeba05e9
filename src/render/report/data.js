// The page's data.

/**
 * @typedef {object} Layer one measure on a map
 * @property {number[]} values the least of each shade, rising
 * @property {number[] | null} upTo the greatest of each, if any shade has several
 * @property {Pair | null} range what the colours span, unless that is all the values
 * @property {string} codes 0 for a wall, 1 for no value, or 2 more than the number of a shade: see map.js
 */

/**
 * @typedef {object} BoardMap
 * @property {number} stride only every so many rows and columns are kept
 * @property {Record<string, Layer>} layers
 * @property {boolean} hasWalls
 * @property {boolean} hasStuck
 */

/**
 * @typedef {object} GraphNode
 * @property {string} name
 * @property {number} harmonic
 * @property {number} closeness
 * @property {number} eccentricity
 * @property {number} reached
 * @property {number} [betweenness]
 */

/**
 * @typedef {object} Places
 * @property {BoardMap | null} map
 * @property {Record<string, GraphNode[][]> | null} nodes by each measure, the most central and the least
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

/** @type {{boards: Board[], formulas: Formula[], csvHeader: string, scale: string[], wall: string, stuck: string}} */
const data = JSON.parse(byId("data").textContent ?? "");

/** Each series' boards, by rising size. @type {Map<string, Board[]>} */
const series = new Map([...new Set(data.boards.map((board) => board.series))].sort().map((name) => [name, []]));
for (const board of data.boards) series.get(board.series)?.push(board);
const seriesNames = [...series.keys()];
const hasBetweenness = data.boards.some(({ places }) => (places.map?.layers ?? places.nodes)?.betweenness);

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
