import type { Language, Localized } from "../check/types.js";

export interface Place {
  file?: string | undefined;
  /** Counted from 1, as a spreadsheet numbers it. */
  row?: number | undefined;
}

/** One thing that is wrong, and where. */
export interface Fault extends Place {
  problem: Localized;
}

export const MAX_FAULTS = 20;
const ROW = { ru: "строка", en: "row" };
const MORE = { ru: "…есть и другие ошибки.", en: "…and there are more errors." };

function describe(faults: readonly Fault[], language: Language): string {
  const lines = faults.slice(0, MAX_FAULTS).map(({ problem, file, row }) => {
    const place = [file, row && `${ROW[language]} ${row}`].filter(Boolean).join(", ");
    return (place && `${place}: `) + problem[language];
  });
  return [...lines, ...(faults.length > MAX_FAULTS ? [MORE[language]] : [])].join("\n");
}

/**
 * A list cannot be read. `wording` says where, what and how to fix it, a line for each fault; `message` is the same
 * in one language. `file` and `row` are the first fault's.
 */
export class DictionaryError extends Error {
  override readonly name = "DictionaryError";
  readonly code = "dictionary.invalid";
  readonly file: string | undefined;
  readonly row: number | undefined;
  readonly wording: Localized;
  readonly faults: readonly Fault[];

  constructor(problem: Localized, { file, row }: Place = {}, language: Language = "ru", others: readonly Fault[] = []) {
    const faults = [{ problem, file, row }, ...others];
    const wording = { ru: describe(faults, "ru"), en: describe(faults, "en") };
    super(wording[language]);
    this.file = file;
    this.row = row;
    this.wording = wording;
    this.faults = faults;
  }
}

/** An error's faults, with what a caller knows of their place. Any other error is thrown on. */
export function faultsOf(error: unknown, place: Place = {}): Fault[] {
  if (!(error instanceof DictionaryError)) throw error;
  return error.faults.map(({ problem, file = place.file, row = place.row }) => ({ problem, file, row }));
}

export function refuseFaults([first, ...others]: readonly Fault[]): void {
  if (first) throw new DictionaryError(first.problem, first, undefined, others);
}

/** Adds what a caller knows of the place and the language to an error from further down. */
export function located(error: unknown, place: Place, language?: Language): unknown {
  if (!(error instanceof DictionaryError)) return error;
  const [first, ...others] = faultsOf(error, place) as [Fault, ...Fault[]];
  return new DictionaryError(first.problem, first, language, others);
}

/** A cell as a message quotes it: short, and with no control characters. */
export function quoted(cell: string): string {
  return `"${(cell.length > 80 ? `${cell.slice(0, 80)}…` : cell).replace(/\p{Cc}/gu, " ")}"`;
}
