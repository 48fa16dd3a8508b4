import type { DictionaryName } from "../check/snapshot.js";
import { isValue } from "./cells/values.js";
import { DictionaryError, quoted } from "./error.js";
import { headerKey, type Row } from "./table/sheet.js";
import { ANY_VALUE, COLUMN_WORDS, type Column, VALUE_WORDS } from "./words.js";

/** What a column holds; nothing where its heading is unknown. */
export type Role = Column | "value" | undefined;

export interface Header {
  /** Its place among the sheet's rows. */
  index: number;
  cells: readonly string[];
  roles: readonly Role[];
}

const COLUMNS = Object.keys(COLUMN_WORDS) as Column[];
const TITLE_ROWS = 20;

export const isProse = (name: DictionaryName): boolean => name === "terms" || name === "stop-phrases";

/** Whether a cell is a value beyond doubt. Any word could be a code or an account, and so could a heading. */
export function isSurelyValue(name: DictionaryName, cell: string): boolean {
  if (isProse(name) || !isValue(name, cell)) return false;
  if (name === "promo-codes") return /\d/.test(cell) && !cell.includes(" ");
  return name !== "handles" || /[@_/\d]/.test(cell);
}

/** Stricter: what no heading would be, not even `created_by`, `Column1` or a year. */
export function isNoHeading(name: DictionaryName, cell: string): boolean {
  if (!isSurelyValue(name, cell) || /^(?:\d\d?|20\d\d)$/.test(cell)) return false;
  if (name === "promo-codes") return /^\p{Lu}\P{Ll}{2,}$/u.test(cell);
  if (name === "domains") return /[a-z]\.[a-z]|\/|\.рф$/i.test(cell);
  return name === "handles" ? /@|\.\w+\//.test(cell) : name !== "media" || /\d/.test(cell);
}

const holdsValues = (name: DictionaryName, rows: readonly Row[], column: number): boolean =>
  rows.some(({ cells }) => isNoHeading(name, cells[column] ?? ""));

/** The roles of a row's cells, if it can be the header. `below` are the rows that follow it. */
export function rolesOf(
  name: DictionaryName,
  cells: readonly string[],
  below: readonly Row[] = [],
): Role[] | undefined {
  const keys = cells.map(headerKey);
  const roles = keys.map((key, index): Role => {
    if (VALUE_WORDS[name].test(key.replace(/ \d$/, "")) && !isSurelyValue(name, cells[index] as string)) return "value";
    return COLUMNS.find((column) => COLUMN_WORDS[column].test(key));
  });
  // `Сайт;shop.ru` is a label and its value.
  if (cells.some((cell, index) => !roles[index] && isNoHeading(name, cell))) return undefined;
  if (!roles.includes("value")) {
    // Of `Контакт;Значение`, the one with values under it.
    const vague = keys.flatMap((key, index) => (ANY_VALUE.test(key) ? [index] : []));
    const general = vague.find((index) => holdsValues(name, below, index)) ?? vague[0] ?? -1;
    // In a list of accounts, "channel" is the account.
    const index = general < 0 && name === "handles" ? roles.indexOf("channels") : general;
    if (index < 0) return undefined;
    roles[index] = "value";
  }
  if (roles.filter(Boolean).length > 1) return roles;
  // One known word may be a note beside a value: `@shop;Telegram`.
  const first = cells.findIndex(Boolean);
  return roles[first] || !(isProse(name) || cells.some((cell) => isSurelyValue(name, cell))) ? roles : undefined;
}

/** The row with the most known headings above the first value. What stands above it is a title. */
export function findHeader(name: DictionaryName, rows: readonly Row[]): Header | undefined {
  let best: Header | undefined;
  let most = 0;
  for (const [index, { cells, number }] of rows.slice(0, TITLE_ROWS).entries()) {
    const below = rows.slice(index + 1, index + 1 + TITLE_ROWS);
    const roles = rolesOf(name, cells, below);
    if (best && !roles && cells.some((cell) => isNoHeading(name, cell))) break;
    if (!roles && isSurelyValue(name, cells.find(Boolean) as string)) break;
    const known = roles?.filter(Boolean).length ?? 0;
    // A lone word further down is a value, unless a gap or a title sets it apart.
    const above = rows[index - 1];
    const underTitle =
      index === 1 && !isProse(name) && (best !== undefined || !isValue(name, above?.cells.find(Boolean) ?? ""));
    const apart = !above || known > 1 || underTitle || (!best && above.number < number - 1);
    if (!roles || !apart || known < (underTitle && most === 1 ? 1 : most + 1)) continue;
    // Under `Что;Ссылка`, `Сайт;наш сайт` is a bad row and no better header.
    const headsValues = (of: readonly Role[]): boolean => holdsValues(name, below, of.indexOf("value"));
    if (best && headsValues(best.roles) && !headsValues(roles) && known === most) break;
    best = { index, cells, roles };
    most = known;
  }
  if (best) refuseRepeats(best, (rows[best.index] as Row).number);
  return best;
}

function refuseRepeats({ cells, roles }: Header, row: number): void {
  roles.forEach((role, index) => {
    const first = roles.indexOf(role);
    if (!role || first === index || !["validFrom", "validUntil", "channels"].includes(role)) return;
    const both = `${quoted(cells[first] as string)}, ${quoted(cells[index] as string)}`;
    const problem = {
      ru: `Два столбца означают одно и то же: ${both}. Оставьте один.`,
      en: `Two columns mean the same: ${both}. Keep one.`,
    };
    throw new DictionaryError(problem, { row });
  });
}
