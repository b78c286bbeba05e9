// Where a board's squares or hexagons lie on its map, with floors side by side. Neighbours are 1 apart.

/** From one pushed row or column of hexagons to the next. */
const PITCH = Math.sqrt(3) / 2;

class Plan {
  /** @param {{floors: number | null, rows: number, cols: number, hex: string | null}} board */
  constructor({ floors, rows, cols, hex }) {
    this.floors = floors ?? 1;
    this.rows = rows;
    this.cols = cols;
    this.hex = hex;
    this.isPlain = !floors && !hex;
    const [places, lines] = this.mirrored(cols, rows);
    this.floorSize = hex ? this.mirrored(places + 0.5, (lines + 1 / 3) * PITCH) : [cols, rows];
    const [width, height] = this.floorSize;
    this.across = Math.min(Math.ceil(Math.sqrt((1.6 * this.floors * height) / width)), this.floors);
    const gap = floors ? Math.max(width, height) / 10 : 0;
    this.cell = [width + gap, height + gap];
    this.size = [this.across * this.cell[0] - gap, Math.ceil(this.floors / this.across) * this.cell[1] - gap];
  }

  /**
   * All is worked out for pushed rows. Pushed columns are their mirror image.
   * @param {number} across
   * @param {number} down
   */
  mirrored(across, down) {
    return this.hex?.endsWith("q") ? [down, across] : [across, down];
  }

  /** Where a line's first centre is. @param {number} line */
  indent(line) {
    return (line % 2 === 0) === this.hex?.startsWith("even") ? 1 : 0.5;
  }

  /** @param {number[]} square its floor, its row and its column */
  centre([floor, row, col]) {
    const [place, line] = this.mirrored(col, row);
    const [x, y] = this.hex ? this.mirrored(place + this.indent(line), (line + 2 / 3) * PITCH) : [col + 0.5, row + 0.5];
    return [x + (floor % this.across) * this.cell[0], y + Math.floor(floor / this.across) * this.cell[1]];
  }

  /**
   * The floor, the row and the column at a point. They may be off the board.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const right = within(Math.floor(x / this.cell[0]), this.across);
    const down = within(Math.floor(y / this.cell[1]), Math.ceil(this.floors / this.across));
    const [floor, left, top] = [down * this.across + right, x - right * this.cell[0], y - down * this.cell[1]];
    if (!this.hex) return [floor, Math.floor(top), Math.floor(left)];
    const [along, lines] = this.mirrored(left, top);
    const nearestOn = (/** @type {number} */ line) => {
      const place = Math.round(along - this.indent(line));
      return [Math.hypot(along - this.indent(line) - place, lines - (line + 2 / 3) * PITCH), place, line];
    };
    const above = Math.floor(lines / PITCH - 2 / 3);
    const [first, second] = [nearestOn(above), nearestOn(above + 1)];
    const [, place, line] = first[0] <= second[0] ? first : second;
    const [col, row] = this.mirrored(place, line);
    return [floor, row, col];
  }

  /** The nearest on the board. @param {number[]} square */
  clamped([floor, row, col]) {
    return [within(floor, this.floors), within(row, this.rows), within(col, this.cols)];
  }
}
