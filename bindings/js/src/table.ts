// Questions by squares, poses or nodes.

import { countOf, listOf, numberOf, numbersOf, only, shown } from "./checks.js";
import type { Core } from "./core.js";
import { Field } from "./field.js";
import type { Info, Stats } from "./figures.js";
import { type Edge, edgesOf, type Options } from "./options.js";
import { Owner } from "./owner.js";
import { type Place, Places } from "./places.js";

export interface Changes {
  close?: readonly Place[];
  open?: readonly Place[];
  /** New costs of entry. */
  costs?: readonly (readonly [Place, number])[];
  edges?: readonly Edge<Place>[];
  bothWays?: boolean;
}

/** Splits a list of numbers that are each followed by a distance. */
const inPairs = (all: Float64Array): [number, number][] =>
  Array.from({ length: all.length / 2 }, (_, at) => [all[2 * at], all[2 * at + 1]]);

/**
 * A table, a changed one or a search. They answer alike.
 *
 * `P` is the type of the places in its answers: a square unless you name another, such as `string` for a graph.
 */
export class Table<P = number[]> extends Owner<Core> {
  /** What was skipped or rounded in reading its rules. */
  readonly notes: string[];
  readonly #places: Places<P>;
  readonly #core = () => this.core;

  constructor(core: Core, places = new Places<P>(core)) {
    super(core);
    this.notes = core.notes();
    this.#places = places;
  }

  /** `[rows, cols]` or `[floors, rows, cols]`; empty for a graph. */
  get shape(): readonly number[] {
    return this.#places.shape;
  }

  get info(): Info {
    return JSON.parse(this.core.info());
  }

