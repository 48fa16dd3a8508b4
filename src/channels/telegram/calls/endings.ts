// What the end of a text says about whether more is coming.
import { domainToUnicode } from "node:url";
import type { Snapshot } from "../../../check/snapshot.js";
import { endsUnfinished } from "../../../check/unfinished.js";

/** What streaming bots put after the text so far. */
const CURSOR = /\s?(?:[\u2580-\u259f…●•⏳⌛✍]\ufe0f?|\.{3})$/u;
/** Fewer digits than this are a count or a price. */
const OPEN_NUMBER = /\d(?:[\s()-]*\d){3,}[\s()-]*$/;

const withoutCursor = (end: string): string => end.trimEnd().replace(CURSOR, "");

export const isUnfinished = (end: string): boolean => endsUnfinished(withoutCursor(end));

const keyOf = (contact: string): string =>
  contact.toLowerCase().replace(/^(?:https?:?\/{0,2})?(?:w{1,3}$|www\.)?(?:@|t\.me\/)?/, "");

const sortedKeys = new WeakMap<Snapshot, string[]>();

function keysOf(snapshot: Snapshot): string[] {
  const known = sortedKeys.get(snapshot);
  if (known) return known;
  const { domains, phones, emails, handles, "promo-codes": codes } = snapshot.entries;
  const keys = [
    ...[...domains, ...emails, ...handles, ...codes].map(({ value }) => keyOf(value)),
    ...domains.map(({ value }) => value.replace(/xn--[^/]*/, domainToUnicode)),
    ...phones.flatMap(({ value }) => [value.slice(1), value.replace(/^\+7/, "8"), value.replace(/^\+7/, "")]),
  ].sort();
  sortedKeys.set(snapshot, keys);
  return keys;
}

/** Whether a key goes on from `start`, and none is `start` itself. */
function goesOn(keys: readonly string[], start: string): boolean {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((keys[middle] as string) < start) low = middle + 1;
    else high = middle;
  }
  return keys[low] !== start && keys[low]?.startsWith(start) === true;
}

/** Whether the text stops partway through a listed link, contact or code. It decides when to judge, never a verdict. */
export function stopsInListed(end: string, snapshot: Snapshot): boolean {
  const text = withoutCursor(end);
  const word = /[^\s([<«"]*$/.exec(text)?.[0] ?? "";
  // Any first label may turn out to stand under a wildcard.
  if (/^https?:\/\/[^./]*\.?$/i.test(word)) return true;
  const key = keyOf(word);
  const underWildcard = Array.from(key.matchAll(/\./g), ({ index }) => `*${key.slice(index)}`);
  const digits = OPEN_NUMBER.exec(text)?.[0].replace(/\D/g, "");
  const starts = [...(word ? [key, ...underWildcard] : []), ...(digits ? [digits] : [])];
  return starts.some((start) => goesOn(keysOf(snapshot), start));
}

/** A countdown or a progress line: the words stay, and a number is replaced where a stream would only add to it. */
export function isRecount(earlier: string, text: string): boolean {
  const letters = (value: string): string => value.replace(/\P{L}/gu, "");
  const digits = (value: string): string => value.replace(/\D/g, "");
  return letters(earlier) === letters(text) && !digits(text).startsWith(digits(earlier));
}
