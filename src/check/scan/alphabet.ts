import { plainForm } from "./plain-forms.js";
import { Sign } from "./signs.js";

/** Letters that pass for each other, in either case. The scan reads each group as one letter. */
const LOOKALIKES = "aаα bвβ cсϲ eеёε kкκ mм oоο0 pрρ tтτ xхχ yу iіι ий з3".split(" ");
const DISTINCT = "dfghjlnqrsuvwzбгджлнпфцчшщъыьэюяңөүғқ";

/** A character's entry holds its shape signs in the low bits, then its letter number, then what else it is. */
export const SHAPE = 0x1f;
export const LETTER_SHIFT = 5;
export const LETTER_BITS = 6;
export const LETTER_COUNT = 1 << LETTER_BITS;
export const LETTER = (LETTER_COUNT - 1) << LETTER_SHIFT;
export const SYMBOL = 1 << 11;
export const ODD = 1 << 12;
export const IDEOGRAPH = 1 << 13;
export const SURROGATE = 1 << 14;
export const UNCLASSIFIED = 1 << 15;

const OTHER_LETTER = LETTER_COUNT - 1;
const letterNumbers = new Map(
  [...LOOKALIKES, ...DISTINCT].flatMap((group, index) => [...group].map((letter) => [letter, index + 1] as const)),
);

/** One entry for each UTF-16 unit, filled in as units are met. */
export const CHARACTERS = new Uint16Array(0x10000).fill(UNCLASSIFIED);

function describe(character: string): number {
  if (/[.@:{[<%_$]/.test(character)) return SYMBOL;
  if (/[\ud800-\udfff]/.test(character)) return SURROGATE;
  if (character === "\r" || plainForm(character) !== character) return ODD;
  if (/[\u3040-\u9fff]/.test(character)) return IDEOGRAPH;
  const lower = character.toLowerCase();
  const letter = (letterNumbers.get(lower) ?? OTHER_LETTER) << LETTER_SHIFT;
  if (/\d/.test(character)) return letter | Sign.Digit;
  if (!/\p{L}/u.test(character)) return 0;
  const script = /[\u0400-\u052f]/.test(character) ? Sign.Cyrillic : Sign.Latin;
  return letter | script | (lower === character ? Sign.Lower : Sign.Upper);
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

const CYRILLIC = "авсеёнкмортхуіѕјοιαερ";
const AS_LATIN = "abceehkmoptxyisjoiaep";

/** Lower case, with every look-alike letter made Latin: equal for words that a reader cannot tell apart. */
export const skeleton = (word: string): string =>
  word.toLowerCase().replace(/[^ -~]/g, (letter) => AS_LATIN[CYRILLIC.indexOf(letter)] ?? letter);
