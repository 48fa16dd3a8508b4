import { libphonenumber } from "../../check/libraries.js";
import type { Discount, Entry } from "../../check/snapshot.js";
import type { ChannelName, Finding } from "../../check/types.js";
import type { Lists } from "../../gate/gate.js";
import { dictionaryFor, readable, stateOf } from "../dictionaries/entries.js";

/** A shorter common beginning is chance. */
const LIKENESS_FROM = 3;
const MOST_TRIED = 8;

function likeness(one: string, other: string): number {
  let same = 0;
  while (same < one.length && one[same]?.toUpperCase() === other[same]?.toUpperCase()) same++;
  return same < LIKENESS_FROM ? 0 : same;
}

function asWritten(kind: Finding["kind"], value: string): string {
  const phone =
    kind === "phone" && value.startsWith("+") ? libphonenumber().parsePhoneNumberFromString(value) : undefined;
  if (!phone) return value;
  if (!value.startsWith("+7")) return phone.formatInternational();
  return phone
    .formatNational()
    .replace(/^8/, value.startsWith("+7800") ? "8" : "+7")
    .replace(/[()]/g, "");
}

export const discountOf = (lists: Lists, code: string): Discount | undefined =>
  lists.snapshot.entries["promo-codes"].find(({ value }) => value.toUpperCase() === code.toUpperCase())?.discount;

/** A promised amount restated as what its code gives. The check then says whether the unit was right. */
export function rightAmount(lists: Lists, { code, text, params }: Finding): string | undefined {
  const discount = code === "offer.wrong-amount" ? discountOf(lists, String(params?.code)) : undefined;
  const restated = discount?.amount ? text.replace(/\d(?:[\d\s.,]*\d)?/, String(discount.amount)) : undefined;
  return restated === text ? undefined : restated;
}

/**
 * The shop's own values that could stand in a finding's place on this channel now. Codes and pages come likeliest first.
 * Contacts keep the shop's order: that a manager's mobile begins like the stranger's is no reason to publish it.
 */
export function ownValues(lists: Lists, channel: ChannelName, finding: Finding, now: number): string[] {
  const { kind, value = "" } = finding;
  const amount = rightAmount(lists, finding);
  if (amount) return [amount];
  const dictionary = kind === "image" ? undefined : dictionaryFor(kind);
  if (!dictionary) return [];
  const entries = lists.snapshot.entries[dictionary];
  const meant = kind === "promo" ? discountOf(lists, value) : undefined;
  const sameDiscount = ({ discount }: Entry): number =>
    meant && discount?.unit === meant.unit ? 1 + Number(discount.amount === meant.amount) : 0;
  const score = (entry: Entry): number =>
    kind === "promo" || kind === "link" ? likeness(entry.value, value) + sameDiscount(entry) : 0;
  return entries
    .filter(
      (entry) =>
        stateOf(entry, now) === "valid" && (entry.channels?.includes(channel) ?? true) && !entry.value.startsWith("*"),
    )
    .map((entry) => ({ value: entry.value, score: score(entry) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_TRIED)
    .map((entry) => asWritten(kind, readable(dictionary, entry.value)))
    .filter((text) => lists.firewall.check({ channel, text }).action === "pass");
}
