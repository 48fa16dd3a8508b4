import type { DictionaryName, Entry } from "../check/snapshot.js";
import type { Language } from "../check/types.js";
import { readChannels, readDiscount } from "./cells/conditions.js";
import { Calendar } from "./cells/dates.js";
import { readValues } from "./cells/values.js";
import { DictionaryError, located } from "./error.js";

export interface ReadOptions {
  /** The shop's IANA time zone; Moscow unless set. */
  timeZone?: string | undefined;
  /** The language of errors' `message`; Russian unless set. */
  language?: Language | undefined;
  /** The time in epoch milliseconds, by which the report tells what has expired. */
  now?: (() => number) | undefined;
}

/** One row's cells, as typed. */
export interface TypedRow {
  value: string;
  discount?: string | undefined;
  validFrom?: string | undefined;
  validUntil?: string | undefined;
  channels?: string | undefined;
}

export type Conditions = Omit<Entry, "value">;

/** Both ends of a period in one cell: `01.06.2027 – 31.08.2027`, `с 01.06.2027 по 31.08.2027`. */
const PERIOD = /^(.{6,30}?\d(?:\s*г\.?)?)(?:\s+(?:-|по|до|to)\s+|\s*[–—]\s*|(?<=\.\d{2,4})-(?=\d+\.))(\d.{5,30})$/i;

export function readConditions(row: Omit<TypedRow, "value">, calendar: Calendar, headingUnit?: string): Conditions {
  const [, from = "", until = row.validUntil ?? ""] = PERIOD.exec(row.validUntil ?? "") ?? [];
  const channels = readChannels(row.channels ?? "");
  const validFrom = calendar.moment(row.validFrom || from, "from");
  const validUntil = calendar.moment(until, "until");
  const discount = readDiscount(row.discount ?? "", headingUnit);
  if (validFrom !== undefined && validUntil !== undefined && validFrom >= validUntil) {
    throw new DictionaryError({
      ru: "Дата начала позже даты окончания. Исправьте одну из них.",
      en: "The start date is after the end date. Correct one of them.",
    });
  }
  return {
    ...(channels && { channels }),
    ...(validFrom !== undefined && { validFrom }),
    ...(validUntil !== undefined && { validUntil }),
    ...(discount && { discount }),
  };
}

/** The entries for one row typed by hand: several if its value cell lists several. Throws `DictionaryError`. */
export function parseEntry(name: DictionaryName, row: TypedRow, options: ReadOptions = {}): Entry[] {
  try {
    const typed = {
      discount: name === "promo-codes" ? row.discount?.trim() : "",
      validFrom: row.validFrom?.trim(),
      validUntil: row.validUntil?.trim(),
      channels: row.channels?.trim(),
    };
    const conditions = readConditions(typed, new Calendar(options.timeZone));
    const values = readValues(name, row.value.trim());
    if (values.length === 0) throw new DictionaryError({ ru: "Введите значение.", en: "Enter a value." });
    return values.map((value) => ({ value, ...conditions }));
  } catch (error) {
    throw located(error, {}, options.language);
  }
}
