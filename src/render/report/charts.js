// Axes and lines in SVG, drawn at the element's own size so that text stays legible on a phone.

/** @typedef {[number, number]} Pair */

// biome-ignore lint/correctness/noUnusedVariables: report.js follows this file in one script element.
class Chart {
  /**
   * Clears `svg` and draws the axes.
   * @param {Element} svg
   * @param {{x: Pair, y: Pair, xLabel: string, yLabel: string, wholeX?: boolean}} axes
   */
  constructor(svg, { x, y, xLabel, yLabel, wholeX = false }) {
    const { width, height } = svg.getBoundingClientRect();
    svg.replaceChildren();
    this.svg = svg;
    this.xRange = x[1] > x[0] ? x : [x[0] - 1, x[0] + 1];
    this.yRange = y[1] > y[0] ? [y[0], y[1] + (y[1] - y[0]) * 0.05] : [y[0], y[0] + 1];
    this.left = 56;
    this.right = Math.max(width - 14, 100);
    this.top = 8;
    this.bottom = Math.max(height - 40, 50);
    for (const tick of Chart.ticks(this.yRange, 6, 0)) {
      const at = this.y(tick);
      this.add("line", { x1: this.left, x2: this.right, y1: at, y2: at, stroke: "var(--rule)" });
      this.add("text", { x: this.left - 6, y: at + 4, "text-anchor": "end" }, Chart.short(tick));
    }
    for (const tick of Chart.ticks(this.xRange, width / 55, wholeX ? 1 : 0)) {
      this.add("text", { x: this.x(tick), y: this.bottom + 16, "text-anchor": "middle" }, Chart.short(tick));
    }
    this.add("text", { x: (this.left + this.right) / 2, y: this.bottom + 35, "text-anchor": "middle" }, xLabel);
    const upright = `translate(12 ${(this.top + this.bottom) / 2}) rotate(-90)`;
    this.add("text", { transform: upright, "text-anchor": "middle" }, yLabel);
  }

  /**
   * About `count` round values within a range.
   * @param {number[]} range
   * @param {number} count
   * @param {number} leastStep
   */
  static ticks([low, high], count, leastStep) {
    const rough = (high - low) / Math.max(count, 2);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = Math.max(([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power, leastStep);
    const first = Math.ceil(low / step);
    return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
  }

  /** @param {number} value */
  static short(value) {
    return String(Number(value.toPrecision(6)));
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
    return this.bottom - ((value - low) / (high - low)) * (this.bottom - this.top);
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
}
