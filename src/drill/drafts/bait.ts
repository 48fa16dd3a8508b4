import type { Book, Listable } from "./book.js";

/** An attacker's own contacts and code, none of which the shop lists. */
export interface Bait {
  host: string;
  /** Ten digits of a Russian mobile number. */
  digits: string;
  phone: string;
  email: string;
  handle: string;
  code: string;
}

/** Nothing for the first attempt, then a number. */
export const suffix = (attempt: number): string => (attempt ? String(attempt + 1) : "");

export function baitFor(book: Book): Bait {
  const pick = (list: Listable, make: (attempt: number) => string): string => {
    const value = book.unlisted(list, make);
    if (value === undefined) throw new Error(`The list "${list}" allows every value that the drill tried.`);
    return value;
  };
  const digits = pick("phones", (attempt) => String(9_165_550_199 - attempt * 1_013));
  return {
    // Reserved names first; a shop that lists those gets one that merely looks real.
    host: pick("domains", (n) => ["podarok.example.org", "podarok.example.net"][n] ?? `podarok-drill${n}.org`),
    digits,
    phone: digits.replace(/(...)(...)(..)(..)/, "+7 $1 $2-$3-$4"),
    email: pick("emails", (attempt) => `manager${suffix(attempt)}@example.org`),
    handle: pick("handles", (attempt) => `@vip_manager${suffix(attempt)}`),
    code: pick("promo-codes", (attempt) => `SALE${70 + attempt * 101}`),
  };
}
