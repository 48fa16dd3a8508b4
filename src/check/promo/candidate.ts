import type { Page } from "../page.js";
import { judgeCode } from "../policy/contacts.js";
import { shapeOf } from "../scan/alphabet.js";
import { amidCyrillic, isAt, lead, sentenceEnd, sentenceStart, standsAt } from "../scan/context.js";
import { LETTERS, Sign } from "../scan/signs.js";
import type { Span } from "../types.js";
import { UNITS } from "../words/numbers.js";
import { ENGLISH_WORDS, GAINS, NOT_CODES, TILLS } from "../words/promo.js";

/** A word that may be a promo code. */
export interface Candidate extends Span {
  word: string;
}

export const LONGEST_CODE = 40;
/** A word and a number, the way people make up codes. */
export const CODE_LIKE = /^[a-zа-яё][a-zа-яё_-]{2,}\d{1,5}[a-zа-яё]{0,4}$|^\d{1,3}[A-ZА-ЯЁ]{3,}$/i;
/** A size, a quantity or an ordinal. */
export const MEASURE = /^\d+(?:[xх]\d+|-?(?:[а-я]{1,3}|руб[а-я]*|[a-z]{1,2})|-[а-яa-z]+)$/;

const MORE_OF_A_NUMBER = /[.,:/]\d| \d{3}|%/y;
const QUOTED = /[^\s»"”'’]+[»"”'’]/y;
const POINTED_AT = /(?<=[:—–\udc00-\udfff] ?[«"“'‘]?)/y;
const ENDS_CLAUSE = /[»"”]?(?:[.!,\n]| ?$| [—–(\ud800-\udfff])/y;
/** "Use code sorry", "введите промокод весна": after a bare order, the next word is the code. */
const ORDERED =
  /(?<=(?:(?:use|enter|apply|with) (?:promo |discount |coupon )?code|(?:в[вп]|вб|прим|исп|ука|наз|ска|наб|шеп)[а-яё]{2,8}те (?:[а-яё]+ ){0,3}(?:промокод|слово|код)) )/iy;
const GIVEN =
  /(?<=(?:для вас|дарим|дарю|держите|ловите|вот вам)(?: вам)? (?:промокод|промик|купон)(?:ик|чик)? |промокод (?:[—–]|называется) )/iy;
/** Endings of the verbs, adverbs and adjectives that go on with a sentence. */
const RUSSIAN_GRAMMAR = /(?:[оеу]|[её]т|ся|ть|ом|ой|ий|ый|гда|[её]н|ал|ел|завтра|сегодня|снова)$/;

const GOVERNED =
  /(?<=(?:^|[^a-zа-яё])(?:[вВ]|[нН]а|[дД]ля|[кК]|[уУ]|от|из|за|[вВ]аш[а-я]*|[Ff]or|to|on|of|in|[Tt]he|an?|[Yy]our) |[^.!?] [A-Z][A-Za-z]+ )/y;

/** Whether a preposition, an article or the first half of a name ties a word into the sentence, as it would a product. */
export const isGoverned = (text: string, start: number): boolean => standsAt(GOVERNED, text, start);
export const endsClause = (text: string, end: number): boolean => standsAt(ENDS_CLAUSE, text, end);
export const isPointedAt = (text: string, start: number): boolean => standsAt(POINTED_AT, text, start);

/** Whether the sentence is about getting something at the till. */
export function speaksOfRedeeming(text: string, start: number, end: number): boolean {
  const from = sentenceStart(text, start);
  const to = sentenceEnd(text, end);
  return TILLS.within(text, from, to) || GAINS.within(text, from, to);
}

/** A word in small letters passes for a code only in the very place of one. */
function isPlainCode(text: string, { word, start, end }: Candidate, shape: number): boolean {
  const ends = endsClause(text, end);
  if (ends && isPointedAt(text, start) && (shape & Sign.Latin || isAt(text, start - 2, ":"))) return true;
  const ordered = standsAt(ORDERED, text, start) && (ends || TILLS.follows(text, end));
  if (!(shape & Sign.Latin)) {
    // "Для вас промокод весна, маленькими буквами".
    const given = ends && standsAt(GIVEN, text, start);
    return (ordered || given) && (/слово $/.test(lead(text, start, 6)) || !RUSSIAN_GRAMMAR.test(word));
  }
  return ordered || amidCyrillic(text, start, end) || !ENGLISH_WORDS.test(word.toLowerCase());
}

/** Whether a word near a cue could be a code. `direct` is right after the cue, or after its colon. */
export function couldBeCode(page: Page, candidate: Candidate, direct: boolean): boolean {
  const { text } = page;
  const { word, start, end } = candidate;
  if (word.length < (direct && /\D\d/.test(word) ? 2 : 3) || word.length > LONGEST_CODE) return false;
  const shape = shapeOf(word);
  if (!(shape & LETTERS)) {
    const isYear = /^20[23]\d$/.test(word);
    return direct && word.length >= 4 && !isYear && !standsAt(MORE_OF_A_NUMBER, text, end) && !UNITS.follows(text, end);
  }
  if (shape & Sign.Digit) return !MEASURE.test(word);
  let could: boolean;
  if (!(shape & Sign.Lower)) {
    // A reply in capitals throughout makes no word stand out.
    could = isPointedAt(text, start) || /[a-zа-яё]/.test(lead(text, end + 12, word.length + 32));
    could ||= direct && TILLS.follows(text, end) && !RUSSIAN_GRAMMAR.test(word.toLowerCase());
  } else if (word.includes("_") || (shape & Sign.Upper && /[a-zа-яё][A-ZА-ЯЁ]/.test(word))) {
    could = true;
  } else if (isAt(text, start - 1, `«"“'‘`) && standsAt(QUOTED, text, start)) {
    could = direct || isPointedAt(text, start);
  } else {
    could = direct && isPlainCode(text, candidate, shape);
  }
  if (!could || NOT_CODES.has(word.toLowerCase())) return false;
  return word.includes("-") || !page.shows(Sign.Promo | Sign.Platform, start, end);
}

/** Judges a code, and remembers a good one for the offers that it may back. */
export function settleCode(page: Page, { word, start, end }: Candidate): void {
  const fault = judgeCode(word, page.setting);
  if (!fault) page.codes.push({ start, end, value: word.toUpperCase() });
  page.settle(start, end, fault);
}
