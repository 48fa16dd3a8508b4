import { Unzip, UnzipInflate, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/node";
import { DictionaryError } from "../error.js";
import { filledRows, type Sheet } from "./sheet.js";

const MAX_UNPACKED_BYTES = 128 * 1024 * 1024;
/** The reader fills every sheet out to a rectangle, so one far-off cell would cost gigabytes. */
const MAX_CELLS = 10_000_000;
/** Deflate expands at most about a thousandfold, so no step overshoots the limit by much. */
const STEP_BYTES = 16_384;

const TOO_LARGE = {
  ru: "Таблица слишком велика: больше 128 МБ в распакованном виде или 10 млн ячеек. Оставьте только нужное.",
  en: "The spreadsheet is too large: over 128 MB unpacked, or 10 million cells. Keep only what is needed.",
};
const UNREADABLE = {
  ru: "Таблица повреждена, защищена паролем или сохранена не до конца. Сохраните её заново как .xlsx без пароля.",
  en: "The spreadsheet is damaged, locked with a password or half saved. Save it again as .xlsx with no password.",
};

export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    const parts = unpack(bytes);
    refuseVastSheets(parts);
    const merges = mergedRanges(parts);
    // The reader gets only what was measured. It would take an error such as #N/A for an empty cell: no end date.
    const files = [...parts].map(([name, xml]) => [name, Buffer.from(xml.replace(/ t=["']e["']/g, ' t="str"'))]);
    const archive = Buffer.from(zipSync(Object.fromEntries(files), { level: 0 }));
    const sheets = await readXlsxFile(archive, { parseNumber: numberText });
    return sheets.map(({ sheet, data }, index) => {
      const records = data.map((row) => row.map(cellText));
      fillMerged(records, merges[index] ?? []);
      return { name: sheet, rows: filledRows(records) };
    });
  } catch (error) {
    throw error instanceof DictionaryError ? error : new DictionaryError(UNREADABLE);
  }
}

/** The archive's XML parts. Sizes are counted as they inflate, since an archive's own figures can lie. */
function unpack(bytes: Uint8Array): Map<string, string> {
  const parts = new Map<string, string>();
  let total = 0;
  const unzip = new Unzip((file) => {
    if (!/\.(?:xml|rels)$/.test(file.name)) return;
    if ((file.originalSize ?? 0) > MAX_UNPACKED_BYTES) throw new DictionaryError(TOO_LARGE);
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, final): void => {
      if (error) throw error;
      total += chunk.length;
      if (total > MAX_UNPACKED_BYTES) throw new DictionaryError(TOO_LARGE);
      chunks.push(chunk);
      if (final) parts.set(file.name, Buffer.concat(chunks).toString());
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    unzip.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
  }
  // A whole archive ends with its directory.
  if (!Buffer.from(bytes.subarray(-65_557)).includes("PK\x05\x06")) throw new DictionaryError(UNREADABLE);
  return parts;
}

const columnNumber = (letters: string): number =>
  [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);

function refuseVastSheets(parts: Map<string, string>): void {
  let cells = 0;
  for (const xml of parts.values()) {
    let rows = 0;
    let columns = 1;
    // Rows, and cells that hold something: formatting alone often reaches the last column.
    for (const [, letters = "", row, empty] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)[^<>/]{0,200}(\/)?/g)) {
      rows = Math.max(rows, Number(row));
      if (!empty) columns = Math.max(columns, columnNumber(letters));
    }
    cells += rows * columns;
  }
  if (cells > MAX_CELLS) throw new DictionaryError(TOO_LARGE);
}

type Merge = [column: number, firstRow: number, lastRow: number];

/** Each sheet's merged cells, in the workbook's order of sheets. */
function mergedRanges(parts: Map<string, string>): Merge[][] {
  const tags = (part: string, pattern: RegExp): string[] => parts.get(part)?.match(pattern) ?? [];
  const targets = new Map(
    tags("xl/_rels/workbook.xml.rels", /<Relationship\s[^<>]*/g).map((tag) => [
      /\sId="([^"]*)/.exec(tag)?.[1],
      /\sTarget="(?:\/xl\/)?([^"]*)/.exec(tag)?.[1],
    ]),
  );
  return tags("xl/workbook.xml", /<(?:\w+:)?sheet\s[^<>]*/g).map((tag) => {
    const xml = parts.get(`xl/${targets.get(/:id="([^"]*)/.exec(tag)?.[1])}`) ?? "";
    const ranges = xml.matchAll(/mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g);
    return Array.from(ranges, ([, letters = "", first, last]) => [columnNumber(letters), Number(first), Number(last)]);
  });
}

/** One date merged down beside several codes belongs to each of them; the file stores it only in the first row. */
function fillMerged(records: string[][], merges: readonly Merge[]): void {
  let filled = 0;
  for (const [column, first, last] of merges) {
    const value = records[first - 1]?.[column - 1];
    if (!value) continue;
    const rows = records.slice(first, last);
    filled += rows.length;
    if (filled > MAX_CELLS) throw new DictionaryError(TOO_LARGE);
    for (const row of rows) row[column - 1] = value;
  }
}

/** Excel keeps 15 digits. A longer number has lost some, and is shown with an exponent so that it is refused. */
function numberText(stored: string): string {
  const number = Number(stored);
  return Math.abs(number) >= 1e15 ? number.toExponential(5) : String(Number(number.toPrecision(15)));
}

function cellText(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  const rounded = new Date(Math.round(cell.getTime() / 1000) * 1000);
  return rounded.toISOString().slice(0, 19).replace("T00:00:00", "");
}
