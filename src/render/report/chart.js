// Axes, lines and pointing in SVG, drawn at the element's own size so that text stays legible on a phone.

/** The width of a digit of a label, in pixels. */
const DIGIT = 7;

class Chart {
  /**
   * Clears `svg` and draws the axes. A `grid` is a board: its rows go down, and its squares are square.
   * @param {Element} svg
   * @param {{x: Pair, y: Pair, xLabel: string, yLabel: string, xStep?: number, grid?: boolean, hasTicks?: boolean}} axes
   */
  constructor(svg, { x, y, xLabel, yLabel, xStep = 0, grid = false, hasTicks = true }) {
    const { width, height } = svg.getBoundingClientRect();
    svg.replaceChildren();
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg = svg;
    this.isGrid = grid;
    this.xRange = x[1] > x[0] ? x : [x[0] - 1, x[0] + 1];
    this.yRange = y[1] > y[0] ? [y[0], y[1] + (grid ? 0 : (y[1] - y[0]) * 0.05)] : [y[0], y[0] + 1];
    const widest = (/** @type {number[]} */ range) =>
      DIGIT * Math.max(1, ...Chart.ticks(range, 10, grid ? 1 : 0).map((tick) => Chart.short(tick).length));
    const [xRoom, yRoom] = [widest(this.xRange), hasTicks ? widest(this.yRange) + 30 : 4];
    this.left = yRoom;
    this.right = Math.max(width - xRoom / 2 - 4, this.left + 40);
    this.top = 8;
    this.bottom = Math.max(height - 40, 50);
    if (grid) this.makeSquare(x[1] - x[0], y[1] - y[0]);
    for (const tick of hasTicks ? Chart.ticks(this.yRange, (this.bottom - this.top) / 40, grid ? 1 : 0) : []) {
      const at = this.y(tick);
      if (!grid) this.add("line", { x1: this.left, x2: this.right, y1: at, y2: at, stroke: "var(--rule)" });
      this.add("text", { x: this.left - 6, y: at + 4, "text-anchor": "end" }, Chart.short(tick));
    }
    for (const tick of hasTicks ? Chart.ticks(this.xRange, (this.right - this.left) / (xRoom + 24), xStep) : []) {
      this.add("text", { x: this.x(tick), y: this.bottom + 16, "text-anchor": "middle" }, Chart.short(tick));
    }
    this.add("text", { x: (this.left + this.right) / 2, y: this.bottom + 35, "text-anchor": "middle" }, xLabel);
    const upright = `translate(${this.left - yRoom + 13} ${Math.max((this.top + this.bottom) / 2, 16)}) rotate(-90)`;
    this.add("text", { transform: upright, "text-anchor": "middle" }, yLabel);
  }

  /**
   * A corridor is stretched to a visible thickness.
   * @param {number} cols
   * @param {number} rows
   */
  makeSquare(cols, rows) {
    const side = Math.min((this.right - this.left) / cols, (this.bottom - this.top) / rows);
    const spare = this.right - this.left - Math.max(cols * side, 16);
    this.left += spare / 2;
    this.right -= spare / 2;
    this.bottom = this.top + Math.max(rows * side, 16);
  }

  /**
   * About `count` round values within a range.
   * @param {number[]} range
   * @param {number} count
   * @param {number} leastStep
   */
  static ticks([low, high], count, leastStep) {
    const rough = (high - low) / Math.max(count, 1);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = Math.max(([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power, leastStep);
    const first = Math.ceil(low / step);
    return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
  }

  /** @param {number} value */
  static short(value) {
    const size = Math.abs(value);
    const notation = size >= 1e5 ? "compact" : size > 0 && size < 1e-4 ? "scientific" : "standard";
    return value.toLocaleString("en", { notation, maximumSignificantDigits: 6, useGrouping: false });
  }

  /**
   * The least and the greatest of some values, and of `also`.
   * @param {number[]} values
   * @param {number} also
   * @returns {Pair}
   */
  static span(values, also = values[0] ?? 0) {
    return [values.reduce((a, b) => Math.min(a, b), also), values.reduce((a, b) => Math.max(a, b), also)];
  }

  /** @param {number} value */
  x(value) {
    const [low, high] = this.xRange;
    return this.left + ((value - low) / (high - low)) * (this.right - this.left);
  }

  /** @param {number} value */
  y(value) {
    const [low, high] = this.yRange;
    const along = ((value - low) / (high - low)) * (this.bottom - this.top);
    return this.isGrid ? this.top + along : this.bottom - along;
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  add(tag, attributes, text = "") {
    const node = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    node.textContent = text;
    return this.svg.appendChild(node);
  }

  /**
   * @param {Pair[]} points
   * @param {string} colour
   * @param {Record<string, string | number>} style
   */
  line(points, colour, style = {}) {
    const placed = points.map(([x, y]) => `${this.x(x).toFixed(1)},${this.y(y).toFixed(1)}`).join(" ");
    this.add("polyline", { points: placed, fill: "none", stroke: colour, "stroke-width": 2, ...style });
    if (points.length === 1) this.dot(points[0], colour);
  }

  /**
   * @param {Pair} point
   * @param {string} colour
   */
  dot([x, y], colour) {
    this.add("circle", { cx: this.x(x), cy: this.y(y), r: 4, fill: colour });
  }

  /**
   * Calls back with the point under a mouse or a finger, for as long as it is over the chart.
   * @param {(point: Pair) => void} read
   */
  onPoint(read) {
    const follow = (/** @type {PointerEvent} */ event) => {
      const frame = this.svg.getBoundingClientRect();
      const undo = (/** @type {"x" | "y"} */ axis, /** @type {number} */ pixel) => {
        const [low, high] = axis === "x" ? this.xRange : this.yRange;
        return low + ((pixel - this[axis](low)) / (this[axis](high) - this[axis](low))) * (high - low);
      };
      read([undo("x", event.clientX - frame.left), undo("y", event.clientY - frame.top)]);
    };
    Object.assign(this.svg, { onpointerdown: follow, onpointermove: follow });
  }

  /**
   * Calls back with how far a key moves, right and down. Tabbing to the chart counts as a move of nothing.
   * @param {(by: Pair) => void} move
   */
  onKey(move) {
    /** @type {Record<string, Pair | undefined>} */
    const keys = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
      Home: [-Infinity, 0],
      End: [Infinity, 0],
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const by = keys[event.key];
      if (!by) return;
      event.preventDefault();
      move(by);
    };
    const onkeyup = (/** @type {KeyboardEvent} */ event) => event.key === "Tab" && move([0, 0]);
    Object.assign(this.svg, { onkeydown, onkeyup });
  }
}

/**
 * The nearest of the places 0 to `count - 1`.
 * @param {number} place
 * @param {number} count
 */
const within = (place, count) => Math.max(Math.min(place, count - 1), 0);
