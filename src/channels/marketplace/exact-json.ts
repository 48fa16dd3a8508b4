import { parse, stringify } from "lossless-json";
import { type Json, valueAt } from "../../json.js";

/** An integer that a double may not hold. It can match inside a string too, which costs only time. */
const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

function exactNumber(digits: string): number | bigint {
  const number = Number(digits);
  return Number.isSafeInteger(number) || !/^-?\d+$/.test(digits) ? number : BigInt(digits);
}

/** JSON with its 19-digit ids as bigints, or undefined if the text is not JSON. */
export function parseExact(text: string): unknown {
  try {
    return LONG_NUMBER.test(text) ? parse(text, null, exactNumber) : JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function stringifyExact(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    // The built-in one is several times faster, but refuses a bigint.
    return stringify(value) as string;
  }
}

// The platforms' answers differ from their own schemas now and then, so each value is read by its path, if it is there.

export const at = (root: unknown, path: string): unknown => valueAt(root as Json, path);

/** A string or a number as text; undefined for an empty string or anything else. */
export function textAt(root: unknown, path: string): string | undefined {
  const value = at(root, path);
  return typeof value === "number" || typeof value === "bigint" || (typeof value === "string" && value !== "")
    ? String(value)
    : undefined;
}

export function numberAt(root: unknown, path: string): number | undefined {
  const value = at(root, path);
  return typeof value === "number" ? value : undefined;
}

/** An ISO date as epoch milliseconds. */
export const timeAt = (root: unknown, path: string): number | undefined =>
  Date.parse(textAt(root, path) ?? "") || undefined;

export function listAt(root: unknown, path: string): unknown[] {
  const value = at(root, path);
  return Array.isArray(value) ? value : [];
}

/** Sets the value in place, making the objects on its path. */
export function putAt(root: unknown, path: string, value: unknown): void {
  const keys = path.split(".");
  const last = keys.pop() as string;
  let node = root as Record<string, unknown>;
  for (const key of keys) {
    node[key] ??= {};
    node = node[key] as Record<string, unknown>;
  }
  node[last] = value;
}
