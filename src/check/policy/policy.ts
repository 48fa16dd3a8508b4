import { ANY_TEXT } from "../scan/signs.js";
import type { Entry, Snapshot } from "../snapshot.js";
import type { ChannelName, FirewallOptions } from "../types.js";
import { CodeBook } from "./code-book.js";
import { compileStopPhrases, type StopPhrases } from "./stop-phrases.js";
import { Terms } from "./terms.js";

/** `named` is allowed by a row that names the channel, which overrides a marketplace's ban. */
export type Standing = "named" | "allowed" | Refusal;
export type Refusal = "unlisted" | "expired" | "not-started" | "channel";

export const isRefusal = (standing: Standing): standing is Refusal => standing !== "allowed" && standing !== "named";

/** Shorter values would match ordinary words. */
const SHORTEST_SECRET = 8;
const PHONE_TAIL = 6;

const hostOf = ({ value }: Entry): string => value.split("/", 1)[0] as string;

/** A shop's dictionaries, indexed so that no look-up depends on their size. */
export class Policy {
  readonly codes: CodeBook;
  readonly terms: Terms;
  readonly stopPhrases: readonly StopPhrases[];
  readonly secrets: readonly string[];
  /** The signs that every text counts as having. */
  readonly alwaysWakes: number;
  readonly emails: ReadonlyMap<string, Entry[]>;
  readonly handles: ReadonlyMap<string, Entry[]>;
  readonly media: ReadonlyMap<string, Entry[]>;
  readonly #phonesByTail: ReadonlyMap<string, Entry[]>;
  /** The length of the longest path that is listed under each host or wildcard. */
  readonly #hosts = new Map<string, number>();
  readonly #wildcardLengths = new Set<number>();
  readonly #places: ReadonlyMap<string, Entry[]>;
  readonly #now: () => number;

  constructor({ entries }: Snapshot, { secrets = [], now }: FirewallOptions) {
    // "@shop" and "t.me/shop" are one account, whichever list names it.
    const accountLinks = entries.handles.map((entry) => ({ ...entry, value: `t.me/${entry.value.slice(1)}` }));
    const linkedAccounts = entries.domains
      .filter(({ value }) => /^t\.me\/\w+$/.test(value))
      .map((entry) => ({ ...entry, value: `@${entry.value.slice("t.me/".length)}` }));
    const places = [...entries.domains, ...accountLinks];
    this.#places = Map.groupBy(places, ({ value }) => value);
    for (const place of places) {
      const host = hostOf(place);
      this.#hosts.set(host, Math.max(this.#hosts.get(host) ?? 0, place.value.length - host.length));
      if (host.startsWith("*")) this.#wildcardLengths.add(host.length - 1);
    }
    this.#phonesByTail = Map.groupBy(entries.phones, ({ value }) => value.slice(-PHONE_TAIL));
    this.emails = Map.groupBy(entries.emails, ({ value }) => value);
    this.handles = Map.groupBy([...entries.handles, ...linkedAccounts], ({ value }) => value);
    this.media = Map.groupBy(entries.media, ({ value }) => value);
    this.codes = new CodeBook(entries["promo-codes"]);
    this.terms = new Terms(entries.terms);
    this.stopPhrases = compileStopPhrases(entries["stop-phrases"]);
    this.secrets = secrets.filter((secret) => secret.length >= SHORTEST_SECRET);
    this.alwaysWakes = this.secrets.length + this.stopPhrases.length > 0 ? ANY_TEXT : 0;
    this.#now = now;
  }

  /** The best that any of a value's rows says of it now. */
  standing(rows: readonly Entry[] | undefined, channel: ChannelName): Standing {
    let best: Standing = "unlisted";
    for (let index = 0; rows && index < rows.length; index++) {
      const { channels, validFrom, validUntil } = rows[index] as Entry;
      let standing: Standing = channels ? "named" : "allowed";
      if (validUntil !== undefined && this.#now() >= validUntil) standing = "expired";
      else if (validFrom !== undefined && this.#now() < validFrom) standing = "not-started";
      else if (channels && !channels.includes(channel)) standing = "channel";
      if (standing === "named") return standing;
      if (best !== "allowed") best = standing;
    }
    return best;
  }

  /** The rows for a canonical number. A listed number may be written without its country or area code. */
  phones(phone: string): Entry[] | undefined {
    return this.#phonesByTail
      .get(phone.slice(-PHONE_TAIL))
      ?.filter(({ value }) => value === phone || (!phone.startsWith("+") && value.endsWith(phone.replace(/^0/, ""))));
  }

  /** The rows that cover a page: its host or a wildcard above it, with its path or one above it. */
  places(host: string, path: string): Entry[] {
    const rows: Entry[] = [];
    this.#addPlaces(rows, host, path);
    for (let dot = host.indexOf(".", 1); dot >= 0; dot = host.indexOf(".", dot + 1)) {
      if (this.#wildcardLengths.has(host.length - dot)) this.#addPlaces(rows, `*${host.slice(dot)}`, path);
    }
    return rows;
  }

  #addPlaces(rows: Entry[], host: string, path: string): void {
    const longest = this.#hosts.get(host) ?? -1;
    for (let cut = 0; cut <= longest;) {
      for (const row of this.#places.get(host + path.slice(0, cut)) ?? []) rows.push(row);
      if (cut === path.length) break;
      const slash = path.indexOf("/", cut + 1);
      cut = slash < 0 ? path.length : slash;
    }
  }
}
