/**
 * Comma-separated words and phrases. `*` stands for any ending, `(a|b)` for a choice and `?` for an optional part, `(?!a)` for what must not follow; `ё` also matches `е`.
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

const LETTER = "[a-zа-яё]";
const ONE_WORD = /^[a-zа-яё*(|)?]+$/;

const patternOf = (entries: readonly string[]): string =>
  entries
    .join("|")
    .replace(/\((?!\?)/g, "(?:")
    .replaceAll(".", "\\.")
    .replaceAll("ё", "[её]")
    .replaceAll("[а-я[её]]", "[а-яё]")
    .replaceAll("*", `${LETTER}{0,12}`)
    .replaceAll("'", "['’]")
    .replaceAll(" ", "\\s");

/** The engine tries choices one by one, so those that start alike are put behind one test of their first letter. */
function anyOf(entries: readonly string[]): string {
  const groups = Map.groupBy(entries, (entry) => /^[a-zа-я](?!\?)/.exec(entry)?.[0] ?? "");
  const choices = [...groups].map(
    ([first, group]) => `${first}(${group.map((entry) => entry.slice(first.length)).join("|")})`,
  );
  return `(?:${patternOf(choices)})(?!${LETTER})`;
}

/** Matches backwards. There a stem is tried at every letter, so a single word is passed over and then read forwards. */
function lastOf(entries: readonly string[]): string {
  const { words, phrases } = Object.groupBy(entries, (entry) => (ONE_WORD.test(entry) ? "words" : "phrases"));
  const choices = [
    words && `(?=${anyOf(words)})(?<!${LETTER})${LETTER}{1,40}`,
    phrases && `(?<!${LETTER})(?:${patternOf(phrases)})`,
  ];
  return `(?:${choices.filter(Boolean).join("|")})(?!${LETTER})`;
}

/** A list of words that can be looked for around a place in a text. Case is ignored. Patterns are built on first use. */
export class Vocabulary {
  #anywhere: RegExp | undefined;
  #before: RegExp | undefined;
  #after: RegExp | undefined;
  #whole: RegExp | undefined;

  constructor(private readonly table: WordTable) {}

  /** A pattern for any one entry, as a whole word. */
  get source(): string {
    return `(?<!${LETTER})${anyOf(entriesOf(this.table))}`;
  }

  #search(): RegExp {
    this.#anywhere ??= new RegExp(this.source, "gi");
    this.#anywhere.lastIndex = 0;
    return this.#anywhere;
  }

  has(word: string): boolean {
    this.#whole ??= new RegExp(`^${this.source}$`, "i");
    return this.#whole.test(word);
  }

  within(text: string, from: number, to: number): boolean {
    return this.#search().test(text.slice(Math.max(0, from), to));
  }

  /** Where the last entry between two offsets ends, or -1. */
  lastEnd(text: string, from: number, to: number): number {
    const offset = Math.max(0, from);
    const part = text.slice(offset, to);
    const pattern = this.#search();
    let end = -1;
    while (pattern.test(part)) end = offset + pattern.lastIndex;
    return end;
  }

  /** Whether an entry stands right before an offset. */
  precedes(text: string, at: number): boolean {
    this.#before ??= new RegExp(`(?<=${lastOf(entriesOf(this.table))}${PAUSE})`, "iy");
    this.#before.lastIndex = at;
    return this.#before.test(text);
  }

  /** Whether an entry stands right after an offset. */
  follows(text: string, at: number): boolean {
    this.#after ??= new RegExp(`${PAUSE}${this.source}`, "iy");
    this.#after.lastIndex = at;
    return this.#after.test(text);
  }
}
