import { domainToUnicode } from "node:url";
import type { Fixes } from "../../api/moderation.js";
import { allowsEveryone } from "../../check/canonical.js";
import type { DictionaryName, Entry } from "../../check/snapshot.js";
import type { Finding, Kind } from "../../check/types.js";
import { findingId } from "../../gate/draft.js";

const DICTIONARY_OF: Partial<Record<Kind, DictionaryName>> = {
  link: "domains",
  image: "media",
  phone: "phones",
  email: "emails",
  handle: "handles",
  promo: "promo-codes",
};

export const dictionaryFor = (kind: Kind): DictionaryName | undefined => DICTIONARY_OF[kind];

/** A listed value as people write it: a Cyrillic host in Cyrillic. */
export const readable = (name: DictionaryName, value: string): string =>
  name === "domains" || name === "emails"
    ? value.replace(/(?<![\w/-])xn--[a-z\d-]+(?![^/]*@)/g, (label) => domainToUnicode(label) || label)
    : value;

export function stateOf({ validFrom, validUntil }: Entry, now: number): "valid" | "expired" | "not-started" {
  if (validUntil !== undefined && now >= validUntil) return "expired";
  return validFrom !== undefined && now < validFrom ? "not-started" : "valid";
}

/**
 * The rows that would allow a finding. A value that is listed already, for other dates or channels, gets none: a bare
 * row would take the place of those limits, and make an expired code good for ever.
 */
export function listableFor(finding: Finding): Fixes["listable"] {
  const { kind, code, value, target } = finding;
  const dictionary = kind === "image" && target ? "domains" : dictionaryFor(kind);
  if (!dictionary || !value || !/\.(?:unlisted|near-miss)$/.test(code)) return [];
  if (dictionary === "domains" && allowsEveryone(value)) return [];
  // What was taken for a code may be a model's name.
  const dictionaries: DictionaryName[] = kind === "promo" ? [dictionary, "terms"] : [dictionary];
  return dictionaries.map((name) => ({ finding: findingId(finding), dictionary: name, value }));
}
