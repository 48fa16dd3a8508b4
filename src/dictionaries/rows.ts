import type { DictionaryName, Entry } from "../check/snapshot.js";
import type { Localized } from "../check/types.js";
import { looksLikeChannels, looksLikeDiscount, looksLikeSwitch, readSwitch, unitIn } from "./cells/conditions.js";
import { type Calendar, looksLikeDate } from "./cells/dates.js";
import { isValue, readValues, refuseDamaged } from "./cells/values.js";
import { type Conditions, readConditions, type TypedRow } from "./entry.js";
import { DictionaryError, type Fault, faultsOf, MAX_FAULTS, refuseFaults } from "./error.js";
import { type Header, isNoHeading, isProse, isSurelyValue, type Role } from "./header.js";
import { type FileReport, note } from "./report.js";
import { headerKey, type Row, type Sheet } from "./table/sheet.js";
import {
  isAddressList,
  labelOrLimit,
  mayBeDiscount,
  mayBeLabel,
  mayRestrict,
  noHeading,
  unknownHeading,
} from "./unclear.js";
import { BLANK, NOT_DISCOUNT, ONLY_ON, TOTAL } from "./words.js";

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
  private readonly faults: Fault[] = [];
  /** Columns whose heading is at fault, which is said once. */
  private readonly unclear = new Set<number>();
  /** Columns of nothing but 0 and 1, under an unknown heading. */
  private readonly flags: readonly boolean[];
  /** The unit in each discount's heading: `Скидка, %`. */
  private readonly units: readonly (string | undefined)[];
  /** The channels' column, if its heading could also stand over labels; otherwise -1. */
  private readonly labels: number;

  constructor(
    private readonly name: DictionaryName,
    private readonly sheet: Sheet,
    private readonly header: Header | undefined,
    private readonly calendar: Calendar,
    private readonly report: FileReport,
    private readonly now: number,
  ) {
    this.rows = sheet.rows.slice(header ? header.index + 1 : 0);
    this.roles = header?.roles ?? rolesWithoutHeader(name, this.rows);
    const headings = header?.cells ?? [];
    this.units = headings.map((heading, index) => (this.roles[index] === "discount" ? unitIn(heading) : undefined));
    this.flags = headings.map(
      (heading, index) =>
        !this.roles[index] &&
        !NOT_DISCOUNT.test(headerKey(heading)) &&
        this.rows.every(({ cells }) => /^[01]?$/.test(cells[index] ?? "")),
    );
    const channels = this.roles.indexOf("channels");
    this.labels = isAddressList(name) && !ONLY_ON.test(headerKey(headings[channels] ?? "")) ? channels : -1;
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
        this.faults.push(...faultsOf(error, { row: row.number }));
      }
      if (this.faults.length > MAX_FAULTS) break;
    }
    refuseFaults(this.faults);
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
    let unit: string | undefined;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as string;
      const role = roles[index];
      if (cell === "" || role === "note") continue;
      if (role === "value") written.push(cell);
      else if (role === "active") active &&= readSwitch(cell) !== false;
      else if (role === "inactive") active &&= readSwitch(cell) !== true;
      else if (role === undefined) this.readUnknown(row, index, typed, written);
      else if (index === this.labels && mayBeLabel(name, cell, cells[roles.indexOf("value")] ?? ""))
        this.refuseColumn(row, index, labelOrLimit);
      else if (role !== "discount") typed[role] ??= cell;
      else if (name === "promo-codes" && !/[1-9]/.test(typed.discount ?? "") && !BLANK.test(cell)) {
        typed.discount = cell;
        unit = this.units[index];
      }
    }
    if (written.length === 0 || !active) {
      note(report, active ? "no-value" : "switched-off", number, written[0] ?? first);
      return;
    }

    const key = `${typed.discount}\0${unit}\0${typed.validFrom}\0${typed.validUntil}\0${typed.channels}`;
    let group = this.seen.get(key);
    if (!group) {
      const conditions = readConditions(typed, this.calendar, unit);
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

  private refuseColumn({ cells, number }: Row, index: number, problem: typeof unknownHeading): void {
    if (this.unclear.has(index)) return;
    this.unclear.add(index);
    this.faults.push({ problem: problem(this.header?.cells[index] as string, cells[index] as string), row: number });
  }

  /** A cell under an unknown heading, or under none. */
  private readUnknown(row: Row, index: number, typed: Omit<TypedRow, "value">, written: string[]): void {
    const { name, header, roles } = this;
    const { cells } = row;
    const cell = cells[index] as string;
    const heading = header?.cells[index];
    if (!heading) refuseDamaged(`${cells[index - 1]},${cell}`);
    // An unquoted comma in a last, free column only spills the note.
    const spilled = heading === undefined && header !== undefined && (header.roles.at(-1) ?? "note") === "note";
    if (spilled && looksLikeChannels(cells[index - 1] ?? "") && header.roles.includes("channels")) {
      throw new DictionaryError(noHeading(cell));
    }
    if (spilled && !looksLikeDate(cell) && !looksLikeSwitch(cell)) return;
    const isCode = name === "promo-codes";
    // Beside a stated discount, another sum is a threshold or a budget.
    const open =
      isCode && !typed.discount && !roles.some((role, at) => role === "discount" && !BLANK.test(cells[at] ?? ""));
    if (heading) {
      if (this.unclear.has(index)) return;
      if (this.flags[index] || mayRestrict(name, cell) || (open && mayBeDiscount(heading, cell)))
        this.refuseColumn(row, index, unknownHeading);
    } else if (mayRestrict(name, cell)) throw new DictionaryError(noHeading(cell));
    else if (isCode && /^\D?\d[\d\s.,]*\D{0,8}$/.test(cell) && unitIn(cell) && typed.discount === undefined)
      typed.discount = cell;
    else if ((open && looksLikeDiscount(cell)) || (isCode && /[1-9]|^\p{Lu}{4,}$/u.test(cell) && !cell.includes(" ")))
      throw new DictionaryError(noHeading(cell));
    else if (!isCode && isSurelyValue(name, cell) && !/^\d{1,6}$/.test(cell)) written.push(cell);
  }
}

/** The values are in the first filled column, unless that only numbers or labels the rows. */
function rolesWithoutHeader(name: DictionaryName, rows: readonly Row[]): Role[] {
  const sample = rows.slice(0, 50);
  let column = Math.min(...sample.map(({ cells }) => cells.findIndex(Boolean)));
  if (sample.length === 0) return [];
  if (
    sample.every(({ cells }, index) => cells[column]?.replace(/[.)]$/, "") === String(index + 1) && cells[column + 1])
  )
    column++;
  const labelled =
    name !== "promo-codes" &&
    sample.every(
      ({ cells }) => !isSurelyValue(name, cells[column] ?? "") && isNoHeading(name, cells[column + 1] ?? ""),
    );
  return [...Array<Role>(column).fill("note"), ...(labelled ? [undefined] : []), "value"];
}
