// Reads files and builds tables, so that the page never waits.

import { build, open, pieces, search } from "../dist/index.js";

/** @typedef {import("./level.js").Level} Level */
/** @typedef {{name: string, bytes: Uint8Array, terrain: string, layer: string[]}} Upload */
/** @typedef {{options?: import("tablewalk").Options, table?: Uint8Array, file?: Upload}} Job */
/**
 * A build is answered by its table, and then by its figures.
 * @typedef {object} Answer
 * @property {string} [error]
 * @property {Partial<Level>} [level]
 * @property {string[]} [notes]
 * @property {Uint8Array<ArrayBuffer>} [bytes]
 * @property {number | null} [milliseconds]
 * @property {import("tablewalk").Stats} [stats]
 */

const answer = (/** @type {Answer} */ message) => postMessage(message);

/** @param {Upload} file */
async function read({ name, bytes, terrain, layer }) {
  const isTable = new TextDecoder().decode(bytes.subarray(1, 4)) === "TWK" || name.endsWith(".twk");
  if (!isTable && /only:|not:|water/i.test(terrain))
    throw new Error("The playground has only walls and costs; give each symbol one of those.");
  const stem = name.replace(/\.[^.]*$/, "");
  const given = { map: bytes, name: stem, terrain: terrain || undefined, layer: layer.length ? layer : undefined };
  const table = await (isTable ? open(bytes) : search({ ...given, moves: "0,1" }));
  try {
    const [{ hex, piece, moves }, [rows, cols]] = [table.info, table.shape];
    if (table.shape.length !== 2)
      throw new Error(`${name} is a graph, or has floors. The playground shows one floor of a board.`);
    const own = (await pieces()).includes(piece ?? "") ? piece : moves;
    const level = { rows, cols, costs: table.costs(), ...(hex && { hex }) };
    answer({
      level: isTable ? { ...level, hex: hex ?? "", piece: own ?? "", table: bytes } : level,
      notes: table.notes,
    });
  } finally {
    table.free();
  }
}

/** @param {Job} job */
async function make({ options, table: given }) {
  await pieces();
  const started = performance.now();
  const table = await (given ? open(given) : build({ ...options, name: "board" }));
  try {
    answer({ milliseconds: given ? null : performance.now() - started, bytes: table.toBytes() });
    answer({ stats: table.stats() });
  } finally {
    table.free();
  }
}

addEventListener("message", (/** @type {MessageEvent<Job>} */ { data }) =>
  (data.file ? read(data.file) : make(data)).catch((error) => answer({ error: error.message })),
);
