// The controls, and the level that they edit.

import { addressOf, levelIn } from "./address.js";
import { drawFigures } from "./figures.js";
import { Jobs } from "./jobs.js";
import { commandOf, FIRST, optionsOf, resized } from "./level.js";
import { BoardView } from "./pointing.js";
import { open, pieces } from "../dist/index.js";

/** @typedef {import("./level.js").Level} Level */

/** @type {Record<string, {file: string, terrain: string} & Partial<Level>>} */
const EXAMPLES = {
  "A keep": { file: "keep.txt", terrain: "H=1,M=1,T=1,v=1,~=3", piece: "octile", hex: "" },
  "A maze": { file: "maze.txt", terrain: "", piece: "rook", hex: "" },
  "An island": { file: "island.txt", terrain: "~=4", piece: "hex", hex: "odd-r" },
  "A warehouse": { file: "warehouse.map", terrain: "", piece: "robot", hex: "" },
};
/** A stroke or a slide is built once it has rested this long. */
const REST_MILLISECONDS = 40;
const MOST_UNDOS = 100;
const MOST_FILE_BYTES = 256 << 20;

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const [builds, reads] = [new Jobs(), new Jobs()];
/** @type {Level[]} */
const earlier = [];
let level = FIRST;
let timer = 0;
/** What is on show, and its figures. @type {{table: import("tablewalk").Table, draw: () => void} | undefined} */
let shown;
/** The last that was given, to read again with another legend. @type {File | undefined} */
let lastFile;
const view = new BoardView(level, (costs, isNewStroke) => edit({ costs }, isNewStroke));

const say = (text = "") => Object.assign(byId("notice"), { textContent: text });

/**
 * @param {Partial<Level>} changes
 * @param {boolean} isNewStep whether undo stops here
 */
function edit(changes, isNewStep = true) {
  if (isNewStep && earlier.push(level) > MOST_UNDOS) earlier.shift();
  const wasTable = level.table && !changes.table;
  adopt({ ...level, table: undefined, ...changes });
  if (wasTable) say("This is a new table, from the other's walls, costs and piece alone. Undo brings that one back.");
}

/** @param {Level} next */
function adopt(next) {
  level = next;
  say();
  view.show(level);
  shown?.table.free();
  shown = undefined;
  [input("piece").value, input("choices").value, input("hex").value] = [level.piece, level.piece, level.hex ?? ""];
  input("size").valueAsNumber = Math.max(level.rows, level.cols);
  byId("size-text").textContent = `${level.rows} × ${level.cols}`;
  input("undo").disabled = earlier.length === 0;
  offer("table-link", undefined);
  for (const id of ["figures", "histogram"]) byId(id).ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(() => rebuild(next), REST_MILLISECONDS);
}

/**
 * @param {string} id of a link
 * @param {BlobPart | undefined} content
 */
function offer(id, content) {
  URL.revokeObjectURL(byId(id).getAttribute("href") ?? "");
  if (content) byId(id).setAttribute("href", URL.createObjectURL(new Blob([content])));
  else byId(id).removeAttribute("href");
}

/** @param {Level} own */
function rebuild(own) {
  const options = optionsOf(own);
  const map = own.table ? undefined : /** @type {string | undefined} */ (options.map);
  offer("board-link", map);
  byId("board-link").hidden = !map;
  byId("command").textContent = own.table ? "This table was opened, not built here." : commandOf(options);
  /** @type {Parameters<typeof drawFigures>[0]} */
  let built;
  let opening = Promise.resolve();
  builds.start({ options, table: own.table }, async ({ error, bytes, milliseconds = null, stats }) => {
    if (own !== level) return;
    if (error) return say(error);
    if (bytes) {
      built = { bytes, milliseconds };
      opening = open(bytes).then((table) => (own === level ? show(table, bytes) : table.free()));
    }
    await opening.catch((failure) => say(failure.message));
    if (own !== level || !shown) return;
    shown.draw = () => drawFigures(built, stats);
    shown.draw();
    for (const id of stats ? ["figures", "histogram"] : []) byId(id).ariaBusy = "false";
  });
}

