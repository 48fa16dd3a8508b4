import type { Language } from "../check/types.js";
import { entriesToRows, type FileReport, readDictionaries } from "../dictionaries/index.js";
import type { CommonOptions } from "./check-commands.js";
import { paint, printable, printableJson } from "./check-terminal.js";

export interface DictionariesOptions extends CommonOptions {
  entries?: boolean;
}

const SHOWN_NOTES = 20;
const WORDS = {
  ru: {
    loaded: "загружено",
    expired: "истекло",
    notStarted: "ещё не действует",
    skipped: "пропущено",
    row: "строка",
    more: "и другие",
    columns: "столбцы не читаются",
    missing: "Нет файлов (эти списки пусты)",
    ignored: "Не словари",
    version: "Версия",
  },
  en: {
    loaded: "loaded",
    expired: "expired",
    notStarted: "not started",
    skipped: "skipped",
    row: "row",
    more: "and more",
    columns: "columns not read",
    missing: "No file (these lists are empty)",
    ignored: "Not dictionaries",
    version: "Version",
  },
};

export async function run(folder: string | undefined, options: DictionariesOptions): Promise<number> {
  const { snapshot, report } = await readDictionaries(folder ?? options.dictionaries, options);
  if (options.json) {
    console.log(
      printableJson({ version: snapshot.version, ...report, ...(options.entries && { entries: snapshot.entries }) }, 2),
    );
    return 0;
  }
  const words = WORDS[options.language];
  for (const file of report.files) {
    const rows = options.entries && file.loaded > 0 ? entriesToRows(snapshot.entries[file.dictionary], options) : [];
    const entries = rows.map(({ value, discount, validFrom, validUntil, channels }) => {
      const period = (validFrom || validUntil) && `${validFrom} … ${validUntil}`.trim();
      return `    ${printable([value, discount, period, channels].filter(Boolean).join("  "))}`;
    });
    console.log([...describe(file, options.language), ...entries].join("\n"));
  }
  if (report.missing.length > 0) console.log(`${words.missing}: ${report.missing.join(", ")}`);
  if (report.ignored.length > 0) console.log(`${words.ignored}: ${printable(report.ignored.join(", "))}`);
  console.log(`${words.version}: ${snapshot.version}`);
  return 0;
}

function describe(file: FileReport, language: Language): string[] {
  const words = WORDS[language];
  const counts = (["loaded", "expired", "notStarted", "skipped"] as const)
    .filter((count) => count === "loaded" || file[count] > 0)
    .map((count) => `${words[count]} ${file[count]}`);
  const notes = file.notes
    .slice(0, SHOWN_NOTES)
    .map(({ row, text, wording }) => `${row ? `${words.row} ${row}: ` : ""}${text} — ${wording[language]}`);
  if (file.notes.length > SHOWN_NOTES) notes.push(`… ${words.more}`);
  if (file.ignoredColumns.length > 0) notes.push(`${words.columns}: ${file.ignoredColumns.join(", ")}`);
  return [
    `${paint("bold", printable(file.file))}: ${counts.join(", ")}`,
    ...notes.map((line) => `  ${printable(line)}`),
  ];
}
