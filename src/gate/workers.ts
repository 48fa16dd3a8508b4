import { MINUTE, SECOND } from "../time.js";
import { startOutbox } from "./alerts/outbox.js";
import { startWatching } from "./alerts/watch.js";
import { dropAnchors } from "./audit/anchor.js";
import { applyRetention } from "./audit/retention.js";
import { startDelivery } from "./delivery/loop.js";
import { followFolder } from "./dictionaries/import.js";
import type { Gate } from "./gate.js";
import { Job } from "./job.js";
import { quarantineIfRestored } from "./restore.js";

/** Imports the dictionaries and starts the background work. The function it returns stops it, after sends in flight. */
export async function startWorkers(gate: Gate, more: (gate: Gate) => Job[]): Promise<() => Promise<void>> {
  await quarantineIfRestored(gate);
  const jobs: Job[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all(jobs.map((job) => job.stop()));
    while (gate.inFlight.size > 0) await Promise.allSettled(gate.inFlight);
  };
  try {
    for (const shop of gate.shops.values()) jobs.push(await followFolder(gate, shop));
  } catch (error) {
    await stop();
    throw error;
  }
  const anchor = new Job("audit anchor", gate.log, async () => {
    await quarantineIfRestored(gate);
    await dropAnchors(gate);
    return 10 * SECOND;
  });
  gate.chain.onRollback = (): unknown => anchor.kick();
  const retention = new Job("retention", gate.log, (job) =>
    applyRetention(gate, () => !job.stopped).then(() => 10 * MINUTE),
  );
  jobs.push(
    ...startDelivery(gate),
    ...startOutbox(gate),
    ...startWatching(gate),
    ...more(gate),
    anchor.kick(),
    retention.kick(),
  );
  return stop;
}
