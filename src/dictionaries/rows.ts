import type { DictionaryName, Entry } from "../check/snapshot.js";
import type { Localized } from "../check/types.js";
import { looksLikeChannels, readSwitch, unitIn } from "./cells/conditions.js";
import { type Calendar, looksLikeDate } from "./cells/dates.js";
import { isValue, readValues, refuseDamaged } from "./cells/values.js";
import { type Conditions, readConditions, type TypedRow } from "./entry.js";
import { DictionaryError, located, quoted } from "./error.js";
import { type Header, isProse, isSurelyValue, type Role } from "./header.js";
import { type FileReport, note } from "./report.js";
import { headerKey, type Row, type Sheet } from "./table/sheet.js";
import { NO, TOTAL } from "./words.js";

const CUT_SHORT: Localized = {
  ru: "Последняя строка обрывается: похоже, файл сохранён не до конца. Если она целая, нажмите Enter в её конце и сохраните.",
  en: "The last row breaks off, as if the file were half saved. If it is whole, press Enter at its end and save.",
};

/** Turns one sheet's rows into entries. Whatever might restrict a row is understood or refused, never passed over. */
export class RowReader {
  readonly entries: Entry[] = [];
  private readonly roles: readonly Role[];
  private readonly rows: readonly Row[];
  /** Rows mostly repeat a few sets of conditions, so each is read once, and knows which values it has had. */
  private readonly seen = new Map<string, { conditions: Conditions; values: Set<string> }>();

  constructor(
    private readonly name: DictionaryName,
    private readonly sheet: Sheet,
    private readonly header: Header | undefined,
    private readonly calendar: Calendar,
    private readonly report: FileReport,
    private readonly now: number,
  ) {
    this.rows = sheet.rows.slice(header ? header.index + 1 : 0);
    this.roles = header?.roles ?? rolesWithoutHeader(this.rows);
  }

  read(): Entry[] {
    const { rows, header, sheet, roles } = this;
    for (const row of sheet.rows.slice(0, header?.index ?? 0))
      note(this.report, "title", row.number, row.cells.find(Boolean));
    const last = rows.at(-1);
    const width = header?.cells.length ?? rows[0]?.cells.length ?? 0;
    if (
      sheet.unterminated &&
      last &&
      last.cells.length < width &&
      rows.slice(0, -1).every((row) => row.cells.length >= width)
    ) {
      // Only a row that stops before its last condition, or inside an address, can have lost a restriction.
      const lost = roles
        .slice(last.cells.length - 1)
        .some((role) => role && role !== "note" && (role !== "value" || this.name === "domains"));
      if (lost && !/^#|^\/\//.test(last.cells[0] ?? "") && !TOTAL.test(last.cells[0] ?? ""))
        throw new DictionaryError(CUT_SHORT, { row: last.number });
    }
    const dated = [roles.indexOf("validFrom"), roles.indexOf("validUntil")].filter((index) => index >= 0);
    for (const index of dated) for (const row of rows) this.calendar.learn(row.cells[index] ?? "");
    for (const row of rows) {
      try {
        this.readRow(row);
      } catch (error) {
        throw located(error, { row: row.number });
      }
    }
    return this.entries;
  }

  private readRow(row: Row): void {
    const { name, report, roles } = this;
    const { cells, number } = row;
    const first = cells.find(Boolean) as string;
    if (this.isRemark(row, first)) {
      note(report, "title", number, first);
      return;
    }
    const typed: Omit<TypedRow, "value"> = {};
    const written: string[] = [];
    let active = true;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as string;
      const role = roles[index];
      if (cell === "" || role === "note") continue;
      if (role === "value") written.push(cell);
      else if (role === "active") active &&= readSwitch(cell) !== false;
      else if (role === "inactive") active &&= readSwitch(cell) !== true;
      else if (role === undefined) this.readUnknown(cells, index, typed, written);
      else if (role !== "discount" || name === "promo-codes") typed[role] ??= cell;
    }
    if (written.length === 0 || !active) {
      note(report, active ? "no-value" : "switched-off", number, written[0] ?? first);
      return;
    }

    const key = `${typed.discount}\0${typed.validFrom}\0${typed.validUntil}\0${typed.channels}`;
    let group = this.seen.get(key);
    if (!group) {
      const conditions = readConditions(typed, this.calendar, this.header?.unit);
      const meaning = JSON.stringify(conditions);
      group = this.seen.get(meaning) ?? { conditions, values: new Set() };
      this.seen.set(meaning, group);
      this.seen.set(key, group);
    }
    const { conditions, values } = group;
    for (const cell of written) {
      for (const value of readValues(name, cell)) {
        if (values.has(value)) {
          note(report, "repeated", number, value);
          continue;
        }
        values.add(value);
        this.entries.push({ value, ...conditions });
        if ((conditions.validUntil ?? Infinity) <= this.now) note(report, "expired", number, value);
        else if ((conditions.validFrom ?? 0) > this.now) note(report, "not-started", number, value);
      }
    }
  }

