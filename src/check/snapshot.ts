import type { ChannelName } from "./types.js";

export const DICTIONARIES = [
  "domains",
  "phones",
  "emails",
  "handles",
  "promo-codes",
  "media",
  "terms",
  "stop-phrases",
] as const;
export type DictionaryName = (typeof DICTIONARIES)[number];

export interface Discount {
  amount: number;
  /** `%`, `points`, or an ISO currency code such as `RUB`. A discount in words is those words, with amount 0. */
  unit: string;
}

export interface Entry {
  /**
   * The canonical spelling. Domains: `[*.]host[/path]`, the host in lower-case ASCII, with no scheme or trailing
   * slash. Phones: E.164, or bare digits for a short or local number. Emails: lower case, the host in ASCII. Handles:
   * lower case, with `@`. Media: a lower-case SHA-256, or a `file_id`. Codes, terms and phrases: as written.
   */
  value: string;
  /** Absent means every channel. */
  channels?: readonly ChannelName[];
  /** Epoch milliseconds, included. */
  validFrom?: number;
  /** Epoch milliseconds, excluded: the midnight after the last day, in the shop's time zone. */
  validUntil?: number;
  discount?: Discount;
}

/** A shop's dictionaries at one moment, as plain JSON. A value may have several entries; any one of them allows it. */
export interface Snapshot {
  /** A digest of `entries`. */
  readonly version: string;
  readonly entries: Readonly<Record<DictionaryName, readonly Entry[]>>;
}
