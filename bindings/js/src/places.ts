// From squares, poses and nodes to a table's numbers, and back.

import { isList, isWholeNumber, listOf, shown } from "./checks.js";
import type { Core } from "./core.js";

export type Heading = "E" | "S" | "W" | "N";
/** `[row, col]`, or `[floor, row, col]`. */
export type Square = readonly number[];
/** A square; a pose, which is a square and a heading; a name such as `"e2"`; or a graph's node. */
export type Place = readonly (number | Heading)[] | string | number;

const HEADINGS: readonly unknown[] = ["E", "S", "W", "N"];
/** Marks a start that is a square, in its best heading. */
const ANY_HEADING = 2 ** 31;

/** It knows nothing of walls, so a table shares it with its changes and its fields, and it outlives them all. */
export class Places<P> {
  /** Empty for a graph. */
  readonly shape: readonly number[];
  readonly headings: number;
  readonly #labels: (string | number)[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(core: Core) {
    this.shape = Object.freeze([...core.shape()]);
    this.headings = core.headings();
    if (this.shape.length) return;
    const names = core.names();
    this.#labels = names.every(isWholeNumber) ? names.map(Number) : names;
    for (const [number, name] of names.entries()) this.#numbers.set(name, number);
  }

  /** `core` looks up other names, and suggests the nearest for one that is wrong. */
  number(place: unknown, isStart: boolean, core: () => Pick<Core, "find">): number {
    const { shape, headings } = this;
    if (typeof place === "string" || (typeof place === "number" && !shape.length))
      return this.#numbers.get(String(place)) ?? core().find(String(place), isStart);
    if (!isList(place) || !shape.length || place.length < shape.length || place.length > shape.length + 1)
      throw this.#refusal(place);
    let goal = 0;
    for (let axis = 0; axis < shape.length; axis++) {
      const at = place[axis];
      if (typeof at !== "number" || at >>> 0 !== at || at >= shape[axis]) throw this.#refusal(place);
      goal = goal * shape[axis] + at;
    }
    if (place.length === shape.length) return isStart && headings > 1 ? goal + ANY_HEADING : goal;
    const heading = HEADINGS.indexOf(place[shape.length]);
    if (heading < 0 || headings === 1) throw this.#refusal(place);
    if (!isStart) throw new RangeError(`only a start has a heading; leave it out of ${shown(place)}`);
    return 4 * goal + heading;
  }

  numbers(places: unknown, areStarts: boolean, what: string, core: () => Core): Uint32Array {
    return Uint32Array.from(listOf(places, what), (place) => this.number(place, areStarts, core));
  }

  #refusal(place: unknown): Error {
    if (!this.shape.length) return new TypeError(`${shown(place)} is no node; give its name or its number`);
    const form = `[${["floor", "row", "col"].slice(-this.shape.length).join(", ")}]`;
    const heading = this.headings > 1 ? ', and perhaps a heading, "N", "E", "S" or "W"' : "";
    return new RangeError(
      `${shown(place)} is no square of this board of ${this.shape.join(" x ")}; give ${form} from 0${heading}`,
    );
  }

  ofGoal(goal: number): P {
    const { shape } = this;
    if (!shape.length) return this.#labels[goal] as P;
    const cols = shape[shape.length - 1];
    const row = (goal / cols) | 0;
    return (
      shape.length === 2 ? [row, goal - row * cols] : [(row / shape[1]) | 0, row % shape[1], goal - row * cols]
    ) as P;
  }

  ofState(state: number): P {
    if (this.headings === 1 || state >= ANY_HEADING) return this.ofGoal(state & (ANY_HEADING - 1));
    return [...(this.ofGoal(state >> 2) as number[]), HEADINGS[state & 3]] as P;
  }

  ofStates(states: Uint32Array): P[] {
    const places = new Array<P>(states.length);
    for (let at = 0; at < states.length; at++) places[at] = this.ofState(states[at]);
    return places;
  }

  /** A graph's move is the node that it leads to. */
  ofMove(name: string): string | number {
    return this.#labels[this.#numbers.get(name) ?? -1] ?? name;
  }

  /** The least of each square's headings. */
  bySquare(byState: Float64Array): Float64Array {
    if (this.headings === 1) return byState;
    return Float64Array.from({ length: byState.length / 4 }, (_, goal) =>
      Math.min(...byState.subarray(4 * goal, 4 * goal + 4)),
    );
  }
}
