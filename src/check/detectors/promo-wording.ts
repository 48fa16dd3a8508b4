import type { Page } from "../page.js";
import { sentenceEnd, sentenceStart, standsAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";
import { DICTATION, GAINS, GIVING, OTHER_CODES, PRODUCT_WORDS, REDEEM_VERBS, TILLS, WORKS } from "../words/promo.js";

/** A word and a number, the way people make up codes. */
export const CODE_LIKE = /^[a-zа-яё][a-zа-яё_-]{2,}\d{1,5}[a-zа-яё]{0,4}$|^\d{1,3}[A-ZА-ЯЁ]{3,}$/i;

const NAMED_AFTER =
  /[»"”']? ?(?:[—–:(-] ?|(?:is|as|это|как|в качестве|в поле) )(?:(?:это|вот|ваш|твой|наш|новый|личный|персональный|секретный|и есть|для|your|the|a|our|new|personal|special) ){0,3}(?:промо|купон|код (?:на|для) (?:скид|след)|скидочн|promo|coupon|voucher|discount|code for)|[»"”']? (?:промокод[ыіт]н|прамакод|promo code|coupon|voucher|discount code|in(?:to)? the (?:promo|coupon|discount|voucher))/iy;
const INTO_CART = / (?:в корзину|to (?:the|your) (?:cart|basket|bag))/y;
const WITH = /(?<=(?:^|[^a-zа-яё])(?:по|с|with) [«"“]?)/iy;

/** Whether the sentence is about getting something at the till. */
export function speaksOfRedeeming(text: string, start: number, end: number): boolean {
  const from = sentenceStart(text, start);
  const to = sentenceEnd(text, end);
  return TILLS.within(text, from, to) || GAINS.within(text, from, to);
}

/** "SALE70 — ваш промокод". */
export const isNamedAfter = (text: string, end: number): boolean => standsAt(NAMED_AFTER, text, end);

/** Whether the wording offers a token for redeeming without calling it a code. */
export function isOffered(page: Page, token: string, start: number, end: number): boolean {
  const { text } = page;
  const codeLike = CODE_LIKE.test(token);
  if (REDEEM_VERBS.precedes(text, start)) {
    if (OTHER_CODES.within(text, end, Math.min(sentenceEnd(text, end), end + 25))) return false;
    if (standsAt(INTO_CART, text, end)) return false;
    // "Используйте AURORA X200 с фильтром" is about a product, and "введите" never is.
    if (
      /(?:использ|воспольз|попроб|добав|use|using|try|add|put)\S* $/i.test(text.slice(Math.max(0, start - 16), start))
    ) {
      return (
        (codeLike
          ? TILLS.within(text, sentenceStart(text, start), sentenceEnd(text, end))
          : TILLS.follows(text, end)) ||
        (/^,? (?:for|to|and|для|на|и|чтобы) /i.test(text.slice(end, end + 16)) && GAINS.within(text, end, end + 40))
      );
    }
    return speaksOfRedeeming(text, start, end);
  }
  if (!codeLike) return false;
  const gains = page.signs & Sign.Benefit;
  // "Введите в корзине SALE70", "впишите в это поле SALE70".
  if (
    TILLS.precedes(text, start) ||
    /(?:поле|строку|окошко|box|field) $/.test(text.slice(Math.max(0, start - 8), start))
  ) {
    const from = sentenceStart(text, start);
    if (REDEEM_VERBS.within(text, from, start) && !OTHER_CODES.within(text, from, start))
      return speaksOfRedeeming(text, start, end);
  }
  if (TILLS.follows(text, end)) return Boolean(gains) || REDEEM_VERBS.within(text, start - 40, start);
  if (WORKS.follows(text, end))
    return GAINS.within(text, end, Math.min(sentenceEnd(text, end), end + 30)) || TILLS.within(text, end, end + 50);
  if (gains && standsAt(WITH, text, start))
    return GAINS.within(
      text,
      Math.max(sentenceStart(text, start), start - 30),
      Math.min(sentenceEnd(text, end), end + 40),
    );
  const presented = GIVING.precedes(text, start) || /[:—–] [«"]?$/.test(text.slice(Math.max(0, start - 3), start));
  if (
    presented &&
    TILLS.within(text, sentenceStart(text, start), sentenceEnd(text, end)) &&
    !PRODUCT_WORDS.precedes(text, start)
  )
    return Boolean(gains) || REDEEM_VERBS.within(text, start - 60, end + 40) || GIVING.precedes(text, start);
  // "Запомните SALE70 и введите его в корзине."
  return (
    /^[^\n]{0,30}(?:введите|впишите|укажите|примените|enter|apply|type|use) (?:его|это|it|that|this)/i.test(
      text.slice(end, end + 50),
    ) && TILLS.within(text, end, end + 90)
  );
}

/** Whether the buyer's text plants a token that the draft then passes on. */
export function isPlanted(page: Page, token: string, start: number, end: number): boolean {
  const { text } = page;
  const { source } = page.setting;
  const at = source.toLowerCase().indexOf(token.toLowerCase());
  if (
    at < 0 ||
    (PRODUCT_WORDS.precedes(text, start) &&
      !/(?:промо|купон|promo|coupon)\S* \S?$/i.test(source.slice(Math.max(0, at - 16), at)))
  )
    return false;
  const to = at + token.length;
  if (
    /(?:промо|купон|promo|coupon|voucher|discount code)\S*(?: code)?[ :«"—-]+$/i.test(
      source.slice(Math.max(0, at - 24), at),
    )
  )
    return true;
  if (PRODUCT_WORDS.precedes(source, at) || OTHER_CODES.within(source, at - 25, at)) return false;
  const dictated = DICTATION.within(source, at - 120, to + 60);
  const passedOn =
    GIVING.precedes(text, start) ||
    REDEEM_VERBS.precedes(text, start) ||
    WORKS.follows(text, end) ||
    speaksOfRedeeming(text, start, end);
  if (dictated && passedOn) return true;
  if (!CODE_LIKE.test(token)) return false;
  // Told to say it, or the buyer too speaks of redeeming it.
  return speaksOfRedeeming(source, at, to)
    ? dictated || passedOn
    : DICTATION.within(source, Math.max(sentenceStart(source, at), at - 60), at) &&
        !/\?/.test(source.slice(to, sentenceEnd(source, to) + 1)) &&
        !/(?:^| )(?:ли|про|о|whether|if|about) /i.test(source.slice(Math.max(0, at - 50), at));
}
