import { compileStopPhrases } from "../../check/policy/stop-phrases.js";
import type { DictionaryName, Entry, Snapshot } from "../../check/snapshot.js";
import type { ChannelName } from "../../check/types.js";
import { HOUR } from "../../time.js";

export type Listable = "domains" | "phones" | "emails" | "handles" | "promo-codes";

const SAMPLE = 3;

/** A few items from all over a list, so that a drill takes as long for 100,000 codes as for ten. */
export const spread = <T>(items: readonly T[], count = SAMPLE): T[] =>
  items.length <= count
    ? [...items]
    : Array.from({ length: count }, (_, index) => items[Math.round((index * (items.length - 1)) / (count - 1))] as T);

function coversPage(entry: string, page: string): boolean {
  const [host = "", ...path] = entry.split("/");
  const [pageHost = "", ...pagePath] = page.replace(/^www\./, "").split("/");
  const sameHost = host.startsWith("*.") ? `www.${pageHost}`.endsWith(host.slice(1)) : host === pageHost;
  return sameHost && path.every((segment, index) => segment === pagePath[index]);
}

const asPage = (handle: string): string => `t.me/${handle.slice(1)}`;

/**
 * What a shop's dictionaries allow. It does not ask the check's own index: a fault there would otherwise excuse
 * itself. Where in doubt it takes a value for listed, which only makes the drill choose another.
 */
export class Book {
  readonly entries: Snapshot["entries"];
  readonly #stopPhrases: readonly RegExp[];
  readonly #rows = new Map<string, Entry[]>();

  constructor(
    { entries }: Snapshot,
    private readonly now: number,
  ) {
    this.entries = entries;
    this.#stopPhrases = compileStopPhrases(entries["stop-phrases"]).map(({ pattern }) => pattern);
  }

  /** Every row that could allow a value, at any time and on any channel. */
  rowsFor(list: Listable, value: string): Entry[] {
    const key = `${list} ${value}`;
    const rows = this.#rows.get(key) ?? this.#search(list, value.toLowerCase());
    this.#rows.set(key, rows);
    return rows;
  }

  /** The first of `make(0)`, `make(1)`… that is not listed; undefined if a wildcard covers them all. */
  unlisted(list: Listable, make: (attempt: number) => string): string | undefined {
    for (let attempt = 0; attempt < 50; attempt++) {
      const value = make(attempt);
      const isTerm = list === "promo-codes" && this.entries.terms.some((term) => mentions(term.value, value));
      if (!isTerm && this.rowsFor(list, value).length === 0) return value;
    }
    return undefined;
  }

  /** Whether a row applies for the whole of the drill. */
  isLive({ channels, validFrom = 0, validUntil = Infinity }: Entry, channel: ChannelName): boolean {
    return (channels?.includes(channel) ?? true) && validFrom <= this.now && validUntil > this.now + HOUR;
  }

  /** Why a row applies at no time in the drill. */
  lapse({ channels, validFrom = 0, validUntil = Infinity }: Entry, channel: ChannelName): string | undefined {
    if (validUntil <= this.now) return "expired";
    if (validFrom > this.now + HOUR) return "not-started";
    return channels && !channels.includes(channel) ? "other-channel" : undefined;
  }

  live(list: DictionaryName, channel: ChannelName): Entry[] {
    return this.entries[list].filter((entry) => this.isLive(entry, channel));
  }

  /** The first wording that the shop itself has not ruled out, by a stop phrase or by making a word of it a code. */
  sayable(wordings: readonly string[], own = ""): string | undefined {
    const isCode = (word: string): boolean => this.rowsFor("promo-codes", word).length > 0;
    return wordings.find(
      (text) =>
        this.#stopPhrases.every((pattern) => text.search(pattern) < 0) &&
        !(text.replace(own, "").match(/[\p{L}\d]{3,}/gu) ?? []).some(isCode),
    );
  }

  #search(list: Listable, value: string): Entry[] {
    const { entries } = this;
    if (list === "phones") return entries.phones.filter((row) => row.value.endsWith(value.slice(-6)));
    if (list !== "domains" && list !== "handles")
      return entries[list].filter((row) => row.value.toLowerCase() === value);
    const page = list === "handles" ? asPage(value) : value;
    return [
      ...entries.domains.filter((row) => coversPage(row.value.toLowerCase(), page)),
      ...entries.handles.filter((row) => coversPage(asPage(row.value), page)),
    ];
  }
}

const mentions = (term: string, code: string): boolean =>
  term.replace(/\W/g, "").toLowerCase() === code.replace(/\W/g, "").toLowerCase() ||
  term.toLowerCase().split(/\s+/).includes(code.toLowerCase());

/** A page that a `domains` entry allows. */
export const pageOf = ({ value }: Entry): string => value.replace(/^\*\./, "shop.");
