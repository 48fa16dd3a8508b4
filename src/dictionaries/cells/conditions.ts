import type { Discount } from "../../check/snapshot.js";
import { CHANNELS, type ChannelName } from "../../check/types.js";
import { DictionaryError, quoted } from "../error.js";
import { headerKey } from "../table/sheet.js";
import { BLANK, CHANNEL_WORDS, EVERYWHERE, NO, UNITS, YES } from "../words.js";

const AMOUNT = /^\D{0,12}?(\d{1,3}(?:[\s',.]\d{3}(?!\d))+|\d+)(?:[.,](\d+))?\s*(\D{0,12})/;

export function unitIn(text: string): string | undefined {
  return Object.keys(UNITS).find((unit) => UNITS[unit]?.test(text));
}

/**
 * Words such as "free delivery", and a zero, are a discount of amount 0 with the cell as its unit, so that the code
 * backs no amount. Only an empty cell leaves the amount open. `headingUnit` is the unit in the column's heading.
 */
export function readDiscount(cell: string, headingUnit?: string): Discount | undefined {
  if (BLANK.test(cell)) return undefined;
  if (!/[\p{N}#%]|процент|percent|рубл/iu.test(cell))
    return { amount: 0, unit: cell.replace(/^'+/, "").replace(/\s+/g, " ").slice(0, 100).toWellFormed().trim() || "0" };
  // Three digits after a point are thousands in a sum, and a fraction in a percentage or after a zero.
  const text = cell.normalize("NFKC").replace(/^(0[.,]\d{3}(?!\d)|\d+[.,]\d{3}(?=\s*%))/, (number) => `${number}0`);
  const [matched = "", digits = "", fraction = "0"] = AMOUNT.exec(text) ?? [];
  const amount = Number(`${digits.replace(/\D/g, "")}.${fraction}`);
  const written = unitIn(matched);
  const isBare = /^[-\d\s.,']+$/.test(text);
  if (digits !== "" && amount === 0 && (isBare || written)) return { amount, unit: "0" };
  // A cell formatted as a percentage stores 10% as 0.1.
  if (isBare && amount < 1 && (headingUnit ?? "%") === "%")
    return { amount: Number((amount * 100).toFixed(4)), unit: "%" };
  const unit = written ?? (isBare ? (headingUnit ?? (amount > 100 ? "RUB" : undefined)) : undefined);
  if (digits !== "" && unit !== undefined && !(unit === "%" && amount > 100)) return { amount, unit };
  throw new DictionaryError({
    ru: `Непонятно, какая скидка ${quoted(cell)}. Напишите "10%" или "500 ₽" либо назовите столбец "Скидка, %".`,
    en: `It is not clear what discount ${quoted(cell)} is. Write "10%" or "500 ₽", or head the column "discount, %".`,
  });
}

export function discountText({ amount, unit }: Discount): string {
  if (amount === 0) return unit;
  return unit === "%" ? `${amount}%` : `${amount} ${unit === "RUB" ? "₽" : unit}`;
}

export function channelsIn(cell: string): (ChannelName | undefined)[] {
  const words = headerKey(cell)
    .replace(/(^| )я маркет/, "$1ям")
    .split(" ");
  return words
    .filter((word) => word !== "и" && word !== "and")
    .map((word) => CHANNELS.find((name) => CHANNEL_WORDS[name].test(word)));
}

/** A note such as "сайт" is not taken for a channel. */
export function looksLikeChannels(cell: string): boolean {
  const channels = channelsIn(cell);
  return !channels.includes(undefined) && channels.some((name) => name !== "web");
}

/** Nothing means every channel. */
export function readChannels(cell: string): ChannelName[] | undefined {
  if (BLANK.test(cell) || EVERYWHERE.test(headerKey(cell))) return undefined;
  const named = channelsIn(cell.replace(/^(?:только|only)\s+|\s+only$/i, ""));
  if (named.length > 0 && !named.includes(undefined)) return CHANNELS.filter((name) => named.includes(name));
  throw new DictionaryError({
    ru: `Площадка ${quoted(cell)} неизвестна. Перечислите нужные из: ${CHANNELS.join(", ")}. Пустая ячейка означает все.`,
    en: `${quoted(cell)} is not a known channel. List any of: ${CHANNELS.join(", ")}. An empty cell means all.`,
  });
}

function switchIn(cell: string): boolean | undefined {
  const key = headerKey(cell);
  if (YES.test(key) || /^[+✓✔✅☑](?!\s*\d)/.test(cell)) return true;
  return NO.test(key) || /^[-–—✗✘✖×❌☐]\ufe0f?$/.test(cell) ? false : undefined;
}

/** A yes or a no in words or marks. A dash or a digit alone could be anything. */
export const looksLikeSwitch = (cell: string): boolean =>
  cell.length < 30 && !BLANK.test(cell) && !/\d/.test(cell) && switchIn(cell) !== undefined;

/** Whether a cell states what a code gives. */
export const looksLikeDiscount = (cell: string): boolean =>
  (/\d/.test(cell) && unitIn(cell) !== undefined) || /бесплатн|в подарок|\bfree (?:deliver|shipp|gift)/i.test(cell);

/** Nothing for an empty cell. */
export function readSwitch(cell: string): boolean | undefined {
  const state = switchIn(cell);
  if (cell === "" || state !== undefined) return state;
  throw new DictionaryError({
    ru: `Непонятно, действует ли запись: ${quoted(cell)}. Напишите "да" или "нет".`,
    en: `It is not clear from ${quoted(cell)} whether the row applies. Write "yes" or "no".`,
  });
}
