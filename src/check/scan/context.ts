import { shapeAt } from "./alphabet.js";
import { Sign } from "./signs.js";

/** Runs a sticky pattern at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where a sticky pattern that starts at an offset ends, or -1. */
export function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

export const standsAt = (pattern: RegExp, text: string, at: number): boolean => endOf(pattern, text, at) >= 0;

/** Whether one of some characters stands at an offset. Unlike `text[at]`, it makes no string of a Cyrillic letter. */
export function isAt(text: string, at: number, characters: string): boolean {
  if (at < 0 || at >= text.length) return false;
  const unit = text.charCodeAt(at);
  for (let index = 0; index < characters.length; index++) if (characters.charCodeAt(index) === unit) return true;
  return false;
}

export const OPENING_QUOTES = '«"“';

export const hasQuotes = (text: string): boolean => text.includes("«") || text.includes('"') || text.includes("“");

/** How far wording can reach. The bound also keeps the work for each candidate constant. */
const REACH = 120;

/** A full stop counts only before a capital, since "тел. 555" and "арт. 123" go on. */
function endsSentence(text: string, at: number): boolean {
  const unit = text.charCodeAt(at);
  if (unit > 63) return false;
  if (unit === 46)
    return at + 2 < text.length && text.charCodeAt(at + 1) === 32 && (shapeAt(text, at + 2) & Sign.Upper) !== 0;
  return unit === 33 || unit === 63 || unit === 10;
}

export function sentenceStart(text: string, at: number): number {
  const limit = Math.max(0, at - REACH);
  let start = at;
  while (start > limit && !endsSentence(text, start - 1)) start--;
  return start;
}

export function sentenceEnd(text: string, at: number): number {
  const limit = Math.min(text.length, at + REACH);
  let end = at;
  while (end < limit && !endsSentence(text, end)) end++;
  return end;
}

/** Whether the words around a span are Cyrillic, so that a Latin one stands out as a name. */
export function amidCyrillic(text: string, start: number, end: number): boolean {
  for (let at = Math.max(0, start - 30); at < Math.min(text.length, end + 20); at++) {
    if ((at < start || at >= end) && shapeAt(text, at) & Sign.Cyrillic) return true;
  }
  return false;
}

const joins = (text: string, at: number, beyond: number, joiners: string): boolean =>
  isAt(text, at, joiners) && (shapeAt(text, beyond) !== 0 || isAt(text, at, "_") || isAt(text, beyond, "_"));

/** Widens a span over letters, digits and any of `joiners` that stand between them. */
export function widen(text: string, start: number, end: number, joiners: string): { start: number; end: number } {
  let from = start;
  let to = end;
  while (shapeAt(text, from - 1) || joins(text, from - 1, from - 2, joiners)) from--;
  while (shapeAt(text, to) || joins(text, to, to + 1, joiners)) to++;
  return { start: from, end: to };
}

/** Up to so many characters that end at an offset. */
export const lead = (text: string, at: number, length: number): string => text.slice(Math.max(0, at - length), at);

/** Every match of a global pattern that cannot match nothing. `matchAll` would copy the pattern on each call. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
