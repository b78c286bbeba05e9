// The packed package, as `./test` has installed it in a project outside the checkout.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const project = process.env.TABLEWALK_PROJECT;
export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const sample = (name) => readFileSync(join(root, "data", name));

/** Writes a file of the project, and returns its path. */
export function write(name, text) {
  writeFileSync(join(project, name), text);
  return join(project, name);
}

/** Runs a module there. */
export const run = (name, source) => import(pathToFileURL(write(name, source)));

/** The table that a line of `sh` writes to playground.twk. */
export function builtBy(command) {
  execFileSync("sh", ["-c", `${command} --force`], { cwd: project, stdio: "pipe" });
  return readFileSync(join(project, "playground.twk"));
}
