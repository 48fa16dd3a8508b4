import { DICTIONARIES, type DictionaryName, type Entry } from "../check/snapshot.js";
import { Calendar } from "./cells/dates.js";
import type { ReadOptions } from "./entry.js";
import { DictionaryError, located, quoted } from "./error.js";
import { findHeader, type Header, isProse, rolesOf } from "./header.js";
import { type FileReport, note } from "./report.js";
import { RowReader } from "./rows.js";
import { headerKey, readTable, type Sheet } from "./table/index.js";
import { RUSSIAN_NAMES, VALUE_WORDS } from "./words.js";

export interface List {
  entries: Entry[];
  report: FileReport;
}

/** The dictionary that a file or a sheet is named for. `phones (1)` is a copy, and names none. */
export function dictionaryNamed(title: string): DictionaryName | undefined {
  const key = headerKey(title.replace(/[()]/g, " "));
  return DICTIONARIES.find((name) => VALUE_WORDS[name].test(key));
}

/** A file's sheets that hold anything. `name` is the list that the file is known to hold. */
export async function readSheets(
  name: DictionaryName | undefined,
  fileName: string,
  bytes: Uint8Array,
): Promise<Sheet[]> {
  const sheets = await readTable(fileName, bytes, {
    headings: (cells) => (name && rolesOf(name, cells)?.filter(Boolean).length) ?? 0,
    prose: name !== undefined && isProse(name),
  });
  return sheets.filter(({ rows }) => rows.length > 0);
}

/** Where a list may be: on the sheets named for it, or else on those named for no other list. */
export function sheetsFor(name: DictionaryName, sheets: readonly Sheet[]): readonly Sheet[] {
  if (sheets.length === 1) return sheets;
  const named = sheets.filter((sheet) => dictionaryNamed(sheet.name) === name);
  return named.length > 0 ? named : sheets.filter((sheet) => !dictionaryNamed(sheet.name));
}

/** Reads one saved list. Throws `DictionaryError` rather than return part of it. */
export async function readDictionaryFile(
  name: DictionaryName,
  fileName: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<List> {
  try {
    const sheets = await readSheets(name, fileName, bytes);
    return readList(name, fileName, sheetsFor(name, sheets), sheets, options);
  } catch (error) {
    throw located(error, { file: fileName }, options.language);
  }
}

/** Reads a list from one of `candidates`. Those of `noted` that it is not read from are reported as skipped. */
export function readList(
  name: DictionaryName,
  file: string,
  candidates: readonly Sheet[],
  noted: readonly Sheet[],
  options: ReadOptions,
): List {
  const report: FileReport = {
    file,
    dictionary: name,
    loaded: 0,
    skipped: 0,
    expired: 0,
    notStarted: 0,
    ignoredColumns: [],
    notes: [],
  };
  const chosen = chooseSheet(name, candidates);
  if (!chosen) {
    // An editor empties a file before it writes it, and no stop phrases would let more through.
    if (name !== "stop-phrases") return { entries: [], report };
    throw new DictionaryError({
      ru: 'Файл пуст. Если стоп-фраз нет, удалите его или оставьте в нём заголовок "Фраза".',
      en: 'The file is empty. If there are no stop phrases, delete it or leave the heading "phrase" in it.',
    });
  }
  const { sheet, header } = chosen;
  for (const other of noted) if (other !== sheet) note(report, "sheet", undefined, other.name);
  const now = (options.now ?? Date.now)();
  const entries = new RowReader(name, sheet, header, new Calendar(options.timeZone), report, now).read();
  report.loaded = entries.length;
  report.ignoredColumns = header?.cells.filter((cell, index) => cell && !header.roles[index]) ?? [];
  return { entries, report };
}

/** A second sheet may hold more of the list or last year's, so a choice between two is the seller's. */
function chooseSheet(
  name: DictionaryName,
  sheets: readonly Sheet[],
): { sheet: Sheet; header: Header | undefined } | undefined {
  const all = sheets.map((sheet) => ({ sheet, header: findHeader(name, sheet.rows) }));
  const headed = all.filter(({ header }) => header);
  const candidates = headed.length > 0 ? headed : all;
  if (candidates.length <= 1) return candidates[0];
  const names = candidates.map(({ sheet }) => quoted(sheet.name)).join(", ");
  throw new DictionaryError({
    ru: `Список может быть на нескольких листах: ${names}. Назовите «${RUSSIAN_NAMES[name]}» тот из них, где действующие записи, а остальные — иначе.`,
    en: `The list could be on several sheets: ${names}. Name the one with the current rows "${name}", and the others something else.`,
  });
}
