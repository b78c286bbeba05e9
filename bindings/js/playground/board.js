// Drawing the board, and finding the square under a pointer.

/** @typedef {import("./level.js").Level} Level */

/** Pixels along the longer side. */
const SIDE = 960;
/** Five colours of viridis, by van der Walt and Smith. Those between are mixed. */
const STOPS = [
  [68, 1, 84],
  [59, 82, 139],
  [33, 145, 140],
  [94, 201, 98],
  [253, 231, 37],
];
export const SCALE = `linear-gradient(to right, ${STOPS.map((stop) => `rgb(${stop})`)})`;
const [WALL, FLOOR] = [
  [105, 110, 120],
  [226, 228, 232],
];
export const [WALL_COLOUR, FLOOR_COLOUR] = [WALL, FLOOR].map((colour) => `rgb(${colour})`);

/** @param {number} share from 0 to 1 */
function heat(share) {
  const below = Math.min(Math.floor(4 * share), 3);
  return STOPS[below].map((low, at) => low + (STOPS[below + 1][at] - low) * (4 * share - below));
}

/** A pixel of an image, as one little-endian number. */
const pixelOf = (/** @type {number[]} */ [red, green, blue], light = 1) =>
  (255 << 24) | ((blue * light) << 16) | ((green * light) << 8) | (red * light);

export class Picture {
  /**
   * Works out which square each pixel lies in, once for all the heat maps of one shape of board.
   * @param {HTMLCanvasElement} canvas
   * @param {Level} level
   */
  constructor(canvas, { rows, cols, hex }) {
    this.canvas = canvas;
    this.plan = new Plan({ floors: null, rows, cols, hex: hex || null });
    this.scale = SIDE / Math.max(...this.plan.size);
    [canvas.width, canvas.height] = this.plan.size.map((side) => Math.max(Math.round(side * this.scale), 16));
    const { width, height } = canvas;
    this.squares = Int32Array.from({ length: width * height }, (_, pixel) =>
      this.#squareAt(((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height),
    );
    this.image = new ImageData(width, height);
  }

  /**
   * Its index, row by row, or -1.
   * @param {number} across a share of the width
   * @param {number} down
   */
  #squareAt(across, down) {
    const { plan } = this;
    const [, row, col] = plan.at(across * plan.size[0], down * plan.size[1]);
    return row >= 0 && row < plan.rows && col >= 0 && col < plan.cols ? row * plan.cols + col : -1;
  }

  /** The canvas is centred in its box. @param {{clientX: number, clientY: number}} point */
  under({ clientX, clientY }) {
    const [box, { width, height }] = [this.canvas.getBoundingClientRect(), this.canvas];
    const zoom = Math.min(box.width / width, box.height / height);
    const across = (clientX - box.x - box.width / 2) / (zoom * width) + 0.5;
    return this.#squareAt(across, (clientY - box.y - box.height / 2) / (zoom * height) + 0.5);
  }

  /** @param {number} square */
  #centre(square) {
    const { plan, canvas } = this;
    const [x, y] = plan.centre([0, Math.floor(square / plan.cols), square % plan.cols]);
    return /** @type {Pair} */ ([(x * canvas.width) / plan.size[0], (y * canvas.height) / plan.size[1]]);
  }

  /**
   * Returns the least and the greatest distance.
   * @param {Float64Array} costs
   * @param {{distances?: Float64Array, path: number[], marks: number[]}} shown
   */
  draw(costs, { distances, path, marks }) {
    const [least, most] = Chart.span(Array.from(distances?.filter(Number.isFinite) ?? []));
    const share = (/** @type {number} */ at) => ((distances?.[at] ?? Infinity) - least) / (most - least || 1);
    const [plain, dark] = [new Int32Array(costs.length), new Int32Array(costs.length)];
    costs.forEach((cost, at) => {
      const colour = cost === Infinity ? WALL : Number.isFinite(share(at)) ? heat(share(at)) : FLOOR;
      [plain[at], dark[at]] = [pixelOf(colour), pixelOf(colour, 0.65)];
    });
    const { squares, scale, canvas } = this;
    const [pixels, width] = [new Int32Array(this.image.data.buffer), canvas.width];
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      const at = squares[pixel];
      if (at < 0) continue;
      const isEdge = scale > 10 && (squares[pixel + 1] !== at || squares[pixel + width] !== at);
      // Dearer ground has wider stripes.
      const isHatched =
        costs[at] > 1 &&
        costs[at] < Infinity &&
        (pixel + ((pixel / width) | 0) * (1 - width)) % 12 < Math.min(costs[at], 8);
      pixels[pixel] = isEdge || isHatched ? dark[at] : plain[at];
    }
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.putImageData(this.image, 0, 0);
    Object.assign(pen, {
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
      font: `${scale * 0.36}px system-ui`,
    });
    pen.beginPath();
    for (const square of path) pen.lineTo(...this.#centre(square));
    for (const [x, y] of marks.map((square) => this.#centre(square))) {
      const radius = Math.max(scale * 0.4, 8);
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
    for (const [strokeStyle, lineWidth] of [
      ["#fff", 8],
      ["#e0202c", 4],
    ])
      Object.assign(pen, { strokeStyle, lineWidth }).stroke();
    distances?.forEach((distance, at) => {
      if (scale < 32 || distance === Infinity) return;
      pen.fillStyle = share(at) < 0.55 ? "#fff" : "#000";
      pen.fillText(
        distance.toLocaleString("en", { maximumFractionDigits: Math.abs(distance) < 10 ? 1 : 0 }),
        ...this.#centre(at),
      );
    });
    return [least, most];
  }
}
