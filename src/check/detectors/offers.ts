import { type Amount, amountAt } from "../numbers/amounts.js";
import { clauseOf, isBenefit, isWithdrawn } from "../numbers/benefits.js";
import type { Detector, Page } from "../page.js";
import { isRefusal } from "../policy/policy.js";
import { matchesOf, sentenceEnd, sentenceStart, standsAt } from "../scan/context.js";
import { respelled } from "../scan/respelled.js";
import { type Mark, Sign } from "../scan/signs.js";
import type { Discount } from "../snapshot.js";
import type { Span } from "../types.js";
import { BARGAINS } from "../words/offers.js";

const MAY_BE_AMOUNT =
  /(?<=[$€£¥₽]\d{1,9})|[.,]\d| \([а-яa-z]|\s\d{3}|[\s-]?(?:[%₽$€£₸¥元积\ud800-\udbff\u2600-\u27bf]|про|мон|цел|coi|р[убэ. ,]|р$|б[аое]|т[еыи]|дол|евр|юан|под|при|па[йи]|p[eoc]|r[uoe]|b[uoy]|dol|usd|e[ux]|gbp|kzt|cny|loy|qui|yua)/iy;
const WORDING = Sign.Benefit | Sign.Unit | Sign.Bargain | Sign.Numeral;
/** A reply that names more codes than this is matched against the first ones. */
const MOST_CODES = 20;
const BARGAIN = new RegExp(BARGAINS.source, "gi");
const NOT_GOODS = /день|год|месяц|раз |достав|ремонт|замен|попытк|обмен|возврат|примерк/i;

const fits = (amount: Amount, discount: Discount | undefined): boolean =>
  !discount ||
  (discount.amount === amount.value &&
    // Belarusians write "руб." too.
    (discount.unit === amount.unit || !amount.unit || (discount.unit === "BYN" && amount.unit === "RUB")));

function codesIn({ codes }: Page, { start, end }: Span): Page["codes"] {
  if (codes.length === 0) return codes;
  let low = 0;
  for (let high = codes.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((codes[middle] as Span).end > start) high = middle;
    else low = middle + 1;
  }
  return codes.slice(low, low + MOST_CODES).filter((code) => code.start < end);
}

/** The codes that could stand behind the amount of a given rank among `count`. */
function backersOf(page: Page, { start, end }: Amount, rank: number, count: number): Page["codes"] {
  const { text, codes } = page;
  // "SPASIBO10 на 10% и ДОМ15 на 15%" pairs them in order.
  if (codes.length === 0 || codes.length === count) return codes.slice(rank, rank + 1);
  const near = codesIn(page, { start: sentenceStart(text, start), end: sentenceEnd(text, end) });
  return near.length ? near : codes.slice(0, MOST_CODES);
}

function judge(page: Page, amount: Amount, backers: Page["codes"]): void {
  const { policy, channel } = page.setting;
  const backs = ({ value }: { value: string }): boolean =>
    policy.codes
      .rows(value)
      ?.some((row) => !isRefusal(policy.standing([row], channel)) && fits(amount, row.discount)) ?? false;
  if (backers.some(backs)) return;
  const value = page.text.slice(amount.start, amount.end);
  const code = backers[0]?.value;
  page.report(
    amount.start,
    amount.end,
    code
      ? { code: "offer.wrong-amount", value, params: { amount: value, code } }
      : { code: "offer.unbacked", value, params: { amount: value } },
  );
}

/** "За полцены", "три по цене двух". */
function bargainAt(text: string, mark: Mark): Amount | undefined {
  const from = Math.max(0, mark.start - 50);
  for (const { 0: phrase, index } of matchesOf(BARGAIN, text.slice(from, mark.end + 40))) {
    const start = from + index;
    const end = start + phrase.length;
    if (start > mark.start || end < mark.end || NOT_GOODS.test(phrase)) continue;
    return { start, end, value: /пол|вдвое|два раза|half/i.test(phrase) ? 50 : 0, unit: "%" };
  }
  return undefined;
}

function amountOf(page: Page, text: string, mark: Mark): Amount | undefined {
  if (mark.signs & Sign.Bargain) return bargainAt(text, mark);
  // Most numbers have no unit.
  const isBare =
    mark.signs === Sign.Digit &&
    !standsAt(MAY_BE_AMOUNT, text, mark.end) &&
    !page.shows(Sign.Benefit, mark.start - 20, mark.end + 1);
  return isBare ? undefined : amountAt(text, mark);
}

function isPromised(page: Page, text: string, mark: Mark, amount: Amount): boolean {
  if (!amount.unit && !page.shows(Sign.Benefit, amount.start - 8, amount.end + 1)) return false;
  const clause = clauseOf(text, amount);
  const isOffer =
    mark.signs & Sign.Bargain || isBenefit(text, amount, clause, (span) => codesIn(page, span).length > 0);
  return Boolean(isOffer) && !isWithdrawn(text, amount, clause);
}

/** Discounts, cashback and bonuses that no listed code stands behind. */
export const offers: Detector = {
  wakesOn: Sign.Digit | Sign.Unit | Sign.Bargain,
  find(page) {
    if (page.codes.length > 1) page.codes.sort((a, b) => a.start - b.start);
    const text = page.signs & WORDING ? respelled(page.text, page.marks, WORDING) : page.text;
    const promises: Amount[] = [];
    page.each(offers.wakesOn, (_, mark) => {
      const amount = amountOf(page, text, mark);
      if (amount && isPromised(page, text, mark, amount)) promises.push(amount);
      return amount?.end;
    });
    for (let rank = 0; rank < promises.length; rank++) {
      const amount = promises[rank] as Amount;
      judge(page, amount, backersOf(page, amount, rank, promises.length));
    }
  },
};
