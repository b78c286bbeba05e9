// The distances to one goal, or to the best of several.

import type { FieldCore } from "./core.js";
import { Owner } from "./owner.js";
import type { Place, Places } from "./places.js";

/** It is opened once, for many questions. */
export class Field<P = number[]> extends Owner<FieldCore> {
  readonly #places: Places<P>;
  readonly #core = () => this.core;

  constructor(core: FieldCore, places: Places<P>) {
    super(core);
    this.#places = places;
  }

  /** The least of distance plus value; `Infinity` for a wall, or for no path. */
  distance(start: Place): number {
    return this.core.distance(this.#start(start));
  }

  /** The whole board's, row by row, with the best of each square's headings. */
  distances(): Float64Array {
    return this.#places.bySquare(this.core.distances());
  }

  /** The index of the goal that wins, the first in a tie, or -1 for none. */
  nearest(start: Place): number {
    return this.core.nearest(this.#start(start));
  }

  /** Where to go next; the start itself if no move does better. */
  next(start: Place): P {
    return this.#places.ofState(this.core.next(this.#start(start)));
  }

  #start(place: Place): number {
    return this.#places.number(place, true, this.#core);
  }
}
