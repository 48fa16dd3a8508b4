import { sql } from "kysely";
import type { Group, QueueSummary } from "../api/moderation.js";
import type { DraftChannel } from "../channels/channel.js";
import type { Kind } from "../check/types.js";
import type { Actor } from "../gate/actor.js";
import type { Draft } from "../gate/draft.js";
import type { Gate } from "../gate/gate.js";
import { loadDrafts } from "./load.js";
import { kindsIn, shopsInScope } from "./scope.js";

export interface QueueFilter {
  shop?: string | undefined;
  channel?: DraftChannel | undefined;
  reason?: Kind | undefined;
}

export interface QueueRow {
  draft: Draft;
  size: number;
  group?: Group | undefined;
}

const WAITING = ["held", "unknown"] as const;

export async function summarizeQueue(gate: Gate, actor: Actor, filter: QueueFilter): Promise<QueueSummary> {
  const shops = shopsInScope(gate, actor, filter.shop);
  const rows = await gate.store.db
    .selectFrom("drafts")
    .select(["shop", "channel", "status", "reasons"])
    .select(({ fn }) => [
      fn.countAll<number>().as("count"),
      fn.min("createdAt").as("oldest"),
      fn.sum<number | string>("lastSeq").as("steps"),
    ])
    .where("status", "in", WAITING)
    .$if(actor.shops !== null, (query) => query.where("shop", "in", actor.shops ?? []))
    .groupBy(["shop", "channel", "status", "reasons"])
    .orderBy("shop")
    .orderBy("channel")
    .orderBy("status")
    .orderBy("reasons")
    .execute();

  const summary: QueueSummary = {
    revision: gate.chain.digest(JSON.stringify(rows)).slice(0, 16),
    held: 0,
    unknown: 0,
    shops: Object.create(null),
    channels: {},
    reasons: {},
  };
  let oldest = Number.POSITIVE_INFINITY;
  for (const row of rows) {
    const count = (counts: Record<string, number>, name: string): void => {
      counts[name] = (counts[name] ?? 0) + row.count;
    };
    const kinds = row.status === "held" ? kindsIn(row.reasons) : [];
    const inShop = shops?.includes(row.shop) ?? true;
    const inChannel = filter.channel === undefined || row.channel === filter.channel;
    const forReason = filter.reason === undefined || kinds.includes(filter.reason);
    if (inChannel && forReason) count(summary.shops, row.shop);
    if (inShop && forReason) count(summary.channels, row.channel);
    if (inShop && inChannel) for (const kind of kinds) count(summary.reasons, kind);
    if (!inShop || !inChannel || !forReason) continue;
    summary[row.status as (typeof WAITING)[number]] += row.count;
    oldest = Math.min(oldest, row.oldest);
  }
  if (Number.isFinite(oldest)) summary.oldest = new Date(oldest).toISOString();
  return summary;
}

/** Gives every rank the same number of digits, so that a rank followed by an id sorts as text. */
const PADDING = 2e15;
const RANK_DIGITS = 16;
const firstPlace = sql<string>`min(cast(rank + ${sql.lit(PADDING)} as text) || id)`;
/** An approval covers exactly one action's parameters, so actions are never decided together. */
const rowKey = sql<string>`case when status = 'held' and channel <> 'action' then coalesce("groupKey", id) else id end`;

/** What waits for a person, most urgent first. Drafts held for the same values on one channel are one row. */
export async function listQueue(
  gate: Gate,
  actor: Actor,
  { shop, channel, reason, limit, after }: QueueFilter & { limit: number; after?: string | undefined },
): Promise<{ items: QueueRow[]; next: string | null }> {
  const shops = shopsInScope(gate, actor, shop);
  let query = gate.store.db
    .selectFrom("drafts")
    .select(({ fn }) => [firstPlace.as("first"), fn.countAll<number>().as("size"), fn.max("lastSeq").as("upTo")])
    .where("status", "in", reason ? ["held"] : WAITING)
    .groupBy([rowKey, "channel"])
    .orderBy("first")
    .limit(limit + 1);
  if (shops) query = query.where("shop", "in", shops);
  if (channel) query = query.where("channel", "=", channel);
  if (reason) query = query.where("reasons", "like", `%,${reason},%`);
  if (after) {
    const [id, rank] = after.split(".");
    query = query.having(firstPlace, ">", `${PADDING + Number(rank)}${id}`);
  }

  const found = await query.execute();
  const rows = new Map(found.slice(0, limit).map((row) => [row.first.slice(RANK_DIGITS), row]));
  const items = (await loadDrafts(gate.store, [...rows.keys()])).flatMap((draft): QueueRow[] => {
    const { size = 1, upTo = 0 } = rows.get(draft.id) ?? {};
    // It was decided or changed between the two reads; the revision has moved, so the caller will ask again.
    if (draft.rank === null || draft.lastSeq > upTo) return [];
    const group = { key: draft.groupKey ?? "", channel: draft.channel as Group["channel"], upTo };
    return [{ draft, size, group: size > 1 ? group : undefined }];
  });
  const last = found.length > limit ? found[limit - 1]?.first : undefined;
  const next = last ? `${last.slice(RANK_DIGITS)}.${Number(last.slice(0, RANK_DIGITS)) - PADDING}` : null;
  return { items, next };
}
