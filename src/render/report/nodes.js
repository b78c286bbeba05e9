// A graph's most and least central nodes.

const rankingInput = /** @type {HTMLSelectElement} */ (byId("ranking"));

/** @param {Board} board */
function drawNodes({ places: { nodes } }) {
  byId("nodes-section").hidden = !nodes;
  const row = (/** @type {string} */ tag, /** @type {string[]} */ [name, ...figures]) =>
    element(
      "tr",
      element(tag, Object.assign(element("span", name), { title: name })),
      ...figures.map((cell) => element(tag, cell)),
    );
  const heads = ["Harmonic", "Closeness", "Eccentricity", "Reaches", ...(nodes?.betweenness ? ["Betweenness"] : [])];
  const rows = (nodes?.[rankingInput.value] ?? []).flatMap((group, index) => [
    ...(group.length ? [row("th", [index ? "Least central" : "Most central", ...heads])] : []),
    ...group.map(({ name, harmonic, closeness, eccentricity, reached, betweenness }) =>
      row("td", [
        name,
        roughly(harmonic),
        roughly(closeness),
        format(eccentricity),
        format(reached),
        ...(betweenness === undefined ? [] : [roughly(betweenness)]),
      ]),
    ),
  ]);
  byId("nodes").replaceChildren(...rows);
}
