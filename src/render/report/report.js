// The report's behaviour. Names are users' text, so they only ever enter the page as text nodes.

/**
 * @typedef {object} Board
 * @property {string} series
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
 * @property {boolean} exact whether a bar is one distance, and not a range
 * @property {number[]} counts
 * @property {string} image
 * @property {Pair | null} range of the eccentricities
 * @property {boolean} hasWalls
 * @property {boolean} hasStuck
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{boards: Board[], csv: string, scale: string[], wall: string, stuck: string}} */
const data = JSON.parse(byId("data").textContent ?? "");
const seriesNames = [...new Set(data.boards.map((board) => board.series))].sort();
const seriesInput = /** @type {HTMLSelectElement} */ (byId("series"));
const sizeInput = /** @type {HTMLInputElement} */ (byId("size"));

/** @param {string} name */
const boardsOf = (name) => data.boards.filter((board) => board.series === name);
/** @param {number} index */
const colour = (index) => `var(--series-${index % 6})`;
/** @param {string} name */
const colourOf = (name) => colour(seriesNames.indexOf(name));
/** @param {number | null} value */
const format = (value) => value?.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 1 ? 9 : 3 }) ?? "none";

const state = { board: boardsOf(seriesNames[0]).slice(-1)[0], bar: -1, column: 1, descending: false };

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

function drawFigures() {
  const { board } = state;
  const figures = [
    ["Diameter", format(board.diameter), board.farthest?.join(" to ")],
    ["Radius", format(board.radius), board.centre && `at ${board.centre}`],
    ["Mean", format(board.mean)],
    ["Median", format(board.median)],
    ["Components", format(board.components)],
    ["Reachable pairs", format(board.reachable)],
    ["Unreachable pairs", format(board.unreachable)],
  ];
  const tiles = figures.map(([name, value, detail]) =>
    element("div", element("dt", name ?? ""), element("dd", `${value} `, element("small", detail ?? ""))),
  );
  byId("figures").replaceChildren(...tiles);
}

function drawHistogram() {
  const { counts, binStart, binWidth, exact, reachable, series } = state.board;
  // A bar for one distance is centred on it; a bar for a range spans it.
  const edge = (/** @type {number} */ bar) => binStart + bar * binWidth - (exact ? 0.5 : 0);
  const shares = counts.map((count) => (100 * count) / reachable);
  const chart = new Chart(byId("histogram"), {
    x: [edge(0), edge(counts.length)],
    y: Chart.span(shares, 0),
    xLabel: exact ? "distance" : `distance, in bins of ${Chart.short(binWidth)}`,
    yLabel: "share of pairs (%)",
    wholeX: exact,
  });
  shares.forEach((share, bar) => {
    const [x, y] = [chart.x(edge(bar)), chart.y(share)];
    const width = chart.x(edge(bar + 1)) - x;
    const gap = width > 4 ? 0.5 : 0;
    chart.add("rect", { x: x + gap, y, width: width - 2 * gap, height: chart.bottom - y, fill: colourOf(series), "data-bar": bar });
    // The whole column answers to the pointer, so that the lowest bars can be read too.
    const column = chart.add("rect", { x, y: chart.top, width, height: chart.bottom - chart.top, fill: "transparent" });
    column.addEventListener("pointerenter", () => readOut(bar));
  });
  readOut(-1);
}

/** @param {number} bar the bar to describe, or -1 for none */
function readOut(bar) {
  const { counts, binStart, binWidth, exact, reachable, series } = state.board;
  state.bar = bar;
  for (const node of byId("histogram").querySelectorAll("[data-bar]")) {
    node.setAttribute("fill", node.getAttribute("data-bar") === String(bar) ? "var(--ink)" : colourOf(series));
  }
  let text = counts.length ? "Point at a bar, or use the arrow keys, for its exact count." : "No square reaches another.";
  if (bar >= 0) {
    const start = binStart + bar * binWidth;
    const distance = exact ? start : `${Chart.short(start)} to under ${Chart.short(start + binWidth)}`;
    text = `Distance ${distance}: ${format(counts[bar])} pairs (${((100 * counts[bar]) / reachable).toFixed(2)}%)`;
  }
  byId("bar-text").textContent = text;
}

