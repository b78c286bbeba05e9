// A graph's most and least central nodes.

/** @param {Board} board */
function drawNodes({ places: { nodes } }) {
  byId("nodes-section").hidden = !nodes;
  const row = (/** @type {string} */ tag, /** @type {string[]} */ cells) =>
    element("tr", ...cells.map((cell) => element(tag, cell)));
  const rows = (nodes ?? []).flatMap((group, index) => [
    ...(group.length
      ? [row("th", [index ? "Least central" : "Most central", "Harmonic", "Closeness", "Eccentricity", "Reaches"])]
      : []),
    ...group.map(({ name, harmonic, closeness, eccentricity, reached }) =>
      row("td", [name, roughly(harmonic), roughly(closeness), format(eccentricity), format(reached)]),
    ),
  ]);
  byId("nodes").replaceChildren(...rows);
}
