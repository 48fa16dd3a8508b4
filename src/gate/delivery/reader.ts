import { sql } from "kysely";
import type { ReadBackPlan, Sighting } from "../../channels/channel.js";
import type { Localized } from "../../check/types.js";
import type { Transaction } from "../../store/transaction.js";
import { backoff, MINUTE } from "../../time.js";
import { SYSTEM } from "../actor.js";
import { type Draft, findDraft, selectDrafts, toDraft } from "../draft.js";
import type { Gate } from "../gate.js";
import { Job } from "../job.js";
import { postpone, step } from "../step.js";
import { leaseEnd } from "./admit.js";
import { firstLook, withTimeout } from "./deliver.js";
import type { Route } from "./sender.js";

const BUSY_PAUSE_MS = 100;

const NEVER_SEEN: Localized = {
  ru: "Площадка приняла ответ, но так и не показала его. Проверьте в кабинете продавца.",
  en: "The platform accepted the reply but never showed it. Check the seller's dashboard.",
};
const STILL_MODERATING: Localized = {
  ru: "Площадка не закончила модерацию в срок. Результат смотрите в кабинете продавца.",
  en: "The platform did not finish moderating in time. See the seller's dashboard for the result.",
};

/** Reads back what a route has sent, until it is published or refused, or its plan's deadline passes. */
export function createReader(gate: Gate, { shop, channel, connection }: Route, isBusy: () => boolean): Job {
  let pausedUntil = 0;
  const planOf = (draft: Draft): ReadBackPlan | undefined =>
    draft.erased ? undefined : connection.readBackPlan?.(draft.content, draft.status === "sent" ? "sent" : "unknown");

  /** Moves the draft's time on first, so that no other node looks at it too. Losing that only repeats a read. */
  async function takeNext(tx: Transaction): Promise<Draft | undefined> {
    const row = await selectDrafts(tx.db)
      .where("dueAt", "<=", tx.now)
      // As an expression, so that the planner walks what is due and not everything ever sent.
      .where(sql<string>`status || ''`, "in", ["sent", "unknown"])
      .where("shop", "=", shop.name)
      .where("channel", "=", channel)
      .orderBy("dueAt")
      .limit(1)
      .executeTakeFirst();
    const draft = row && toDraft(row);
    if (draft) await postpone(tx, draft, planOf(draft) ? leaseEnd(gate, tx) : null);
    return draft;
  }

  async function record(tx: Transaction, looked: Draft, plan: ReadBackPlan, sighting: Sighting): Promise<unknown> {
    const draft = await findDraft(tx, looked.id);
    if (draft?.lastSeq !== looked.lastSeq) return;
    const change = { action: "read-back", actor: SYSTEM };
    const age = tx.now - (draft.sentAt ?? draft.createdAt);
    const set = { remoteId: ("remoteId" in sighting && sighting.remoteId) || draft.remoteId };

    if (sighting.state === "published") return step(gate, tx, draft, { ...change, status: "published", set });
    if (sighting.state === "refused")
      return step(gate, tx, draft, { ...change, status: "refused", note: sighting.reason });
    if (sighting.state === "accepted" && draft.status === "unknown") {
      const next = sighting.final ? {} : firstLook(tx, connection, draft, "sent");
      return step(gate, tx, draft, { ...change, status: "sent", set: { ...set, ...next } });
    }
    if (sighting.state === "accepted" && sighting.final) return postpone(tx, draft, null);
    if (sighting.state === "absent" && draft.status === "sent" && age >= plan.absentMs) {
      return step(gate, tx, draft, {
        ...change,
        status: "unknown",
        note: NEVER_SEEN,
        set: firstLook(tx, connection, draft, "unknown"),
      });
    }
    if (age >= plan.deadlineMs) {
      if (draft.status === "unknown") return postpone(tx, draft, null);
      return step(gate, tx, draft, { ...change, status: "sent", note: STILL_MODERATING });
    }
    if (sighting.state === "later") return postpone(tx, draft, tx.now + sighting.afterMs);
    return postpone(tx, draft, tx.now + backoff(draft.attempts + 2, plan.firstMs, plan.maxMs), draft.attempts + 1);
  }

  return new Job(`read back ${shop.name} ${channel}`, gate.log, async () => {
    if (gate.now() < pausedUntil) return Math.min(pausedUntil - gate.now(), MINUTE);
    const draft = await gate.store.write(takeNext, { durable: false });
    if (!draft) return undefined;
    const plan = planOf(draft);
    const sent = { at: draft.sentAt ?? draft.createdAt, remoteId: draft.remoteId ?? undefined };
    const sighting =
      plan && (await withTimeout(gate, async (signal) => connection.readBack?.(draft.content, sent, signal)));
    if (!plan || !sighting) return 0;
    if (sighting.state === "later") pausedUntil = gate.now() + sighting.afterMs;
    await gate.store.write((tx) => record(tx, draft, plan, sighting));
    // A customer is waiting for a send, and nobody for a read-back.
    if (isBusy()) pausedUntil = Math.max(pausedUntil, gate.now() + BUSY_PAUSE_MS);
    return 0;
  });
}
