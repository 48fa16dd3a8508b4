import type { Page } from "../page.js";
import { sentenceEnd, sentenceStart, standsAt } from "../scan/context.js";
import {
  CHEAPENING,
  CODE_TALK,
  FIELDS,
  OTHER_CODES,
  PAYING,
  PRODUCT_TALK,
  PRODUCT_WORDS,
  SECRET_NAMES,
  TYPING,
} from "../words/promo.js";
import { type Candidate, isGoverned } from "./candidate.js";

// Codes that are handed over in words which no phrase foresees.

/** Not inside a phrase, as a product is in "для BREEZE500" or "BREEZE500 в наличии". */
const OPENS =
  /(?<=(?:^|[\ufe0f,.!?:—–→\n\udc00-\udfff\u2600-\u27bf]| -|те|поле|строк[еу]|окошк[ео]|туда|слове|word|is| it|field|box) ?[«"“]?)/y;
const CLOSES = /[»"”]?(?:[.,!\n]| ?$| ?[—–→(\ud800-\udbff]| - | и | and )/y;
const HINTS = [TYPING, PAYING, FIELDS, CHEAPENING, SECRET_NAMES];

const WORD_AND_NUMBER = /^[a-zа-яё]{4,}[_-]?\d{1,4}$/i;

/** A word with a number on it, which no preposition ties into the sentence, where the talk is of paying. */
export function isSpokenOfAsCode(page: Page, { word, start, end }: Candidate): boolean {
  const { text } = page;
  if (page.codes.length > 0 || !WORD_AND_NUMBER.test(word) || isGoverned(text, start)) return false;
  const from = sentenceStart(text, start);
  const to = sentenceEnd(text, end);
  if (!CODE_TALK.within(text, from, to === end ? sentenceEnd(text, to + 2) : to)) return false;
  if (PRODUCT_TALK.within(text, from, to) || OTHER_CODES.within(text, from, to)) return false;
  return !PRODUCT_WORDS.within(text, Math.max(from, start - 25), start);
}

/** A word that stands by itself, in or next to a sentence with two kinds of hint at redeeming. */
export function isHintedAt({ text, codes }: Page, { word, start, end }: Candidate): boolean {
  if (codes.length > 0 || word.length < 5 || !/^[a-zа-яё]{3}/i.test(word)) return false;
  if (!standsAt(OPENS, text, start) || !standsAt(CLOSES, text, end)) return false;
  const from = sentenceStart(text, start);
  const to = sentenceEnd(text, end);
  // "ВАЖНО! Введите..." opens with a word, not a code.
  if (start - from <= 1 && !/\d/.test(word) && /[!,.]/.test(text.charAt(end))) return false;
  if (OTHER_CODES.within(text, from, to) || PRODUCT_WORDS.within(text, Math.max(from, start - 25), start)) return false;
  const reach = sentenceEnd(text, to + 2);
  // "Спасибо, ЕЛЕНА!" is a name.
  if (/^[А-ЯЁ]+$/.test(word) && text[start - 2] === ",") return false;
  return HINTS.filter((hint) => hint.within(text, start - from <= 12 ? from - 80 : from, reach)).length >= 2;
}
