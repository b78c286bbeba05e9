// What a mouse, a finger or the keys do on the board: point, pick or paint.

import { FLOOR_COLOUR, Picture, SCALE, WALL_COLOUR } from "./board.js";

/** @typedef {import("./level.js").Level} Level */
/** @typedef {import("tablewalk").Table} Table */

/** @type {Record<string, Pair | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MOST_MOVES = 200;

export class BoardView {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("board"));
  /** @type {Level} */
  #level;
  /** @type {Picture} */
  #picture;
  /** The level's own, once it is built. @type {Table | undefined} */
  #table;
  /** Squares are indices, row by row. */
  #cursor = 0;
  /** The start, and then the goal. @type {number[]} */
  #picked = [];
  /** The last point of a stroke that is under way. @type {PointerEvent | undefined} */
  #stroke;
  #frame = 0;
  /** @type {(costs: Float64Array, isNewStroke: boolean) => void} */
  #paint;

  /**
   * @param {Level} level
   * @param {(costs: Float64Array, isNewStroke: boolean) => void} paint
   */
  constructor(level, paint) {
    [this.#level, this.#picture, this.#paint] = [level, new Picture(this.#canvas, level), paint];
    this.#cursor = (level.rows >> 1) * level.cols + (level.cols >> 1);
    let hasPainted = false;
    this.#canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !brush()) return;
      this.#canvas.setPointerCapture(event.pointerId);
      this.#stroke = event;
      hasPainted = this.#daub([this.#picture.under(event)], true);
    });
    this.#canvas.addEventListener("pointermove", (event) => {
      if (this.#stroke) hasPainted = this.#daub(this.#between(this.#stroke, event), !hasPainted) || hasPainted;
      this.#stroke &&= event;
      this.#point(this.#picture.under(event));
    });
    this.#canvas.addEventListener("lostpointercapture", () => {
      this.#stroke = undefined;
    });
    this.#canvas.addEventListener("click", (event) => brush() || this.#pick(this.#picture.under(event)));
    this.#canvas.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {Level} level
   * @param {Table} [table]
   */
  show(level, table) {
    const { rows, cols, hex } = this.#level;
    if (rows !== level.rows || cols !== level.cols || hex !== level.hex) {
      [this.#picture, this.#picked] = [new Picture(this.#canvas, level), []];
      this.#cursor = (level.rows >> 1) * level.cols + (level.cols >> 1);
    }
    [this.#level, this.#table] = [level, table];
    if (this.#picked.some((square) => level.costs[square] === Infinity)) this.#picked = [];
    this.#redraw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ rows, cols }, by, [row, col]] = [this.#level, ARROWS[event.key], this.#square(this.#cursor)];
    if (by) this.#point(within(row + by[0], rows) * cols + within(col + by[1], cols));
    else if (event.key === "Escape") this.#picked = [];
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (brush()) this.#daub([this.#cursor], true);
    else this.#pick(this.#cursor);
    event.preventDefault();
    this.#redraw();
  }

  /** A quick stroke leaves no gaps. @param {PointerEvent} from @param {PointerEvent} to */
  #between(from, to) {
    const [right, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
    const steps = Math.ceil(Math.hypot(right, down)) + 1;
    return Array.from({ length: steps + 1 }, (_, step) =>
      this.#picture.under({
        clientX: from.clientX + (right * step) / steps,
        clientY: from.clientY + (down * step) / steps,
      }),
    );
  }

  /** Returns whether any square changed. @param {number[]} squares @param {boolean} isNewStroke */
  #daub(squares, isNewStroke) {
    const [costs, cost] = [this.#level.costs.slice(), brush()];
    const changed = squares.filter((square) => square >= 0 && costs[square] !== cost);
    for (const square of changed) costs[square] = cost;
    if (changed.length) this.#paint(costs, isNewStroke);
    return changed.length > 0;
  }

  /** @param {number} square */
  #point(square) {
    if (square < 0 || square === this.#cursor) return;
    this.#cursor = square;
    this.#redraw();
  }

  /** @param {number} square */
  #pick(square) {
    if (square < 0 || this.#level.costs[square] === Infinity) return;
    [this.#cursor, this.#picked] = [square, this.#picked.length === 1 ? [this.#picked[0], square] : [square]];
    this.#redraw();
  }

  #square = (/** @type {number} */ index) => [Math.floor(index / this.#level.cols), index % this.#level.cols];

  #redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const [table, { costs, cols }] = [this.#table, this.#level];
    const [start, goal] = [...this.#picked, this.#cursor].filter((square) => costs[square] !== Infinity);
    const distances = start === undefined ? undefined : table?.distancesFrom(this.#square(start));
    let [path, text] = [/** @type {number[]} */ ([]), table ? `${this.#square(this.#cursor)} is a wall.` : ""];
    if (table && distances && (goal === undefined || goal === start)) {
      text = `Distances from ${this.#square(start)}. ${this.#picked.length ? "Pick a second square." : "Pick it to see paths."}`;
    } else if (table && distances) {
      const [from, to] = [start, goal].map(this.#square);
      const moves = table.moves(from, to);
      path = table.path(from, to)?.map(([row, col]) => row * cols + col) ?? [];
      const names = moves?.slice(0, MOST_MOVES).join(" ") + (path.length > MOST_MOVES + 1 ? " …" : "");
      text = moves
        ? `${from} to ${to}: distance ${format(distances[goal])}, by ${names}`
        : `No path from ${from} to ${to}.`;
    }
    const [least, most] = this.#picture.draw(costs, { distances, path, marks: [...this.#picked, this.#cursor] });
    byId("board-text").textContent = text;
    byId("board-key").replaceChildren(
      element("span", format(least), swatch(SCALE, "swatch scale"), format(most)),
      element("span", swatch(WALL_COLOUR), "wall"),
      element("span", swatch(FLOOR_COLOUR), "not reached"),
      element("span", "striped: costly"),
    );
  }
}

/** The cost that a click paints, or 0 if it explores. */
const brush = () => Number(/** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked")).value);
