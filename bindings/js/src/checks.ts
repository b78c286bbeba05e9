// WebAssembly would turn any value into some number, so each is checked first.

export const shown = (value: unknown): string =>
  (Array.isArray(value)
    ? `[${value.slice(0, 6).map(shown).join(", ")}]`
    : typeof value === "string"
      ? `"${value}"`
      : String(value)
  ).slice(0, 80);

export const isList = (value: unknown): value is ArrayLike<unknown> & Iterable<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

export const isWholeNumber = (name: string): boolean =>
  Number.isSafeInteger(Number(name)) && String(Number(name)) === name;

export function listOf(value: unknown, what: string): unknown[] {
  if (!isList(value)) throw new TypeError(`${what} must be a list, not ${shown(value)}`);
  return Array.from(value);
}

export function numberOf(value: unknown, what: string): number {
  if (typeof value !== "number" || Number.isNaN(value))
    throw new TypeError(`${what} must be a number, not ${shown(value)}`);
  return value;
}

export const numbersOf = (values: unknown, what: string): Float64Array =>
  Float64Array.from(listOf(values, what), (value) => numberOf(value, `each of ${what}`));

export function countOf(value: unknown, what: string): number {
  if (typeof value === "number" && value >>> 0 === value) return value;
  throw new RangeError(`${what} must be a whole number from 0, not ${shown(value)}`);
}

/** A misspelt keyword would otherwise change an answer in silence. */
export function only<T extends object>(keywords: T, ...known: (keyof T)[]): T {
  const isObject = typeof keywords === "object" && keywords !== null;
  const other = isObject ? Object.keys(keywords).find((key) => !known.includes(key as keyof T)) : shown(keywords);
  if (other !== undefined)
    throw new TypeError(`there is no option \`${other}\` here; give an object with ${known.join(", ")}`);
  return keywords;
}
