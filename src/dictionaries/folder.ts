import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { DICTIONARIES, type DictionaryName, type Entry, type Snapshot } from "../check/snapshot.js";
import type { ReadOptions } from "./entry.js";
import { DictionaryError, type Fault, faultsOf, located, refuseFaults } from "./error.js";
import { dictionaryNamed, type List, readList, readSheets, sheetsFor } from "./file.js";
import type { FileReport, Report } from "./report.js";
import { createSnapshot } from "./snapshot.js";
import { refuseOversized } from "./table/index.js";
import { RUSSIAN_NAMES } from "./words.js";

/** Tables in any format, so that one we cannot read is refused and not passed over. */
const DATA_FILE = /\.(?:csv|tsv|txt|xls[xmb]?|ods|numbers|jsonl?|ya?ml|docx?|rtf)$/i;
/** Lock files of Office and LibreOffice, macOS's `._` twins, and notes for people. */
const NOT_DATA = /^[.~]|^(?:readme|license)\b/i;
const READ_ATTEMPTS = 3;

const isData = (file: string): boolean =>
  !NOT_DATA.test(file) && (DATA_FILE.test(file) || DICTIONARIES.some((name) => name === file));

async function list(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).sort();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const problem = {
      ru: `Папка со словарями не открывается (${code}). Проверьте путь; создать её можно командой "replywall init".`,
      en: `The dictionaries folder cannot be opened (${code}). Check the path; "replywall init" creates one.`,
    };
    throw new DictionaryError(problem, { file: folder });
  }
}

/** Changes whenever a list in the folder does. It reads no file. */
export async function folderSignature(folder: string): Promise<string> {
  const lines = (await list(folder)).filter(isData).map(async (file) => {
    const stats = await stat(join(folder, file)).catch(() => undefined);
    return `${file}:${stats?.size}:${stats?.mtimeMs}:${stats?.ctimeMs}`;
  });
  return (await Promise.all(lines)).join("\n");
}

/** Reads every list in a folder. Throws `DictionaryError` rather than return part of them. */
export async function readDictionaries(
  folder: string,
  options: ReadOptions = {},
): Promise<{ snapshot: Snapshot; report: Report }> {
  try {
    for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
      const before = await folderSignature(folder);
      const result = await readFolder(folder, options);
      if (before === (await folderSignature(folder))) return result;
    }
    const problem = {
      ru: "Файлы меняются прямо во время чтения. Дождитесь конца записи и повторите.",
      en: "The files keep changing while they are read. Wait until they are written, and try again.",
    };
    throw new DictionaryError(problem, { file: folder });
  } catch (error) {
    throw located(error, {}, options.language);
  }
}

async function readFolder(folder: string, options: ReadOptions): Promise<{ snapshot: Snapshot; report: Report }> {
  const files = await list(folder);
  const lists: Partial<Record<DictionaryName, Entry[]>> = {};
  const report: Report = { files: [], missing: [], ignored: files.filter((file) => !isData(file)) };
  const faults: Fault[] = [];
  for (const file of files.filter(isData)) {
    for (const { entries, report: read } of await readLists(folder, file, options, faults)) {
      const twin = report.files.find((other) => other.dictionary === read.dictionary && hasRows(other))?.file;
      if (twin && hasRows(read)) {
        const problem = {
          ru: `Тот же список есть в ${twin}, и непонятно, какой верен. Оставьте один файл.`,
          en: `${twin} holds the same list, and either could be the current one. Keep one file.`,
        };
        faults.push({ problem, file: read.file });
      }
      if (!twin) lists[read.dictionary] = entries;
      report.files.push(read);
    }
  }
  refuseFaults(faults);
  report.missing = DICTIONARIES.filter((name) => !lists[name]);
  return { snapshot: createSnapshot(lists), report };
}

/** A table's bytes, refused by its size before any is read. `file` names it in errors. */
export async function readBytes(path: string, file: string): Promise<Uint8Array> {
  try {
    refuseOversized((await stat(path)).size);
    return await readFile(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof DictionaryError) throw located(error, { file });
    const problem = {
      ru: `Файл не открывается (${code}). Проверьте путь и права на чтение.`,
      en: `The file cannot be opened (${code}). Check the path and the right to read it.`,
    };
    throw new DictionaryError(problem, { file });
  }
}

/** A header alone, as `replywall init` writes it, gives way to another file for the same list. */
const hasRows = ({ loaded, notes }: FileReport): boolean =>
  loaded > 0 || notes.some(({ reason }) => reason === "switched-off");

const UNKNOWN_NAME = {
  ru: `Словаря с таким именем нет. Назовите файл или листы книги .xlsx так: ${Object.values(RUSSIAN_NAMES).join(", ")} (или ${DICTIONARIES.join(", ")}) — либо уберите файл из папки.`,
  en: `No dictionary has this name. Name the file, or the sheets of an .xlsx, one of: ${DICTIONARIES.join(", ")} (or ${Object.values(RUSSIAN_NAMES).join(", ")}); or move it out of the folder.`,
};

/** The list that a file is named for, and those that its sheets are. What cannot be read is added to `faults`. */
async function readLists(folder: string, file: string, options: ReadOptions, faults: Fault[]): Promise<List[]> {
  try {
    // Windows hides extensions, so `phones.csv.txt` happens.
    const own = dictionaryNamed(file.normalize().replace(DATA_FILE, "").replace(DATA_FILE, ""));
    if (!own && !/\.xlsx$/i.test(file)) throw new DictionaryError(UNKNOWN_NAME);
    const sheets = await readSheets(own, file, await readBytes(join(folder, file), file));
    const bySheet = own && sheets.length === 1 ? [] : sheets.map((sheet) => dictionaryNamed(sheet.name));
    const names = [...new Set([own, ...bySheet])].filter((name) => name !== undefined);
    if (names.length === 0) throw new DictionaryError(UNKNOWN_NAME);
    const unnamed = sheets.filter((sheet) => !dictionaryNamed(sheet.name));
    return names.flatMap((name, index) => {
      const candidates = sheetsFor(name, sheets);
      const label = names.length > 1 && candidates.length === 1 ? `${file} [${candidates[0]?.name}]` : file;
      try {
        return [
          readList(
            name,
            label,
            candidates,
            index === 0 ? [...new Set([...unnamed, ...candidates])] : candidates,
            options,
          ),
        ];
      } catch (error) {
        faults.push(...faultsOf(error, { file: label }));
        return [];
      }
    });
  } catch (error) {
    faults.push(...faultsOf(error, { file }));
    return [];
  }
}
