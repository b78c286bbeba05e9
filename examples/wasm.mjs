// Runs the module of wasm.rs: node wasm.mjs MODULE N TABLE
import { readFileSync, writeFileSync } from "node:fs";

const [module, n, table] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(module));
const wasm = instance.exports;
console.log(`${wasm.build(Number(n))} moves`);
writeFileSync(table, new Uint8Array(wasm.memory.buffer, wasm.table_start(), wasm.table_length()));
