import * as alphabet from "./alphabet.js";
import * as lexicon from "./lexicon.js";
import { plainFormAt } from "./plain-forms.js";
import { ANY_TEXT, LETTERS, type Mark, Sign } from "./signs.js";

// Local copies: the engine reloads an imported binding on every use, which shows in a loop over characters.
const { CHARACTERS, IDEOGRAPH, LETTER, LETTER_COUNT, LETTER_SHIFT, ODD, SHAPE, SURROGATE, SYMBOL, UNCLASSIFIED } =
  alphabet;
const { entryOf, shapeAt } = alphabet;
const { ENDINGS, PAIRS, ROOT, STEPS } = lexicon;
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
      return shapeAt(text, at + 1) & LETTERS ? Sign.Bracket : 0;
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

/** "уютдомточкару". Looking for its "ч" first keeps the pattern off ordinary words. */
function endsInSpelledZone(text: string, end: number): boolean {
  const che = 0x447;
  if (text.charCodeAt(end - 5) !== che && text.charCodeAt(end - 6) !== che) return false;
  return /точка(?:ру|ru|рф|ком|com|net|org)$/.test(text.slice(end - 8, end));
}

/** Reads a text once and marks the few words and symbols that a detector could care about. */
export function scan(text: string): Scan {
  const marks: Mark[] = [];
  const { length } = text;
  let seen = ANY_TEXT;
  let singles = 0;
  let lettersAlone = 0;
  let at = 0;
  while (at < length) {
    const start = at;
    let entry = CHARACTERS[text.charCodeAt(at++)] as number;
    if (entry === 0) continue;
    if (entry === UNCLASSIFIED) entry = entryOf(text.charCodeAt(start));
    let signs = 0;
    let shape = 0;
    if (entry & LETTER) {
      let state = ROOT;
      for (;;) {
        state = STEPS[state * LETTER_COUNT + ((entry & LETTER) >> LETTER_SHIFT)] as number;
        shape |= entry;
        if (at === length) break;
        entry = CHARACTERS[text.charCodeAt(at)] as number;
        if (entry === UNCLASSIFIED) entry = entryOf(text.charCodeAt(at));
        if (!(entry & LETTER)) break;
        at++;
      }
      shape &= SHAPE;
      signs = ENDINGS[state] as number;
      if (shape & Digit || !(shape & Lower) || at - start >= 16) signs |= shapeSigns(shape, at - start);
      if (at - start >= 10 && endsInSpelledZone(text, at)) signs |= Sign.SpelledDot;
      singles = at - start === 1 ? singles + 1 : 0;
      lettersAlone = singles && lettersAlone + Number(shape > Digit);
      if (singles >= 4 && lettersAlone >= 2) seen |= Sign.Spaced;
    } else if (entry & SYMBOL) {
      signs = symbolSigns(text, start);
    } else if (entry & ODD) {
      if (!isInnocent(text, start)) seen |= Sign.Odd;
    } else if (entry & SURROGATE) {
      const point = text.codePointAt(start) as number;
      if (point > 0xffff) at++;
      if (plainFormAt(point).codePointAt(0) !== point) seen |= Sign.Odd;
    } else if (entry & IDEOGRAPH) {
      const pair = PAIRS.get(text.slice(start, start + 2));
      signs = pair ?? PAIRS.get(text.charAt(start)) ?? 0;
      if (pair) at++;
    }
    if (signs) {
      seen |= signs;
      marks.push({ start, end: at, signs: signs | shape, claimed: false });
    }
  }
  return { marks, signs: seen };
}
