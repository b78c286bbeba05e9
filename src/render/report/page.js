// The controls, and the choice of board.

const seriesInput = /** @type {HTMLSelectElement} */ (byId("series"));
const sizeInput = /** @type {HTMLInputElement} */ (byId("size"));

let shownBoard = boardInAddress().board;

/** @param {Board} board */
function drawControls(board) {
  const boards = boardsOf(board.series);
  const place = boards.indexOf(board);
  seriesInput.selectedIndex = seriesNames.indexOf(board.series);
  Object.assign(sizeInput, { max: boards.length - 1, value: place });
  sizeInput.setAttribute("aria-valuetext", sizeOf(board));
  byId("size-text").textContent = sizeOf(board);
  byId("sizes").hidden = boards.length === 1;
  byId("smaller").toggleAttribute("disabled", place === 0);
  byId("larger").toggleAttribute("disabled", place === boards.length - 1);
}

/** @param {Board} board */
function show(board) {
  shownBoard = board;
  // Whether there is a map sets the width of the others, so it goes first.
  const parts = [
    drawMap,
    drawNodes,
    drawControls,
    drawFigures,
    () => drawHistogram(board, colourOf(board.series)),
    markRow,
    ...(hasGrowth ? [drawGrowth, drawShape, drawFormulas] : []),
  ];
  for (const draw of parts) draw(board);
}

/** @param {Board} board */
function choose(board) {
  show(board);
  byId("notice").textContent = "";
  rewriteAddress(addressOf(board) + measureInAddress());
}

function followAddress() {
  clearTimeout(addressTimer);
  const { board, notice, measure } = boardInAddress();
  measureInput.selectedIndex = Math.max(
    [...measureInput.options].findIndex((option) => option.value === measure),
    0,
  );
  byId("notice").textContent = notice;
  show(board);
}

/** @param {number} by */
function step(by) {
  const boards = boardsOf(shownBoard.series);
  choose(boards[within(boards.indexOf(shownBoard) + by, boards.length)]);
}

document.title = `Distances: ${seriesNames.length > 3 ? `${seriesNames.length} sets of rules` : seriesNames.join(", ")}`;
byId("title").textContent = document.title;
byId("controls").hidden = data.boards.length === 1;
byId("series-label").hidden = seriesNames.length === 1;
for (const id of ["growth-section", "shape-section"]) byId(id).hidden = !hasGrowth;
for (const option of hasBetweenness ? [] : document.querySelectorAll("option[value=betweenness]")) option.remove();
seriesInput.append(...seriesNames.map((name) => new Option(name)));

seriesInput.addEventListener("change", () => {
  const gap = (/** @type {Board} */ board) => Math.abs(board.n - shownBoard.n);
  choose(boardsOf(seriesNames[seriesInput.selectedIndex]).reduce((a, b) => (gap(b) < gap(a) ? b : a)));
});
sizeInput.addEventListener("input", () => choose(boardsOf(shownBoard.series)[sizeInput.valueAsNumber]));
byId("smaller").addEventListener("click", () => step(-1));
byId("larger").addEventListener("click", () => step(1));
byId("controls").addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("hashchange", followAddress);
measureInput.addEventListener("change", () => choose(shownBoard));
rankingInput.addEventListener("change", () => drawNodes(shownBoard));
// A browser may put back the controls' old values after the script has run.
window.addEventListener("pageshow", () => drawControls(shownBoard));
// A phone's address bar changes the height as it scrolls, which must not clear a readout.
let drawnWidth = window.innerWidth;
window.addEventListener("resize", () => {
  if (drawnWidth !== window.innerWidth) show(shownBoard);
  drawnWidth = window.innerWidth;
});

followAddress();
