import { DAY, HOUR, MINUTE, SECOND } from "../../time.js";
import { DEFAULT_TIME_ZONE, isTimeZone, momentOf, offsetAt } from "../../time-zone.js";
import { DictionaryError, quoted } from "../error.js";
import { headerKey } from "../table/sheet.js";
import { BLANK, MONTHS, NO_LIMIT } from "../words.js";

const EXCEL_EPOCH = Date.UTC(1899, 11, 30);

const TIME = /[t\s,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]m)?\s*(z|utc|[+-]\d\d:?\d\d)?$/;
const SLASHED = /^(\d{1,2})\/(\d{1,2})\/\d{2,4}/;

/** A date and time as a wall clock shows it, counted like UTC. */
interface Written {
  clock: number;
  offset?: number;
}

/** Reads and writes a file's dates in the shop's time zone. */
export class Calendar {
  /** Which comes first in `01/02/2027`, if the file's other dates show it. */
  private order: "day" | "month" | undefined;
  private readonly known = new Map<string, number | undefined>();

  constructor(private readonly timeZone = DEFAULT_TIME_ZONE) {
    if (!isTimeZone(timeZone)) {
      throw new DictionaryError({
        ru: `Нет часового пояса ${quoted(timeZone)}. Укажите его как "Europe/Moscow" или "Asia/Yekaterinburg".`,
        en: `There is no time zone ${quoted(timeZone)}. Write it like "Europe/Moscow" or "Asia/Yekaterinburg".`,
      });
    }
  }

  /** Takes note of the order of day and month, where a cell allows only one. */
  learn(cell: string): void {
    const [, first, second] = SLASHED.exec(cell) ?? [];
    if (Number(first) > 12) this.order ??= "day";
    else if (Number(second) > 12) this.order ??= "month";
  }

  /** The moment at which a period starts, or the first one after it ends. Nothing for "no limit". */
  moment(cell: string, edge: "from" | "until"): number | undefined {
    if (cell === "") return undefined;
    const key = edge + cell;
    if (!this.known.has(key)) this.known.set(key, this.compute(cell, edge));
    return this.known.get(key);
  }

  /** The cell that `moment` reads back as the same moment. */
  cell(moment: number | undefined, edge: "from" | "until"): string {
    if (moment === undefined) return "";
    const clock = moment + offsetAt(moment, this.timeZone);
    if (clock % DAY !== 0) return new Date(clock).toISOString().slice(0, 19).replace("T", " ");
    return new Date(edge === "until" ? clock - DAY : clock).toISOString().slice(0, 10);
  }

  private compute(cell: string, edge: "from" | "until"): number | undefined {
    if (BLANK.test(cell) || (NO_LIMIT.test(headerKey(cell)) && !cell.includes("#"))) return undefined;
    const written = readDate(cell, this.order);
    if (!written) {
      throw new DictionaryError({
        ru: `${quoted(cell)} не похоже на дату. Напишите её как 31.12.2027 или оставьте ячейку пустой.`,
        en: `${quoted(cell)} is not a date. Write it like 2027-12-31, or leave the cell empty.`,
      });
    }
    // Spreadsheets add 00:00 to a bare date, so midnight means the whole day too.
    const clock = edge === "until" && written.clock % DAY === 0 ? written.clock + DAY : written.clock;
    const whole = edge === "until" && clock % DAY >= DAY - MINUTE ? Math.ceil(clock / DAY) * DAY : clock;
    return written.offset === undefined ? momentOf(whole, this.timeZone) : whole - written.offset;
  }
}

function readOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)/.exec(text) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** Whether a cell holds a written date anywhere in its first words. A bare number is not taken for one. */
export function looksLikeDate(cell: string): boolean {
  return /^(?:\p{L}{1,5} )?(?:\d{1,2}([./-])\d{1,2}\1(?:\d{4}|\d\d)|\d{4}-\d\d-\d\d)(?![\d.-]\d)/u.test(cell);
}

function readDate(cell: string, order: "day" | "month" | undefined): Written | undefined {
  const text = cell
    .slice(0, 100)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^'|^(?:до|по|с|от|until|from)\s+|\s*(?:включительно|вкл\.?)$/g, "");
  if (/^[3-9]\d{4}(?:[.,]\d+)?$/.test(text)) {
    return { clock: EXCEL_EPOCH + Math.round((Number(text.replace(",", ".")) * DAY) / SECOND) * SECOND };
  }
  const [time = "", hours = 0, minutes = 0, seconds = 0, half, zone] = TIME.exec(text) ?? [];
  const date = text.slice(0, text.length - time.length).replace(/\s*(?:г\.?|года?|\.)$/, "");
  const [year = 0, month = 0, day = 0] = dateParts(date, order) ?? [];
  const midnight = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== day || (year >= 100 && year < 1900))
    return undefined;
  if (Number(hours) > 23 || Number(minutes) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  const clock = midnight.getTime() + hour * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND;
  return zone ? { clock, offset: readOffset(zone) } : { clock };
}

/** Year, month and day. */
function dateParts(date: string, order: "day" | "month" | undefined): number[] | undefined {
  const iso = /^(\d{4})[-./](\d{1,2})[-./](\d{1,2})$|^(20\d\d)(\d\d)(\d\d)$/.exec(date);
  if (iso) return iso.slice(1).filter(Boolean).map(Number);
  const american = date.replace(/^(\p{L}+)\.? (\d{1,2}),? /u, "$2 $1 ");
  const [, first, separator, second = "", year] =
    /^(\d{1,2})([-./\s])\s*(\d{1,2}|\p{L}+)[-./\s,]+(\d{4}|\d\d)$/u.exec(american) ?? [];
  if (!year) return undefined;
  const a = Number(first);
  const b = Number(second);
  if (Number.isNaN(b)) return [Number(year), MONTHS.findIndex((name) => name.test(second)) + 1, a];
  if (separator !== "/" || a > 12 || a === b) return [Number(year), b, a];
  if (b > 12 || order === "month") return [Number(year), a, b];
  if (order === "day") return [Number(year), b, a];
  throw new DictionaryError({
    ru: `В дате ${quoted(date)} непонятно, где день, а где месяц. Напишите её через точки: день.месяц.год.`,
    en: `In ${quoted(date)} the day and the month could be either way round. Write it as year-month-day.`,
  });
}
