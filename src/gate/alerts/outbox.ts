import { createHmac } from "node:crypto";
import { exchange } from "../../channels/http.js";
import type { Webhook } from "../../config/schema.js";
import type { OutboxRow } from "../../store/schema.js";
import type { Transaction } from "../../store/transaction.js";
import { backoff, HOUR, MINUTE, SECOND } from "../../time.js";
import { type Draft, newId } from "../draft.js";
import type { Gate } from "../gate.js";
import { Job } from "../job.js";

/** With the back-off below, about two days. */
const MAX_ATTEMPTS = 60;
const CALLS_AT_ONCE = 8;
const POLL_MS = SECOND / 2;
const JSON_TYPE = { "content-type": "application/json" };

/** Resolves to whether the call was accepted. */
type Send = (body: string) => Promise<boolean>;

/** Commits with the step that caused it, and is sent at least once. */
export function enqueue(tx: Transaction, destination: string, event: object): void {
  const id = newId(tx.now);
  const body = JSON.stringify({ id, at: new Date(tx.now).toISOString(), ...event });
  tx.append("outbox", { id, destination, body, attempts: 0, dueAt: tx.now });
}

export function announceRelease(gate: Gate, tx: Transaction, { id, shop, channel, version }: Draft): void {
  if (!gate.shops.get(shop)?.config.webhook) return;
  enqueue(tx, `shop ${shop}`, { event: "draft.released", shop, draft: { id, channel, version } });
}

async function post(url: string, headers: Record<string, string>, body: string): Promise<boolean> {
  const result = await exchange(url, { method: "POST", headers: { ...JSON_TYPE, ...headers }, body });
  return "reply" in result && result.reply.status < 300;
}

function signed(gate: Gate, { url, secret }: Webhook): Send {
  return (body) => {
    const time = Math.floor(gate.now() / SECOND);
    const signature = createHmac("sha256", secret).update(`${time}.${body}`).digest("hex");
    return post(url, { "replywall-signature": `t=${time},v1=${signature}` }, body);
  };
}

function destinationsOf(gate: Gate): Map<string, Send> {
  const destinations = new Map<string, Send>();
  const { webhook, telegram } = gate.config.alerts;
  if (webhook) destinations.set("alerts", signed(gate, webhook));
  if (telegram) {
    const url = `${telegram.apiRoot.replace(/\/$/, "")}/bot${telegram.token}/sendMessage`;
    const options = { chat_id: telegram.chatId, link_preview_options: { is_disabled: true } };
    destinations.set("staff", (body) => post(url, {}, JSON.stringify({ ...options, text: JSON.parse(body).message })));
  }
  for (const { name, config } of gate.shops.values()) {
    if (config.webhook) destinations.set(`shop ${name}`, signed(gate, config.webhook));
  }
  return destinations;
}

function drain(gate: Gate, destination: string, send: Send): Job {
  const due = (db: Transaction["db"], now: number): Promise<OutboxRow[]> =>
    db
      .selectFrom("outbox")
      .selectAll()
      .where("destination", "=", destination)
      .where("dueAt", "<=", now)
      .orderBy("dueAt")
      .limit(CALLS_AT_ONCE)
      .execute();

  async function lease(tx: Transaction): Promise<OutboxRow[]> {
    const rows = await due(tx.db, tx.now);
    for (const { id } of rows)
      await tx
        .writer()
        .updateTable("outbox")
        .set({ dueAt: tx.now + MINUTE })
        .where("id", "=", id)
        .execute();
    return rows;
  }

  async function attempt({ id, body, attempts }: OutboxRow): Promise<void> {
    const accepted = await send(body);
    if (!accepted) gate.log.warn({ destination, attempts: attempts + 1 }, "a webhook or alert was not accepted");
    await gate.store.write(async (tx) => {
      const again = { attempts: attempts + 1, dueAt: tx.now + backoff(attempts + 1, SECOND, HOUR) };
      if (accepted || again.attempts >= MAX_ATTEMPTS)
        await tx.writer().deleteFrom("outbox").where("id", "=", id).execute();
      else await tx.writer().updateTable("outbox").set(again).where("id", "=", id).execute();
    });
  }

  return new Job(`outbox ${destination}`, gate.log, async () => {
    if ((await due(gate.store.db, gate.now())).length === 0) return POLL_MS;
    await Promise.all((await gate.store.write(lease)).map(attempt));
    return 0;
  }).kick();
}

export const startOutbox = (gate: Gate): Job[] =>
  [...destinationsOf(gate)].map(([destination, send]) => drain(gate, destination, send));
