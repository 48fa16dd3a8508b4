import { DAY, HOUR, MINUTE, SECOND } from "../../time.js";
import { backlogOf } from "../backlog.js";
import type { Gate } from "../gate.js";
import { Job } from "../job.js";
import { raise } from "./raise.js";

const TOKEN_WARNING_MS = 14 * DAY;
/** Holds and doubts come in bursts; one look covers a burst. */
const SETTLE_MS = SECOND / 4;

async function lookAtQueue(gate: Gate): Promise<void> {
  const { holdsPerTenMinutes, queueAgeMinutes } = gate.config.alerts;
  const now = gate.now();
  for (const { shop, status, since, recent, changedAt } of await backlogOf(gate)) {
    if (status === "held" && recent > holdsPerTenMinutes) await raise(gate, { type: "holds.spike", shop });
    if (status === "unknown" && changedAt > now - 10 * MINUTE) await raise(gate, { type: "delivery.unknown", shop });
    if (status !== "sending" && since < now - queueAgeMinutes * MINUTE)
      await raise(gate, { type: "queue.ageing", shop, detail: status });
  }
}

async function lookAtTokens(gate: Gate): Promise<void> {
  for (const shop of gate.shops.values()) {
    for (const [channel, connection] of shop.connections) {
      const expiresAt = await connection.expiresAt?.();
      if (expiresAt === undefined || expiresAt - gate.now() > TOKEN_WARNING_MS) continue;
      const detail = `${channel}, ${new Date(expiresAt).toISOString().slice(0, 10)}`;
      await raise(gate, { type: "token.expiring", shop: shop.name, detail });
    }
  }
}

/** Raises the alerts that no single request causes. */
export function startWatching(gate: Gate): Job[] {
  let lookedAt = 0;
  let news = true;
  gate.events.on("step", ({ status }) => {
    news ||= status === "held" || status === "unknown";
  });
  const queue = new Job("queue alerts", gate.log, async () => {
    if (!news && gate.now() - lookedAt < MINUTE) return SETTLE_MS;
    news = false;
    lookedAt = gate.now();
    const started = performance.now();
    await lookAtQueue(gate);
    // A long queue is looked at less often.
    return Math.max(SETTLE_MS, Math.min(50 * (performance.now() - started), 5 * SECOND));
  });
  const tokens = new Job("token alerts", gate.log, () => lookAtTokens(gate).then(() => 6 * HOUR));
  return [queue.kick(), tokens.kick()];
}
