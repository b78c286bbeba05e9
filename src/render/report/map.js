// One board's eccentricity map.

const [WALL, STUCK, FIRST_VALUE] = [0, 1, 2];

/**
 * Each square's code. They come deflated, as every lowest byte, then every second, and so on.
 * @param {EccentricityMap} map
 * @param {number} count
 */
async function unpack(map, count) {
  const packed = new Blob([Uint8Array.from(atob(map.codes), (letter) => letter.charCodeAt(0))]);
  const bytes = new Uint8Array(
    await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
  );
  const codes = new Uint32Array(count);
  bytes.forEach((byte, index) => {
    codes[index % count] |= byte << (8 * Math.floor(index / count));
  });
  return codes;
}

/**
 * A pixel for each code, as the address of a picture.
 * @param {Uint32Array} codes
 * @param {number} width
 * @param {number[]} values
 */
function paint(codes, width, values) {
  const [least, most] = Chart.span(values);
  const shade = (/** @type {number} */ value) =>
    data.scale[Math.round((most > least ? (value - least) / (most - least) : 0.5) * (data.scale.length - 1))];
  const channels = (/** @type {string} */ hex) =>
    [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)).concat(255);
  const palette = [data.wall, data.stuck, ...values.map(shade)].map(channels);
  const image = new ImageData(width, codes.length / width);
  for (const [index, code] of codes.entries()) image.data.set(palette[code], 4 * index);
  const canvas = Object.assign(document.createElement("canvas"), { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/** @param {EccentricityMap} map */
function mapKeys({ values, hasWalls, hasStuck, stride }) {
  const [least, most] = Chart.span(values);
  const scale = swatch(`linear-gradient(to right, ${data.scale.join(", ")})`, "swatch scale");
  const keys = [
    values.length > 1 && ["To the farthest square:"],
    values.length > 1 && [format(least), scale, format(most)],
    values.length === 1 && [swatch(data.scale[data.scale.length >> 1]), `${format(least)} to the farthest square`],
    hasWalls && [swatch(data.wall), "wall"],
    hasStuck && [swatch(data.stuck), "reaches no square"],
    stride > 1 && [`one row and column in ${stride}`],
  ];
  return keys.flatMap((key) => (key ? [element("span", ...key)] : []));
}

/** The board whose map was last asked for. An earlier one may be unpacked later. @type {Board | undefined} */
let wantedMap;

/** @param {Board} board */
async function drawMap(board) {
  const { map, rows, cols } = board;
  wantedMap = board;
  byId("map-section").hidden = !map;
  if (!map) return;
  const [height, width] = [rows, cols].map((side) => Math.ceil(side / map.stride));
  const codes = await unpack(map, height * width);
  if (wantedMap !== board) return;
  const chart = new Chart(byId("map"), {
    x: [-0.5, cols - 0.5],
    y: [-0.5, rows - 0.5],
    xLabel: "column",
    yLabel: "row",
    xStep: 1,
    grid: true,
  });
  const size = { width: chart.right - chart.left, height: chart.bottom - chart.top };
  chart.add("image", {
    x: chart.left,
    y: chart.top,
    ...size,
    preserveAspectRatio: "none",
    href: paint(codes, width, map.values),
  });
  const cursor = chart.add("circle", { r: 0, class: "cursor" });

  let [row, col] = [0, 0];
  const readOut = (/** @type {number} */ right, /** @type {number} */ down) => {
    [row, col] = [within(Math.round(down), height), within(Math.round(right), width)];
    const [code, y, x] = [codes[row * width + col], row * map.stride, col * map.stride];
    const value =
      code === WALL
        ? "a wall"
        : code === STUCK
          ? "reaches no square"
          : `${format(map.values[code - FIRST_VALUE])} to the farthest`;
    byId("map-text").textContent = `Square ${y},${x}: ${value}`;
    const place = { cx: chart.x(x), cy: chart.y(y), r: Math.min(Math.max(size.width / cols / 2.5, 4), 10) };
    for (const [name, number] of Object.entries(place)) cursor.setAttribute(name, String(number));
  };
  chart.onPoint(([x, y]) => readOut(x / map.stride, y / map.stride));
  chart.onKey(([right, down]) => readOut(col + right, row + down));
  byId("map-text").textContent = `Point at a square for its value${board.hasHeadings ? " in its best heading" : ""}.`;
  byId("map-key").replaceChildren(...mapKeys(map));
}
