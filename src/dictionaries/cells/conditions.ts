import type { Discount } from "../../check/snapshot.js";
import { CHANNELS, type ChannelName } from "../../check/types.js";
import { DictionaryError, quoted } from "../error.js";
import { headerKey } from "../table/sheet.js";
import { BLANK, CHANNEL_WORDS, EVERYWHERE, NO, UNITS, YES } from "../words.js";

const AMOUNT = /^\D{0,12}?(\d{1,3}(?:[\s',.]\d{3}(?!\d))+|\d+)(?:[.,](\d+))?\s*(\D{0,12})/;

export function unitIn(text: string): string | undefined {
  return Object.keys(UNITS).find((unit) => UNITS[unit]?.test(text));
}

/** A cell with no number, such as "free delivery", names no discount. `unit` is the one in the column's heading. */
export function readDiscount(cell: string, headingUnit?: string): Discount | undefined {
  if (!/[\p{N}#%]|процент|percent|рубл/iu.test(cell)) return undefined;
  // Three digits after a point are thousands in a sum, and a fraction in a percentage or after a zero.
  const text = cell.normalize("NFKC").replace(/^(0[.,]\d{3}(?!\d)|\d+[.,]\d{3}(?=\s*%))/, (number) => `${number}0`);
  const [matched = "", digits = "", fraction = "0"] = AMOUNT.exec(text) ?? [];
  const amount = Number(`${digits.replace(/\D/g, "")}.${fraction}`);
  const written = unitIn(matched);
  const isBare = /^[-\d\s.,']+$/.test(text);
  if (isBare && amount === 0) return undefined;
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
  return unit === "%" ? `${amount}%` : `${amount} ${unit === "RUB" ? "₽" : unit}`;
}

function channelsIn(cell: string): (ChannelName | undefined)[] {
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

/** Nothing for an empty cell. */
export function readSwitch(cell: string): boolean | undefined {
  if (cell === "") return undefined;
  if (YES.test(headerKey(cell)) || /^[+✓✔✅]/.test(cell)) return true;
  if (NO.test(headerKey(cell)) || /^[-–—✗✘❌]$/.test(cell)) return false;
  throw new DictionaryError({
    ru: `Непонятно, действует ли запись: ${quoted(cell)}. Напишите "да" или "нет".`,
    en: `It is not clear from ${quoted(cell)} whether the row applies. Write "yes" or "no".`,
  });
}
