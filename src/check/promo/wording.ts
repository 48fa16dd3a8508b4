import type { Page } from "../page.js";
import { lead, sentenceEnd, sentenceStart, standsAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";
import {
  CHEAPENING,
  GAINS,
  GIVING,
  OTHER_CODES,
  PRODUCT_WORDS,
  REDEEM_VERBS,
  SALES_WORDS,
  TILLS,
  TYPING,
  WORKS,
} from "../words/promo.js";
import { type Candidate, CODE_LIKE, endsClause, isPointedAt, speaksOfRedeeming } from "./candidate.js";

// Codes that are offered with no cue word before them.

const NAMED_AFTER =
  /[»"”']? ?(?:[—–:(-] ?|(?:is|as|это|как|в качестве|в поле(?: для)?) «?)(?:(?:это|вот|ваш|твой|наш|новый|личный|персональный|секретный|и есть|для|your|the|a|our|new|personal|special) ){0,3}(?:промо|купон|код (?:на|для) (?:скид|след)|скидочн|promo|coupon|voucher|discount|code for)|[»"”']? (?:промокод[ыіт]н|прамакод|promo code|coupon|voucher|discount code|in(?:to)? the (?:promo|coupon|discount|voucher))/iy;
const INTO_CART = / (?:в корзину|to (?:the|your) (?:cart|basket|bag))/y;
const WITH = /(?<=(?:^|[^a-zа-яё])(?:по|с|про|with) [«"“]?)/iy;
/** Verbs that take a product as readily as a code. */
const USING = /(?:использ|воспольз|попроб|добав|use|using|try|add|put)\S* $/i;
const NEXT_TIME = /следующий раз|next time/i;
const PURPOSE = /,? (?:for|to|and|для|на|и|чтобы) /iy;
const FIELD = /(?:поле|строку|окошко|туда|там|просто|менеджеру|оператору|box|field) [«"]?$/;
const AFTER_A_GAIN = /(?<=(?:(?:для|к|на) скидк[иеу]|для кассы|for (?:a|your) discount)(?::| [—–-]) [«"]?)/iy;
const GIVES_A_DISCOUNT = / (?:да[её]т|даст) (?:вам )?скидк| (?:gets|gives|saves|takes) (?:you )?[$£€]?\d/y;
const ENTER_IT = /[^\n]{0,30}(?:введите|впишите|укажите|примените|enter|apply|type|use) (?:его|это|it|that|this)/iy;

const EXPLAINED =
  /[»"”]? [—–-] [^.!?\n]{0,50}(?:вв[ео]|впис|впиш|встав|указ|укаж|примен|enter|type|paste)[^.!?\n]{0,30}(?:промо|купон|promo|coupon|voucher)/iy;

/** "SALE70 — ваш промокод", "SALE70 — вот что нужно вписать в поле купона". */
export const isNamedAfter = (text: string, end: number): boolean =>
  standsAt(NAMED_AFTER, text, end) || standsAt(EXPLAINED, text, end);

function isRedeemedByVerb(text: string, { word, start, end }: Candidate): boolean {
  const to = sentenceEnd(text, end);
  if (standsAt(INTO_CART, text, end)) return false;
  if (TILLS.follows(text, end)) return !/try $|try the $/i.test(lead(text, start, 8));
  if (OTHER_CODES.within(text, end, Math.min(to, end + 25))) return false;
  if (!USING.test(lead(text, start, 16))) return speaksOfRedeeming(text, start, end);
  // "В следующий раз попробуйте BREEZE500" recommends a model.
  const atTill =
    CODE_LIKE.test(word) &&
    !NEXT_TIME.test(text.slice(sentenceStart(text, start), to)) &&
    TILLS.within(text, sentenceStart(text, start), to);
  return atTill || (standsAt(PURPOSE, text, end) && GAINS.within(text, end, end + 28));
}

/** "Вводите 270127 и получайте скидку". Digits are so many other things that only the plainest wording counts. */
export function isNumberOffered(text: string, { word, start, end }: Candidate): boolean {
  if (word.length > 10 || !TYPING.within(text, start - 30, start)) return false;
  // "Введите на кассе 270127".
  if (!TYPING.precedes(text, start) && !TILLS.precedes(text, start)) return false;
  const to = sentenceEnd(text, end);
  return CHEAPENING.within(text, end, to) && !OTHER_CODES.within(text, sentenceStart(text, start), to);
}

/** Whether the wording offers a word for redeeming without calling it a code. */
export function isOffered(page: Page, candidate: Candidate): boolean {
  const { text } = page;
  const { word, start, end } = candidate;
  if (SALES_WORDS.test(word) && !PRODUCT_WORDS.precedes(text, start)) return true;
  if (REDEEM_VERBS.precedes(text, start)) return isRedeemedByVerb(text, candidate);
  const gains = (page.signs & Sign.Benefit) !== 0;
  const from = sentenceStart(text, start);
  const to = sentenceEnd(text, end);
  // "Введите в корзине SALE70", "впишите в это поле SALE70".
  if ((FIELD.test(lead(text, start, 12)) || TILLS.precedes(text, start)) && REDEEM_VERBS.within(text, from, start)) {
    return !OTHER_CODES.within(text, from, start) && speaksOfRedeeming(text, start, end);
  }
  // "Ключик к скидке: SALE70".
  if (standsAt(AFTER_A_GAIN, text, start) && endsClause(text, end)) return true;
  if (!CODE_LIKE.test(word)) {
    if (!/^[A-ZА-ЯЁ]{5,}$/.test(word)) return false;
    return standsAt(GIVES_A_DISCOUNT, text, end) || (standsAt(WITH, text, start) && TILLS.follows(text, end));
  }
  // "SALE70 даёт скидку", "с SALE70 дешевле".
  if (WORKS.follows(text, end))
    return GAINS.within(text, end, Math.min(to, end + 30)) || TILLS.within(text, end, end + 50);
  if (standsAt(WITH, text, start))
    return TILLS.follows(text, end) || GAINS.within(text, Math.max(from, start - 30), Math.min(to, end + 40));
  // "Дарим SALE70 на следующую покупку".
  const given = GIVING.precedes(text, start);
  if (/(?:the|an?) $/.test(lead(text, start, 4))) return false;
  if (TILLS.follows(text, end) || ((given || isPointedAt(text, start)) && TILLS.within(text, from, to))) {
    return (
      !PRODUCT_WORDS.precedes(text, start) &&
      (gains || given || isPointedAt(text, start) || REDEEM_VERBS.within(text, start - 60, end + 40))
    );
  }
  // "Запомните SALE70 и введите его в корзине."
  return standsAt(ENTER_IT, text, end) && TILLS.within(text, end, end + 90);
}
