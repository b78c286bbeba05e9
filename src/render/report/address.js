// The address holds the choice of board and measure, so that Back, reload and links keep it.

/** Browsers refuse to rewrite an address more often than a few times a second, but allow a short burst. */
const [ADDRESS_MILLISECONDS, ADDRESS_BURST] = [400, 5];

/** The board that the address asks for, or else the nearest thing, with a word on why. */
function boardInAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [rules, size] = [asked.get("rules"), asked.get("size")];
  const name = rules ?? seriesNames[0];
  const boards = boardsOf(series.has(name) ? name : seriesNames[0]);
  const isAsked = (/** @type {Board} */ board) => size === sidesOf(board).join("x") || size === String(board.n);
  const board = boards.find(isAsked) ?? boards[boards.length - 1];
  const instead = `so this is ${board.series}, ${sizeOf(board)}.`;
  const notice = !series.has(name)
    ? `This page has no rules “${name}”, ${instead}`
    : size !== null && !isAsked(board)
      ? `This page has no size “${size}” for these rules, ${instead}`
      : rules !== null && size === null && boards.length > 1
        ? `The address gives no size, ${instead}`
        : "";
  return { board, notice, measure: asked.get("measure") ?? "" };
}

/** When the rewrites so far will have been paid for, and the one that is waiting. */
let [addressDue, addressTimer] = [0, 0];

/** It leaves the history alone, which dragging the slider would fill. @param {string} address */
function rewriteAddress(address) {
  clearTimeout(addressTimer);
  const wait = addressDue - ADDRESS_BURST * ADDRESS_MILLISECONDS - performance.now();
  if (wait > 0) {
    addressTimer = window.setTimeout(() => rewriteAddress(address), wait + 1);
    return;
  }
  addressDue = Math.max(addressDue, performance.now()) + ADDRESS_MILLISECONDS;
  history.replaceState(null, "", address);
}
