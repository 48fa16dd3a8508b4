import { entryOf, LETTER, LETTER_COUNT, LETTER_SHIFT, ODD, SHAPE, SURROGATE, SYMBOL, shapeAt } from "./alphabet.js";
import { ENDINGS, PAIRS, ROOT, STEPS } from "./lexicon.js";
import { plainFormAt } from "./plain-forms.js";
import { ANY_TEXT, LETTERS, type Mark, Sign } from "./signs.js";
import { sweep } from "./sweep.js";

const { Digit, Lower, Latin, Long, Numeral, Token, Upper } = Sign;

export interface Scan {
  /** In order of position. */
  readonly marks: readonly Mark[];
  /** Every sign that was seen. */
  readonly signs: number;
}

const EMOJI_STYLE = 0xfe0f;
const JOINER = 0x200d;
const SPACE = /\s/;

function dotSigns(text: string, at: number): number {
  const before = text[at - 1] ?? ".";
  const after = text[at + 1] ?? ".";
  if (after === ".") return 0;
  if (before === " " || before === "[" || before === "(" || before === "{") return Sign.SpelledDot;
  if (after === " " || SPACE.test(after)) return 0;
  const next = shapeAt(text, at + 1);
  // No zone has one letter, which settles "т.д." here. A digit matters only to an IP address.
  if (next & Digit) return /^\d{1,3}\.\d/.test(text.slice(at + 1, at + 6)) ? Sign.Dot : 0;
  return (next ? at + 2 < text.length && !/[\s.,]/.test(text.charAt(at + 2)) : after > "~") ? Sign.Dot : 0;
}

function symbolSigns(text: string, at: number): number {
  switch (text[at]) {
    case ".":
      return dotSigns(text, at);
    case "@":
      return Sign.At;
    case "_":
      return Sign.Underscore;
    case ":":
      return shapeAt(text, at - 1) & LETTERS && at + 1 < text.length && text.charCodeAt(at + 1) > 32 ? Sign.Scheme : 0;
    case "%":
    case "$":
      return shapeAt(text, at + 1) & LETTERS || text[at + 1] === "(" ? Sign.Bracket : 0;
    default:
      return Sign.Bracket;
  }
}

/** The selector and joiner inside an emoji, and the first half of a Windows line break, hide nothing. */
function isInnocent(text: string, at: number): boolean {
  const unit = text.charCodeAt(at);
  if (unit === 13) return text[at + 1] === "\n";
  if (at === 0 || (unit !== EMOJI_STYLE && unit !== JOINER)) return false;
  const previous = text.charCodeAt(at - 1);
  if (previous === EMOJI_STYLE) return unit === JOINER;
  return previous > 0x2000 && !(entryOf(previous) & (ODD | LETTER));
}

function shapeSigns(shape: number, length: number): number {
  const long = length >= 16 && shape & (Latin | Digit) ? Long : 0;
  if (shape & Digit) return Digit | long | (shape & LETTERS ? Token : 0);
  // Longer than any Russian word in a reply: perhaps numerals typed without spaces.
  return long | (length >= 22 ? Numeral : 0) | (length >= 4 && !(shape & Lower) && shape & Upper ? Token : 0);
}

/** The mark for the word around an offset. Its signs are 0 if the word is nothing special after all. */
function markWord(text: string, inside: number): Mark {
  let start = inside;
  while (shapeAt(text, start - 1)) start--;
  let end = start;
  let state = ROOT;
  let shape = 0;
  for (; end < text.length; end++) {
    const entry = entryOf(text.charCodeAt(end));
    if (!(entry & LETTER)) break;
    state = STEPS[state * LETTER_COUNT + ((entry & LETTER) >> LETTER_SHIFT)] as number;
    shape |= entry & SHAPE;
  }
  const signs = (ENDINGS[state] as number) | shapeSigns(shape, end - start);
  return { start, end, signs: signs && signs | shape, claimed: undefined };
}

/** The mark for a character that is no letter or digit. */
function markSymbol(text: string, start: number, entry: number): Mark {
  let end = start + 1;
  let signs = 0;
  if (entry & SYMBOL) {
    signs = symbolSigns(text, start);
  } else if (entry & ODD) {
    signs = isInnocent(text, start) ? 0 : Sign.Odd;
  } else if (entry & SURROGATE) {
    const point = text.codePointAt(start) as number;
    if (point > 0xffff) end++;
    if (plainFormAt(point).codePointAt(0) !== point) signs = Sign.Odd;
  } else {
    const pair = PAIRS.get(text.slice(start, start + 2));
    signs = pair ?? PAIRS.get(text.charAt(start)) ?? 0;
    if (pair) end++;
  }
  return { start, end, signs, claimed: undefined };
}

/** Reads a text once and marks the few words and symbols that a detector could care about. */
export function scan(text: string): Scan {
  const places: number[] = [];
  const marks: Mark[] = [];
  let seen = ANY_TEXT | sweep(text, places);
  let done = 0;
  for (const at of places) {
    if (at < done) continue;
    const entry = entryOf(text.charCodeAt(at));
    const mark = entry & LETTER ? markWord(text, at) : markSymbol(text, at, entry);
    seen |= mark.signs;
    if (mark.signs & ~Sign.Odd) marks.push(mark);
    done = mark.end;
  }
  return { marks, signs: seen };
}
