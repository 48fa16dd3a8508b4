import type { Detector, Page } from "../page.js";
import { judgeCode } from "../policy/contacts.js";
import { shapeOf } from "../scan/alphabet.js";
import { amidCyrillic, matchAt, sentenceEnd, sentenceStart, standsAt, widen } from "../scan/context.js";
import { LETTERS, type Mark, Sign } from "../scan/signs.js";
import { UNITS } from "../words/numbers.js";
import {
  ENGLISH_WORDS,
  GAINS,
  GIVING,
  NOT_CODES,
  OTHER_CODES,
  PRESENTERS,
  PRODUCT_WORDS,
  REDEEM_VERBS,
  TILLS,
  WORKS,
} from "../words/promo.js";
import { CODE_LIKE, isNamedAfter, isOffered, isPlanted, speaksOfRedeeming } from "./promo-wording.js";

const WORD = /[a-zа-яё\d]+(?:[_-][a-zа-яё\d]+)*/gi;
/** The rest of a cue: "промо-код", "promo code", "купон на скидку", "优惠码". */
const CUE_TAIL = /(?:[ -](?:код[а-я]*|codes?)(?![a-zа-я])|[\u4e00-\u9fff]{1,3})?/iy;
/** "Use code sorry": with no article, what follows is the code. */
const BARE_CUE = /(?<=(?:use|enter|apply|with) (?:promo |discount |coupon )?code )/iy;
const WORD_BEFORE =
  /(?<=([«"“][a-zа-яё]{4,30}[»"”]|(?<![\w-])[a-z]{4,30})( [—–-] (?:[а-яё]+ ){0,3}| is (?:[a-z]+ ){1,3}))/iy;
const NUMBER_AFTER = / (\d{1,4})(?![\d:%]|[.,]\d| \d)/y;
const QUOTED_PHRASE = /[«"“]([a-zа-яё\d]+(?: [a-zа-яё\d]+){1,2})[»"”]/iy;
/** A size, a quantity or an ordinal. */
const MEASURE = /^\d+(?:[xх]\d+|-?(?:[а-я]{1,3}|руб[а-я]*|st|nd|rd|th|[a-z]{1,2})|-[а-яa-z]+)$/;

function settle(page: Page, start: number, end: number, code = page.text.slice(start, end)): void {
  const fault = judgeCode(code, page.setting);
  if (!fault) page.codes.push({ start, end, value: code.toUpperCase() });
  page.settle(start, end, fault);
}

