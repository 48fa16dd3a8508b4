import { sql } from "kysely";
import type { Status } from "../store/schema.js";
import { MINUTE } from "../time.js";
import type { Gate } from "./gate.js";

export interface Backlog {
  shop: string;
  status: Status;
  count: number;
  /** How many were submitted in the last ten minutes. */
  recent: number;
  /** Since when the oldest has waited. A retry does not make it younger. */
  since: number;
  changedAt: number;
}

/** The drafts that wait for a person or a send, by shop and status. */
export function backlogOf(gate: Gate): Promise<Backlog[]> {
  return gate.store.db
    .selectFrom("drafts")
    .select(({ fn }) => [
      "shop",
      "status",
      fn.countAll<number>().as("count"),
      fn
        .countAll<number>()
        .filterWhere("createdAt", ">", gate.now() - 10 * MINUTE)
        .as("recent"),
      sql<number>`min(coalesce("decidedAt", "createdAt"))`.as("since"),
      fn.max("updatedAt").as("changedAt"),
    ])
    .where("status", "in", ["held", "queued", "sending", "unknown"])
    .groupBy(["shop", "status"])
    .execute();
}
