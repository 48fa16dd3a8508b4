import iconv from "iconv-lite";
import { onFirstUse } from "../../check/libraries.js";
import { DictionaryError } from "../error.js";
import { filledRows, type Sheet } from "./sheet.js";

/** What the caller knows of its table, which decides the separator. */
export interface Layout {
  /** How many of a row's cells are known headings. */
  headings(cells: readonly string[]): number;
  /** Whether the values are phrases, in which a comma is only a comma. */
  prose: boolean;
}

// The bundled CommonJS builds load in half the time, which every run of the command line pays.
const jschardet = onFirstUse<typeof import("jschardet")>("jschardet");
const csv = onFirstUse<typeof import("csv-parse/sync")>("csv-parse/sync");

const SEPARATORS = ["\t", ";", ",", "|"];
const ENCODINGS = ["UTF-8", "UTF-16LE", "UTF-16BE", "windows-1251"];

export function decodeText(bytes: Uint8Array): string {
  return iconv.decode(
    bytes,
    jschardet().chardet.detect(bytes, {
      includeEncodings: ENCODINGS,
      maxBytes: bytes.length + 1,
      noMatchEncoding: "UTF-8",
    }).encoding ?? "UTF-8",
  );
}

export function readDelimited(bytes: Uint8Array, layout: Layout): Sheet {
  const whole = decodeText(bytes);
  const [declaration = "", declared] = /^"?sep=(.)"?[;,\t]*(?:\r\n?|\n)/i.exec(whole) ?? [];
  const text = whole.slice(declaration.length);
  if (text.includes("\0")) {
    throw new DictionaryError({
      ru: "Это не текст: файл повреждён или только переименован. Сохраните его заново как .csv или .xlsx.",
      en: "This is not text: the file is damaged, or was only renamed. Save it again as .csv or .xlsx.",
    });
  }
  const delimiter = declared ?? chooseSeparator(text, layout);
  return { name: "", rows: filledRows(records(text, delimiter)), unterminated: !/[\r\n]/.test(text.at(-1) ?? "\n") };
}

function records(text: string, delimiter: string): string[][] {
  // With no quotes there is nothing to parse, and the parser builds an error for each row of another length.
  if (!text.includes('"')) return text.split(/\r\n?|\n/).map((line) => line.split(delimiter));
  try {
    const lineEnds = ["\r\n", "\n", "\r"];
    return csv().parse(text, {
      delimiter,
      record_delimiter: lineEnds,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
    });
  } catch (error) {
    if (!(error instanceof csv().CsvError)) throw error;
    const problem = {
      ru: "Кавычка открыта и не закрыта. Закройте её или сохраните файл заново.",
      en: "A quotation mark is opened and never closed. Close it, or save the file again.",
    };
    throw new DictionaryError(problem, { row: Number(error.records) + 1 });
  }
}

/** The separator that finds the most headings; with no heading to go by, one that the first lines use. */
function chooseSeparator(text: string, { headings, prose }: Layout): string {
  const sample = text.slice(0, 16_384);
  const lines = sample.split(/[\r\n]+/, 30);
  const best = (separator: string): number => Math.max(...lines.map((line) => headings(line.split(separator))));
  const heads = (separator: string): boolean =>
    lines.some((line) => line.includes(separator) && headings(line.split(separator)) > 0);
  const [headed] = SEPARATORS.filter(heads).sort((a, b) => best(b) - best(a));
  if (headed) return headed;
  const bare = sample.replace(/"[^"]*"/g, "");
  if (!prose) return SEPARATORS.find((separator) => bare.includes(separator)) ?? ";";
  return lines.every((line) => line === "" || line.includes(";")) && bare.includes(";") ? ";" : "\t";
}
