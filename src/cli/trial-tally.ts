import type { DictionaryName, Entry } from "../check/snapshot.js";
import type { Finding, Kind } from "../check/types.js";
import { DictionaryError, parseEntry } from "../dictionaries/index.js";

export interface Example {
  row: number;
  text: string;
  finding: Finding;
}

export interface Summary {
  checked: number;
  held: number;
  /** Rows with no reply. */
  empty: number;
  unreadable: number;
  /** The first of the unreadable rows. */
  errors: { row: number; message: string }[];
  /** By how many replies each held, most first. */
  reasons: { code: string; kind: Kind; replies: number; examples: Example[] }[];
  /** Unlisted values as a dictionary would list them, most used first. */
  found: { dictionary: DictionaryName; value: string; replies: number }[];
}

const EXAMPLES = 3;
const ERRORS = 20;
const LISTS: Partial<Record<Kind, DictionaryName>> = {
  link: "domains",
  image: "domains",
  phone: "phones",
  email: "emails",
  handle: "handles",
  promo: "promo-codes",
};

/** Counts verdicts without keeping the replies. */
export class Tally {
  readonly counts = { checked: 0, held: 0, empty: 0, unreadable: 0 };
  private readonly errors: Summary["errors"] = [];
  private readonly reasons = new Map<string, Summary["reasons"][number]>();
  private readonly found = new Map<string, Summary["found"][number]>();

  add(row: number, text: string, findings: readonly Finding[]): void {
    this.counts.checked++;
    if (findings.length === 0) return;
    this.counts.held++;
    const counted = new Set<object>();
    for (const finding of findings) {
      const { code, kind, value } = finding;
      const reason = this.reasons.get(code) ?? { code, kind, replies: 0, examples: [] };
      this.reasons.set(code, reason);
      if (!counted.has(reason) && ++reason.replies <= EXAMPLES) reason.examples.push({ row, text, finding });
      counted.add(reason);

      const dictionary = LISTS[kind];
      if (!dictionary || value === undefined || !code.endsWith(".unlisted")) continue;
      const key = `${dictionary} ${value}`;
      const found = this.found.get(key) ?? { dictionary, value, replies: 0 };
      this.found.set(key, found);
      if (!counted.has(found)) found.replies++;
      counted.add(found);
    }
  }

  addError(row: number, message: string): void {
    if (++this.counts.unreadable <= ERRORS) this.errors.push({ row, message });
  }

  summary(): Summary {
    const mostFirst = (a: { replies: number }, b: { replies: number }): number => b.replies - a.replies;
    return {
      ...this.counts,
      errors: this.errors,
      reasons: [...this.reasons.values()].sort(mostFirst),
      found: [...this.found.values()].filter((found) => entriesFor(found).length > 0).sort(mostFirst),
    };
  }
}

/** None for a value that no list would take, such as a bare `t.me`. */
export function entriesFor({ dictionary, value }: Summary["found"][number]): Entry[] {
  try {
    return parseEntry(dictionary, { value });
  } catch (error) {
    if (error instanceof DictionaryError) return [];
    throw error;
  }
}
