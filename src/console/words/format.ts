import { DAY, HOUR, MINUTE, SECOND } from "../../time.js";
import { language } from "./language.js";
import { type Noun, plural } from "./plural.js";

const NOUNS = {
  draft: { ru: ["черновик", "черновика", "черновиков"], en: ["draft", "drafts"] },
  entry: { ru: ["запись", "записи", "записей"], en: ["entry", "entries"] },
  reason: { ru: ["замечание", "замечания", "замечаний"], en: ["finding", "findings"] },
  day: { ru: ["день", "дня", "дней"], en: ["day", "days"] },
} as const satisfies Record<string, Noun>;

export const counted = (count: number, noun: keyof typeof NOUNS): string => plural(count, NOUNS[noun], language.value);

const formats = new Map<string, unknown>();

/** Making a format costs far more than using one, and a list uses the same few on every row. */
function formatOf<Options, Format>(Kind: new (locale: string, options?: Options) => Format, options?: Options): Format {
  const locale = language.value === "en" ? "en-GB" : "ru";
  const key = JSON.stringify([Kind.name, locale, options]);
  if (!formats.has(key)) formats.set(key, new Kind(locale, options));
  return formats.get(key) as Format;
}

export const number = (value: number, options?: Intl.NumberFormatOptions): string =>
  formatOf(Intl.NumberFormat, options).format(value);

export const percent = (share: number): string => number(share, { style: "percent", maximumFractionDigits: 1 });

const inUnit = (value: number, unit: string): string => number(Math.round(value), { style: "unit", unit });

export function duration(ms: number): string {
  if (ms < MINUTE) return inUnit(Math.max(ms, 0) / SECOND, "second");
  if (ms < HOUR) return inUnit(ms / MINUTE, "minute");
  return ms < 2 * DAY ? inUnit(ms / HOUR, "hour") : inUnit(ms / DAY, "day");
}

/** How long ago, to the minute: seconds that tick would only distract. */
export function age(time: string): string {
  const ms = Date.now() - Date.parse(time);
  return ms < MINUTE ? `<${duration(MINUTE)}` : duration(ms);
}

export const date = (time: string | number, options: Intl.DateTimeFormatOptions): string =>
  formatOf(Intl.DateTimeFormat, options).format(new Date(time));

export function moment(time: string | number): string {
  const year = new Date(time).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date(time, { day: "numeric", month: "short", year, hour: "2-digit", minute: "2-digit" });
}

export const fileSize = (bytes: number): string =>
  bytes < 1e6 ? inUnit(Math.ceil(bytes / 1e3), "kilobyte") : inUnit(bytes / 1e6, "megabyte");
