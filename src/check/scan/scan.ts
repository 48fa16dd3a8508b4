import * as alphabet from "./alphabet.js";
import * as lexicon from "./lexicon.js";
import { plainFormAt } from "./plain-forms.js";
import { ANY_TEXT, LETTERS, type Mark, Sign } from "./signs.js";
import { unitsOf } from "./units.js";

// Local copies: the engine reloads an imported binding on every use, which shows in a loop over characters.
const { CHARACTERS, IDEOGRAPH, LETTER, LETTER_COUNT, LETTER_SHIFT, ODD, SHAPE, SURROGATE, SYMBOL, UNCLASSIFIED } =
  alphabet;
const { entryOf, LETTER_BITS, shapeAt } = alphabet;
const { AFTER_TRIGGER, ENDINGS, PAIRS, ROOT, STEPS } = lexicon;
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

/** Whether four of the recent characters are letters or digits that stand alone. */
function isSpacedOut(recent: number): boolean {
  let alone = recent & ~(recent << 1) & ~(recent >> 1) & 0x7ffe;
  for (let count = 0; count < 3; count++) alone &= alone - 1;
  return alone !== 0;
}

const NOTABLE = Digit | SYMBOL | ODD | SURROGATE | IDEOGRAPH;
const LONG_WORD = 0xffff;

/**
 * Reads a text once and marks the few words and symbols that a detector could care about. The loop does not branch
 * on where ordinary words end, which a processor cannot predict and which would take most of its time.
 */
export function scan(text: string): Scan {
  const marks: Mark[] = [];
  const { length } = text;
  const units = unitsOf(text);
  let seen = ANY_TEXT;
  let done = 0;
  let state = ROOT;
  let capital = 0;
  // One bit for each recent character, set for a letter or digit.
  let recent = 0;
  for (let at = 0; at <= length; at++) {
    const unit = units[at] as number;
    let entry = CHARACTERS[unit] as number;
    if (entry === UNCLASSIFIED) entry = entryOf(unit);
    const letter = (entry & LETTER) >> LETTER_SHIFT;
    state = STEPS[state * LETTER_COUNT + letter] as number;
    recent = ((recent << 1) | ((letter + LETTER_COUNT - 1) >> LETTER_BITS)) & LONG_WORD;
    if ((recent & (recent >> 1) & 0xff) === 0 && isSpacedOut(recent)) seen |= Sign.Spaced;
    const notable = entry & (NOTABLE | capital);
    capital = entry & Upper;
    seen |= entry & Latin;
    if (!notable && state !== AFTER_TRIGGER && recent !== LONG_WORD) continue;

    if (state === AFTER_TRIGGER && at > done) {
      const word = markWord(text, at - 1);
      seen |= word.signs;
      marks.push(word);
      done = at;
    }
    if (at < done || !(notable || letter)) continue;
    // The full stop that ends a sentence.
    if (unit === 46 && recent & 2 && units[at + 1] === 32) continue;
    const mark = letter ? markWord(text, at) : markSymbol(text, at, entry);
    seen |= mark.signs;
    if (mark.signs & ~Sign.Odd) marks.push(mark);
    done = mark.end;
  }
  return { marks, signs: seen };
}
