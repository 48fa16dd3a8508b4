import {
  CHARACTERS,
  entryOf,
  LETTER,
  LETTER_BITS,
  LETTER_SHIFT,
  SHAPE,
  SORT_SHIFT,
  Sort,
  shapeAt,
} from "./alphabet.js";
import { isAt, standsAt } from "./context.js";
import { ENDINGS, PAIRS, ROOT, STEPS } from "./lexicon.js";
import { plainFormAt } from "./plain-forms.js";
import { LETTERS, LONG_WORD, type Mark, Sign } from "./signs.js";
import { sweep } from "./sweep.js";

export interface Scan {
  /** In order of position. */
  readonly marks: readonly Mark[];
  /** Every sign that was seen. */
  readonly signs: number;
}

const EMOJI_STYLE = 0xfe0f;
const JOINER = 0x200d;
const THREE_OCTETS = /(?:\.\d{1,3}){2}\.\d/y;
const GOES_ON = /[^\s.,]/y;

function dotSigns(text: string, at: number): number {
  if (at + 1 === text.length || isAt(text, at + 1, ".")) return 0;
  if (isAt(text, at - 1, " [({")) return Sign.SpelledDot;
  const next = shapeAt(text, at + 1);
  // No zone has one letter, which settles "т.д." here. A digit matters only to an IP address.
  if (next & Sign.Digit) return standsAt(THREE_OCTETS, text, at) ? Sign.Dot : 0;
  if (next) return shapeAt(text, at + 2) || standsAt(GOES_ON, text, at + 2) ? Sign.Dot : 0;
  return text.charCodeAt(at + 1) > 126 && standsAt(GOES_ON, text, at + 1) ? Sign.Dot : 0;
}

function symbolSigns(text: string, at: number): number {
  switch (text[at]) {
    case "@":
      return Sign.At;
    case "_":
      return Sign.Underscore;
    case ":":
      return shapeAt(text, at - 1) & LETTERS && at + 1 < text.length && text.charCodeAt(at + 1) > 32 ? Sign.Scheme : 0;
    case "%":
    case "$":
      return shapeAt(text, at + 1) & LETTERS || isAt(text, at + 1, "(") ? Sign.Bracket : 0;
    default:
      return Sign.Bracket;
  }
}

/** The selector and joiner inside an emoji, and the first half of a Windows line break, hide nothing. */
function isInnocent(text: string, at: number): boolean {
  const unit = text.charCodeAt(at);
  if (unit === 13) return isAt(text, at + 1, "\n");
  if (at === 0 || (unit !== EMOJI_STYLE && unit !== JOINER)) return false;
  const previous = text.charCodeAt(at - 1);
  if (previous === EMOJI_STYLE) return unit === JOINER;
  const entry = entryOf(previous);
  return previous > 0x2000 && !(entry & LETTER) && entry >> SORT_SHIFT !== Sort.Odd;
}

function shapeSigns(shape: number, length: number): number {
  const long = length >= LONG_WORD && shape & (Sign.Latin | Sign.Digit) ? Sign.Long : 0;
  if (shape & Sign.Digit) return Sign.Digit | long | (shape & LETTERS ? Sign.Token : 0);
  // Longer than any Russian word in a reply: perhaps numerals typed without spaces.
  return long | (length >= 22 ? Sign.Numeral : 0) | (length >= 4 && !(shape & Sign.Lower) ? Sign.Token : 0);
}

/** The mark for the word around an offset. Its signs are 0 if the word is nothing special after all. */
function markWord(text: string, inside: number): Mark {
  let start = inside;
  while (start > 0 && (CHARACTERS[text.charCodeAt(start - 1)] as number) & LETTER) start--;
  let end = start;
  let state = ROOT;
  let shape = 0;
  for (; end < text.length; end++) {
    const entry = CHARACTERS[text.charCodeAt(end)] as number;
    if (!(entry & LETTER)) break;
    state = STEPS[(state << LETTER_BITS) | ((entry & LETTER) >> LETTER_SHIFT)] as number;
    shape |= entry & SHAPE;
  }
  const signs = (ENDINGS[state] as number) | shapeSigns(shape, end - start);
  return { start, end, signs: signs && signs | shape, claimed: undefined };
}

/** The mark for a character that is no letter or digit. */
function markSymbol(text: string, start: number, sort: Sort): Mark {
  let end = start + 1;
  let signs = 0;
  if (sort === Sort.Dot) {
    signs = dotSigns(text, start);
  } else if (sort === Sort.Symbol) {
    signs = symbolSigns(text, start);
    while (signs === Sign.Underscore && isAt(text, end, "_")) end++;
  } else if (sort === Sort.Odd) {
    signs = isInnocent(text, start) ? 0 : Sign.Odd;
  } else if (sort === Sort.Surrogate) {
    const point = text.codePointAt(start) as number;
    if (point > 0xffff) end++;
    if (plainFormAt(point).codePointAt(0) !== point) signs = Sign.Odd;
  } else {
    const seconds = PAIRS.get(text.charCodeAt(start));
    const pair = seconds?.get(text.charCodeAt(end) || -1);
    signs = pair ?? seconds?.get(0) ?? 0;
    if (pair) end++;
  }
  return { start, end, signs, claimed: undefined };
}

/** Reads a text once and marks the few words and symbols that a detector could care about. */
export function scan(text: string): Scan {
  const places: number[] = [];
  const marks: Mark[] = [];
  let seen = sweep(text, places);
  let done = 0;
  for (let index = 0; index < places.length; index++) {
    const at = places[index] as number;
    if (at < done) continue;
    const entry = CHARACTERS[text.charCodeAt(at)] as number;
    const mark = entry & LETTER ? markWord(text, at) : markSymbol(text, at, entry >> SORT_SHIFT);
    seen |= mark.signs;
    if (mark.signs & ~Sign.Odd) marks.push(mark);
    done = mark.end;
  }
  return { marks, signs: seen };
}
