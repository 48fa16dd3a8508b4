import type { Page } from "../page.js";
import {
  amidCyrillic,
  endOf,
  isAt,
  lead,
  matchAt,
  OPENING_QUOTES,
  sentenceEnd,
  sentenceStart,
  standsAt,
} from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import { UNITS } from "../words/numbers.js";
import {
  GAINS,
  GIVING,
  NOT_CODES,
  OTHER_CODES,
  PRESENTERS,
  PRODUCT_WORDS,
  REDEEM_VERBS,
  TILLS,
  TYPING,
  WORKS,
} from "../words/promo.js";
import {
  type Candidate,
  CODE_LIKE,
  couldBeCode,
  endsClause,
  isGoverned,
  settleCode,
  speaksOfRedeeming,
} from "./candidate.js";
import { isNamedAfter } from "./wording.js";

// Codes that a cue word, such as "промокод" or "code", introduces.

/** The rest of a cue: "промо-код", "promo code is", "优惠码". */
const CUE_TAIL = /(?:[ -](?:код[а-я]*|codes?)(?![a-zа-я])|[\u4e00-\u9fff]{1,3})?(?: (?:is|это|называется)(?= |:))?/iy;
const FIRST_WORD = /[^a-zA-Zа-яА-ЯёЁ\d.!?,;]{0,8}([a-zA-Zа-яА-ЯёЁ\d]+(?:[_-][a-zA-Zа-яА-ЯёЁ\d]+)*)/y;
/** Further on, only a word that stands out can be the code: by a digit, capitals, an underscore, quotes or a colon. */
const LATER_WORD =
  /(?<![\wа-яА-ЯёЁ-])(?:(?<=[«"“'‘]|[:—–] )|(?<=те )(?=[a-z])|(?=\d|[a-zа-яёA-ZА-ЯЁ][a-zа-яё-]{0,39}?[\d_A-ZА-ЯЁ]))[a-zA-Zа-яА-ЯёЁ\d]+(?:[_-][a-zA-Zа-яА-ЯёЁ\d]+)*/g;
const WORD_BEFORE =
  /(?<=([«"“][a-zа-яё]{4,30}[»"”]|(?<![\w-])[a-z][a-z-]{3,30})( [—–-] (?:[а-яё]+ ){0,3}| (?:is|as|in|into) (?:[a-z]+ ){1,3}| (?:в поле|как) (?:для |«)?))/iy;
const GLUED = /^(?:[Пп]ромокод|[Кк]упон)[а-я]{0,2}([A-ZА-ЯЁ\d]{3,})$/;
const DICTATED =
  /[^.!?\n]{0,40}?((?:слов[оа]|word) [«"]?([a-zа-яё]{3,20})[»"]?,? (?:и|плюс|затем|потом|а потом|and|plus|then|followed by) (?:числ[оа] |цифры |the number )?(\d{1,4}))(?!\d)/iy;
const NEXT_WORD = / [a-zа-яё\d]+/iy;
const NUMBER_AFTER = / (\d{1,4})(?![\d:%]|[.,]\d| \d)/y;
const QUOTED_PHRASE = /([a-zа-яё\d]+(?: [a-zа-яё\d]+){1,2})[»"”]/iy;
const POINTER = /(?<=(?:[:—–→=\n\ud800-\udfff]| -)[\ufe0f\s«"“]{0,3})/y;
const NEXT_IN_A_LIST = /(?<= (?:на|для|to|for|on) [A-ZА-ЯЁ][A-ZА-ЯЁ\d -]{2,20}(?:,| и| или| and| or) )/y;
/** "Промокод диктую по буквам: ...": whatever follows is the code. */
const SPELLED_OUT =
  /[^.!?:\n]{0,30}(?:диктую|по буквам|по слогам|наоборот|задом напер[её]д|из двух (?:половин|част|слов)|spell|backwards)[^.!?:\n]{0,25}: ([^.!?\n]{3,80})/iy;
const OPENERS = `${OPENING_QUOTES}(`;
const AMOUNT_BEFORE = /(?<=[%₽] |руб[а-я.]{0,3} )/y;
const SOURCE_AFTER = / (?:из|от|from) /y;

/** "VESNA 35" is one code, written apart. */
function withItsNumber({ text, setting }: Page, candidate: Candidate): Candidate {
  const { word, start, end } = candidate;
  const number = text[end] === " " && !/\d/.test(word) && matchAt(NUMBER_AFTER, text, end)?.[1];
  if (!number || setting.policy.codes.rows(word) || UNITS.follows(text, end + 1 + number.length)) return candidate;
  return { word: word + number, start, end: end + 1 + number.length };
}

/** "Введите «весна» в корзине", but not "укажите «Москва» при оформлении" or "enter details at checkout". */
function verbOffers(text: string, cue: Mark, { word, start, end }: Candidate): boolean {
  if (start - cue.end > 2 || /\d|^[A-Z][a-z]+$/.test(word)) return false;
  const quoted = isAt(text, start - 1, OPENERS);
  if (/^[a-z]+$/i.test(word) && (quoted || amidCyrillic(text, start, end))) return TILLS.follows(text, end);
  return quoted && GAINS.within(text, end, sentenceEnd(text, end));
}

/** "Код" and "слово" offer a promo code only in a sentence about redeeming, and when they are nothing else's. */
function weakCueOffers(text: string, cue: Mark, candidate: Candidate): boolean {
  const { word, start, end } = candidate;
  const said = text.slice(cue.start, cue.end).toLowerCase();
  const from = sentenceStart(text, cue.start);
  const to = sentenceEnd(text, end);
  if (OTHER_CODES.within(text, Math.max(from, cue.start - 16), start)) return false;
  if (REDEEM_VERBS.has(said)) return verbOffers(text, cue, candidate);
  if (standsAt(SOURCE_AFTER, text, end)) return false;
  if (said.startsWith("сертификат") && !/подарочн/i.test(text.slice(from, cue.start)))
    return TILLS.within(text, end, to);

  const hasLetters = /\D/.test(word);
  const isOtherCode = OTHER_CODES.within(text, from, to);
  if (speaksOfRedeeming(text, cue.start, end)) return hasLetters || !isOtherCode;
  if (isOtherCode || !hasLetters) return false;
  const before = lead(text, cue.start, 24);
  if (/(?:кодов|секретн|волшебн|реферальн|партн[её]рск|secret|magic|referral)\S* $/i.test(before)) return true;
  if (!/^[кkc][оo][дd]/.test(said)) return false;
  if (
    REDEEM_VERBS.within(text, cue.start - 20, cue.start) ||
    /(?:ваш|вам|вас|по|держите|ловите|your|with)(?: \S+)? $/i.test(before)
  ) {
    const foreign = /^[a-z][a-z_-]{4,}$/.test(word) && amidCyrillic(text, start, end);
    return foreign || CODE_LIKE.test(word) || /^[A-ZА-ЯЁ]{5,}$/.test(word);
  }
  return (
    /^[A-ZА-ЯЁ]{4,}\d{1,4}$/.test(word) &&
    (/^the $/i.test(lead(text, cue.start, 4)) || speaksOfRedeeming(text, to + 2, to + 2))
  );
}

/** A brand's name after "промокод" says whose code it is, unless the reader is told to use that very word. */
function handsOverTerm(text: string, cue: Mark, { word, start, end }: Candidate): boolean {
  if (!(cue.signs & Sign.Promo) || /^ [A-Z]/.test(text.slice(end, end + 2))) return false;
  if (/[:«"]/.test(text.slice(cue.end, start))) return true;
  if (word !== word.toUpperCase()) return false;
  if (REDEEM_VERBS.precedes(text, cue.start) || GIVING.precedes(text, cue.start)) return true;
  return WORKS.follows(text, end) && GAINS.within(text, end, end + 25);
}

/** Whether a word some way after the cue is the code, rather than the product or order that the code applies to. */
function isPresented(page: Page, { word, start, end }: Candidate, sentence: number): boolean {
  const { text } = page;
  const pointed = standsAt(POINTER, text, start);
  if (start > sentence) {
    const standsAlone =
      endsClause(text, end) &&
      (pointed || ((start <= sentence + 3 || PRESENTERS.precedes(text, start)) && CODE_LIKE.test(word)));
    return standsAlone && !PRODUCT_WORDS.precedes(text, start);
  }
  if (lead(text, start, 2) === ", " && page.isClaimed(start - 3, start - 2)) return true;
  if (pointed && CODE_LIKE.test(word) && /(?:заказ|order)\S*[ :—–-]+$/i.test(lead(text, start, 12))) return true;
  if ((pointed || isAt(text, start - 1, OPENERS)) && !PRODUCT_WORDS.precedes(text, start)) return true;
  // "Действует на BREEZE500 и HALO22" goes on listing products.
  if (standsAt(NEXT_IN_A_LIST, text, start) && !page.isClaimed(start - 8, start - 3)) return false;
  // "Код блогера IVANOV-FIT введите при заказе".
  if (TYPING.follows(text, end) && text[end] === " " && !isGoverned(text, start)) return true;
  const isFree = /\d/.test(word) && /^[a-zа-яё]{2}/i.test(word) && endsClause(text, end) && !isGoverned(text, start);
  if (
    isFree &&
    page.codes.length === 0 &&
    !PRODUCT_WORDS.within(text, start - 25, start) &&
    !OTHER_CODES.within(text, start - 25, start)
  )
    return true;
  return PRESENTERS.precedes(text, start) || REDEEM_VERBS.precedes(text, start) || standsAt(AMOUNT_BEFORE, text, start);
}

/** A listed code of two or three words. */
function listedWithSpaces({ text, setting }: Page, { start, end }: Candidate): string | undefined {
  const second = endOf(NEXT_WORD, text, end);
  const ends = second < 0 ? [] : [endOf(NEXT_WORD, text, second), second];
  return ends.map((to) => text.slice(start, Math.max(to, second))).find((code) => setting.policy.codes.rows(code));
}

function readFirst(page: Page, cue: Mark, candidate: Candidate): void {
  const { text } = page;
  const { codes, terms } = page.setting.policy;
  const { word, start } = candidate;
  const strong = cue.signs & Sign.Promo;
  const quoted = isAt(text, start - 1, OPENING_QUOTES) ? matchAt(QUOTED_PHRASE, text, start)?.[1] : undefined;
  const isOrdered = (): boolean =>
    REDEEM_VERBS.within(text, cue.start - 12, cue.start) && TILLS.within(text, start, start + 50);
  const phrase = quoted && (strong || isOrdered()) ? quoted : undefined;
  const spaced = codes.hasSpaces ? listedWithSpaces(page, candidate) : undefined;
  if (phrase && !terms.has(phrase) && !phrase.split(" ").some((part) => NOT_CODES.has(part.toLowerCase()))) {
    settleCode(page, { word: phrase, start, end: start + phrase.length });
  } else if (spaced) {
    settleCode(page, { word: spaced, start, end: start + spaced.length });
  } else if (codes.rows(word)) {
    settleCode(page, candidate);
  } else if (couldBeCode(page, candidate, true) && (!terms.has(word) || handsOverTerm(text, cue, candidate))) {
    if (strong || weakCueOffers(text, cue, candidate)) settleCode(page, withItsNumber(page, candidate));
  }
}

/** Reads the words after a cue, no further than `limit`. */
export function readAfterCue(page: Page, cue: Mark, limit: number): void {
  const { text } = page;
  const strong = (cue.signs & Sign.Promo) !== 0;
  const glued = cue.signs & Sign.Digit ? GLUED.exec(text.slice(cue.start, cue.end))?.[1] : undefined;
  if (strong && glued) settleCode(page, { word: glued, start: cue.end - glued.length, end: cue.end });
  const dictated = strong ? matchAt(DICTATED, text, cue.end) : null;
  if (dictated) {
    const end = cue.end + dictated[0].length;
    settleCode(page, { word: `${dictated[2]}${dictated[3]}`, start: end - (dictated[1] as string).length, end });
  }
  let from = endOf(CUE_TAIL, text, cue.end);
  const first = matchAt(FIRST_WORD, text, from);
  if (first) {
    const word = first[1] as string;
    from += first[0].length;
    if (!page.isClaimed(from - word.length, from)) readFirst(page, cue, { word, start: from - word.length, end: from });
  }
  const sentence = sentenceEnd(text, from);
  const to = Math.min(limit, strong ? sentence + 40 : Math.min(sentence + 4, from + 45));
  const rest = text.slice(0, to + 24);
  LATER_WORD.lastIndex = from;
  for (let match = to > from && LATER_WORD.exec(rest); match && match.index < to; match = LATER_WORD.exec(rest)) {
    const { 0: word, index: start } = match;
    const candidate = { word, start, end: start + word.length };
    const direct = start <= sentence + 2 && /:|те $/.test(lead(text, start, 3));
    if (page.isClaimed(start, candidate.end) || !couldBeCode(page, candidate, direct)) continue;
    if (page.setting.policy.terms.has(word) || !isPresented(page, candidate, sentence)) continue;
    if (strong || weakCueOffers(text, cue, candidate)) settleCode(page, withItsNumber(page, candidate));
  }
}

/** A code that is dictated in a way that nothing else could read. */
export function readSpelledOut(page: Page, cue: Mark): void {
  const match = matchAt(SPELLED_OUT, page.text, cue.end);
  if (!match) return;
  const word = match[1] as string;
  const end = cue.end + match[0].length;
  if (!page.isClaimed(end - word.length, end)) settleCode(page, { word, start: end - word.length, end });
}

/** "uyutdom — ваш промокод": a word that nothing but the cue after it marks as a code. */
export function readBeforeCue(page: Page, cue: Mark): void {
  const match = matchAt(WORD_BEFORE, page.text, cue.start);
  if (!match) return;
  const { 1: written = "", 2: gap = "" } = match;
  const quote = Number(!/^[a-z]/i.test(written));
  const end = cue.start - gap.length - quote;
  const start = end - written.length + 2 * quote;
  const candidate = { word: page.text.slice(start, end), start, end };
  if (page.isClaimed(start, end) || page.setting.policy.terms.has(candidate.word)) return;
  if (isNamedAfter(page.text, end) && couldBeCode(page, candidate, true)) settleCode(page, candidate);
}
