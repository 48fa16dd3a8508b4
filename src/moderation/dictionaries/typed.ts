import type { TypedRow } from "../../api/moderation.js";
import type { DictionaryName, Entry } from "../../check/snapshot.js";
import type { Language } from "../../check/types.js";
import { DictionaryError, parseEntry, readDictionaryFile } from "../../dictionaries/index.js";
import type { DictionaryChange } from "../../gate/dictionaries/edit.js";
import { currentLists, identityOf } from "../../gate/dictionaries/lists.js";
import type { Gate, Shop } from "../../gate/gate.js";
import { Refusal } from "../../gate/refusal.js";
import { editsOf } from "./view.js";

interface Typed {
  add?: readonly { [Part in keyof TypedRow]: Exclude<TypedRow[Part], null> }[] | undefined;
  remove?: readonly string[] | undefined;
  revert?: readonly string[] | undefined;
}

/** Reads what a person typed, as the same cells in the shop's folder would be read. Throws `DictionaryError`. */
export async function readTyped(
  gate: Gate,
  shop: Shop,
  name: DictionaryName,
  { add = [], remove = [], revert = [] }: Typed,
): Promise<DictionaryChange> {
  if (add.length + remove.length + revert.length === 0) {
    throw new Refusal(400, "input.invalid", "Give add, remove or revert.", { field: "add" });
  }
  const options = { timeZone: shop.config.timeZone };
  const { entries } = (await currentLists(gate, gate.store, shop)).snapshot;
  const known = new Set(
    [...entries[name], ...(await editsOf(gate, shop, name))].map(({ value }) => identityOf(name, value)),
  );
  const canonical = (value: string): string[] =>
    known.has(identityOf(name, value)) ? [value] : parseEntry(name, { value }, options).map((entry) => entry.value);
  return {
    add: add.flatMap((row) => parseEntry(name, { ...row, channels: row.channels?.join(" ") }, options)),
    remove: remove.flatMap(canonical),
    revert: revert.flatMap(canonical),
  };
}

const ROW = { ru: "строка", en: "row" };
const IGNORED = { ru: "Не прочитаны столбцы", en: "Columns that were not read" };

/** An uploaded spreadsheet's entries, and what it left out. Throws `DictionaryError`. */
export async function readUpload(
  gate: Gate,
  shop: Shop,
  name: DictionaryName,
  file: { name: string; bytes: Uint8Array },
  language: Language,
): Promise<{ add: Entry[]; warnings: string[] }> {
  const options = { timeZone: shop.config.timeZone, now: gate.now };
  const { entries, report } = await readDictionaryFile(name, file.name, file.bytes, options);
  if (entries.length === 0) {
    throw new DictionaryError(
      { ru: "В файле нет ни одной записи.", en: "The file has no entries." },
      { file: file.name },
    );
  }
  const warnings = report.notes.map(({ row, wording, text }) =>
    [row && `${ROW[language]} ${row}`, wording[language], text].filter(Boolean).join(": "),
  );
  if (report.ignoredColumns.length > 0) warnings.unshift(`${IGNORED[language]}: ${report.ignoredColumns.join(", ")}`);
  return { add: entries, warnings };
}
