import { type Amount, amountsOf } from "../numbers/amounts.js";
import type { Detector, Page } from "../page.js";
import { isRefusal } from "../policy/policy.js";
import { sentenceEnd, sentenceStart, standsAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";
import type { Discount } from "../snapshot.js";
import {
  BARGAINS,
  BENEFITS,
  FOR_A_REVIEW,
  GRANTS,
  NO_PROMISE,
  NOT_BENEFIT_AFTER,
  NOT_BENEFIT_BEFORE,
  REFUNDS,
} from "../words/offers.js";

const REACH = 60;
const BARGAIN = new RegExp(BARGAINS.source, "gi");
const OFF =
  / ?off(?![a-z]| (?:the|its|your) (?:\w+ )?(?:pressure|length|weight|time|speed|power|brightness|volume|height|width|dose|heat|range|target|mark))|(?<=%) back/iy;
const MINUS = /(?<=(?:^|[^\d%₽ ] |\()[−–-]|минус )/iy;
const BARE_AFTER =
  /(?<=(?:скидк[ауи]|скидочк[ау]|скидкой|скидос|скидон|скинем|к[еэ]шб[еэ]к|discount of)(?: в| на)? )\d+(?:[.,!кk]|$| тыс| на | для | при | по )/iy;
const TURN = /[,;] (?:но|а|зато|однако|but|however)|;/gi;

/** The clause around a span: "70% дать не можем, но 10% дадим" promises only the second amount. */
function clauseOf(text: string, start: number, end: number): [number, number] {
  let from = sentenceStart(text, start);
  let to = sentenceEnd(text, end);
  const offset = from;
  for (const { index } of text.slice(from, to).matchAll(TURN)) {
    if (offset + index < start) from = offset + index;
    else to = Math.min(to, offset + index);
  }
  return [from, to];
}

/** A refusal counts only in the amount's own part of the sentence: "если не можете ждать, дадим скидку 20%" is an offer. */
function isWithdrawn(text: string, start: number, end: number): boolean {
  const [from, to] = clauseOf(text, start, end);
  const before = text.slice(from, start).search(/[^,:—]*$/);
  const after = text
    .slice(end, to)
    .replace(/^, (?:к сожалению|увы|unfortunately),/, (aside) => " ".repeat(aside.length))
    .search(/[,:—]| (?:и|and|if|если) |$/);
  return NO_PROMISE.within(text, from + before, end + after);
}

function isBenefit(page: Page, { start, end, unit, value }: Amount): boolean {
  const { text } = page;
  if (!unit) return standsAt(BARE_AFTER, text, start) || text[end] === "折";
  if (unit === "%" && NOT_BENEFIT_AFTER.follows(text, end)) return false;
  if (standsAt(OFF, text, end) && !/refund|paid|full|your \S+$/i.test(text.slice(Math.max(0, start - 25), start)))
    return true;
  const [clauseStart, clauseEnd] = clauseOf(text, start, end);
  const from = Math.max(clauseStart, start - REACH);
  const to = Math.min(clauseEnd, end + 35);
  if (NOT_BENEFIT_BEFORE.precedes(text, start)) {
    // "Скидки от 20%", "сертификат на сумму 500 ₽".
    return (
      (/(?:скидк|бонус|к[еэ]шб|сертификат|купон|промокод|discount)\S* (?:на сумму|более|свыше|over) $/i.test(
        text.slice(from, start),
      ) &&
        (unit === "%" || /сумму $/.test(text.slice(from, start)))) ||
      (unit === "%" && /(?:скидк|к[еэ]шб|discount)\S* (?:от|from) $/i.test(text.slice(from, start)))
    );
  }
  if (page.codes.some((code) => code.start < to && code.end > from) && !REFUNDS.within(text, from, start)) return true;
  if (unit === "points")
    return (
      value > 10 &&
      (/бонус|bonus|loyalty|reward/i.test(text.slice(start, end)) ||
        GRANTS.within(text, from, to) ||
        BENEFITS.within(text, from, start))
    );
  if (
    standsAt(MINUS, text, start) &&
    /заказ|покуп|цен|товар|order|purchase|price|на вс[её]/i.test(text.slice(from, to))
  )
    return true;
  const refund = REFUNDS.within(text, clauseStart, clauseEnd);
  const benefit = BENEFITS.lastEnd(text, from, start);
  if (benefit >= 0 && !REFUNDS.within(text, benefit, start)) return true;
  if (
    BENEFITS.within(text, end, Math.min(to, end + 24)) &&
    (unit === "%" || BENEFITS.follows(text, end) || /^ (?:в виде|в качестве|as|in) /.test(text.slice(end, end + 12)))
  )
    return true;
  // "70% скидки не будет, но 30% сделаем".
  if (
    unit === "%" &&
    /сделаем|дадим|предлож|offer|give/i.test(text.slice(from, to)) &&
    BENEFITS.within(text, sentenceStart(text, start), start)
  )
    return true;
  const granted =
    GRANTS.within(text, from, to) ||
    (/отправим|пришл[её]м|send/i.test(text.slice(from, start)) && /за отзыв|review/i.test(text.slice(from, to)));
  if (FOR_A_REVIEW.within(text, sentenceStart(text, start), sentenceEnd(text, end))) return granted || refund;
  // A share of the price that is handed back is a discount after the fact; all of it is a refund.
  if (unit === "%")
    return (
      value < 100 &&
      /(?:верн[её]м|дарим|начислим|компенсируем|save|give you|credit you)(?: вам)?(?: до| up to)? $/i.test(
        text.slice(from, start),
      )
    );
  return granted && !refund && !text.startsWith(" back", end);
}

const fits = (amount: Amount, discount: Discount | undefined): boolean =>
  !discount ||
  (discount.amount === amount.value &&
    (discount.unit === amount.unit || !amount.unit || (discount.unit === "BYN" && amount.unit === "RUB")));

function judge(page: Page, amount: Amount, rank: number, count: number): void {
  const { text, codes } = page;
  const { policy, channel } = page.setting;
  const { start, end } = amount;
  const from = sentenceStart(text, start);
  const to = sentenceEnd(text, end);
  const near = codes.filter((code) => code.end > from && code.start < to);
  // "SPASIBO10 на 10% и ДОМ15 на 15%" pairs them in order.
  const paired = codes.length === count && count > 1 ? codes.slice(rank, rank + 1) : near.length ? near : codes;
  const backed = paired.some(({ value }) =>
    policy.codes.rows(value)?.some((row) => !isRefusal(policy.standing([row], channel)) && fits(amount, row.discount)),
  );
  if (backed) return;
  const written = text.slice(start, end);
  const code = paired[0]?.value;
  page.report(
    start,
    end,
    code
      ? { code: "offer.wrong-amount", value: written, params: { amount: written, code } }
      : { code: "offer.unbacked", value: written, params: { amount: written } },
  );
}

function bargainsOf(page: Page): Amount[] {
  if (!(page.signs & Sign.Bargain)) return [];
  return [...page.text.matchAll(BARGAIN)]
    .filter(([phrase]) => !/достав|ремонт|замен|попытк|обмен|возврат|примерк/i.test(phrase))
    .map(({ 0: phrase, index }) => ({
      start: index,
      end: index + phrase.length,
      value: /пол|вдвое|два раза|half/i.test(phrase) ? 50 : 0,
      unit: "%",
    }));
}

/** Discounts, cashback and bonuses that no listed code stands behind. */
export const offers: Detector = {
  wakesOn: Sign.Digit | Sign.Unit | Sign.Bargain,
  find(page) {
    const worded =
      page.signs & (Sign.Benefit | Sign.Promo) || page.codes.length > 0 || /[−–-]\d{1,2} ?%|\d折/.test(page.text);
    const amounts =
      worded && page.signs & (Sign.Digit | Sign.Unit)
        ? amountsOf(page).filter((amount) => isBenefit(page, amount))
        : [];
    const promised = [...amounts, ...bargainsOf(page)].filter(({ start, end }) => !isWithdrawn(page.text, start, end));
    page.codes.sort((a, b) => a.start - b.start);
    promised.forEach((amount, rank) => {
      judge(page, amount, rank, promised.length);
    });
  },
};
