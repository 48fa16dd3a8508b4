import { fingerprint } from "../scan/alphabet.js";
import type { Entry } from "../snapshot.js";

const key = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, "");

/** Brand and model names, whole and word by word: "X200" is as much a name as "AURORA X200". */
export class Terms {
  readonly #names = new Set<string>();
  readonly #prints: ReadonlySet<number>;

  constructor(rows: readonly Entry[]) {
    for (const { value } of rows) {
      this.#names.add(key(value));
      for (const word of value.split(/\s+/)) if (/\D/.test(word)) this.#names.add(key(word));
    }
    this.#prints = new Set(this.#names.values().map(fingerprint));
  }

  has(word: string): boolean {
    return this.#prints.has(fingerprint(word)) && this.#names.has(key(word));
  }
}
