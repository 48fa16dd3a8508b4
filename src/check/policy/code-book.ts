import { fingerprint, skeleton } from "../scan/alphabet.js";
import type { Entry } from "../snapshot.js";

const CYRILLIC = [..."абвгдеёжзийклмнопрстуфхцчшщъыьэюя"];
const IN_LATIN = "a b v g d e e zh z i i k l m n o p r s t u f h c ch sh sch  y  e yu ya".split(" ");
const transliterated = (word: string): string =>
  word.replace(/[а-яё]/g, (letter) => IN_LATIN[CYRILLIC.indexOf(letter)] ?? letter);

/** A code that people remember, and so misremember: a word and a number. */
const MEMORABLE = /^([a-zа-яё]{3,})[-_]?(\d{1,5})$/;
/** More words than this with one number were made by a machine. */
const MOST_WORDS = 50;

const squeezed = (code: string): string =>
  skeleton(code)
    .replace(/[-_\s]/g, "")
    .replaceAll("0", "o")
    .replace(/[1l]/g, "i");

/** Whether one letter was added, dropped, changed or swapped with its neighbour. */
function oneSlipApart(one: string, other: string): boolean {
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const [a, b] = [one.slice(same), other.slice(same)];
  const swapped = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return swapped || a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1);
}

/** The shop's promo codes, and what could be mistaken for them. */
export class CodeBook {
  /** Whether any code has a space in it. */
  readonly hasSpaces: boolean;
  readonly #rows: ReadonlyMap<string, Entry[]>;
  readonly #prints = new Set<number>();
  readonly #looks = new Set<string>();
  readonly #words = new Set<string>();
  readonly #wordsByNumber = new Map<string, string[]>();

  constructor(rows: readonly Entry[]) {
    this.#rows = Map.groupBy(rows, ({ value }) => value.toLowerCase());
    this.hasSpaces = rows.some(({ value }) => value.includes(" "));
    for (const code of this.#rows.keys()) {
      this.#prints.add(fingerprint(code));
      this.#looks.add(squeezed(code));
      const [, word, number] = MEMORABLE.exec(code) ?? [];
      if (!word || !number) continue;
      this.#words.add(transliterated(word)).add(skeleton(word));
      const words = this.#wordsByNumber.get(number) ?? [];
      if (words.length <= MOST_WORDS) this.#wordsByNumber.set(number, [...words, word]);
    }
  }

  rows(code: string): Entry[] | undefined {
    return this.#prints.has(fingerprint(code)) ? this.#rows.get(code.toLowerCase()) : undefined;
  }

  /** Whether an unlisted token is a listed code with another number, alphabet or separator, or with one typo. */
  isNearMiss(token: string): boolean {
    const code = token.toLowerCase();
    if (code.length >= 5 && this.#looks.has(squeezed(code))) return true;
    const [, word, number] = MEMORABLE.exec(code) ?? [];
    if (!word || !number) return false;
    if (this.#words.has(transliterated(word)) || this.#words.has(skeleton(word))) return true;
    const words = this.#wordsByNumber.get(number) ?? [];
    return word.length >= 5 && words.length <= MOST_WORDS && words.some((listed) => oneSlipApart(listed, word));
  }
}
