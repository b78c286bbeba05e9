// Across sizes: how the figures grow, and the shape that the distributions close in on.

/** @type {["diameter" | "radius" | "mean", string, string][]} */
const GROWTH_LINES = [
  ["diameter", "none", "solid"],
  ["radius", "7 4", "dashed"],
  ["mean", "2 3", "dotted"],
];

/** A graph has no n. */
const sizedNames = seriesNames.filter((name) => !boardsOf(name)[0].isGraph);
const hasGrowth = sizedNames.some((name) => boardsOf(name).length > 1);

const seriesKeys = () =>
  (sizedNames.length > 1 ? sizedNames : []).map((name) => element("span", swatch(colourOf(name)), name));

/** @param {Board} chosen */
function drawGrowth(chosen) {
  const boards = sizedNames.flatMap(boardsOf);
  const sizes = [...new Set(boards.map((board) => board.n))].sort((a, b) => a - b);
  const values = boards.flatMap((board) => GROWTH_LINES.map(([figure]) => board[figure] ?? 0));
  const chart = new Chart(byId("growth"), {
    x: Chart.span(sizes),
    y: Chart.span(values, 0),
    xLabel: "n",
    yLabel: "distance",
    xStep: 1,
  });
  const cursor = chart.add("line", { y1: chart.top, y2: chart.bottom, stroke: "var(--faint)", visibility: "hidden" });
  // One piece has a colour for each figure; several have a colour each, and dashes tell the figure.
  const isAlone = sizedNames.length === 1;
  for (const name of sizedNames) {
    GROWTH_LINES.forEach(([figure, dashes], index) => {
      const ink = isAlone ? colour(index) : colourOf(name);
      const point = (/** @type {Board} */ board) => /** @type {Pair} */ ([board.n, board[figure]]);
      const members = boardsOf(name).filter((board) => board[figure] !== null);
      chart.line(members.map(point), ink, { "stroke-dasharray": dashes });
      if (members.includes(chosen)) chart.dot(point(chosen), ink);
    });
  }
  const figures = GROWTH_LINES.map(([figure, , look], index) =>
    element("span", isAlone ? swatch(colour(index)) : "", `${figure} (${look})`),
  );
  byId("growth-key").replaceChildren(...figures);

  // The readout doubles as the key, and has a line for every series so that the chart never moves.
  let current = 0;
  const readOut = (/** @type {number} */ place) => {
    current = within(place, sizes.length);
    const n = sizes[current];
    const line = (/** @type {string} */ name) => {
      const board = boardsOf(name).find((other) => other.n === n);
      const text = board ? GROWTH_LINES.map(([figure]) => format(board[figure])).join(" / ") : "-";
      return element("span", isAlone ? "" : swatch(colourOf(name)), `${name}: ${text}`);
    };
    byId("growth-text").replaceChildren(
      element("span", `Diameter / radius / mean at n = ${n}`),
      ...sizedNames.map(line),
    );
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(chart.x(n)));
    cursor.setAttribute("visibility", "visible");
  };
  const nearest = (/** @type {number} */ x) =>
    sizes.indexOf(sizes.reduce((a, b) => (Math.abs(b - x) < Math.abs(a - x) ? b : a)));
  chart.onPoint(([x]) => readOut(nearest(x)));
  chart.onKey(([right]) => readOut(current + right));
  readOut(nearest(chosen.n));
}

/**
 * A board's distribution as a density over distance / n.
 * @param {Board} board
 * @returns {Pair[]}
 */
function density({ counts, binStart, binWidth, binMiddle, reachable, n }) {
  return counts.map((count, bar) => [
    (binStart + binMiddle + bar * binWidth) / n,
    (count / reachable) * (n / binWidth),
  ]);
}

/** @param {Board} chosen */
function drawShape(chosen) {
  // Halving n each time shows the curves closing in, without drawing hundreds.
  const shown = sizedNames.flatMap((name) => {
    const picked = [];
    for (const board of [...boardsOf(name)].reverse()) {
      if (picked.length < (sizedNames.length > 3 ? 1 : 4) && board.n <= (picked.at(-1)?.n ?? Infinity) / 2)
        picked.push(board);
    }
    return picked;
  });
  const dashed = chosen.isGraph ? [] : [chosen];
  const points = [...shown, ...dashed].flatMap(density);
  const [x, y] = [0, 1].map((axis) =>
    Chart.span(
      points.map((point) => point[axis]),
      0,
    ),
  );
  const chart = new Chart(byId("shape"), { x, y, xLabel: "distance / n", yLabel: "density" });
  for (const board of shown) {
    const largest = boardsOf(board.series).slice(-1)[0].n;
    chart.line(density(board), colourOf(board.series), { opacity: 0.2 + (0.8 * board.n) / largest });
  }
  for (const board of dashed)
    chart.line(density(board), "var(--ink)", { "stroke-width": 1.5, "stroke-dasharray": "4 3" });
  const sizes = [...new Set(shown.map((board) => board.n))].sort((a, b) => a - b).join(", ");
  const keys = [`n = ${sizes}, stronger as n grows`, ...dashed.map((board) => `dashed: n = ${board.n}`)];
  byId("shape-key").replaceChildren(...keys.map((text) => element("span", text)), ...seriesKeys());
}

/** @param {Board} chosen */
function drawFormulas(chosen) {
  const found = data.formulas.filter(({ series }) => series === chosen.series);
  byId("formulas-section").hidden = found.length === 0;
  // Powers are raised.
  const typeset = (/** @type {string} */ line) =>
    element("p", ...line.split(/\^(\d+)/).map((part, index) => (index % 2 ? element("sup", part) : part)));
  const items = found.map(({ figure, evidence, lines }) =>
    element(
      "li",
      element("b", `The ${figure}`),
      ` of ${chosen.series}, ${evidence.replace(">=", "≥")}:`,
      ...lines.map(typeset),
    ),
  );
  byId("formulas").replaceChildren(...items);
}
