// The table of all boards, and its download.

/** @typedef {{name: string, key: (board: Board) => number | string | null, cell: (board: Board) => Node | string}} Column */

/**
 * A column of numbers, all with as many decimals.
 * @param {string} name
 * @param {(board: Board) => number | null} key
 * @returns {Column}
 */
function numbers(name, key) {
  const decimals = Chart.span(data.boards.map((board) => format(key(board)).split(".")[1]?.length ?? 0))[1];
  const hasLarge = data.boards.some((board) => Math.abs(key(board) ?? 0) >= 1);
  return { name, key, cell: (board) => format(key(board), hasLarge ? Math.min(decimals, 3) : decimals) };
}

/** On a phone this cell stays in view while the rest scroll, so it has the size too. @param {Board} board */
function nameCell(board) {
  return Object.assign(element("a", board.series, element("small", board.isGraph ? "" : sizeOf(board))), {
    href: addressOf(board),
  });
}

const wienerDecimals = Chart.span(data.boards.map((board) => board.wiener?.split(".")[1]?.length ?? 0))[1];

/** It comes as text, since a number would round it. @param {Board} board */
function wienerCell({ wiener }) {
  const [whole, decimals = ""] = (wiener ?? "none").split(".");
  return wiener && wienerDecimals ? `${whole}.${decimals.padEnd(wienerDecimals, "0")}` : whole;
}

const areAllGraphs = data.boards.every((board) => board.isGraph);

/** A graph's size is its count of nodes, which has a column. @type {Column} */
const SIZE_COLUMN = {
  name: "Board",
  key: (board) => (board.isGraph ? board.n : sidesOf(board).reduce((a, b) => a * b)),
  cell: (board) => (board.isGraph ? "graph" : sizeOf(board)),
};

/** @type {Column[]} */
const COLUMNS = [
  { name: "Rules", key: (board) => board.series, cell: nameCell },
  ...(areAllGraphs ? [] : [SIZE_COLUMN]),
  numbers(areAllGraphs ? "Nodes" : "Squares", (board) => board.squares),
  numbers("Components", (board) => board.components),
  numbers("Unreachable pairs", (board) => board.unreachable),
  numbers("Diameter", (board) => board.diameter),
  numbers("Radius", (board) => board.radius),
  numbers("Mean", (board) => board.mean),
  numbers("Median", (board) => board.median),
  { name: "Wiener index", key: (board) => board.wiener && Number(board.wiener.replaceAll(",", "")), cell: wienerCell },
];

const tableRows = data.boards.map((board) => {
  const row = element("tr", ...COLUMNS.map(({ cell }) => element("td", cell(board))));
  row.addEventListener("click", (event) => {
    // A link that is opened in another tab leaves this one as it is.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    location.hash = addressOf(board) + measureInAddress();
    window.scrollTo(0, 0);
  });
  return { board, row };
});

const tableHeads = COLUMNS.map(({ name }, column) => {
  const head = element("th", element("button", name));
  head.addEventListener("click", () => sortTable(column, head.getAttribute("aria-sort") === "ascending"));
  return head;
});

/**
 * @param {number} column
 * @param {boolean} isDescending
 */
function sortTable(column, isDescending) {
  const key = (/** @type {Board} */ board) => COLUMNS[column].key(board) ?? -Infinity;
  const order = isDescending ? -1 : 1;
  tableRows.sort((a, b) => order * (Number(key(a.board) > key(b.board)) - Number(key(a.board) < key(b.board))));
  for (const { row } of tableRows) byId("rows").append(row);
  for (const head of tableHeads) head.removeAttribute("aria-sort");
  tableHeads[column].setAttribute("aria-sort", isDescending ? "descending" : "ascending");
  const csv = data.csvHeader + tableRows.map(({ board }) => board.csv).join("");
  byId("download").setAttribute("href", `data:text/csv;charset=utf-8,${encodeURIComponent(csv)}`);
}

/** @param {Board} chosen */
function markRow(chosen) {
  for (const { board, row } of tableRows) row.setAttribute("aria-current", String(board === chosen));
}

byId("heads").append(...tableHeads);
sortTable(1, false);