function drawMap() {
  const { image, range, hasWalls, hasStuck } = state.board;
  byId("map").setAttribute("src", image);
  const keys = [];
  if (range && range[0] < range[1]) {
    const scale = swatch(`linear-gradient(to right, ${data.scale.join(", ")})`, "swatch scale");
    keys.push(element("span", "Distance to the farthest square"), element("span", format(range[0]), scale, format(range[1])));
  } else if (range) {
    keys.push(element("span", swatch(data.scale[data.scale.length >> 1]), `${format(range[0])} to the farthest square`));
  }
  if (hasWalls) keys.push(element("span", swatch(data.wall), "wall"));
  if (hasStuck) keys.push(element("span", swatch(data.stuck), "reaches no square"));
  byId("map-key").replaceChildren(...keys);
}

/** @type {["diameter" | "radius" | "mean", string, string][]} */
const GROWTH_LINES = [
  ["diameter", "none", "solid"],
  ["radius", "7 4", "dashed"],
  ["mean", "2 3", "dotted"],
];

function drawGrowth() {
  const values = data.boards.flatMap((board) => GROWTH_LINES.map(([figure]) => board[figure] ?? 0));
  const x = Chart.span(data.boards.map((board) => board.n));
  const chart = new Chart(byId("growth"), { x, y: Chart.span(values, 0), xLabel: "n", yLabel: "distance", wholeX: true });
  // One piece has a colour for each figure; several have a colour each, and dashes tell the figure.
  const isAlone = seriesNames.length === 1;
  for (const name of seriesNames) {
    GROWTH_LINES.forEach(([figure, dashes], index) => {
      const ink = isAlone ? colour(index) : colourOf(name);
      const point = (/** @type {Board} */ board) => /** @type {Pair} */ ([board.n, board[figure]]);
      const boards = boardsOf(name).filter((board) => board[figure] !== null);
      chart.line(boards.map(point), ink, { "stroke-dasharray": dashes });
      if (boards.includes(state.board)) chart.dot(point(state.board), ink);
    });
  }
  const figures = GROWTH_LINES.map(([figure, , look], index) =>
    element("span", isAlone ? swatch(colour(index)) : "", `${figure} (${look})`),
  );
  byId("growth-key").replaceChildren(...figures, ...(isAlone ? [] : seriesKeys()));
}

function seriesKeys() {
  return seriesNames.map((name) => element("span", swatch(colourOf(name)), name));
}

/**
 * A board's distribution as a density over distance / n.
 * @param {Board} board
 * @returns {Pair[]}
 */
function density({ counts, binStart, binWidth, exact, reachable, n }) {
  const middle = binStart + (exact ? 0 : binWidth / 2);
  return counts.map((count, bar) => [(middle + bar * binWidth) / n, (count / reachable) * (n / binWidth)]);
}

function drawShape() {
  // Halving n each time shows the curves closing in, without drawing hundreds.
  const chosen = seriesNames.flatMap((name) => {
    const picked = [];
    for (const board of boardsOf(name).reverse()) {
      if (picked.length < 4 && board.n <= (picked.at(-1)?.n ?? Infinity) / 2) picked.push(board);
    }
    return picked;
  });
  const points = [...chosen, state.board].flatMap(density);
  const [x, y] = [0, 1].map((axis) => Chart.span(points.map((point) => point[axis]), 0));
  const chart = new Chart(byId("shape"), { x, y, xLabel: "distance / n", yLabel: "density" });
  for (const board of chosen) {
    const largest = boardsOf(board.series).slice(-1)[0].n;
    chart.line(density(board), colourOf(board.series), { opacity: 0.2 + (0.8 * board.n) / largest });
  }
  chart.line(density(state.board), "var(--ink)", { "stroke-width": 1.5, "stroke-dasharray": "4 3" });
  const sizes = [...new Set(chosen.map((board) => board.n))].sort((a, b) => a - b).join(", ");
  const keys = [`n = ${sizes}, stronger as n grows`, `dashed: n = ${state.board.n}`].map((text) => element("span", text));
  byId("shape-key").replaceChildren(...keys, ...(seriesNames.length > 1 ? seriesKeys() : []));
}

