// One board's map, of the measure that the reader has chosen.

const [WALL, STUCK, FIRST_VALUE] = [0, 1, 2];

/** What follows a value of each measure. @type {Record<string, string>} */
const MEASURE_WORDS = {
  eccentricity: "to the farthest",
  closeness: "closeness",
  harmonic: "harmonic centrality",
  total: "to all others together",
  reached: "reached",
  betweenness: "betweenness",
};

const measureInput = /** @type {HTMLSelectElement} */ (byId("measure"));
const measureInAddress = () => (measureInput.selectedIndex ? `&measure=${measureInput.value}` : "");

/**
 * Each square's code. They come deflated, as every lowest byte, then every second, and so on.
 * @param {Layer} layer
 * @param {number} count
 */
async function unpack(layer, count) {
  const packed = new Blob([Uint8Array.from(atob(layer.codes), (letter) => letter.charCodeAt(0))]);
  const bytes = new Uint8Array(
    await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
  );
  const codes = new Uint32Array(count);
  bytes.forEach((byte, index) => {
    codes[index % count] |= byte << (8 * Math.floor(index / count));
  });
  return codes;
}

/** What the colours span. @param {Layer} layer */
const rangeOf = ({ values, upTo, range }) => range ?? Chart.span([...values, ...(upTo ?? [])]);

/** @param {number} value */
const valueText = (value) =>
  (["eccentricity", "total", "reached"].includes(measureInput.value) ? format : roughly)(value);

/**
 * A shade's one value, or two that all of its own lie between.
 * @param {Layer} layer
 * @param {number} shade
 */
const shadeText = ({ values, upTo }, shade) =>
  upTo && upTo[shade] > values[shade]
    ? `${roughly(values[shade], "floor")} to ${roughly(upTo[shade], "ceil")}`
    : valueText(values[shade]);

/**
 * The address of a picture: a pixel for each kept square of a plain board, and otherwise as many as look sharp.
 * @param {Plan} plan
 * @param {number} stride
 * @param {(square: number[]) => number} codeAt
 * @param {Layer} layer
 */
function paint(plan, stride, codeAt, layer) {
  const [least, most] = rangeOf(layer);
  const shade = (/** @type {number} */ value, /** @type {number} */ at) => {
    const share = most > least ? ((value + (layer.upTo?.[at] ?? value)) / 2 - least) / (most - least) : 0.5;
    return data.scale[within(Math.round(share * (data.scale.length - 1)), data.scale.length)];
  };
  const channels = (/** @type {string} */ hex) =>
    [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)).concat(255);
  const palette = [data.wall, data.stuck, ...layer.values.map(shade)].map(channels);
  const step = plan.isPlain ? stride : Math.max(...plan.size) / 720;
  // A corridor of hexagons may be far thinner than a step.
  const [width, height] = plan.size.map((side) => Math.max(Math.ceil(side / step), plan.isPlain ? 1 : 16));
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const square = plan.isPlain
      ? plan.at(x * step, y * step)
      : plan.at(((x + 0.5) * plan.size[0]) / width, ((y + 0.5) * plan.size[1]) / height);
    if (plan.clamped(square).every((part, axis) => part === square[axis]))
      image.data.set(palette[codeAt(square)], 4 * pixel);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/**
 * @param {BoardMap} map
 * @param {Layer} layer
 */
function mapKeys({ hasWalls, hasStuck, stride }, layer) {
  const [{ values, upTo }, [least, most]] = [layer, rangeOf(layer)];
  const low = valueText(least) + (values[0] < least ? " or less" : "");
  const high = valueText(most) + (((upTo ?? values).at(-1) ?? most) > most ? " or more" : "");
  const scale = swatch(`linear-gradient(to right, ${data.scale.join(", ")})`, "swatch scale");
  const words = MEASURE_WORDS[measureInput.value];
  const keys = [
    values.length > 1 && [low, scale, `${high} ${words}`],
    values.length === 1 && [swatch(data.scale[data.scale.length >> 1]), `${low} ${words}`],
    hasWalls && [swatch(data.wall), "wall"],
    hasStuck && [swatch(data.stuck), "reaches no square"],
    stride > 1 && [`one row and column in ${stride}`],
  ];
  return keys.flatMap((key) => (key ? [element("span", ...key)] : []));
}

