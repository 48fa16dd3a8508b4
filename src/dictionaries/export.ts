import { DICTIONARIES, type DictionaryName, type Entry } from "../check/snapshot.js";
import { discountText } from "./cells/conditions.js";
import { Calendar } from "./cells/dates.js";
import { toCsv } from "./csv-writer.js";
import type { ReadOptions, TypedRow } from "./entry.js";

const VALUE_HEADINGS: Readonly<Record<DictionaryName, string>> = {
  domains: "domain",
  phones: "phone",
  emails: "email",
  handles: "handle",
  "promo-codes": "code",
  media: "file",
  terms: "term",
  "stop-phrases": "phrase",
};

/** Entries as the cells that `parseEntry` reads back. */
export function entriesToRows(entries: readonly Entry[], options: ReadOptions = {}): Required<TypedRow>[] {
  const calendar = new Calendar(options.timeZone);
  return entries.map(({ value, discount, validFrom, validUntil, channels }) => ({
    value,
    discount: discount ? discountText(discount) : "",
    validFrom: calendar.cell(validFrom, "from"),
    validUntil: calendar.cell(validUntil, "until"),
    channels: channels?.join(" ") ?? "",
  }));
}

/** A file that reads back as the same entries and opens in Excel. */
export function dictionaryToCsv(name: DictionaryName, entries: readonly Entry[], options: ReadOptions = {}): string {
  const header = {
    value: VALUE_HEADINGS[name],
    discount: "discount",
    validFrom: "valid_from",
    validUntil: "valid_until",
    channels: "channels",
  };
  return toCsv(
    [header, ...entriesToRows(entries, options)].map((row, index) => [
      name === "domains" ? row.value.replace(/[\s%,;#]/g, encodeURIComponent) : row.value,
      ...(name === "promo-codes" ? [row.discount] : []),
      row.validFrom,
      row.validUntil,
      row.channels,
      index === 0 ? "note" : "",
    ]),
  );
}

/** A header-only file for each dictionary, by file name. */
export const EMPTY_DICTIONARIES: Readonly<Record<string, string>> = Object.fromEntries(
  DICTIONARIES.map((name) => [`${name}.csv`, dictionaryToCsv(name, [])]),
);
