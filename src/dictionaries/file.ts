import type { DictionaryName, Entry } from "../check/snapshot.js";
import { Calendar } from "./cells/dates.js";
import type { ReadOptions } from "./entry.js";
import { DictionaryError, located, quoted } from "./error.js";
import { findHeader, type Header, isProse, rolesOf } from "./header.js";
import { type FileReport, note } from "./report.js";
import { RowReader } from "./rows.js";
import { readTable, type Sheet } from "./table/index.js";

/** Reads one saved list. Throws `DictionaryError` rather than return part of it. */
export async function readDictionaryFile(
  name: DictionaryName,
  fileName: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<{ entries: Entry[]; report: FileReport }> {
  try {
    const sheets = await readTable(fileName, bytes, {
      headings: (cells) => rolesOf(name, cells)?.filter(Boolean).length ?? 0,
      prose: isProse(name),
    });
    const filled = sheets.filter(({ rows }) => rows.length > 0);
    const report: FileReport = {
      file: fileName,
      dictionary: name,
      loaded: 0,
      skipped: 0,
      expired: 0,
      notStarted: 0,
      ignoredColumns: [],
      notes: [],
    };
    const chosen = chooseSheet(name, filled);
    if (!chosen) {
      // An editor empties a file before it writes it, and no stop phrases would let more through.
      if (name !== "stop-phrases") return { entries: [], report };
      throw new DictionaryError({
        ru: 'Файл пуст. Если стоп-фраз нет, удалите его или оставьте в нём заголовок "Фраза".',
        en: 'The file is empty. If there are no stop phrases, delete it or leave the heading "phrase" in it.',
      });
    }
    const { sheet, header } = chosen;
    for (const other of filled) if (other !== sheet) note(report, "sheet", undefined, other.name);
    const now = (options.now ?? Date.now)();
    const entries = new RowReader(name, sheet, header, new Calendar(options.timeZone), report, now).read();
    report.loaded = entries.length;
    report.ignoredColumns = header?.cells.filter((cell, index) => cell && !header.roles[index]) ?? [];
    return { entries, report };
  } catch (error) {
    throw located(error, { file: fileName }, options.language);
  }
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
    ru: `Список может быть на нескольких листах: ${names}. Соберите действующие записи на одном, а остальные удалите.`,
    en: `The list could be on several sheets: ${names}. Gather the current rows on one, and delete the others.`,
  });
}
