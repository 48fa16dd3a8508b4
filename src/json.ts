export type Json = string | number | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export const MAX_JSON_DEPTH = 64;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Parsing takes any depth, but whatever walks the result afterwards would overflow the stack. */
export function nestsTooDeep(value: unknown, allowed: number = MAX_JSON_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  return allowed === 0 || Object.values(value).some((child) => nestsTooDeep(child, allowed - 1));
}

/** The value at a dotted path, such as `buttons.0.url`. */
export function valueAt(root: Json, path: string): Json | undefined {
  let node: Json | undefined = root;
  for (const key of path.split(".")) {
    if (typeof node !== "object" || node === null || !Object.hasOwn(node, key)) return undefined;
    node = (node as JsonObject)[key];
  }
  return node;
}

/** A copy of `root` with the existing value at `path` replaced. */
export function withValueAt(root: JsonObject, path: string, value: Json): JsonObject {
  const copy = structuredClone(root);
  const cut = path.lastIndexOf(".");
  const parent = cut < 0 ? copy : (valueAt(copy, path.slice(0, cut)) as JsonObject);
  parent[path.slice(cut + 1)] = value;
  return copy;
}
