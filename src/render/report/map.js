// One board's map, of the measure that the reader has chosen.

const [WALL, STUCK, FIRST_VALUE] = [0, 1, 2];

/** What follows a value of each measure. @type {Record<string, string>} */
const MEASURE_WORDS = {
  eccentricity: "to the farthest",
  closeness: "closeness",
  harmonic: "harmonic centrality",
  total: "to all others together",
  reached: "reached",
};

const measureInput = /** @type {HTMLSelectElement} */ (byId("measure"));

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

/** @param {Layer} layer */
const valuesOf = ({ values: [least, most], values, shades }) =>
  shades ? Array.from({ length: shades }, (_, shade) => least + ((most - least) * shade) / (shades - 1)) : values;

/**
 * The address of a picture: a pixel for each kept square of a plain board, and otherwise as many as look sharp.
 * @param {Plan} plan
 * @param {number} stride
 * @param {(square: number[]) => number} codeAt
 * @param {number[]} values
 */
function paint(plan, stride, codeAt, values) {
  const [least, most] = Chart.span(values);
  const shade = (/** @type {number} */ value) =>
    data.scale[Math.round((most > least ? (value - least) / (most - least) : 0.5) * (data.scale.length - 1))];
  const channels = (/** @type {string} */ hex) =>
    [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)).concat(255);
  const palette = [data.wall, data.stuck, ...values.map(shade)].map(channels);
  const step = plan.isPlain ? stride : Math.max(...plan.size) / 720;
  const [width, height] = plan.size.map((side) => Math.ceil(side / step));
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const square = plan.at((pixel % width) * step, Math.floor(pixel / width) * step);
    if (plan.clamped(square).every((part, axis) => part === square[axis]))
      image.data.set(palette[codeAt(square)], 4 * pixel);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/**
 * @param {BoardMap} map
 * @param {number[]} values
 * @param {(value: number) => string} shown
 */
function mapKeys({ hasWalls, hasStuck, stride }, values, shown) {
  const [least, most] = Chart.span(values);
  const scale = swatch(`linear-gradient(to right, ${data.scale.join(", ")})`, "swatch scale");
  const words = MEASURE_WORDS[measureInput.value];
  const keys = [
    values.length > 1 && [shown(least), scale, `${shown(most)} ${words}`],
    values.length === 1 && [swatch(data.scale[data.scale.length >> 1]), `${shown(least)} ${words}`],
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
  const values = valuesOf(layer);
  const shown = measure === "closeness" || measure === "harmonic" || layer.shades ? roughly : format;
  // A plain board's centres are at its rows' and columns' numbers.
  const chart = new Chart(byId("map"), {
    x: [-0.5, plan.size[0] - 0.5],
    y: [-0.5, plan.size[1] - 0.5],
    xLabel: plan.isPlain ? "column" : board.floors ? "floors, from 0 at the top left" : "",
    yLabel: plan.isPlain ? "row" : "",
    xStep: 1,
    grid: true,
    hasTicks: plan.isPlain,
  });
  const size = { width: chart.right - chart.left, height: chart.bottom - chart.top };
  const href = paint(plan, stride, codeAt, values);
  chart.add("image", { x: chart.left, y: chart.top, ...size, preserveAspectRatio: "none", href });
  const cursor = chart.add("circle", { r: 0, class: "cursor" });

  let current = [0, 0, 0];
  const readOut = (/** @type {number[]} */ square) => {
    current = plan.clamped(square).map((part, axis) => (axis ? part - (part % stride) : part));
    const code = codeAt(current);
    const value =
      code < FIRST_VALUE
        ? ""
        : `${layer.shades ? "about " : ""}${shown(values[code - FIRST_VALUE])} ${MEASURE_WORDS[measure]}`;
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
  byId("map-key").replaceChildren(...mapKeys(map, values, shown));
}
