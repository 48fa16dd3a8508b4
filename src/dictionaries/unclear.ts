// Cells that might restrict a row, under headings that do not say so.
import type { DictionaryName } from "../check/snapshot.js";
import type { ChannelName, Localized } from "../check/types.js";
import { channelsIn, looksLikeChannels, looksLikeDiscount, looksLikeSwitch } from "./cells/conditions.js";
import { looksLikeDate } from "./cells/dates.js";
import { quoted } from "./error.js";
import { isProse } from "./header.js";
import { headerKey } from "./table/sheet.js";
import { BLANK, EVERYWHERE, NOT_DISCOUNT } from "./words.js";

const HOMES: readonly [ChannelName, RegExp][] = [
  ["telegram", /^@|(?:^|[/.])(?:t|telegram)\.me\b/i],
  ["wb", /(?:^|[/.])(?:wildberries|wb)\./i],
  ["ozon", /(?:^|[/.])ozon\./i],
  ["yandex", /(?:^|[/.])(?:yandex|ya)\./i],
];

export const isAddressList = (name: DictionaryName): boolean => name === "domains" || name === "handles";

/** Whether a cell reads as a date, a yes or no, or a choice of channels. */
export const mayRestrict = (name: DictionaryName, cell: string): boolean =>
  looksLikeDate(cell) || looksLikeSwitch(cell) || (!isProse(name) && !isAddressList(name) && looksLikeChannels(cell));

/** A spreadsheet stores 10% as 0.1 and 500 ₽ as 500, so a bare number counts too. */
export const mayBeDiscount = (heading: string, cell: string): boolean =>
  (looksLikeDiscount(cell) || /^-?\d[\d\s]{0,6}(?:[.,]\d+)?$/.test(cell)) && !NOT_DISCOUNT.test(headerKey(heading));

/** Whether a cell under "Площадка" may only say where the address leads: `Сайт;shop.ru`, `ВК;vk.com/shop`. */
export function mayBeLabel(name: DictionaryName, cell: string, address: string): boolean {
  if (BLANK.test(cell) || EVERYWHERE.test(headerKey(cell)) || /только|only/i.test(cell)) return false;
  const home = HOMES.find(([, pattern]) => pattern.test(address))?.[0] ?? (name === "handles" ? "telegram" : "web");
  return channelsIn(cell).every((channel) => channel === undefined || channel === home);
}

export const labelOrLimit = (heading: string, cell: string): Localized => ({
  ru: `Непонятно, что означает ${quoted(cell)} в столбце ${quoted(heading)}. Если это просто подпись, назовите столбец "Примечание". Если адрес разрешён только в ответах на этой площадке, назовите его "Где действует".`,
  en: `It is not clear what ${quoted(cell)} means under ${quoted(heading)}. If it is only a label, head the column "note". If the address is allowed only in replies on that channel, head it "channels".`,
});

const HEADINGS = {
  ru: '"Скидка", "Действует с", "Действует до", "Площадка", "Активен" или, если его не нужно учитывать, "Примечание"',
  en: '"discount", "valid_from", "valid_until", "channels", "active" or, if it does not apply, "note"',
};

export const unknownHeading = (heading: string, cell: string): Localized => ({
  ru: `Непонятно, что означает ${quoted(cell)} в столбце ${quoted(heading)}. Назовите столбец ${HEADINGS.ru}.`,
  en: `It is not clear what ${quoted(cell)} means under ${quoted(heading)}. Head the column ${HEADINGS.en}.`,
});

export const noHeading = (cell: string): Localized => ({
  ru: `Над ${quoted(cell)} нет заголовка. Пишите по одному значению в строке, а остальные столбцы назовите ${HEADINGS.ru}.`,
  en: `${quoted(cell)} has no heading. Write one value in each row, and head other columns ${HEADINGS.en}.`,
});
