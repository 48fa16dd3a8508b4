import type { DraftRow, Status } from "../store/schema.js";
import { prepared } from "../store/session.js";
import type { Transaction } from "../store/transaction.js";
import { type Draft, slotKey } from "./draft.js";
import { channelOf } from "./gate.js";
import { Refusal } from "./refusal.js";

export const WITHDRAWN: readonly Status[] = ["rejected", "superseded", "expired"];

/** It has not begun to go out, so it can still be taken back. */
export const isWaiting = (status: Status): boolean => status === "held" || status === "queued" || status === "released";

const STREAM_PREFIX = "stream ";

export const streamSlot = (shop: string, channel: string, stream: string): string =>
  STREAM_PREFIX + JSON.stringify([shop, channel, stream]);

export const isStream = (slot: string | null): slot is string => slot?.startsWith(STREAM_PREFIX) ?? false;

/** The slot of the review or question that a draft answers, if it answers one. */
export function answerSlot({ shop, channel, content }: Pick<Draft, "shop" | "channel" | "content">): string | null {
  const name = channelOf(channel).slot?.(content);
  return name === undefined ? null : slotKey(shop, channel, content.operation, name);
}

/** A stream's slot belongs to its newest waiting draft; any other slot is taken until its draft comes to nothing. */
export function occupiesSlot({ slot, status }: DraftRow): boolean {
  if (slot === null) return false;
  return isStream(slot) ? isWaiting(status) : status !== "refused" && !WITHDRAWN.includes(status);
}

const newerInSlot = prepared((db, { slot, id }: { slot: string; id: string }) =>
  db
    .selectFrom("drafts")
    .select("id")
    .where("slot", "=", slot)
    .where((where) => where.or([where("id", ">", id), where("live", "=", 1)]))
    .limit(1),
);

/** Its stream moved on while it was being sent, so sending it again would put back an older text. */
export async function isOvertaken(tx: Transaction, { slot, id }: Draft): Promise<boolean> {
  return isStream(slot) && (await newerInSlot(tx, { slot, id })).length > 0;
}

export function slotTaken({ id, status }: Pick<Draft, "id" | "status">): Refusal {
  return new Refusal(409, "draft.slot-taken", `This already has an answer: draft ${id}, which is ${status}.`, {
    id,
    status,
  });
}
