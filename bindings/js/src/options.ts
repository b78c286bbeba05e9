// From the options of `build` and `search` to the library's description of rules.

import { countOf, isList, isWholeNumber, listOf, numberOf, shown } from "./checks.js";
import { Description } from "./core.js";
import type { Square } from "./places.js";

/** A file's text, or its bytes. */
export type Bytes = string | ArrayBuffer | Uint8Array;
/** Rows, or floors of rows; or one flat array, with `n` for its shape. */
export type Grid = ArrayLike<number | boolean> | readonly Grid[];
/** In a list with no costs, each is 1. `Infinity` takes an edge away. */
export type Edge<P> = readonly [from: P, to: P, cost?: number];

/** The command's flags for rules, in camel case. */
export interface Options {
  /** An open board: `8`, `[rows, cols]` or `[floors, rows, cols]`. Or the shape of flat `walls` or `costs`. */
  n?: number | readonly number[];
  cube?: boolean;
  /** A map in text, or a level that needs no other file; or one for each floor. */
  map?: Bytes | readonly Bytes[];
  /** What the command would take from the name of the map's or the graph's file. */
  name?: string;
  /** A legend: `"~=3,T=wall"`, or `{ "~": 3, T: "wall" }`. */
  terrain?: string | Record<string, number | string>;
  layer?: string | readonly string[];
  metres?: boolean;
  /** 1 or `true` for a wall. */
  walls?: Grid;
  /** Costs of entry, with `Infinity` for a wall. */
  costs?: Grid;
  hex?: "odd-r" | "even-r" | "odd-q" | "even-q";
  /** A built-in piece, `leaper:A,B` or `betza:NOTATION`. */
  piece?: string;
  /** Moves in priority order, such as `"R:0,1 D:1,0@2"`. */
  moves?: string;
  footprint?: number | readonly [rows: number, cols: number];
  radius?: number;
  cell?: number;
  cutCorners?: "never" | "one-side" | "always";
  wrap?: "none" | "horizontal" | "vertical" | "both";
  turnCost?: number | string;
  /** A cost for each step: a file, or a list for each square of each row. */
  weights?: Bytes | readonly Grid[];
  edges?: Bytes | readonly Edge<Square>[];
  graph?: Bytes | readonly Edge<string | number>[];
  columns?: string;
  /** The column of costs; `null` makes each edge cost 1. */
  weight?: string | null;
  graphFormat?: string;
  bothWays?: boolean;
  oneWay?: boolean;
  decimals?: number;
  layout?: "auto" | "full" | "compact";
}

/** The library would refuse larger files, but only once they had been copied in. */
const MOST_BYTES = 2 ** 30;

export function bytesOf(file: unknown): Uint8Array | undefined {
  const bytes =
    typeof file === "string"
      ? new TextEncoder().encode(file)
      : file instanceof ArrayBuffer
        ? new Uint8Array(file)
        : file;
  if (!(bytes instanceof Uint8Array)) return undefined;
  if (bytes.length > MOST_BYTES) throw new RangeError("a file of over 1 GiB does not fit in the module's memory");
  return bytes;
}

const sidesOf = (n: unknown, what: string): number[] =>
  (isList(n) ? Array.from(n) : [n, n]).map((side) => countOf(side, what));

/** The shortest decimal that gives a float of 32 bits, so that 1.1 stays 1.1. */
function asWritten(value: number): number {
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 24) return value;
  for (let digits = 6; ; digits++) {
    const decimal = Number(value.toPrecision(digits));
    if (Math.fround(decimal) === value) return decimal;
  }
}

/** A grid's shape, and its values row by row. */
function flattened(grid: unknown, what: string, n?: unknown): [Uint32Array, Float64Array] {
  const shape: number[] = [];
  for (let part = grid; isList(part); part = part[0]) shape.push(part.length);
  const sides = n === undefined ? shape : sidesOf(n, "each side in `n`");
  const count = shape.reduce((all, side) => all * side, 1);
  if (
    sides.length < 2 ||
    sides.reduce((all, side) => all * side) !== count ||
    (shape.length > 1 && `${sides}` !== `${shape}`)
  )
    throw new RangeError(`\`${what}\` must be a list of rows, or a flat array with \`n: [rows, cols]\` to match`);
  if (8 * count > MOST_BYTES) throw new RangeError(`\`${what}\` does not fit in the module's memory`);
  const values = new Float64Array(count);
  let filled = 0;
  const fill = (part: unknown, depth: number) => {
    if (!isList(part) || part.length !== shape[depth]) throw new RangeError(`the rows of \`${what}\` differ in length`);
    for (const item of part) {
      if (depth + 1 < shape.length) fill(item, depth + 1);
      else if (what !== "walls") {
        const value = numberOf(item, `each of \`${what}\``);
        values[filled++] = part instanceof Float32Array ? asWritten(value) : value;
      } else if (item === 0 || item === 1 || typeof item === "boolean") values[filled++] = item ? Infinity : 1;
      else throw new RangeError(`\`walls\` takes 0 and 1, not ${shown(item)}; give other numbers as \`costs\``);
    }
  };
  fill(grid, 0);
  return [Uint32Array.from(sides), values];
}

