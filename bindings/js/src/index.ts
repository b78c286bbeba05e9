// Exact shortest paths between all squares of a board, or all nodes of a graph, from small tables.

import init, { Core, pieceNames } from "./core.js";
import { bytesOf, type Options, withDescription } from "./options.js";
import { Table } from "./table.js";

export type { Field } from "./field.js";
export type { Info, Stats } from "./figures.js";
export type { Bytes, Edge, Grid, Options } from "./options.js";
export type { Heading, Place, Square } from "./places.js";
export type { Changes, Table } from "./table.js";

let loading: Promise<unknown> | undefined;

/** Loads the module once. A failure is not kept, so the next call tries again. */
function load(): Promise<unknown> {
  const address = new URL("./core_bg.wasm", import.meta.url);
  // Node cannot fetch a file. Asked for like this, its module is hidden from bundlers.
  type Node = { process: { getBuiltinModule(name: "fs"): { readFileSync(path: URL): BufferSource } } };
  const read = () => (globalThis as unknown as Node).process.getBuiltinModule("fs").readFileSync(address);
  loading ??= init({
    module_or_path: address.protocol === "file:" && "process" in globalThis ? read() : address,
  }).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Builds a table in memory, on the calling thread. In a page, build a large one in a worker. */
export async function build<P = number[]>(options: Options): Promise<Table<P>> {
  await load();
  return new Table(withDescription(options, (description) => description.build()));
}

/** Builds nothing, and answers the same questions by searching. */
export async function search<P = number[]>(options: Options): Promise<Table<P>> {
  await load();
  return new Table(withDescription(options, (description) => description.search()));
}

/** Opens the bytes of a table, from `toBytes` or from a file that the command wrote. */
export async function open<P = number[]>(bytes: ArrayBuffer | Uint8Array): Promise<Table<P>> {
  await load();
  const given = typeof bytes === "string" ? undefined : bytesOf(bytes);
  if (!given) throw new TypeError("open takes a table's bytes; read or fetch its file first");
  return new Table(Core.open(given));
}

/** The names of the built-in pieces. */
export async function pieces(): Promise<string[]> {
  await load();
  return pieceNames();
}