/** What was last asked for. An earlier one may be unpacked later. @type {Layer | undefined} */
let wantedLayer;

/** @param {Board} board */
async function drawMap(board) {
  const { map } = board.places;
  const [measure, plan] = [measureInput.value, new Plan(board)];
  const layer = map?.layers[measure];
  wantedLayer = layer;
  byId("map-section").hidden = !map;
  if (!map || !layer) return;
  const { stride } = map;
  const [height, width] = [plan.rows, plan.cols].map((side) => Math.ceil(side / stride));
  const codes = await unpack(layer, plan.floors * height * width);
  if (wantedLayer !== layer) return;
  const codeAt = (/** @type {number[]} */ [floor, row, col]) =>
    codes[(floor * height + Math.floor(row / stride)) * width + Math.floor(col / stride)];
  // A plain board's centres are at its rows' and columns' numbers.
  const chart = new Chart(byId("map"), {
    x: [-0.5, plan.size[0] - 0.5],
    y: [-0.5, plan.size[1] - 0.5],
    xLabel: plan.isPlain ? "column" : board.floors ? "floors" : "",
    yLabel: plan.isPlain ? "row" : "",
    xStep: 1,
    grid: true,
    hasTicks: plan.isPlain,
  });
  const size = { width: chart.right - chart.left, height: chart.bottom - chart.top };
  const href = paint(plan, stride, codeAt, layer);
  chart.add("image", { x: chart.left, y: chart.top, ...size, preserveAspectRatio: "none", href });
  // Numbers would hide very small floors, so then only some have one.
  const every = Math.ceil((28 * plan.size[0]) / (plan.cell[0] * size.width));
  for (let floor = 0; floor < (board.floors ?? 0); floor++) {
    const [right, down] = [floor % plan.across, Math.floor(floor / plan.across)];
    const [x, y] = [chart.x(right * plan.cell[0] - 0.5) + 3, chart.y(down * plan.cell[1] - 0.5) + 13];
    if (right % every === 0 && down % every === 0) chart.add("text", { x, y, class: "floor" }, String(floor));
  }
  const cursor = chart.add("circle", { r: 0, class: "cursor" });

  let current = [0, 0, 0];
  const readOut = (/** @type {number[]} */ square) => {
    current = plan.clamped(square).map((part, axis) => (axis ? part - (part % stride) : part));
    const code = codeAt(current);
    const value = code < FIRST_VALUE ? "" : `${shadeText(layer, code - FIRST_VALUE)} ${MEASURE_WORDS[measure]}`;
    const what = code === WALL ? "a wall" : code === STUCK ? "reaches no square" : value;
    byId("map-text").textContent = `Square ${current.slice(board.floors ? 0 : 1).join(",")}: ${what}`;
    const [x, y] = plan.centre(current);
    const r = Math.min(Math.max(size.width / plan.size[0] / 2.5, 4), 10);
    for (const [name, number] of Object.entries({ cx: chart.x(x - 0.5), cy: chart.y(y - 0.5), r }))
      cursor.setAttribute(name, String(number));
  };
  chart.onPoint(([x, y]) => readOut(plan.at(x + 0.5, y + 0.5)));
  chart.onKey(([right, down]) => {
    // The keys go on down from one floor to the next.
    const row = within(current[0] * height + current[1] / stride + down, plan.floors * height);
    readOut([Math.floor(row / height), (row % height) * stride, current[2] + right * stride]);
  });
  byId("map-text").textContent = `Point at a square for its value${board.hasHeadings ? " in its best heading" : ""}.`;
  byId("map-key").replaceChildren(...mapKeys(map, layer));
}
