import type { Entry } from "../snapshot.js";

const key = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, "");

/** Brand and model names, whole and word by word: "X200" is as much a name as "AURORA X200". */
export class Terms {
  readonly #names = new Set<string>();

  constructor(rows: readonly Entry[]) {
    for (const { value } of rows) {
      this.#names.add(key(value));
      for (const word of value.split(/\s+/)) if (/\D/.test(word)) this.#names.add(key(word));
    }
  }

  has(word: string): boolean {
    return this.#names.has(key(word));
  }
}
