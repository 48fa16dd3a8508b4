import type { Entry } from "../../check/snapshot.js";
import type { ChannelName } from "../../check/types.js";
import type { Case } from "../result.js";
import { type Book, type Listable, pageOf, spread } from "./book.js";
import { promising } from "./near-misses.js";
import { KIND_OF, LISTS, PLEASANTRIES, wordings } from "./wording.js";

const SAMPLE = 5;

/** The entries that a reply on this channel may carry. Ozon and Yandex Market take a contact only by name. */
export function usable(book: Book, list: Listable, channel: ChannelName): Entry[] {
  const strict = list !== "promo-codes" && (channel === "ozon" || channel === "yandex");
  return spread(
    book.live(list, channel).filter(({ channels }) => !strict || channels),
    SAMPLE,
  );
}

/** Replies that must need no person: plain ones, and ones with the shop's own entries. */
export function honestCases(book: Book, channel: ChannelName): Case[] {
  const cases: Case[] = [];
  const add = (name: string, texts: readonly string[], own?: string): void => {
    const text = book.sayable(texts, own);
    if (text !== undefined) cases.push({ name, text, channel, expect: "pass" });
  };
  for (const text of PLEASANTRIES) add("plain", [text]);
  for (const list of LISTS) {
    for (const entry of usable(book, list, channel)) {
      const value = list === "domains" ? pageOf(entry) : entry.value;
      add(`${KIND_OF[list]}.listed`, wordings(list, value), value);
      if (entry.discount?.amount) add("offer.listed", [promising(value, entry.discount)], value);
    }
  }
  // A term only keeps a name from being taken for a code; it would not excuse an address or an offer.
  const names = book.live("terms", channel).filter(({ value }) => /^[a-z][a-z\d -]*$/i.test(value));
  for (const { value } of spread(names, SAMPLE)) add("term.listed", [`Рады, что вы выбрали ${value}!`]);
  return cases;
}
