// Making reports in a scratch folder. `.ci/run` puts tablewalk on the PATH.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "tablewalk-"));
after(() => rmSync(folder, { recursive: true }));

/** `line` is split at spaces, except between single quotes. */
export function tablewalk(line) {
  const words = line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ""));
  return execFileSync("tablewalk", words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** Returns the file's address. */
export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return pathToFileURL(join(folder, name)).href;
}

let reports = 0;

/** The address of a report of these rules, or of tables built from each of a list of them. */
export function report(what) {
  const name = `report-${reports++}`;
  if (!Array.isArray(what)) return write(`${name}.html`, tablewalk(`report ${what} -o -`));
  for (const rules of what) tablewalk(`build ${rules} -o ${name}`);
  return report(name);
}

/** A browser's path: from the variable of its name in capitals, or the PATH. */
export const browserPath = (name, command = name) =>
  process.env[name.toUpperCase()] ?? execFileSync("which", [command], { encoding: "utf8" }).trim();
