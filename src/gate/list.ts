import { sql } from "kysely";
import type { DraftChannel } from "../channels/channel.js";
import type { Kind } from "../check/types.js";
import type { Status } from "../store/schema.js";
import type { Actor } from "./actor.js";
import { type Draft, selectDrafts, toDraft } from "./draft.js";
import { type Gate, shopOf } from "./gate.js";

export interface DraftFilter {
  status?: readonly Status[] | undefined;
  shop?: string | undefined;
  channel?: DraftChannel | undefined;
  reason?: Kind | undefined;
  group?: string | undefined;
  createdBy?: string | undefined;
  limit: number;
  /** The `next` of the page before. */
  after?: string | undefined;
}

/** Drafts that wait for a person come most urgent first; any other list, newest first. */
export async function listDrafts(
  gate: Gate,
  actor: Actor,
  filter: DraftFilter,
): Promise<{ items: Draft[]; next: string | null }> {
  const { status, channel, reason, group, createdBy, limit, after } = filter;
  const shops = filter.shop === undefined ? actor.shops : [shopOf(gate, actor, filter.shop).name];
  const isQueue = status?.every((one) => one === "held" || one === "unknown") ?? false;

  let query = selectDrafts(gate.store.db).limit(limit + 1);
  if (shops) query = query.where("shop", "in", shops);
  if (channel) query = query.where("channel", "=", channel);
  if (reason) query = query.where("reasons", "like", `%,${reason},%`);
  if (group) query = query.where("groupKey", "=", group);
  if (createdBy) query = query.where("createdBy", "=", createdBy);
  // As an expression, the status leaves the planner the index that gives the order.
  if (status) query = query.where(isQueue || status.length > 1 ? sql<string>`status || ''` : "status", "in", status);

  const [afterId = "", afterRank = "0"] = after?.split(".") ?? [];
  if (isQueue)
    query = query
      .where("rank", "is not", null)
      .where(sql<boolean>`(rank, id) > (${Number(afterRank)}, ${afterId})`)
      .orderBy("rank")
      .orderBy("id");
  else query = query.$if(after !== undefined, (page) => page.where("id", "<", afterId)).orderBy("id", "desc");

  const rows = await query.execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(toDraft), next: last ? `${last.id}.${last.rank ?? 0}` : null };
}