  /** A board's open squares, or a graph's nodes, in order. */
  get nodes(): P[] {
    return Array.from(this.core.openGoals(), (goal) => this.#places.ofGoal(goal));
  }

  /** `Infinity` for no path. */
  distance(start: Place, goal: Place): number {
    return this.core.distance(this.#start(start), this.#goal(goal));
  }

  /** From `start` to `goal`, both included; `null` for no path. A `straight` one is as short, and is made of few lines. */
  path(start: Place, goal: Place, keywords?: { straight?: boolean }): P[] | null {
    const states = this.core.path(
      this.#start(start),
      this.#goal(goal),
      !!(keywords && only(keywords, "straight").straight),
    );
    return states ? this.#places.ofStates(states) : null;
  }

  /** The name of each move of that path. In a graph, a move is the node that it leads to. */
  moves(start: Place, goal: Place, keywords: { straight?: boolean } = {}): (string | number)[] | null {
    const names = this.core.moves(this.#start(start), this.#goal(goal), !!only(keywords, "straight").straight);
    return names?.map((name) => this.#places.ofMove(name)) ?? null;
  }

  /** The ends of the straight path's lines. */
  waypoints(start: Place, goal: Place): P[] | null {
    const states = this.core.waypoints(this.#start(start), this.#goal(goal));
    return states ? this.#places.ofStates(states) : null;
  }

  /** The square to head for when `goal` may be a wall, or cut off. */
  closest(start: Place, goal: Place): P {
    return this.#places.ofGoal(this.core.closest(this.#start(start), this.#goal(goal)));
  }

  /** The place after `start` on its path; the start itself at the goal, or with no path. */
  next(start: Place, goal: Place): P {
    return this.#places.ofState(this.core.next(this.#start(start), this.#goal(goal)));
  }

  /** The first of `moves`; `null` if there is no path, or no need to move. */
  nextMove(start: Place, goal: Place): string | number | null {
    const name = this.core.nextMove(this.#start(start), this.#goal(goal));
    return name === undefined ? null : this.#places.ofMove(name);
  }

  /** Every first move that is on a shortest path. */
  bestMoves(start: Place, goal: Place): (string | number)[] {
    return this.core.bestMoves(this.#start(start), this.#goal(goal)).map((name) => this.#places.ofMove(name));
  }

  /** Each legal move, in priority order. */
  movesFrom(start: Place): { move: string | number; to: P; cost: number }[] {
    const moves: [string, number, number][] = JSON.parse(this.core.movesFrom(this.#start(start)));
    return moves.map(([name, to, cost]) => ({ move: this.#places.ofMove(name), to: this.#places.ofState(to), cost }));
  }

  /** How many shortest paths there are. */
  countPaths(start: Place, goal: Place): bigint {
    return BigInt(this.core.countPaths(this.#start(start), this.#goal(goal)));
  }

  /** Each of them, made when it is asked for. */
  *paths(start: Place, goal: Place): Generator<P[]> {
    const all = this.core.paths(this.#start(start), this.#goal(goal));
    try {
      for (let states = all.take(); states; states = all.take()) yield this.#places.ofStates(states);
    } finally {
      all.free();
    }
  }

  /** The distances to the nearest of some goals, each of which may start at a value. */
  field(goals: readonly Place[], keywords: { values?: ArrayLike<number> } = {}): Field<P> {
    const { values } = only(keywords, "values");
    const core = this.core.field(this.#many(goals, false, "goals"), values && numbersOf(values, "`values`"));
    return new Field(core, this.#places);
  }

  /** All that is at most `limit` away, nearest first, with the `blocked` squares closed. */
  within(
    start: Place,
    limit: number,
    keywords: { blocked?: readonly Place[] } = {},
  ): { squares: P[]; distances: Float64Array } {
    const blocked = this.#ofTheMap(only(keywords, "blocked").blocked ?? [], "`blocked`");
    const found = inPairs(this.core.within(this.#start(start), numberOf(limit, "the limit"), blocked));
    return {
      squares: found.map(([goal]) => this.#places.ofGoal(goal)),
      distances: Float64Array.from(found, ([, distance]) => distance),
    };
  }

  /** The index and the distance of the `k` nearest goals. */
  nearest(start: Place, goals: readonly Place[], k = 1): [index: number, distance: number][] {
    return inPairs(this.core.nearest(this.#start(start), this.#many(goals, false, "goals"), countOf(k, "k"), true));
  }

  /** The index and the distance of the `k` sources that are nearest to a goal. */
  nearestSources(sources: readonly Place[], goal: Place, k = 1): [index: number, distance: number][] {
    return inPairs(this.core.nearest(this.#goal(goal), this.#many(sources, true, "sources"), countOf(k, "k"), false));
  }

  /** For the whole board, row by row, with `Infinity` on walls. */
  distancesFrom(start: Place): Float64Array {
    return this.core.distancesFrom(this.#start(start));
  }

  /** Likewise, with the best of each square's headings. */
  distancesTo(goal: Place): Float64Array {
    const field = this.field([goal]);
    try {
      return field.distances();
    } finally {
      field.free();
    }
  }

  /** A row for each source, one after another. */
  matrix(sources: readonly Place[], goals: readonly Place[]): Float64Array {
    return this.core.matrix(this.#many(sources, true, "sources"), this.#many(goals, false, "goals"));
  }

  /** Each square's cost of entry, row by row, with `Infinity` for a wall. */
  costs(): Float64Array {
    return this.core.entryCosts();
  }

  /** The square that holds a point, for rules in `metres`. */
  squareAt(x: number, y: number): P {
    return this.#places.ofGoal(this.core.squareAt(numberOf(x, "x"), numberOf(y, "y")));
  }

  /** The x and the y of a square's centre. */
  pointOf(square: Place): number[] {
    return [...this.core.pointOf(this.#goal(square))];
  }

  /** The distribution of all its distances, or of those from one `start`. */
  stats(keywords: { start?: Place } = {}): Stats<P> {
    const { start } = only(keywords, "start");
    const found = JSON.parse(this.core.stats(start === undefined ? undefined : this.#start(start)));
    const pair = found.farthestPair;
    return {
      ...found,
      farthestPair: pair && [this.#places.ofState(pair[0]), this.#places.ofGoal(pair[1])],
      centre: found.centre === null ? null : this.#places.ofState(found.centre),
      distances: Float64Array.from(found.distances),
      counts: Float64Array.from(found.counts),
    };
  }

  /** The columns of `tablewalk measures`, with a row for each of `nodes`. `weights` are for the whole board, row by row. */
  measures(
    keywords: { within?: readonly number[]; weights?: ArrayLike<number>; betweenness?: boolean; sample?: number } = {},
  ): Record<string, Float64Array> {
    const { within = [], weights, betweenness, sample } = only(keywords, "within", "weights", "betweenness", "sample");
    if (sample !== undefined && !betweenness) throw new TypeError("`sample` needs `betweenness: true`");
    const goals = sample === undefined ? undefined : countOf(sample, "`sample`");
    const found = this.core.measures(
      numbersOf(within, "`within`"),
      weights && numbersOf(weights, "`weights`"),
      !!betweenness,
      goals,
    );
    const columns: Record<string, number[]> = JSON.parse(found);
    return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, Float64Array.from(column)]));
  }

  /** It answers as a table that was built for the changed rules would. This one stays as it is. */
  changed(changes: Changes): Table<P> {
    const {
      close = [],
      open = [],
      costs = [],
      edges = [],
      bothWays,
    } = only(changes, "close", "open", "costs", "edges", "bothWays");
    if (bothWays !== undefined && typeof bothWays !== "boolean")
      throw new TypeError(`\`bothWays\` must be true or false, not ${shown(bothWays)}`);
    const priced = listOf(costs, "`costs`").map((pair) => listOf(pair, "each of `costs`"));
    const places = [...listOf(close, "`close`"), ...listOf(open, "`open`"), ...priced.map(([place]) => place)];
    const sites = this.#ofTheMap(places, "changes");
    const closed = new Set(sites.subarray(0, close.length));
    const both = sites.findIndex((site, at) => at >= close.length && closed.has(site));
    if (both >= 0)
      throw new RangeError(`${shown(places[both])} is closed, and also opened or given a cost; leave one out`);
    const values = [
      ...Array.from(close, () => Infinity),
      ...Array.from(open, () => NaN),
      ...priced.map(([, cost]) => numberOf(cost, "a cost")),
    ];
    const [ends, edgeCosts] = edgesOf(edges, "`edges`");
    const core = this.core.changed(
      sites,
      Float64Array.from(values),
      this.#many(ends, false, "`edges`"),
      edgeCosts,
      bothWays,
    );
    return new Table(core, this.#places);
  }

  /** A whole table for the rules of a search or a changed table. */
  build(keywords: Pick<Options, "layout"> = {}): Table<P> {
    return new Table(this.core.build(String(only(keywords, "layout").layout ?? "auto")), this.#places);
  }

  /** The file that the command would write. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.core.toBytes() as Uint8Array<ArrayBuffer>;
  }

  /** Checks every byte against its checksum. */
  verify(): void {
    this.core.verify();
  }

  #start(place: Place): number {
    return this.#places.number(place, true, this.#core);
  }

  #goal(place: Place): number {
    return this.#places.number(place, false, this.#core);
  }

  #many(places: unknown, areStarts: boolean, what: string): Uint32Array {
    return this.#places.numbers(places, areStarts, what, this.#core);
  }

  /** In cells, the squares that a change can close are smaller than the table's. */
  #ofTheMap(places: unknown, what: string): Uint32Array {
    if (!this.shape.length || !listOf(places, what).length) return this.#many(places, false, what);
    const map = this.core.ofTheMap();
    try {
      return new Places(map).numbers(places, false, what, () => map);
    } finally {
      map.free();
    }
  }
}
