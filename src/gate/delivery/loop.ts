import type { Localized } from "../../check/types.js";
import { prepared } from "../../store/session.js";
import type { Transaction } from "../../store/transaction.js";
import { SYSTEM } from "../actor.js";
import { selectDrafts, toDraft } from "../draft.js";
import type { Gate } from "../gate.js";
import { Job } from "../job.js";
import { step } from "../step.js";
import { expire } from "./claim.js";
import { firstLook } from "./deliver.js";
import { createReader } from "./reader.js";
import { createSender } from "./sender.js";

const POLL_MS = 250;
const OVERDUE_PER_COMMIT = 200;

const LEASE_EXPIRED: Localized = {
  ru: "Отправка началась, но её результат не записан. Сообщение могло дойти.",
  en: "The send began but its result was never recorded. The message may have arrived.",
};

const selectDue = prepared((db, { now }: { now: number }) =>
  db.selectFrom("drafts").select(["status", "shop", "channel"]).distinct().where("dueAt", "<=", now),
);

/** Ends the leases and the waits whose time has run out. */
async function sweep(gate: Gate, tx: Transaction): Promise<void> {
  const rows = await selectDrafts(tx.db)
    .where("dueAt", "<=", tx.now)
    .where("status", "not in", ["queued", "sent", "unknown"])
    .orderBy("dueAt")
    .limit(OVERDUE_PER_COMMIT)
    .execute();
  for (const draft of rows.map(toDraft)) {
    if (draft.status !== "sending") await expire(gate, tx, draft);
    else {
      const set = firstLook(tx, gate.shops.get(draft.shop)?.connections.get(draft.channel), draft, "unknown");
      await step(gate, tx, draft, {
        action: "lease-expired",
        actor: SYSTEM,
        status: "unknown",
        note: LEASE_EXPIRED,
        set,
      });
    }
  }
}

/** A node hears of its own drafts at once, and polls for those of other nodes and for what time has made due. */
export function startDelivery(gate: Gate): Job[] {
  let lastSend = 0;
  const isBusy = (): boolean => gate.now() - lastSend < POLL_MS;
  const senders = new Map<string, Job>();
  const readers = new Map<string, Job>();
  for (const shop of gate.shops.values()) {
    for (const [channel, connection] of shop.connections) {
      senders.set(`${shop.name} ${channel}`, createSender(gate, { shop, channel, connection }));
      readers.set(`${shop.name} ${channel}`, createReader(gate, { shop, channel, connection }, isBusy));
    }
  }

  const poll = new Job("poll", gate.log, async () => {
    const started = performance.now();
    let overdue = false;
    for (const { status, shop, channel } of await selectDue(gate.store, { now: gate.now() })) {
      if (status === "queued") senders.get(`${shop} ${channel}`)?.kick();
      else if (status === "sent" || status === "unknown") readers.get(`${shop} ${channel}`)?.kick();
      else overdue = true;
    }
    if (overdue) await gate.store.write((tx) => sweep(gate, tx));
    // However many drafts are parked, looking at them takes a small share of the time.
    return overdue ? 0 : Math.max(POLL_MS, Math.min(50 * (performance.now() - started), 10 * POLL_MS));
  });

  gate.events.on("step", ({ status, shop, channel, dueAt }) => {
    if (status === "sending") lastSend = gate.now();
    if (status === "queued" && (dueAt ?? 0) <= gate.now()) senders.get(`${shop} ${channel}`)?.kick();
  });
  gate.events.on("wake", () => poll.kick());
  return [poll.kick(), ...senders.values(), ...readers.values()];
}
