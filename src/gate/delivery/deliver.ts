import { setTimeout as sleep } from "node:timers/promises";
import type { Attachment, Connection, Delivery } from "../../channels/channel.js";
import { UNANSWERED } from "../../channels/http.js";
import { describeError } from "../../log.js";
import type { Status } from "../../store/schema.js";
import type { Transaction } from "../../store/transaction.js";
import { backoff, MINUTE, SECOND } from "../../time.js";
import { SYSTEM } from "../actor.js";
import { type Draft, findDraft } from "../draft.js";
import type { Gate } from "../gate.js";
import { setNotes } from "../notes.js";
import { type Columns, step } from "../step.js";
import { sendTimeoutMs } from "./admit.js";
import { Bucket } from "./pace.js";

/** With the back-off below, about a day of trying. */
const MAX_ATTEMPTS = 300;
const RECORDED_REPLY_LENGTH = 4_096;

interface Sending {
  attachments: readonly Attachment[];
  inline: boolean;
}

/** Runs `work` with a signal that aborts after the send timeout. */
export async function withTimeout<T>(gate: Gate, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), sendTimeoutMs(gate));
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
  }
}

export function track<T>(gate: Gate, work: Promise<T>): Promise<T> {
  const done = (): boolean => gate.inFlight.delete(work);
  gate.inFlight.add(work);
  work.then(done, done);
  return work;
}

/** Sends a draft that is committed as `sending`, once, and records what happened. It never throws. */
export function deliver(
  gate: Gate,
  connection: Connection,
  draft: Draft,
  sending: Sending,
): Promise<{ draft: Draft; delivery: Delivery }> {
  return track(gate, sendAndRecord(gate, connection, draft, sending));
}

async function sendAndRecord(
  gate: Gate,
  connection: Connection,
  draft: Draft,
  { attachments, inline }: Sending,
): Promise<{ draft: Draft; delivery: Delivery }> {
  let delivery: Delivery;
  try {
    delivery = await withTimeout(gate, (signal) => connection.publish({ ...draft.content, attachments }, signal));
  } catch (error) {
    gate.log.error({ draft: draft.id, error: describeError(error) }, "a channel failed while sending");
    delivery = { outcome: "unknown", reason: UNANSWERED };
  }

  const save = (): Promise<Draft> => gate.store.write((tx) => record(gate, tx, connection, draft, delivery, inline));
  const recorded = save().catch((error) => {
    gate.log.error({ draft: draft.id, error: describeError(error) }, "could not record a delivery; trying again");
    void track(gate, keepTrying(gate, save, draft.dueAt ?? 0));
    return draft;
  });
  // A gateway's caller need not wait for this commit unless its next call may use an upload's new id. The draft is on
  // disk as `sending`, so a crash now leaves it `unknown`, as one a moment earlier would.
  if (!inline || delivery.outcome !== "sent" || attachments.length > 0) return { draft: await recorded, delivery };
  void track(gate, recorded);
  return { draft, delivery };
}

/** Past `until` the lease has run out, and the draft becomes `unknown` without us. */
async function keepTrying(gate: Gate, save: () => Promise<unknown>, until: number): Promise<void> {
  while (gate.now() < until) {
    await sleep(SECOND / 2, undefined, { ref: false });
    if (await save().then(Boolean, () => false)) return;
  }
}

/** When to first look for a message that went out, or may have. */
export function firstLook(
  tx: Transaction,
  connection: Connection | undefined,
  draft: Draft,
  status: "sent" | "unknown",
): Columns {
  const plan = connection?.readBackPlan?.(draft.content, status);
  return { dueAt: plan ? tx.now + plan.firstMs : null, attempts: 0 };
}

async function record(
  gate: Gate,
  tx: Transaction,
  connection: Connection,
  sent: Draft,
  delivery: Delivery,
  inline: boolean,
): Promise<Draft> {
  const draft = (await findDraft(tx, sent.id)) ?? sent;
  const answer = delivery.reply && {
    status: delivery.reply.status,
    body: delivery.reply.body.slice(0, RECORDED_REPLY_LENGTH),
  };
  if (delivery.notes) setNotes(tx, draft.shop, draft.channel, delivery.notes);
  if (delivery.outcome === "retry" && delivery.afterMs !== undefined) {
    for (const pace of connection.pace(draft.content, inline)) {
      (await Bucket.read(tx, draft.shop, draft.channel, pace)).pause(delivery.afterMs);
    }
  }

  const { status, set } = nextOf(tx, connection, draft, delivery, inline);
  const leased = draft.status === "sending" && draft.lastSeq === sent.lastSeq;
  // After the lease ran out, an acceptance still settles the doubt, or takes back a resend that has not left yet.
  const settles = status === "sent" && (draft.status === "unknown" || draft.status === "queued");
  if (!leased && !settles) {
    const entry = { shop: draft.shop, action: "late-outcome", actor: SYSTEM, draftId: draft.id };
    await gate.chain.append(tx, { ...entry, text: { outcome: delivery.outcome, answer } });
    return draft;
  }
  const note = delivery.outcome === "sent" ? undefined : delivery.reason;
  return step(gate, tx, draft, { action: "outcome", actor: SYSTEM, status, note, record: { answer }, set });
}

function nextOf(
  tx: Transaction,
  connection: Connection,
  draft: Draft,
  delivery: Delivery,
  inline: boolean,
): { status: Status; set?: Columns } {
  switch (delivery.outcome) {
    case "sent":
      return {
        status: "sent",
        set: { ...firstLook(tx, connection, draft, "sent"), remoteId: delivery.remoteId ?? null },
      };
    case "unknown":
      return { status: "unknown", set: firstLook(tx, connection, draft, "unknown") };
    case "refused":
      return { status: "refused" };
    case "retry":
      // A gateway's caller has the platform's answer and owns the retry, which must find the slot free.
      if (inline) return { status: "refused", set: { slot: null } };
      if (draft.attempts >= MAX_ATTEMPTS) return { status: "refused" };
      return {
        status: "queued",
        set: { dueAt: tx.now + (delivery.afterMs ?? backoff(draft.attempts, SECOND, 5 * MINUTE)) },
      };
  }
}