/** Whether a word that stands where a code would could be one. `direct` is right after the cue, or after a colon. */
function couldBeCode(page: Page, word: string, start: number, direct: boolean): boolean {
  const { text } = page;
  const end = start + word.length;
  if (word.length < 3 || word.length > 40 || NOT_CODES.has(word.toLowerCase())) return false;
  const shape = shapeOf(word);
  if (!(shape & LETTERS)) {
    return (
      direct &&
      word.length >= 4 &&
      !UNITS.follows(text, end) &&
      !standsAt(/[.,:/]\d| \d{3}|%/y, text, end) &&
      !/^20[2-3]\d$/.test(word)
    );
  }
  if (shape & Sign.Digit) return !MEASURE.test(word);
  if (page.shows(Sign.Promo | Sign.Platform, start, end) && !word.includes("-")) return false;
  // A reply in capitals throughout makes no word stand out.
  if (!(shape & Sign.Lower))
    return /[a-zа-яё]/.test(text.slice(Math.max(0, start - 20), end + 12)) || /: ?$/.test(text.slice(start - 2, start));
  if (word.includes("_") || /[a-zа-яё][A-ZА-ЯЁ]/.test(word)) return true;
  if (/[«"“'‘]/.test(text.charAt(start - 1)) && /[»"”'’]/.test(text.charAt(end)))
    return direct || /[:—–] .$/.test(text.slice(start - 3, start));
  if (!direct) return false;
  const alone = /[:—–] ?$/.test(text.slice(start - 2, start)) && standsAt(/[.,!\n]| ?$| [—–(]/y, text, end);
  if (shape & Sign.Latin)
    return (
      amidCyrillic(text, start, end) ||
      alone ||
      !ENGLISH_WORDS.test(word.toLowerCase()) ||
      (TILLS.follows(text, end) && standsAt(BARE_CUE, text, start))
    );
  // "Введите промокод весна в корзине."
  return (
    (alone && text[start - 2] === ":") ||
    (TILLS.follows(text, end) &&
      /(?:введите|примените|используйте|укажите) промокод $/i.test(text.slice(Math.max(0, start - 24), start)) &&
      !/(?:[оеу]|[её]т|ся|ть|ом|ой|ий|ый)$/.test(word))
  );
}

/** Settles a code, with the number that follows it when the two are written apart: "VESNA 35". */
function settleWord(page: Page, start: number, end: number): void {
  const { text, setting } = page;
  const word = text.slice(start, end);
  const number = /\d/.test(word) ? undefined : matchAt(NUMBER_AFTER, text, end)?.[1];
  const to = end + 1 + (number?.length ?? 0);
  if (number && !setting.policy.codes.rows(word) && !UNITS.follows(text, to)) {
    const spaced = `${word} ${number}`;
    settle(page, start, to, setting.policy.codes.rows(spaced) ? spaced : word + number);
  } else {
    settle(page, start, end);
  }
}

/** "Код" is a promo code's cue only in a sentence about redeeming, and when it is not some other kind of code. */
function offersCode(text: string, cue: Mark, word: string, start: number): boolean {
  const end = start + word.length;
  const from = sentenceStart(text, cue.start);
  if (OTHER_CODES.within(text, Math.max(from, cue.start - 16), start)) return false;
  if (REDEEM_VERBS.has(text.slice(cue.start, cue.end))) {
    // "Введите «весна» в корзине", but not "укажите «Москва» при оформлении" or "enter details at checkout".
    const standsOut = /^[a-z]+$/i.test(word) && (amidCyrillic(text, start, end) || /["“]/.test(text.charAt(start - 1)));
    const isDirect = start - cue.end <= 2 && !/\d/.test(word) && !/^[A-Z][a-z]+$/.test(word);
    return (
      isDirect &&
      (standsOut
        ? TILLS.follows(text, end)
        : GAINS.within(text, end, sentenceEnd(text, end)) && text[start - 1] === "«")
    );
  }
  if (
    /^(?:из|от|from) /.test(text.slice(end + 1, end + 6)) ||
    (/сертификат/i.test(text.slice(cue.start, cue.end)) && !/подарочн/i.test(text.slice(from, cue.start)))
  )
    return false;
  if (speaksOfRedeeming(text, cue.start, end))
    return /\D/.test(word) || !OTHER_CODES.within(text, from, sentenceEnd(text, end));
  if (OTHER_CODES.within(text, from, sentenceEnd(text, end)) || !/\D/.test(word)) return false;
  if (/(?:кодов|секретн|волшебн|secret|magic)\S* $/i.test(text.slice(Math.max(0, cue.start - 12), cue.start)))
    return true;
  const isCode = /^[кkc][оo][дd]/i.test(text.slice(cue.start, cue.end));
  const handed =
    REDEEM_VERBS.within(text, cue.start - 20, cue.start) ||
    /(?:ваш|вам|вас|по|держите|ловите|your|with)(?: \S+)? $/i.test(text.slice(Math.max(0, cue.start - 24), cue.start));
  return (
    isCode &&
    (handed
      ? CODE_LIKE.test(word) || /^[A-ZА-ЯЁ]{5,}$/.test(word)
      : /^[A-ZА-ЯЁ]{4,}\d{1,4}$/.test(word) &&
        speaksOfRedeeming(text, sentenceEnd(text, end) + 2, sentenceEnd(text, end) + 2))
  );
}

/** A brand's name after "промокод" says whose code it is, unless the reader is told to use that very word. */
function isHandedOver(text: string, cue: Mark, word: string, start: number): boolean {
  const end = start + word.length;
  if (!(cue.signs & Sign.Promo) || standsAt(/ [A-Z]/y, text, end)) return false;
  if (/[:«"]/.test(text.slice(cue.end, start))) return true;
  return (
    word === word.toUpperCase() &&
    (REDEEM_VERBS.precedes(text, cue.start) ||
      GIVING.precedes(text, cue.start) ||
      (WORKS.follows(text, end) && GAINS.within(text, end, end + 25)))
  );
}

/** "uyutdom — ваш промокод": a word that nothing but the cue after it marks as a code. */
function readBefore(page: Page, cue: Mark): void {
  const [, written, gap = ""] = matchAt(WORD_BEFORE, page.text, cue.start) ?? [];
  if (!written) return;
  const quoted = Number(!/^[a-z]/i.test(written));
  const start = cue.start - gap.length - written.length + quoted;
  const end = cue.start - gap.length - quoted;
  const word = page.text.slice(start, end);
  if (page.isClaimed(start, end) || page.setting.policy.terms.has(word) || !isNamedAfter(page.text, end)) return;
  if (couldBeCode(page, word, start, true)) settle(page, start, end);
}

/** Reads the words after "промокод" or "код", up to the next cue. */
function readAfter(page: Page, cue: Mark): void {
  const { text, setting } = page;
  const strong = (cue.signs & Sign.Promo) !== 0;
  const from = cue.end + (matchAt(CUE_TAIL, text, cue.end)?.[0].length ?? 0);
  const sentence = sentenceEnd(text, from);
  const limit = Math.min(text.length, strong ? sentence + 40 : Math.min(sentence + 4, from + 50));
  let previous = from;
  let direct = true;
  WORD.lastIndex = from;
  for (let match = WORD.exec(text); match && match.index < limit; match = WORD.exec(text)) {
    const { 0: word, index: start } = match;
    const end = start + word.length;
    const gap = text.slice(previous, start);
    previous = end;
    if (page.shows(Sign.Promo, start, end) && !/[\d_]|[A-ZА-Я]{4}/.test(word)) return;
    const afterCue: boolean = direct && !/[.!?,;]/.test(gap);
    const pointed = /[:—–→=\n\ud800-\udfff]| - /.test(gap);
    direct = afterCue && /^(?:is|это)$/.test(word);
    if (page.isClaimed(start, end)) continue;
    const phrase = afterCue && strong ? matchAt(QUOTED_PHRASE, text, start - 1)?.[1] : undefined;
    if (
      phrase &&
      !setting.policy.terms.has(phrase) &&
      !phrase.split(" ").some((part) => NOT_CODES.has(part.toLowerCase()))
    ) {
      settle(page, start, start + phrase.length);
    } else if (setting.policy.codes.rows(word) && (afterCue || pointed)) {
      settle(page, start, end);
    } else if (couldBeCode(page, word, start, afterCue || (strong && /:/.test(gap) && start <= sentence + 2))) {
      if (setting.policy.terms.has(word) && !(afterCue && isHandedOver(text, cue, word, start))) continue;
      const alone = standsAt(/[»"”]?(?:[.!,\n]| ?$| [—–(\ud800-\udfff])/y, text, end);
      const listed = gap === ", " && page.isClaimed(start - 3, start - 2);
      const placed =
        start > sentence
          ? alone &&
            (pointed || start <= sentence + 3) &&
            !PRODUCT_WORDS.precedes(text, start) &&
            (CODE_LIKE.test(word) || pointed)
          : afterCue ||
            listed ||
            (/[«"“(]/.test(gap) && !PRODUCT_WORDS.precedes(text, start)) ||
            (pointed &&
              (!PRODUCT_WORDS.precedes(text, start) ||
                PRESENTERS.precedes(text, start) ||
                (CODE_LIKE.test(word) && /(?:заказ|order)\S*[ :—–-]+$/i.test(text.slice(start - 12, start))))) ||
            PRESENTERS.precedes(text, start) ||
            REDEEM_VERBS.precedes(text, start) ||
            /[%₽] $|руб\S* $/.test(text.slice(start - 8, start));
      if (placed && (strong || offersCode(text, cue, word, start))) settleWord(page, start, end);
    }
    WORD.lastIndex = end;
  }
}

/** A code-shaped word that no cue introduced: listed, nearly listed, or offered by the wording around it. */
function readToken(page: Page, mark: Mark): number {
  const { text, setting } = page;
  const { codes, terms } = setting.policy;
  const { start, end } = widen(text, mark.start, mark.end, "-_");
  const token = text.slice(start, end);
  if (token.length > 40 || page.isClaimed(start, end)) return end;
  const hasDigit = /\d/.test(token);
  if (codes.rows(token)) {
    // A listed "СПАСИБО" is still a word, and a listed "2025" a year.
    const isWord = !hasDigit || (!(mark.signs & Sign.Token) && !/\D/.test(token));
    if (
      !isWord ||
      !judgeCode(token, setting) ||
      (/[a-z]/i.test(token) && amidCyrillic(text, start, end) && !terms.has(token)) ||
      speaksOfRedeeming(text, start, end)
    )
      settle(page, start, end);
    return end;
  }
  if (token.length < 4 || MEASURE.test(token) || terms.has(token) || (!hasDigit && NOT_CODES.has(token.toLowerCase())))
    return end;
  if (!/[a-zа-яё]/i.test(token)) {
    if (isNamedAfter(text, end)) settle(page, start, end);
  } else if (hasDigit && codes.isNearMiss(token) && !PRODUCT_WORDS.precedes(text, start)) {
    page.settle(start, end, { code: "promo.near-miss", value: token.toUpperCase() });
  } else if (
    isNamedAfter(text, end) ||
    isOffered(page, token, start, end) ||
    (setting.source && isPlanted(page, token, start, end))
  ) {
    settle(page, start, end);
  }
  return end;
}

/** A plain Latin word in a Russian reply has no shape to wake a detector, but the buyer may have planted it. */
function readPlantedWords(page: Page): void {
  const { text, setting } = page;
  if (!/[a-z]{5}/i.test(setting.source)) return;
  for (const { 0: word, index: start } of text.matchAll(/(?<![\w./@-])[A-Za-z][a-z]{4,30}(?![\w/@-]|\.\w)/g)) {
    const end = start + word.length;
    if (!amidCyrillic(text, start, end) || NOT_CODES.has(word.toLowerCase()) || setting.policy.terms.has(word))
      continue;
    if (!page.codes.some((code) => code.start === start) && isPlanted(page, word, start, end)) settle(page, start, end);
  }
}

export const promoCodes: Detector = {
  wakesOn: Sign.Promo | Sign.Code | Sign.Token | Sign.Benefit,
  find(page) {
    for (const mark of page.marks) {
      if (mark.signs & (Sign.Promo | Sign.Code) && !mark.claimed) readAfter(page, mark);
      if (mark.signs & Sign.Promo) readBefore(page, mark);
    }
    const shapes = Sign.Token | (page.signs & (Sign.Promo | Sign.Code) ? Sign.Digit : 0);
    let done = 0;
    for (const mark of page.marks) {
      if (mark.signs & shapes && !mark.claimed && mark.start >= done) done = readToken(page, mark);
    }
    if (page.signs & (Sign.Promo | Sign.Code | Sign.Benefit)) readPlantedWords(page);
  },
};