/**
 * @param {import("tablewalk").Table} table
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function show(table, bytes) {
  shown = { table, draw: () => {} };
  view.show(level, table);
  offer("table-link", bytes);
  const { address, isWhole } = addressOf(level);
  history.replaceState(null, "", address);
  byId("sharing").textContent = isWhole
    ? "The address holds this level, so you can share it."
    : "This board is too much for the address to hold.";
}

/**
 * @param {File} file
 * @param {Partial<Level>} [more]
 */
async function read(file, more) {
  if (file.size > MOST_FILE_BYTES) return say(`${file.name} is over 256 MiB; open it with the command.`);
  lastFile = file;
  const layer = input("layers")
    .value.split(",")
    .flatMap((name) => name.trim() || []);
  const upload = {
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
    terrain: input("legend").value,
    layer,
  };
  reads.start({ file: upload }, ({ error, level: found, notes }) => {
    if (error) return say(error);
    const next = { hex: /** @type {const} */ (""), ...found, ...more };
    edit({ piece: pieceFor(next.hex), ...next });
    say(notes?.join(". "));
  });
}

/** The piece stays, unless it is only for the other kind of board. @param {Level["hex"]} hex */
function pieceFor(hex) {
  if (hex) return ["king", "grid4", "grid8", "octile", "robot"].includes(level.piece) ? "hex" : level.piece;
  return level.piece === "hex" ? "octile" : level.piece;
}

function undo() {
  const last = earlier.pop();
  if (last) adopt(last);
}

function followAddress() {
  try {
    adopt(levelIn(location.hash));
  } catch (error) {
    adopt(level);
    say(/** @type {Error} */ (error).message);
  }
}

/** @type {(id: string, event: string, act: (control: HTMLInputElement) => unknown) => void} */
const on = (id, event, act) => byId(id).addEventListener(event, () => act(input(id)));
const failed = (/** @type {Error} */ error) => say(error.message);
let isSliding = false;

for (const id of ["piece", "choices"]) on(id, "change", ({ value }) => edit({ piece: value }));
on("hex", "change", ({ value }) => {
  const hex = /** @type {Level["hex"]} */ (value);
  edit({ hex, piece: pieceFor(hex) });
});
on("size", "input", ({ valueAsNumber }) => {
  // A slide starts from the board before it, so sliding back loses nothing.
  edit(resized((isSliding && earlier.at(-1)) || level, valueAsNumber), !isSliding);
  isSliding = true;
});
on("size", "change", () => {
  isSliding = false;
});
on("undo", "click", undo);
on("clear", "click", () => edit({ costs: level.costs.map(() => 1) }));
on("file", "change", (control) => {
  if (control.files?.[0]) read(control.files[0]).catch(failed);
  control.value = "";
});
for (const id of ["legend", "layers"]) on(id, "change", () => lastFile && read(lastFile).catch(failed));
on("example", "change", async (control) => {
  const { file, terrain, ...more } = EXAMPLES[control.value];
  [input("legend").value, input("layers").value, control.value] = [terrain, "", ""];
  await fetch(`levels/${file}`)
    .then(async (found) => read(new File([await found.blob()], file), more))
    .catch(failed);
});
byId("rules").addEventListener("submit", (event) => event.preventDefault());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer?.files[0]) read(event.dataTransfer.files[0]).catch(failed);
});
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping) undo();
});
addEventListener("hashchange", followAddress);
addEventListener("resize", () => shown?.draw());

byId("example").append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
followAddress();
pieces().then((names) => {
  // These two need floors.
  byId("choices").append(...names.filter((name) => !/^grid2?6$/.test(name)).map((name) => new Option(name)));
  input("choices").value = level.piece;
}, failed);
