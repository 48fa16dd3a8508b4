import { DictionaryError } from "../error.js";
import { type Layout, readDelimited } from "./delimited.js";
import type { Sheet } from "./sheet.js";

export { headerKey, type Row, type Sheet } from "./sheet.js";

export const MAX_FILE_BYTES = 32 * 1024 * 1024;
const TABLE_FILE = /\.(?:csv|tsv|txt|xlsx)$/i;

export function refuseOversized(size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  const limit = MAX_FILE_BYTES / 1024 / 1024;
  throw new DictionaryError({
    ru: `Файл больше ${limit} МБ. Удалите лишние строки и столбцы или разделите его.`,
    en: `The file is larger than ${limit} MB. Remove the rows and columns it does not need, or split it.`,
  });
}

/** A saved table's sheets, as text cells, without the empty rows. A text file has one sheet. */
export async function readTable(fileName: string, bytes: Uint8Array, layout: Layout): Promise<Sheet[]> {
  refuseOversized(bytes.length);
  if (!TABLE_FILE.test(fileName)) {
    throw new DictionaryError({
      ru: "Этот формат не читается. Сохраните файл как .xlsx или .csv.",
      en: "This format cannot be read. Save the file as .xlsx or .csv.",
    });
  }
  if (!/\.xlsx$/i.test(fileName)) return [readDelimited(bytes, layout)];
  return (await import("./workbook.js")).readWorkbook(bytes);
}
