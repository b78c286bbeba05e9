// One board's figures, what they mean, and why any seem to disagree.

/** @param {Board} board */
function meaningsOf({ isGraph, hasHeadings }) {
  const place = isGraph ? "node" : "square";
  const start = hasHeadings ? "pose" : place;
  return [
    ["Pair", `A ${start} to start from and another ${place} to go to. A pair with no path enters no other figure.`],
    ["Eccentricity", `The distance from a ${start} to the farthest ${place} that it reaches.`],
    ["Diameter", "The largest distance of any pair."],
    ["Radius", `The least eccentricity, among the ${start}s that reach the most.`],
    ["Mean, median", "Of the distances of all pairs. Of two middle ones, the median is the lower."],
    ["Component", `A group of ${place}s that moves join, if each could be made either way.`],
    ["Wiener index", "The sum of the distances, with each pair counted one way only."],
    ["Closeness", `How many others a ${place} reaches, over the total of their distances.`],
    ["Harmonic centrality", "The sum of 1 / distance to each of those, over the distances above 0."],
    ...(hasBetweenness
      ? [["Betweenness", `Over ordered pairs of other ${place}s, the share of their shortest paths that pass through.`]]
      : []),
  ];
}

/** @param {Board} board */
function remarksOn({ isGraph, hasHeadings, components, unreachable, places: { farthestAmong } }) {
  const place = isGraph ? "node" : "square";
  return [
    hasHeadings &&
      "The figures count every heading at the start. The map takes the best heading for each goal, so its values can be lower.",
    components === 1 &&
      unreachable > 0 &&
      `There is one component, but some ${isGraph ? "edges" : "moves"} go one way only, so not every pair has a path.`,
    farthestAmong && `The farthest pair is outside the largest component, in one of ${counted(farthestAmong, place)}.`,
  ].filter(Boolean);
}

/** @param {Board} board */
function drawFigures(board) {
  // A number alone would read as a distance.
  const named = (/** @type {string} */ name) => (board.isGraph && !Number.isNaN(Number(name)) ? `node ${name}` : name);
  const noWiener = board.hasHeadings ? "a path starts in a heading" : "some move cannot be reversed at the same cost";
  const figures = [
    ["Diameter", format(board.diameter), board.farthest && `from ${board.farthest.map(named).join(" to ")}`],
    ["Radius", format(board.radius), board.centre && `from ${named(board.centre)}`],
    ["Mean", format(board.mean)],
    ["Median", format(board.median)],
    ["Components", format(board.components)],
    ["Reachable pairs", format(board.reachable)],
    ["Unreachable pairs", format(board.unreachable)],
    ["Wiener index", board.wiener ?? "none", board.wiener ? "" : `as ${noWiener}`],
  ];
  const tiles = figures.map(([name, value, detail]) =>
    element("div", element("dt", name ?? ""), element("dd", `${value} `, element("small", detail ?? ""))),
  );
  byId("figures").replaceChildren(...tiles);
  byId("remarks").textContent = remarksOn(board).join(" ");
  byId("meanings").replaceChildren(
    ...meaningsOf(board).map(([name, meaning]) => element("li", element("b", name), ` ${meaning}`)),
  );
  const pairs = board.isGraph ? "two nodes" : board.hasHeadings ? "a pose and another square" : "two squares";
  byId("subject").textContent =
    `${board.series}, ${sizeOf(board)}: how far apart ${pairs} are, over all ordered pairs that have a path.`;
  byId("moves").textContent = board.isGraph ? board.moves : `Moves: ${board.moves}.`;
  byId("conventions").textContent = board.isGraph
    ? ""
    : `Squares are ${board.floors ? "floor," : ""}row,column from 0 at the top left; n is the side that grows.`;
}
