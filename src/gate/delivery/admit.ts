import { prepared } from "../../store/session.js";
import type { Transaction } from "../../store/transaction.js";
import { DAY, HOUR, SECOND } from "../../time.js";
import type { Draft } from "../draft.js";
import { isFrozen } from "../freeze.js";
import { channelOf, type Gate, type Shop } from "../gate.js";
import { Tally } from "../tally.js";
import { Bucket } from "./pace.js";

/** Why a draft cannot go out now. `scope` is what else would get the same answer. */
export interface Wait {
  reason: "frozen" | "delay" | "order" | "limit" | "pace";
  scope: "channel" | "operation" | "draft";
  ms: number;
}

export const sendTimeoutMs = (gate: Gate): number => Math.ceil(gate.config.sendTimeoutSeconds * SECOND);

/** Longer than a send may take, so that a live sender records its outcome before anyone calls it `unknown`. */
export const leaseEnd = (gate: Gate, tx: Transaction): number => tx.now + Math.ceil(sendTimeoutMs(gate) * 1.5);

const selectLane = prepared((db, { lane }: { lane: string }) =>
  db
    .selectFrom("drafts")
    .select(["status", "position"])
    .where("lane", "=", lane)
    .where("position", "is not", null)
    .orderBy("position")
    .limit(64),
);

/** Inline sends may overlap, since their caller chooses their order, but they never overtake a queued message. */
async function isBehind(tx: Transaction, { lane, position }: Draft, inline: boolean): Promise<boolean> {
  if (lane === null || (!inline && position === null)) return false;
  const line = await selectLane(tx, { lane });
  return inline ? line.some(({ status }) => status === "queued") : line[0]?.position !== position;
}

/** The brakes that every send passes. If none applies, it spends the budgets and returns nothing. */
export async function admit(tx: Transaction, shop: Shop, draft: Draft, inline: boolean): Promise<Wait | undefined> {
  const { channel, content } = draft;
  if (await isFrozen(tx, { shop: shop.name, channel })) return { reason: "frozen", scope: "channel", ms: SECOND / 2 };
  if ((content.notBefore ?? 0) > tx.now)
    return { reason: "delay", scope: "draft", ms: (content.notBefore ?? 0) - tx.now };
  if (await isBehind(tx, draft, inline)) return { reason: "order", scope: "draft", ms: 0 };

  const tallies: Tally[] = [];
  // A send that provably failed has already been counted.
  if (draft.attempts === 0 && (channelOf(channel).counts?.(content) ?? true)) {
    const { sendsPerHour, sendsPerDay } = shop.config.limits;
    for (const [windowMs, limit] of [
      [HOUR, sendsPerHour],
      [DAY, sendsPerDay],
    ] as const) {
      const tally = await Tally.read(tx, ["sends", shop.name], windowMs);
      if (tally.total >= limit) return { reason: "limit", scope: "operation", ms: tally.reliefMs };
      tallies.push(tally);
    }
  }
  const buckets: Bucket[] = [];
  for (const pace of shop.connections.get(channel)?.pace(content, inline) ?? []) {
    const bucket = await Bucket.read(tx, shop.name, channel, pace);
    if (bucket.waitMs() > 0)
      return { reason: "pace", scope: pace.perTarget ? "draft" : "operation", ms: bucket.waitMs() };
    buckets.push(bucket);
  }
  for (const tally of tallies) tally.add(1);
  for (const bucket of buckets) bucket.take();
  return undefined;
}
