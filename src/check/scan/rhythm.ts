import { SORT_BITS, Sort } from "./alphabet.js";
import { LONG_WORD } from "./signs.js";

// What a text's characters give away by their sorts alone, as a table of steps: one look-up costs less than the tests.

/** What a step may find. The bits below these hold the next state. */
export enum Found {
  /** The character deserves a look, or its word does. */
  Here = 1 << 8,
  /** The character before it does. */
  Before = 1 << 9,
  Spaced = 1 << 10,
  Unclassified = 1 << 11,
}

export const STATE = Found.Here - 1;
/** So many letters or symbols in a row that each stand alone may be a word written apart. */
const SPACED_LETTERS = 4;

/**
 * A state is how long the word is so far, how many letters have stood alone just before it, and whether the last
 * character leaves a question open: a capital, or a dot straight after a word.
 */
const stateOf = (length: number, alone: number, open: boolean): number => (length << 3) | (alone << 1) | Number(open);

function step(length: number, alone: number, open: boolean, sort: Sort): number {
  // A dot between a word and a space only ends a sentence.
  const before = open && length === 0 && sort !== Sort.Space ? Found.Before : 0;
  if (sort === Sort.Small || sort === Sort.Capital || sort === Sort.Digit) {
    const isNotable = sort === Sort.Digit || length === LONG_WORD - 1 || (sort === Sort.Capital && open && length > 0);
    const next = stateOf(Math.min(length + 1, LONG_WORD), length > 0 ? 0 : alone, sort === Sort.Capital);
    return next | before | (isNotable ? Found.Here : 0);
  }
  const lone = alone + Number(length === 1 || (length === 0 && sort === Sort.Symbol));
  const waits = sort === Sort.Dot && length > 0;
  return (
    stateOf(0, lone % SPACED_LETTERS, waits) |
    before |
    (sort === Sort.Space || sort === Sort.Other || waits ? 0 : Found.Here) |
    (lone === SPACED_LETTERS ? Found.Spaced : 0) |
    (sort === Sort.Unclassified ? Found.Unclassified : 0)
  );
}

/** `RHYTHM[(state << SORT_BITS) | sort]`, from state 0. */
export const RHYTHM = Uint16Array.from({ length: stateOf(LONG_WORD + 1, 0, false) << SORT_BITS }, (_, index) => {
  const state = index >> SORT_BITS;
  return step(state >> 3, (state >> 1) & 3, (state & 1) === 1, index - (state << SORT_BITS));
});
