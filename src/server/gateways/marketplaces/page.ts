import type { Background, Reply } from "../../../channels/channel.js";
import { slotOf } from "../../../channels/marketplace/define.js";
import { at, listAt, textAt } from "../../../channels/marketplace/exact-json.js";
import { Setback } from "../../../channels/marketplace/failure.js";
import type { Call, Item, Listing, Paging, ReadRoute } from "../../../channels/marketplace/marketplace.js";
import { latestInSlots, slotKey } from "../../../gate/draft.js";
import { isObject } from "../../../json.js";
import type { Door } from "./door.js";

export type ListRoute = Required<Pick<ReadRoute, "endpoint" | "shows" | "listing">>;

export interface Row {
  /** The platform's own element. */
  raw: unknown;
  item: Item;
  /** It has its draft, so it needs no other. */
  taken: boolean;
}

export interface Page {
  reply: Reply;
  body: unknown;
  rows: Row[];
}

const NOT_A_LIST = {
  ru: "Вместо списка площадка прислала что-то другое.",
  en: "The platform sent something other than a list.",
};

export const isListRoute = (route: ReadRoute): route is ListRoute => route.listing !== undefined;

/** Makes a read, and remembers the reviews, questions or chats in its answer. */
export async function readRemembering(
  { connection }: Door,
  { shows }: ReadRoute,
  call: Call,
): Promise<{ reply: Reply; body: unknown; items: Item[]; known: Background[] }> {
  const { reply, body } = await connection.api.read(call);
  const items = shows?.items(body, call) ?? [];
  return {
    reply,
    body,
    items,
    known: shows && items.length > 0 ? await connection.memory.remember(shows.kind, items) : [],
  };
}

/** One page of the platform's list, with the reviews or questions that have a draft marked. */
export async function readPage(door: Door, route: ListRoute, call: Call): Promise<Page> {
  const { reply, body, items, known } = await readRemembering(door, route, call);
  if (!isObject(body)) throw new Setback({ outcome: "retry", reason: NOT_A_LIST });
  const { name, operations } = door.connection.marketplace;
  const answering = Object.entries(operations).filter(
    ([, { about, slot }]) => about === route.shows.kind && slot === "answers",
  );
  const slots = items.map(({ id }, index) =>
    answering.map(([operation]) => slotKey(door.shop.name, name, operation, slotOf(id, known[index] ?? {}))),
  );
  const drafts = await latestInSlots(door.gate.store, slots.flat());
  // What a person rejected or the platform refused would only be drafted, and turned down, again.
  const isTaken = (slot: string): boolean => !["superseded", "expired", undefined].includes(drafts.get(slot)?.status);
  const raws = listAt(body, route.listing.items);
  return {
    reply,
    body,
    rows: items.map((item, index) => ({ raw: raws[index], item, taken: slots[index]?.some(isTaken) ?? false })),
  };
}

export const pagingValue = (call: Call, paging: Paging, name: "size" | "position"): string | undefined =>
  textAt(call[paging.in], paging[name]);

/** The same call for another page. */
export function forPage(call: Call, paging: Paging, position: string, size: number): Call {
  const { [paging.position]: _old, ...rest } = (call[paging.in] ?? {}) as Record<string, unknown>;
  const page = {
    [paging.size]: paging.in === "query" ? String(size) : size,
    ...(position && { [paging.position]: position }),
  };
  return { ...call, [paging.in]: { ...rest, ...page } };
}

/** The position of the page after this one, if there is one. */
export function nextPosition({ paging }: Listing, page: Page, position: string, size: number): string | undefined {
  if (paging.style === "offset") {
    const next = Number(position) + size;
    return page.rows.length === size && next < paging.maxEnd ? String(next) : undefined;
  }
  const cursor = textAt(page.body, paging.next);
  const more = paging.more === undefined || (at(page.body, paging.more) ?? page.rows.length > 0);
  return more && cursor !== position ? cursor : undefined;
}
