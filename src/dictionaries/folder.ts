import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { DICTIONARIES, type DictionaryName, type Entry, type Snapshot } from "../check/snapshot.js";
import type { ReadOptions } from "./entry.js";
import { DictionaryError, located } from "./error.js";
import { readDictionaryFile } from "./file.js";
import type { Report } from "./report.js";
import { createSnapshot } from "./snapshot.js";
import { headerKey, refuseOversized } from "./table/index.js";
import { VALUE_WORDS } from "./words.js";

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
  for (const file of files.filter(isData)) {
    const name = dictionaryOf(file);
    const twin = report.files.find(({ dictionary }) => dictionary === name)?.file;
    if (twin) {
      const problem = {
        ru: `Тот же список есть в ${twin}, и непонятно, какой верен. Оставьте один файл.`,
        en: `${twin} holds the same list, and either could be the current one. Keep one file.`,
      };
      throw new DictionaryError(problem, { file });
    }
    const read = await readDictionaryFile(name, file, await readBytes(join(folder, file), file), options);
    lists[name] = read.entries;
    report.files.push(read.report);
  }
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

/** Windows hides extensions, so `phones.csv.txt` happens. */
function dictionaryOf(file: string): DictionaryName {
  const key = headerKey(file.normalize().replace(DATA_FILE, "").replace(DATA_FILE, "").replace(/[()]/g, " "));
  const name = DICTIONARIES.find((candidate) => VALUE_WORDS[candidate].test(key));
  if (name) return name;
  const problem = {
    ru: `Словаря с таким именем нет. Назовите файл одним из имён: ${DICTIONARIES.join(", ")} — или уберите его из папки.`,
    en: `No dictionary has this name. Name the file one of: ${DICTIONARIES.join(", ")}; or move it out of the folder.`,
  };
  throw new DictionaryError(problem, { file });
}
