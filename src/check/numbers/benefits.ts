import { endOf, lead, matchesOf, sentenceEnd, sentenceStart, standsAt } from "../scan/context.js";
import type { Span } from "../types.js";
import {
  BENEFITS,
  FOR_A_REVIEW,
  GRANTS,
  NO_PROMISE,
  NOT_BENEFIT_AFTER,
  NOT_BENEFIT_BEFORE,
  OFF_SOMETHING_ELSE,
  PAYOUTS,
  REASONS,
  REFUNDS,
} from "../words/offers.js";
import type { Amount } from "./amounts.js";

// Whether an amount is something that the reply promises, rather than a price, a measure or a refund.

const REACH_BEFORE = 60;
const REACH_AFTER = 35;

const OFF = new RegExp(` ?off(?![a-z]|${OFF_SOMETHING_ELSE})|(?<=%) back`, "iy");
const MINUS = /(?<=(?:^|[^\d%₽ ] |\()[−–-]|минус )/iy;
const ON_A_PURCHASE = /заказ|покуп|цен|чек|сч[её]т|сумм|товар|персональн|для вас|order|purchase|price|на вс[её]/i;
/** "Скидка 500 на всё" names no unit. */
const BARE_AMOUNT =
  /(?<=(?:скидк[ауи]|скидочк[ау]|скидкой|скидос|скидон|скинем|к[еэ]шб[еэ]к|discount of)(?: в| на)? )\d+(?:[.,!кk]|$| тыс| на | для | при | по )|\d+折/iy;
/** "Скидки от 20%" and "сертификат на сумму 500 ₽" only sound like thresholds. */
const SHARE_FROM = /(?:скидк|бонус|к[еэ]шб|discount)\S* (?:от|более|свыше|from|over) $/i;
const WORTH = /(?:скидк|бонус|к[еэ]шб|сертификат|купон|промокод)\S* на сумму $/i;
const IN_THE_FORM_OF = / (?:в виде|в качестве|as|in) /y;
const SHARE_GIVEN =
  /(?:верн[её]м|верну|дарим|дарю|подарим|начислим|компенсируем|вычтем|вычту|спишем|спишу|save|give you|credit you)(?: вам)?(?: до| up to)? $/i;
/** "Спасибо за отзыв" and "sorry for the wait" give no reason for a payment. */
const COURTESY =
  /(?:спасибо|(?<!от)благодар|извин|прости|прощени|thanks?|sorry|apolog)\S*(?: \S+){0,2}? (?:за|for)(?: \S+){1,2}/gi;
const LOWER = / (?:ниже|меньше|легче|доступнее|приятнее|скромнее|less|lower|lighter)(?![a-zа-я]| [а-я]{4})/iy;
const ON_ANYTHING = /\.? (?:на (?:люб|вс[еёю]|весь|следующ|втор)|on (?:any|every|all|your next))/iy;
const DUE_TO_YOU = /вам (?:положен|полага|предоставл|доступн|причита)|you(?:'re| are) entitled/i;
const ON_A_PRICE = /цен[ан]|выйд|кошел|чек|сумма|обойд|заплат|стоить|pay|price|cost/i;
const THREE_WORDS = /(?:\s?\S{1,20}){0,3}/y;
const TURN = /[,;] (?:но|а|зато|однако|but|however)|;/g;
const PAUSE_BEFORE = /[,:—][^,:—]*$/;
const PAUSE_AFTER =
  /(?!, (?:к сожалению|увы|unfortunately),)(?<!сожалению|увы|unfortunately)[,:—]| (?:и|and|if|если) |$/;

/** The clause around a span: "70% дать не можем, но 10% дадим" promises only the second amount. */
export function clauseOf(text: string, { start, end }: Span): Span {
  const offset = sentenceStart(text, start);
  const clause = { start: offset, end: sentenceEnd(text, end) };
  for (const { index } of matchesOf(TURN, text.slice(offset, clause.end))) {
    if (offset + index < start) clause.start = offset + index;
    else clause.end = Math.min(clause.end, offset + index);
  }
  return clause;
}

/** A refusal counts only between the amount's own commas: "если не можете ждать, дадим скидку 20%" is an offer. */
export function isWithdrawn(text: string, { start, end }: Span, clause: Span): boolean {
  const from = clause.start + Math.max(0, text.slice(clause.start, start).search(PAUSE_BEFORE));
  return NO_PROMISE.within(text, from, end + text.slice(end, clause.end).search(PAUSE_AFTER));
}

/** No word like "скидка" is near, so it takes a verb of giving, and something other than a refund to give. */
function isGranted(text: string, { start, end, unit, value }: Amount, near: Span, clause: Span): boolean {
  const around = text.slice(near.start, near.end);
  const sentence = sentenceStart(text, start);
  // "70% скидки не будет, но 30% сделаем".
  if (unit === "%" && /сделаем|дадим|предлож|offer|give/i.test(around) && BENEFITS.within(text, sentence, start))
    return true;
  const refund = (): boolean => REFUNDS.within(text, clause.start, clause.end);
  const granted = (): boolean => GRANTS.within(text, near.start, near.end);
  const said = text.slice(sentence, sentenceEnd(text, end)).replace(COURTESY, "");
  if (standsAt(LOWER, text, end) && ON_A_PRICE.test(said)) return true;
  if (unit === "%" && (standsAt(ON_ANYTHING, text, end) || DUE_TO_YOU.test(around)) && !refund()) return true;
  if (REASONS.within(said, 0, said.length) && ((unit === "%" && value < 100) || !refund())) return true;
  if (FOR_A_REVIEW.within(said, 0, said.length))
    return (
      granted() ||
      refund() ||
      PAYOUTS.within(text, end, clause.end) ||
      (unit === "%" && /less|меньше|next|следующ/.test(around))
    );
  // A share of the price that is handed back is a discount after the fact; all of it is a refund.
  if (unit === "%") return value < 100 && SHARE_GIVEN.test(text.slice(near.start, start));
  return granted() && !refund() && !text.startsWith(" back", end);
}

/** `hasCode` says whether a promo code stands between two offsets. */
export function isBenefit(text: string, amount: Amount, clause: Span, hasCode: (span: Span) => boolean): boolean {
  const { start, end, unit, value } = amount;
  if (!unit) return standsAt(BARE_AMOUNT, text, start);
  if (unit === "%" && NOT_BENEFIT_AFTER.follows(text, end)) return false;
  if (standsAt(OFF, text, end) && !/refund|paid|full|your \S+$/i.test(lead(text, start, 25))) return true;
  const near = { start: Math.max(clause.start, start - REACH_BEFORE), end: Math.min(clause.end, end + REACH_AFTER) };
  if (NOT_BENEFIT_BEFORE.precedes(text, start) && !standsAt(LOWER, text, end))
    return (unit === "%" ? SHARE_FROM : WORTH).test(lead(text, start, 30));
  // "С ниацинамидом 10% можно взять по коду" has a code further on, but speaks of the serum.
  const closeAfter = Math.min(near.end, endOf(THREE_WORDS, text, end));
  if (hasCode({ start: near.start, end: closeAfter }) && !REFUNDS.within(text, near.start, start)) return true;
  if (unit === "points") {
    // Up to ten, they are a rating.
    if (value <= 10) return false;
    if (/бонус|привет|подар|bonus|loyalty|reward|extra/i.test(text.slice(start, end))) return true;
    return (
      /(?:на ваш|вам) /i.test(text.slice(near.start, near.end)) ||
      GRANTS.within(text, near.start, near.end) ||
      BENEFITS.within(text, near.start, start)
    );
  }
  const named = BENEFITS.lastEnd(text, near.start, start);
  if (named >= 0 && !REFUNDS.within(text, named, start)) return true;
  if (standsAt(MINUS, text, start) && ON_A_PURCHASE.test(text.slice(near.start, near.end))) return true;
  const namedAfter = unit === "%" || standsAt(IN_THE_FORM_OF, text, end);
  if (namedAfter ? BENEFITS.within(text, end, closeAfter) : BENEFITS.follows(text, end)) return true;
  return isGranted(text, amount, near, clause);
}
