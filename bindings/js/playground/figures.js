// The table's figures and its histogram.

const MOST_BARS = 120;

/**
 * @param {{bytes: Uint8Array, milliseconds: number | null}} built
 * @param {import("tablewalk").Stats} [stats] `undefined` while they are being counted
 */
export function drawFigures({ bytes, milliseconds }, stats) {
  const [size, unit] = bytes.length < 1e6 ? [bytes.length / 1e3, "kB"] : [bytes.length / 1e6, "MB"];
  const figures = [
    ["Diameter", stats ? format(stats.diameter) : "…"],
    ["Mean", stats ? format(stats.mean) : "…"],
    ["Pairs", stats ? format(stats.reachablePairs) : "…"],
    ["Table", `${size.toFixed(1)} ${unit}`],
    ...(milliseconds === null ? [] : [["Built in", `${Math.max(Math.round(milliseconds), 1)} ms`]]),
  ];
  byId("figures").replaceChildren(
    ...figures.map(([name, value]) => element("div", element("dt", name), element("dd", value))),
  );
  if (stats) drawHistogram(binned(stats), "var(--series-0)");
}

/**
 * A bar for each distance, if those are few whole numbers; otherwise bins of a round width.
 * @param {import("tablewalk").Stats} stats
 * @returns {Histogram}
 */
function binned({ distances, counts, reachablePairs }) {
  const [least, most] = [distances[0] ?? 0, distances.at(-1) ?? 0];
  const areWhole = distances.every(Number.isInteger);
  const ticks = Chart.ticks([0, most - least || 1], MOST_BARS, areWhole || least >= 1 ? 1 : 0);
  const binWidth = ticks[1] ?? 1;
  const binOf = (/** @type {number} */ distance) => Math.floor(distance / binWidth + 1e-9);
  const bars = Array(distances.length && binOf(most) - binOf(least) + 1).fill(0);
  distances.forEach((distance, at) => {
    bars[binOf(distance) - binOf(least)] += counts[at];
  });
  const exact = areWhole && binWidth === 1;
  return {
    counts: bars,
    binStart: binOf(least) * binWidth,
    binWidth,
    exact,
    reachable: reachablePairs,
    isGraph: false,
  };
}