/** The ends of all the edges, and their costs. */
export function edgesOf(edges: unknown, what: string): [unknown[], Float64Array] {
  const rows = listOf(edges, what).map((edge) => listOf(edge, `each of ${what}`));
  if (rows.some((row) => row.length !== rows[0].length || row.length < 2 || row.length > 3))
    throw new TypeError(`each of ${what} must be [from, to, cost], or else each [from, to]`);
  return [
    rows.flatMap((row) => row.slice(0, 2)),
    Float64Array.from(rows, (row) => (row.length > 2 ? numberOf(row[2], "a cost") : 1)),
  ];
}

/** Nodes are in the order that they come, or rising if all are whole numbers. Names are compared in NFC, as a file's are. */
function setGraph(description: Description, edges: unknown) {
  const [ends, costs] = edgesOf(edges, "`graph`");
  const other = ends.findIndex((end) => typeof end !== "string" && !Number.isSafeInteger(end));
  if (other >= 0)
    throw new TypeError(`a node of \`graph\` must be a string or a whole number, not ${shown(ends[other])}`);
  const key = (end: unknown) => String(end).normalize();
  const spellings = new Map<string, string>();
  for (const end of ends) if (!spellings.has(key(end))) spellings.set(key(end), String(end));
  const names = [...spellings.values()];
  if (names.every(isWholeNumber)) names.sort((one, another) => Number(one) - Number(another));
  const numbers = new Map(names.map((name, number) => [key(name), number]));
  description.setGraph(
    names,
    Uint32Array.from(ends, (end) => numbers.get(key(end)) ?? 0),
    costs,
  );
}

function setSteps(description: Description, edges: unknown) {
  const [ends, costs] = edgesOf(edges, "`edges`");
  const withFloor = (end: unknown) => {
    const numbers = listOf(end, "a square of `edges`").map((part) =>
      Math.min(countOf(part, "a row or a column"), 2 ** 30),
    );
    if (numbers.length !== 2 && numbers.length !== 3) throw new TypeError(`${shown(end)} in \`edges\` is no square`);
    return [-1, ...numbers].slice(-3);
  };
  description.setSteps(Int32Array.from(ends.flatMap(withFloor)), costs);
}

function describe(description: Description, { name, ...options }: Options) {
  const boards = (["map", "walls", "costs"] as const).filter((key) => options[key] !== undefined);
  if (boards.length > 1)
    throw new TypeError(`\`${boards[0]}\` and \`${boards[1]}\` each give the board; leave one out`);
  for (const [key, value] of Object.entries(options) as [string, unknown][]) {
    if (value === undefined || (key === "n" && (options.walls ?? options.costs))) continue;
    const files =
      key === "map" && Array.isArray(value) ? value : ["map", "weights", "edges", "graph"].includes(key) ? [value] : [];
    const bytes = files.flatMap((file) => bytesOf(file) ?? []);
    if (bytes.length && bytes.length === files.length) {
      // A table takes its file's name up to the last dot.
      const path = name && ["map", "graph"].includes(key) ? name + (name.includes(".") ? "." : "") : key;
      for (const file of bytes) description.addFile(key, path, file);
    } else if (key === "map")
      throw new TypeError("`map` takes a file's text or bytes; give an array as `walls` or `costs`");
    else if (key === "walls" || key === "costs") description.setArray("map", ...flattened(value, key, options.n));
    else if (key === "weights") description.setArray(key, ...flattened(value, key));
    else if (key === "graph") setGraph(description, value);
    else if (key === "edges") setSteps(description, value);
    else if (key === "layer") description.setLayers([value].flat().map(String));
    else
      description.set(
        key === "n" ? "size" : key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
        textOf(key, value),
      );
  }
}

/** A value as its flag would be given it. */
function textOf(key: string, value: unknown): string {
  if (key === "weight" && value === null) return "none";
  if (isList(value) && (key === "n" || key === "footprint")) return sidesOf(value, `each side in \`${key}\``).join("x");
  if (key === "terrain" && typeof value === "object" && value)
    return Object.entries(value)
      .map(([symbol, cost]) => `${symbol === " " ? "space" : symbol}=${cost === Infinity ? "wall" : cost}`)
      .join(",");
  if (typeof value === "object") throw new TypeError(`the option \`${key}\` cannot be ${shown(value)}`);
  return String(value);
}

export function withDescription<T>(options: Options, use: (description: Description) => T): T {
  if (typeof options !== "object" || !options) throw new TypeError('give options, such as { n: 8, piece: "knight" }');
  const description = new Description();
  try {
    describe(description, options);
    return use(description);
  } catch (error) {
    // To the library, an array is a map.
    const array = options.walls ? "walls" : options.costs && "costs";
    if (array && !options.map && error instanceof Error)
      error.message = error.message.replace(/^`map`/, `\`${array}\``);
    throw error;
  } finally {
    description.free();
  }
}
