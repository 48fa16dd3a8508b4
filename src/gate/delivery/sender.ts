import { sql } from "kysely";
import type { Attachment, Connection, DraftChannel } from "../../channels/channel.js";
import type { Transaction } from "../../store/transaction.js";
import { SECOND } from "../../time.js";
import { SYSTEM } from "../actor.js";
import { type Draft, selectDrafts, toDraft } from "../draft.js";
import { loadFiles } from "../files.js";
import type { Gate, Shop } from "../gate.js";
import { Job } from "../job.js";
import { postpone } from "../step.js";
import { leaseEnd } from "./admit.js";
import { claim } from "./claim.js";
import { deliver } from "./deliver.js";

/** One shop's channel. Each has its own sender and reader, so a stuck one stalls no other. */
export interface Route {
  shop: Shop;
  channel: DraftChannel;
  connection: Connection;
}

interface Claimed {
  draft: Draft;
  attachments: Attachment[];
}

/** Drafts looked at in one commit, so that a run of holds cannot keep the write lock for long. */
const CLAIMS_PER_COMMIT = 32;

/** Sends a route's queued drafts in order, as fast as its brakes allow. */
export function createSender(gate: Gate, { shop, channel, connection }: Route): Job {
  let sending = 0;
  /** Operations that are known to be waiting for their budget, and until when. */
  const paused = new Map<string, number>();

  async function next(tx: Transaction): Promise<Draft | undefined> {
    for (const [operation, until] of paused) if (until <= tx.now) paused.delete(operation);
    const row = await selectDrafts(tx.db)
      .where("shop", "=", shop.name)
      .where("channel", "=", channel)
      .where("position", "is not", null)
      // Written as expressions, so that the planner walks the line's index and not one of these columns'.
      .where(sql<string>`status || ''`, "=", "queued")
      .where(sql<number>`"dueAt" + 0`, "<=", tx.now)
      .$if(paused.size > 0, (query) => query.where("operation", "not in", [...paused.keys()]))
      .where(
        sql<boolean>`not exists (select 1 from drafts as ahead where ahead.lane = drafts.lane and ahead.position < drafts.position)`,
      )
      .orderBy("position")
      .limit(1)
      .executeTakeFirst();
    return row && toDraft(row);
  }

  async function claimSome(tx: Transaction, room: number): Promise<{ claimed: Claimed[]; waits: number[] }> {
    const claimed: Claimed[] = [];
    const waits: number[] = [];
    for (let looked = 0; claimed.length < room; looked++) {
      if (looked === CLAIMS_PER_COMMIT) return { claimed, waits: [0] };
      const queued = await next(tx);
      if (!queued) break;
      const { draft, wait } = await claim(gate, tx, {
        actor: SYSTEM,
        shop,
        draft: queued,
        leaseEnd: leaseEnd(gate, tx),
      });
      if (draft.status === "sending")
        claimed.push({ draft, attachments: await loadFiles(tx, draft.content.attachments) });
      if (!wait) continue;
      waits.push(wait.ms);
      if (wait.scope === "channel") break;
      if (wait.scope === "operation") paused.set(draft.operation, tx.now + wait.ms);
      else await postpone(tx, draft, tx.now + Math.max(wait.ms, 1));
    }
    return { claimed, waits: [...waits, ...[...paused.values()].map((until) => until - tx.now)] };
  }

  return new Job(`send ${shop.name} ${channel}`, gate.log, async (job) => {
    const room = connection.concurrency - sending;
    if (room <= 0) return undefined;
    const { claimed, waits } = await gate.store.write((tx) => claimSome(tx, room));
    for (const { draft, attachments } of claimed) {
      sending++;
      void deliver(gate, connection, draft, { attachments, inline: false }).then(() => {
        sending--;
        job.kick();
      });
    }
    return waits.length > 0 ? Math.min(...waits, 60 * SECOND) : undefined;
  });
}
