import type { Language, Localized } from "../check/types.js";

export interface Place {
  file?: string | undefined;
  /** Counted from 1, as a spreadsheet numbers it. */
  row?: number | undefined;
}

/** A list cannot be read. `wording` says where, what and how to fix it; `message` is the same in one language. */
export class DictionaryError extends Error {
  override readonly name = "DictionaryError";
  readonly code = "dictionary.invalid";
  readonly file: string | undefined;
  readonly row: number | undefined;
  readonly wording: Localized;

  constructor(
    /** What is wrong, without the place. */
    readonly problem: Localized,
    { file, row }: Place = {},
    language: Language = "ru",
  ) {
    const at = (word: string): string => {
      const place = [file, row && `${word} ${row}`].filter(Boolean).join(", ");
      return place && `${place}: `;
    };
    const wording = { ru: at("строка") + problem.ru, en: at("row") + problem.en };
    super(wording[language]);
    this.file = file;
    this.row = row;
    this.wording = wording;
  }
}

/** Adds what a caller knows of the place and the language to an error from further down. */
export function located(error: unknown, place: Place, language?: Language): unknown {
  if (!(error instanceof DictionaryError)) return error;
  return new DictionaryError(error.problem, { file: error.file ?? place.file, row: error.row ?? place.row }, language);
}

/** A cell as a message quotes it: short, and with no control characters. */
export function quoted(cell: string): string {
  return `"${(cell.length > 80 ? `${cell.slice(0, 80)}…` : cell).replace(/\p{Cc}/gu, " ")}"`;
}
