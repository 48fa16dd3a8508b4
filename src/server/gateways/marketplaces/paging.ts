// A list of unanswered reviews without those that have a draft. Pages are filled up again: a poller reads an empty or
// short one as the end, and many read only the first.
import type { Reply } from "../../../channels/channel.js";
import { listAt, numberAt, parseExact, putAt } from "../../../channels/marketplace/exact-json.js";
import { Setback } from "../../../channels/marketplace/failure.js";
import type { Call, Paging, ReadRoute } from "../../../channels/marketplace/marketplace.js";
import { type Door, jsonReply } from "./door.js";
import {
  forPage,
  isListRoute,
  type ListRoute,
  nextPosition,
  type Page,
  pagingValue,
  type Row,
  readPage,
  readRemembering,
} from "./page.js";

/** The platform's pages that one call may read; past them it gets a short page that can be continued. */
const MAX_READS = 100;

function withRows({ listing }: ListRoute, { reply, body }: Page, rows: readonly Row[]): Reply {
  putAt(
    body,
    listing.items,
    rows.map(({ raw }) => raw),
  );
  return jsonReply(reply.status, body, reply.headers);
}

/** Once there is something to return, a read that fails only makes the page shorter. */
async function readMore(
  door: Door,
  route: ListRoute,
  call: Call,
  rows: ReadonlyMap<string, Row>,
): Promise<Page | undefined> {
  try {
    return await readPage(door, route, call);
  } catch (error) {
    if (rows.size > 0 && error instanceof Setback) return undefined;
    throw error;
  }
}

/** Where a caller's last page ended, in its own numbering and in the platform's. */
interface Bookmark {
  position: number;
  offset: number;
  /** How many were left out of the first page: as many more are asked for next time, which saves a request. */
  headroom: number;
}
const MAX_BOOKMARKS = 256;
const bookmarks = new WeakMap<Door["connection"], Map<string, Bookmark>>();

function bookmarkOf({ connection }: Door, call: Call, paging: Paging): Bookmark {
  const kept = bookmarks.get(connection);
  const marks = kept && kept.size < MAX_BOOKMARKS ? kept : new Map<string, Bookmark>();
  const key = JSON.stringify([call.endpoint.path, forPage(call, paging, "", 0).query]);
  const mark = marks.get(key) ?? { position: 0, offset: 0, headroom: 0 };
  bookmarks.set(connection, marks.set(key, mark));
  return mark;
}

async function byOffset(
  door: Door,
  route: ListRoute,
  call: Call,
  paging: Paging & { style: "offset" },
  size: number,
): Promise<Reply> {
  const position = Number(pagingValue(call, paging, "position"));
  const mark = bookmarkOf(door, call, paging);
  const resumed = position > 0 && mark.position === position;
  let offset = resumed ? mark.offset : 0;
  let toSkip = resumed ? 0 : position;
  let hidden = resumed ? offset - position : 0;
  let wanted = toSkip + size + (resumed ? 0 : mark.headroom);
  const rows = new Map<string, Row>();
  let last: Page | undefined;

  while (rows.size < size) {
    const take = Math.min(wanted, paging.maxSize, paging.maxEnd - offset);
    const page = take > 0 && (await readMore(door, route, forPage(call, paging, String(offset), take), rows));
    if (!page) break;
    last = page;
    for (const row of page.rows) {
      if (row.taken) hidden++;
      if (rows.size === size) continue;
      offset++;
      if (!row.taken && toSkip-- <= 0) rows.set(row.item.id, row);
    }
    if (position === 0) mark.headroom = hidden;
    if (page.rows.length < take) break;
    wanted = 4 * take;
  }
  if (!last) return (await readRemembering(door, route, call)).reply;
  Object.assign(mark, { position: position + size, offset });
  if (hidden === 0 && position === 0 && last.rows.length === rows.size) return last.reply;

  const total = numberAt(last.body, paging.total);
  if (total !== undefined) putAt(last.body, paging.total, Math.max(0, total - hidden));
  return withRows(route, last, [...rows.values()]);
}

/** Marks a cursor of the gateway's own, which points into the middle of one of the platform's pages. */
const OWN_CURSOR = "replywall-";

const ownCursor = (position: string, lastId: string, nextId: string): string =>
  OWN_CURSOR + Buffer.from(JSON.stringify([position, lastId, nextId])).toString("base64url");

function readCursor(cursor: string): string[] {
  if (!cursor.startsWith(OWN_CURSOR)) return [cursor];
  const parts = parseExact(Buffer.from(cursor.slice(OWN_CURSOR.length), "base64url").toString());
  return listAt({ parts }, "parts").map(String);
}

/** Either row may have been answered, and so have left the list, since the cursor was given. */
function resumeIndex({ rows }: Page, lastId: string | undefined, nextId: string | undefined): number {
  const next = rows.findIndex(({ item }) => item.id === nextId);
  return next >= 0 ? next : rows.findIndex(({ item }) => item.id === lastId) + 1;
}

async function byCursor(
  door: Door,
  route: ListRoute,
  call: Call,
  paging: Paging & { style: "cursor" },
  size: number,
): Promise<Reply> {
  const [start = "", lastId, nextId] = readCursor(pagingValue(call, paging, "position") ?? "");
  const rows = new Map<string, Row>();
  let position: string | undefined = start;
  let last: Page | undefined;

  for (let reads = 0; position !== undefined && rows.size < size && reads < MAX_READS; reads++) {
    const asSent = reads === 0 && nextId === undefined;
    const page = await readMore(door, route, asSent ? call : forPage(call, paging, position, paging.maxSize), rows);
    if (!page) break;
    if (asSent && !page.rows.some(({ taken }) => taken)) return page.reply;
    last = page;
    const open = page.rows.slice(reads === 0 ? resumeIndex(page, lastId, nextId) : 0).filter(({ taken }) => !taken);
    const room = size - rows.size;
    for (const row of open.slice(0, room)) rows.set(row.item.id, row);
    const [served, left] = [open[room - 1], open[room]];
    position =
      served && left
        ? ownCursor(position, served.item.id, left.item.id)
        : nextPosition(route.listing, page, position, size);
    if (left) break;
  }

  const page = last as Page;
  if (position !== undefined) putAt(page.body, paging.next, position);
  if (paging.more) putAt(page.body, paging.more, position !== undefined);
  return withRows(route, page, [...rows.values()]);
}

/** Under another name, a position would be taken for none and the gateway's own cursor would reach the platform. */
function withoutAlias(call: Call, { in: part, position, positionAlias }: Paging & { style: "cursor" }): Call {
  if (positionAlias === undefined) return call;
  const { [positionAlias]: aliased, ...rest } = (call[part] ?? {}) as Record<string, unknown>;
  return { ...call, [part]: aliased ? { [position]: aliased, ...rest } : rest };
}

/** Passes a listed read on. */
export async function relay(door: Door, route: ReadRoute, call: Call): Promise<Reply> {
  if (isListRoute(route) && route.listing.asksUnanswered(call)) {
    const { paging } = route.listing;
    const size = Number(pagingValue(call, paging, "size"));
    if (paging.style === "cursor")
      return byCursor(
        door,
        route,
        withoutAlias(call, paging),
        paging,
        size >= 1 ? Math.floor(size) : paging.defaultSize,
      );
    // A page that cannot exist is the platform's to refuse.
    const exists = Number.isInteger(size) && size > 0 && size <= paging.maxSize;
    if (exists && /^\d{1,6}$/.test(pagingValue(call, paging, "position") ?? ""))
      return byOffset(door, route, call, paging, size);
  }
  return (await readRemembering(door, route, call)).reply;
}
