import { plainForm } from "./plain-forms.js";
import { Sign } from "./signs.js";

/** Letters that pass for each other, in either case. The scan reads each group as one letter. */
const LOOKALIKES = "aаα bвβ cсϲ eеёε kкκ mм oоο0 pрρ tтτ xхχ yу iіι ий1 з3".split(" ");
const DISTINCT = "dfghjlnqrsuvwzбгджлнпфцчшщъыьэюяңөүғқ";

/** A character's entry holds its shape signs in the low bits, then its letter number, then its sort. */
export const SHAPE = 0x1f;
export const LETTER_SHIFT = 5;
export const LETTER_BITS = 6;
export const LETTER_COUNT = 1 << LETTER_BITS;
export const LETTER = (LETTER_COUNT - 1) << LETTER_SHIFT;
export const SORT_SHIFT = LETTER_SHIFT + LETTER_BITS;
export const SORT_BITS = 4;

export enum Sort {
  Other,
  Space,
  Small,
  Capital,
  Digit,
  Dot,
  /** Any other that may be part of an address or a placeholder. */
  Symbol,
  /** Invisible, or standing for a plainer character. */
  Odd,
  Ideograph,
  Surrogate,
  Unclassified,
}

const UNCLASSIFIED = Sort.Unclassified << SORT_SHIFT;
const OTHER_LETTER = LETTER_COUNT - 1;
const letterNumbers = new Map(
  [...LOOKALIKES, ...DISTINCT].flatMap((group, index) => [...group].map((letter) => [letter, index + 1] as const)),
);

/** One entry for each UTF-16 unit, filled in as units are met. */
export const CHARACTERS = new Uint16Array(0x10000).fill(UNCLASSIFIED);

function sortOf(character: string): Sort {
  if (character === ".") return Sort.Dot;
  if (/[@:{[<%_$]/.test(character)) return Sort.Symbol;
  if (/[\ud800-\udfff]/.test(character)) return Sort.Surrogate;
  if (character === "\r" || plainForm(character) !== character) return Sort.Odd;
  if (/[\u3040-\u9fff]/.test(character)) return Sort.Ideograph;
  if (/\d/.test(character)) return Sort.Digit;
  if (/\p{L}/u.test(character)) return character.toLowerCase() === character ? Sort.Small : Sort.Capital;
  return /\s/.test(character) ? Sort.Space : Sort.Other;
}

function describe(character: string): number {
  const sort = sortOf(character);
  const entry = sort << SORT_SHIFT;
  const letter = (letterNumbers.get(character.toLowerCase()) ?? OTHER_LETTER) << LETTER_SHIFT;
  if (sort === Sort.Digit) return entry | letter | Sign.Digit;
  if (sort !== Sort.Small && sort !== Sort.Capital) return entry;
  const script = /[\u0400-\u052f]/.test(character) ? Sign.Cyrillic : Sign.Latin;
  return entry | letter | script | (sort === Sort.Small ? Sign.Lower : Sign.Upper);
}

export function entryOf(unit: number): number {
  const entry = CHARACTERS[unit] ?? 0;
  if (entry !== UNCLASSIFIED) return entry;
  const described = describe(String.fromCharCode(unit));
  CHARACTERS[unit] = described;
  return described;
}

/** The shape signs of the letter or digit at an offset; 0 for anything else, and outside the text. */
export function shapeAt(text: string, at: number): number {
  return at >= 0 && at < text.length ? entryOf(text.charCodeAt(at)) & SHAPE : 0;
}

export function shapeOf(word: string): number {
  let shape = 0;
  for (let at = 0; at < word.length; at++) shape |= shapeAt(word, at);
  return shape;
}

/**
 * A number that is the same for every case and punctuation of a word. Lower-casing a word and looking it up costs many
 * times as much, so this rules out most words first.
 */
export function fingerprint(word: string): number {
  let print = 0;
  for (let at = 0; at < word.length; at++) {
    const letter = entryOf(word.charCodeAt(at)) & LETTER;
    if (letter) print = (print * 61 + (letter >> LETTER_SHIFT)) & 0xffffff;
  }
  return print;
}

const CYRILLIC = "авсеёнкмортхуіѕјοιαερ";
const AS_LATIN = "abceehkmoptxyisjoiaep";

/** Lower case, with every look-alike letter made Latin: equal for words that a reader cannot tell apart. */
export const skeleton = (word: string): string =>
  word.toLowerCase().replace(/[^ -~]/g, (letter) => AS_LATIN[CYRILLIC.indexOf(letter)] ?? letter);
