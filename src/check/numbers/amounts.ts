import { shapeAt } from "../scan/alphabet.js";
import { endOf, isAt, matchAt } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import type { Span } from "../types.js";
import { AMOUNT_WORDS, NUMERALS, SCALES, SLANG_SUMS } from "../words/numerals.js";

/** A number with the unit that a `Discount` would give it; `unit` is empty where none is written. */
export interface Amount extends Span {
  value: number;
  unit: string;
}

const UNITS: Readonly<Record<string, string>> = {
  "%": "%|процент[а-я]*|процик[а-я]*|проц|per ?cent|pct|пайыз",
  RUB: "₽|(?:(?:бонусн|подарочн)[а-я]+ )?руб[а-я]*|рэ?(?![а-яё])|целковых|rub(?:les?)?|roubles?",
  USD: "\\$|usd|доллар[а-я]*|dollars?|bucks",
  EUR: "€|eur(?:os?)?|евро",
  GBP: "£|gbp|pounds?|quid",
  KZT: "₸|kzt|те[нң]ге",
  BYN: "byn|бел\\. ?руб[а-я]*",
  CNY: "¥|元|cny|yuan|юан[а-я]+",
  points:
    "(?:(?:бонусн|подарочн|приветственн)[а-я]+ )?(?:балл[а-я]*|бонус(?:а|ов|ами|иков)?|монет[а-я]*)|coins|(?:(?:bonus|loyalty|reward|extra) )?points|积分",
};
const UNIT_NAMES = Object.keys(UNITS);
const UNIT = new RegExp(
  `(?: ?[\\ud800-\\udfff\\u2600-\\u27bf\\ufe0f]{1,6})?[ \u00a0\u202f-]?(?:${Object.values(UNITS)
    .map((unit) => `(${unit})`)
    .join("|")})(?![a-zа-яё])`,
  "iy",
);
const FIGURE =
  /(\d{1,3}(?:[ \u00a0\u202f,]\d{3}){1,3}(?!\d)|\d{1,9}(?:[ОO]{1,3}(?![a-zа-я]))?)(?:[.,](\d{1,2})(?!\d))?(?:-?ти)?( ?тыс[а-я]*\.?|[kк](?![a-zа-яё]))?/iy;
const SIGN_BEFORE: Readonly<Record<string, string>> = { $: "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₽": "RUB" };
const SIGNS = Object.keys(SIGN_BEFORE).join("");
const SLANG = Object.entries(SLANG_SUMS);
const SMALL_LETTERS = /.[a-zа-яё]{3,12}(?=\d)/y;
const IN_WORDS_TOO = / \([a-zа-яё -]{3,50}\)/iy;
const WORD_AFTER = / (\d{1,6}|[а-яё]{3,12})(?![а-яё\d])/iy;
const WORDS_BEFORE = /(?<=((?:[a-zа-яё]{1,14}[ -]){1,5}))/iy;

function unitAt(text: string, at: number): { unit: string; end: number } | undefined {
  const match = matchAt(UNIT, text, at);
  return match
    ? { unit: UNIT_NAMES[match.findLastIndex(Boolean) - 1] as string, end: at + match[0].length }
    : undefined;
}

function inFigures(text: string, start: number): Amount | undefined {
  const match = matchAt(FIGURE, text, start);
  if (!match) return undefined;
  const { 0: all, 1: whole = "", 2: fraction, 3: thousands } = match;
  const digits = Number(whole) >= 0 ? whole : whole.replace(/[ОO]/gi, "0").replace(/\D/g, "");
  const value = Number(fraction ? `${digits}.${fraction}` : digits) * (thousands ? 1000 : 1);
  const end = start + all.length;
  if (isAt(text, start - 1, SIGNS))
    return { start: start - 1, end, value, unit: SIGN_BEFORE[text.charAt(start - 1)] as string };
  // Contracts repeat the figure in words: "18 (восемнадцати) процентов".
  const unit = unitAt(text, isAt(text, end + 1, "(") ? Math.max(end, endOf(IN_WORDS_TOO, text, end)) : end);
  return {
    start,
    end: unit?.end ?? end,
    value,
    unit: unit?.unit ?? (thousands && /[кт]/i.test(thousands) ? "RUB" : ""),
  };
}

/** "Двадцать пять процентов", read back from its unit. */
function inWords(text: string, mark: Mark): Amount | undefined {
  const said = text.slice(mark.start, mark.end).toLowerCase();
  const slang = SLANG.find((entry) => said.startsWith(entry[0]))?.[1];
  if (slang) return { start: mark.start, end: mark.end, value: slang[0], unit: slang[1] };
  const compound = AMOUNT_WORDS.get(said.replace(/процент.*/, ""));
  if (compound) return { start: mark.start, end: mark.end, value: compound, unit: "%" };
  const unit = unitAt(text, mark.start) ?? unitAt(text, mark.start - 4);
  const words = unit && matchAt(WORDS_BEFORE, text, mark.start)?.[1]?.toLowerCase().replaceAll("ё", "е").split(/[ -]/);
  if (!unit || !words) return undefined;
  let start = mark.start;
  let value = 0;
  let scale = 1;
  let bareScale = 0;
  for (const word of words.slice(0, -1).reverse()) {
    const part = NUMERALS.get(word) ?? AMOUNT_WORDS.get(word);
    if (SCALES.has(word)) bareScale = scale = SCALES.get(word) as number;
    else if (part !== undefined) [value, bareScale] = [value + part * scale, 0];
    else if (!/^(?:per|бонусных|bonus|loyalty)$/.test(word)) break;
    start -= word.length + 1;
  }
  return value + bareScale ? { start, value: value + bareScale, ...unit } : undefined;
}

/** Russian puts the unit first to say "about": "процентов двадцать", "рублей 300". */
function approximate(text: string, { start, end }: Mark): Amount | undefined {
  const said = /(?:ов|ей)$/i.test(text.slice(start, end)) && matchAt(WORD_AFTER, text, end)?.[1];
  const value = said && (NUMERALS.get(said.toLowerCase()) ?? Number(said));
  const unit = value && unitAt(text, start)?.unit;
  return said && value && unit ? { start, end: end + 1 + said.length, value, unit } : undefined;
}

/** The amount that starts at a mark with digits, or ends at a mark for a unit. */
export function amountAt(text: string, mark: Mark): Amount | undefined {
  if (shapeAt(text, mark.start) & Sign.Digit) return inFigures(text, mark.start);
  if (mark.signs & Sign.Unit) return inWords(text, mark) ?? approximate(text, mark);
  // "Кешбэк200р".
  const figure = mark.signs & Sign.Benefit ? endOf(SMALL_LETTERS, text, mark.start) : -1;
  return figure > 0 ? inFigures(text, figure) : undefined;
}
