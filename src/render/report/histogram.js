// One board's histogram.

/** @typedef {{counts: number[], binStart: number, binWidth: number, exact: boolean, reachable: number, isGraph: boolean}} Histogram */

/**
 * @param {Histogram} histogram
 * @param {string} ink
 */
function drawHistogram({ counts, binStart, binWidth, exact, reachable, isGraph }, ink) {
  // A bar for one distance is centred on it; a bar for a range spans it.
  const edge = (/** @type {number} */ bar) => binStart + (bar - (exact ? 0.5 : 0)) * binWidth;
  const shares = counts.map((count) => (100 * count) / reachable);
  const chart = new Chart(byId("histogram"), {
    x: [edge(0), edge(counts.length)],
    y: Chart.span(shares, 0),
    xLabel: exact ? "distance" : `distance, in bins of ${Chart.short(binWidth)}`,
    yLabel: "share of pairs (%)",
    xStep: exact ? binWidth : 0,
  });
  const bars = shares.map((share, bar) => {
    // The least share still shows.
    const [x, y] = [chart.x(edge(bar)), Math.min(chart.y(share), chart.bottom - (share > 0 ? 2 : 0))];
    const width = chart.x(edge(bar + 1)) - x;
    const gap = width > 4 ? 0.5 : 0;
    return chart.add("rect", {
      x: x + gap,
      y,
      width: width - 2 * gap,
      height: chart.bottom - y,
      fill: ink,
      "data-bar": bar,
    });
  });

  let current = -1;
  const readOut = (/** @type {number} */ bar) => {
    if (!counts.length) return;
    bars[current]?.setAttribute("fill", ink);
    current = within(bar, counts.length);
    bars[current].setAttribute("fill", "var(--ink)");
    const start = binStart + current * binWidth;
    const distance = exact ? format(start) : `${format(start)} to under ${format(start + binWidth)}`;
    const share = shares[current].toLocaleString("en", { maximumSignificantDigits: 3 });
    byId("bar-text").textContent = `Distance ${distance}: ${counted(counts[current], "pair")} (${share}%)`;
  };
  chart.onPoint(([x]) => readOut(Math.floor((x - edge(0)) / binWidth)));
  chart.onKey(([right]) => readOut(current + right));
  byId("bar-text").textContent = counts.length
    ? "Point at a bar for its exact count."
    : `No ${isGraph ? "node" : "square"} reaches another.`;
}