/** @type {[string, (board: Board) => number | string | null, ((board: Board) => string)?][]} */
const COLUMNS = [
  ["Piece", (board) => board.series],
  ["Board", (board) => board.rows * board.cols, (board) => `${board.rows} × ${board.cols}`],
  ["Squares", (board) => board.squares],
  ["Components", (board) => board.components],
  ["Unreachable pairs", (board) => board.unreachable],
  ["Diameter", (board) => board.diameter],
  ["Radius", (board) => board.radius],
  ["Mean", (board) => board.mean],
  ["Median", (board) => board.median],
  ["Wiener index", (board) => board.wiener && Number(board.wiener.replaceAll(",", "")), (board) => board.wiener ?? "none"],
];

const tableRows = data.boards.map((board) => {
  const cells = COLUMNS.map(([, key, text]) => {
    const value = key(board);
    return element("td", text?.(board) ?? (typeof value === "string" ? value : format(value)));
  });
  return { board, row: element("tr", ...cells) };
});

const tableHeads = COLUMNS.map(([name], column) => {
  const button = element("button", name);
  button.addEventListener("click", () => {
    Object.assign(state, { column, descending: state.column === column && !state.descending });
    sortTable();
  });
  return element("th", button);
});

function sortTable() {
  const key = (/** @type {Board} */ board) => COLUMNS[state.column][1](board) ?? -Infinity;
  const order = state.descending ? -1 : 1;
  tableRows.sort((a, b) => order * (Number(key(a.board) > key(b.board)) - Number(key(a.board) < key(b.board))));
  const body = byId("table").querySelector("tbody");
  for (const { row } of tableRows) body?.append(row);
  tableHeads.forEach((head, column) => {
    head.setAttribute("aria-sort", column !== state.column ? "none" : state.descending ? "descending" : "ascending");
  });
}

/** @param {Board} board */
function select(board) {
  state.board = board;
  const boards = boardsOf(board.series);
  const size = `${board.rows} × ${board.cols}`;
  Object.assign(sizeInput, { max: boards.length - 1, value: boards.indexOf(board), disabled: boards.length === 1 });
  sizeInput.setAttribute("aria-valuetext", size);
  byId("size-text").textContent = size;
  for (const entry of tableRows) entry.row.setAttribute("aria-current", String(entry.board === board));
  for (const draw of [drawFigures, drawHistogram, drawMap, drawGrowth, drawShape]) draw();
}

document.title = `Distances: ${seriesNames.length > 4 ? `${seriesNames.length} pieces` : seriesNames.join(", ")}`;
byId("title").textContent = document.title;
byId("series-label").hidden = seriesNames.length === 1;
byId("download").setAttribute("href", `data:text/csv;charset=utf-8,${encodeURIComponent(data.csv)}`);
byId("table").querySelector("thead")?.append(element("tr", ...tableHeads));
seriesInput.append(...seriesNames.map((name) => new Option(name)));

seriesInput.addEventListener("change", () => {
  const gap = (/** @type {Board} */ board) => Math.abs(board.n - state.board.n);
  select(boardsOf(seriesNames[seriesInput.selectedIndex]).reduce((a, b) => (gap(b) < gap(a) ? b : a)));
});
sizeInput.addEventListener("input", () => select(boardsOf(state.board.series)[sizeInput.valueAsNumber]));
byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("histogram").addEventListener("keydown", (event) => {
  const last = state.board.counts.length - 1;
  const bar = { ArrowLeft: state.bar - 1, ArrowRight: state.bar + 1, Home: 0, End: last }[event.key];
  if (bar === undefined) return;
  event.preventDefault();
  readOut(Math.min(Math.max(bar, 0), last));
});
window.addEventListener("resize", () => select(state.board));

sortTable();
select(state.board);
