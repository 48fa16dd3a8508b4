import type { DictionaryName } from "../check/snapshot.js";
import type { Localized } from "../check/types.js";

export const REASONS = {
  title: { ru: "пропущено: заголовок, итог или комментарий", en: "skipped: a title, total or comment" },
  "no-value": { ru: "пропущено: нет значения", en: "skipped: no value" },
  "switched-off": { ru: "пропущено: отмечено как неактивное", en: "skipped: marked as not active" },
  repeated: { ru: "пропущено: повтор", en: "skipped: a repeat" },
  sheet: { ru: "пропущен лист: на нём нет этого списка", en: "sheet skipped: the list is not on it" },
  expired: { ru: "срок истёк", en: "expired" },
  "not-started": { ru: "ещё не действует", en: "not started yet" },
} as const satisfies Record<string, Localized>;
export type Reason = keyof typeof REASONS;

export interface Note {
  reason: Reason;
  wording: Localized;
  row?: number;
  text: string;
}

export interface FileReport {
  file: string;
  dictionary: DictionaryName;
  /** Entries read, those outside their dates included. */
  loaded: number;
  skipped: number;
  expired: number;
  notStarted: number;
  /** Columns that were not read, by heading. */
  ignoredColumns: string[];
  /** The first hundred rows behind each count. */
  notes: Note[];
}

export interface Report {
  files: FileReport[];
  /** Dictionaries with no file: they allow nothing. */
  missing: DictionaryName[];
  /** What else lies in the folder. */
  ignored: string[];
}

const MAX_NOTES = 100;

export function note(report: FileReport, reason: Reason, row: number | undefined, text = ""): void {
  const count = reason === "expired" ? "expired" : reason === "not-started" ? "notStarted" : "skipped";
  if (++report[count] > MAX_NOTES) return;
  report.notes.push({ reason, wording: REASONS[reason], ...(row !== undefined && { row }), text: text.slice(0, 200) });
}
