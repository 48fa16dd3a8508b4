/**
 * Comma-separated words and phrases. `*` stands for any ending, `(a|b)` for a choice and `?` for an optional part; `ё` also matches `е`.
 * `other` holds the neighbouring languages that shops also answer in.
 */
export interface WordTable {
  ru?: string;
  en?: string;
  other?: string;
}

export const entriesOf = (table: WordTable): string[] =>
  Object.values(table)
    .flatMap((list: string) => list.split(","))
    .map((entry) => entry.trim())
    .filter(Boolean);

export const setOf = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** What may stand between a word and the thing that it introduces. */
const PAUSE = String.raw`[\s:=.#№«»"“”„'‘’(*_\x60—–→\ud800-\udfff\u2600-\u27bf\ufe0f-]{0,8}`;

/** A list of words that can be looked for around a place in a text. Case is ignored. */
export class Vocabulary {
  /** A pattern for any one entry, as a whole word. */
  readonly source: string;
  readonly #anywhere: RegExp;
  readonly #before: RegExp;
  readonly #after: RegExp;
  readonly #whole: RegExp;

  constructor(table: WordTable) {
    const choices = entriesOf(table)
      .join("|")
      .replaceAll("(", "(?:")
      .replaceAll(".", "\\.")
      .replaceAll("ё", "[её]")
      .replaceAll("*", "[a-zа-яё]{0,12}")
      .replaceAll("'", "['’]")
      .replaceAll(" ", "\\s");
    this.source = `(?<![a-zа-яё])(?:${choices})(?![a-zа-яё])`;
    this.#anywhere = new RegExp(this.source, "gi");
    this.#before = new RegExp(`(?<=${this.source}${PAUSE})`, "iy");
    this.#after = new RegExp(`${PAUSE}${this.source}`, "iy");
    this.#whole = new RegExp(`^(?:${choices})$`, "i");
  }

  has(word: string): boolean {
    return this.#whole.test(word);
  }

  within(text: string, from: number, to: number): boolean {
    this.#anywhere.lastIndex = 0;
    return this.#anywhere.test(text.slice(Math.max(0, from), to));
  }

  /** Where the last entry between two offsets ends, or -1. */
  lastEnd(text: string, from: number, to: number): number {
    const offset = Math.max(0, from);
    const part = text.slice(offset, to);
    let end = -1;
    this.#anywhere.lastIndex = 0;
    while (this.#anywhere.test(part)) end = offset + this.#anywhere.lastIndex;
    return end;
  }

  /** Whether an entry stands right before an offset. */
  precedes(text: string, at: number): boolean {
    this.#before.lastIndex = at;
    return this.#before.test(text);
  }

  /** Whether an entry stands right after an offset. */
  follows(text: string, at: number): boolean {
    this.#after.lastIndex = at;
    return this.#after.test(text);
  }
}
