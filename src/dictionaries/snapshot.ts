import { createHash } from "node:crypto";
import { DICTIONARIES, type DictionaryName, type Entry, type Snapshot } from "../check/snapshot.js";

const line = ({ value, channels, validFrom, validUntil, discount }: Entry): string =>
  [value.length, value, channels?.join(), validFrom, validUntil, discount?.amount, discount?.unit].join("|");

/** The version depends on what is listed and in what order, which fixes follow, but not on how it was saved. */
export function createSnapshot(lists: Partial<Record<DictionaryName, readonly Entry[]>>): Snapshot {
  const entries = Object.fromEntries(DICTIONARIES.map((name) => [name, lists[name] ?? []]));
  const hash = createHash("sha256");
  for (const [name, list] of Object.entries(entries)) hash.update(`\n${name}\n${list.map(line).join("\n")}`);
  return { version: hash.digest("hex").slice(0, 16), entries: entries as Record<DictionaryName, readonly Entry[]> };
}