  /** A comment, a total, the header again, or a title where there is no header. */
  private isRemark(row: Row, first: string): boolean {
    const { name, header } = this;
    if (header && row.cells[0] === header.cells[0] && header.cells.every((cell, index) => cell === row.cells[index]))
      return true;
    if (first.startsWith("```")) return true;
    if (isProse(name)) return /^# /.test(first);
    if (
      /^#(?:\s|$|[^!?/]*$)|^\/\/\s/.test(first) ||
      (TOTAL.test(first) && (row === this.rows.at(-1) || !isValue(name, first)))
    )
      return true;
    if (header || row !== this.rows[0] || this.rows.length === 1) return false;
    return (
      /^[\p{L}\s:«»"()-]+(?: 20\d\d)?$/u.test(first) &&
      !row.cells.some((cell) => isValue(name, cell) && (cell === first || isSurelyValue(name, cell)))
    );
  }

  /** A cell under an unknown heading, or under none. */
  private readUnknown(
    cells: readonly string[],
    index: number,
    typed: Omit<TypedRow, "value">,
    written: string[],
  ): void {
    const { name, header } = this;
    const cell = cells[index] as string;
    const heading = header?.cells[index];
    if (!heading) refuseDamaged(`${cells[index - 1]},${cell}`);
    // An unquoted comma in a last, free column only spills the note.
    const spilled = heading === undefined && header !== undefined && (header.roles.at(-1) ?? "note") === "note";
    if (spilled && looksLikeChannels(cells[index - 1] ?? "") && header.roles.includes("channels")) {
      throw new DictionaryError(noHeading(cell));
    }
    if (spilled && !looksLikeDate(cell)) return;
    const isCode = name === "promo-codes";
    const restricts =
      looksLikeDate(cell) || (!isProse(name) && name !== "handles" && name !== "domains" && looksLikeChannels(cell));
    if (heading) {
      if (restricts) throw new DictionaryError(unknownHeading(heading, cell));
    } else if (restricts || (NO.test(headerKey(cell)) && !/^0+$/.test(cell)))
      throw new DictionaryError(noHeading(cell));
    else if (isCode && /^\D?\d[\d\s.,]*\D{0,8}$/.test(cell) && unitIn(cell) && typed.discount === undefined)
      typed.discount = cell;
    else if (isCode && /[1-9]|^\p{Lu}{4,}$/u.test(cell) && !cell.includes(" "))
      throw new DictionaryError(noHeading(cell));
    else if (!isCode && isSurelyValue(name, cell) && !/^\d{1,6}$/.test(cell)) written.push(cell);
  }
}

/** The values are in the first filled column, unless that only numbers the rows. */
function rolesWithoutHeader(rows: readonly Row[]): Role[] {
  const sample = rows.slice(0, 50);
  let column = Math.min(...sample.map(({ cells }) => cells.findIndex(Boolean)));
  if (sample.length === 0) return [];
  if (
    sample.every(({ cells }, index) => cells[column]?.replace(/[.)]$/, "") === String(index + 1) && cells[column + 1])
  )
    column++;
  return [...Array<Role>(column).fill("note"), "value"];
}

const HEADINGS = {
  ru: '"Скидка", "Действует с", "Действует до", "Площадка", "Активен" или "Примечание"',
  en: '"discount", "valid_from", "valid_until", "channels", "active" or "note"',
};

const unknownHeading = (heading: string, cell: string): Localized => ({
  ru: `Непонятно, что означает ${quoted(cell)} в столбце ${quoted(heading)}. Назовите столбец ${HEADINGS.ru}.`,
  en: `It is not clear what ${quoted(cell)} means under ${quoted(heading)}. Head the column ${HEADINGS.en}.`,
});

const noHeading = (cell: string): Localized => ({
  ru: `Над ${quoted(cell)} нет заголовка. Пишите по одному значению в строке, а остальные столбцы назовите ${HEADINGS.ru}.`,
  en: `${quoted(cell)} has no heading. Write one value in each row, and head other columns ${HEADINGS.en}.`,
});
