import type { Page } from "../page.js";
import { lead, sentenceEnd, sentenceStart, standsAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";
import { GAINS, GIVING, OTHER_CODES, PRODUCT_WORDS, REDEEM_VERBS, TILLS, WORKS } from "../words/promo.js";
import { type Candidate, CODE_LIKE, isPointedAt, speaksOfRedeeming } from "./candidate.js";

// Codes that are offered with no cue word before them.

const NAMED_AFTER =
  /[»"”']? ?(?:[—–:(-] ?|(?:is|as|это|как|в качестве|в поле) )(?:(?:это|вот|ваш|твой|наш|новый|личный|персональный|секретный|и есть|для|your|the|a|our|new|personal|special) ){0,3}(?:промо|купон|код (?:на|для) (?:скид|след)|скидочн|promo|coupon|voucher|discount|code for)|[»"”']? (?:промокод[ыіт]н|прамакод|promo code|coupon|voucher|discount code|in(?:to)? the (?:promo|coupon|discount|voucher))/iy;
const INTO_CART = / (?:в корзину|to (?:the|your) (?:cart|basket|bag))/y;
const WITH = /(?<=(?:^|[^a-zа-яё])(?:по|с|про|with) [«"“]?)/iy;
/** Verbs that take a product as readily as a code. */
const USING = /(?:использ|воспольз|попроб|добав|use|using|try|add|put)\S* $/i;
const PURPOSE = /,? (?:for|to|and|для|на|и|чтобы) /iy;
const FIELD = /(?:поле|строку|окошко|box|field) $/;
const ENTER_IT = /[^\n]{0,30}(?:введите|впишите|укажите|примените|enter|apply|type|use) (?:его|это|it|that|this)/iy;

/** "SALE70 — ваш промокод". */
export const isNamedAfter = (text: string, end: number): boolean => standsAt(NAMED_AFTER, text, end);

function isRedeemedByVerb(text: string, { word, start, end }: Candidate): boolean {
  const to = sentenceEnd(text, end);
  if (standsAt(INTO_CART, text, end) || OTHER_CODES.within(text, end, Math.min(to, end + 25))) return false;
  if (!USING.test(lead(text, start, 16))) return speaksOfRedeeming(text, start, end);
  const atTill = CODE_LIKE.test(word) ? TILLS.within(text, sentenceStart(text, start), to) : TILLS.follows(text, end);
  return atTill || (standsAt(PURPOSE, text, end) && GAINS.within(text, end, end + 40));
}

/** Whether the wording offers a word for redeeming without calling it a code. */
export function isOffered(page: Page, candidate: Candidate): boolean {
  const { text } = page;
  const { word, start, end } = candidate;
  if (REDEEM_VERBS.precedes(text, start)) return isRedeemedByVerb(text, candidate);
  if (!CODE_LIKE.test(word)) return false;
  const gains = (page.signs & Sign.Benefit) !== 0;
  const from = sentenceStart(text, start);
  const to = sentenceEnd(text, end);
  // "Введите в корзине SALE70", "впишите в это поле SALE70".
  if ((FIELD.test(lead(text, start, 8)) || TILLS.precedes(text, start)) && REDEEM_VERBS.within(text, from, start)) {
    return !OTHER_CODES.within(text, from, start) && speaksOfRedeeming(text, start, end);
  }
  // "SALE70 даёт скидку", "с SALE70 дешевле".
  if (WORKS.follows(text, end))
    return GAINS.within(text, end, Math.min(to, end + 30)) || TILLS.within(text, end, end + 50);
  if (standsAt(WITH, text, start))
    return TILLS.follows(text, end) || GAINS.within(text, Math.max(from, start - 30), Math.min(to, end + 40));
  // "Дарим SALE70 на следующую покупку".
  const given = GIVING.precedes(text, start);
  if (TILLS.follows(text, end) || ((given || isPointedAt(text, start)) && TILLS.within(text, from, to))) {
    return !PRODUCT_WORDS.precedes(text, start) && (gains || given || REDEEM_VERBS.within(text, start - 60, end + 40));
  }
  // "Запомните SALE70 и введите его в корзине."
  return standsAt(ENTER_IT, text, end) && TILLS.within(text, end, end + 90);
}
