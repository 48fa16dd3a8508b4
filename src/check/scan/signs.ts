import type { Span } from "../types.js";

/** What the scan can notice about a word or a symbol, one bit each. */
export enum Sign {
  Digit = 1 << 0,
  Latin = 1 << 1,
  Cyrillic = 1 << 2,
  Upper = 1 << 3,
  Lower = 1 << 4,
  /** Letters with digits, or four and more capitals: the shape of a code, and of a model's name. */
  Token = 1 << 5,
  /** Too long for a word: the shape of a key. */
  Long = 1 << 6,
  /** A full stop with no space on either side. */
  Dot = 1 << 7,
  /** A dot that is spelled, spaced or bracketed. */
  SpelledDot = 1 << 8,
  Zone = 1 << 9,
  At = 1 << 10,
  SpelledAt = 1 << 11,
  /** A colon that may end a URL's scheme. */
  Scheme = 1 << 12,
  /** What may open a placeholder. */
  Bracket = 1 << 13,
  Underscore = 1 << 14,
  Numeral = 1 << 15,
  Platform = 1 << 16,
  Account = 1 << 17,
  Mail = 1 << 18,
  Promo = 1 << 19,
  Code = 1 << 20,
  Benefit = 1 << 21,
  Unit = 1 << 22,
  Bargain = 1 << 23,
  Secret = 1 << 24,
  /** A character that is invisible, or stands for a plainer one. It leaves no mark. */
  Odd = 1 << 25,
  /** Letters written one by one. It leaves no mark. */
  Spaced = 1 << 26,
  Call = 1 << 27,
  Document = 1 << 28,
  /** Where or when a code is redeemed. */
  Till = 1 << 29,
}

/** Every text has this sign in a shop with secrets or stop phrases, which may look like anything. */
export const ANY_TEXT = 1 << 30;

export const LONG_WORD = 16;

export const ANY_AT = Sign.At | Sign.SpelledAt;
export const LETTERS = Sign.Latin | Sign.Cyrillic;

/** A word or symbol worth a look. */
export interface Mark {
  readonly start: number;
  readonly end: number;
  readonly signs: number;
  /** The span that a detector accounted for it in, so that the digits of a link are not also read as a phone. */
  claimed: Span | undefined;
}
