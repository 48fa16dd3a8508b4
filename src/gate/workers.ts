import { startOutbox } from "./alerts/outbox.js";
import { startWatching } from "./alerts/watch.js";
import { startDelivery } from "./delivery/loop.js";
import { followFolder } from "./dictionaries/import.js";
import type { Gate } from "./gate.js";
import type { Job } from "./job.js";

/** Imports the dictionaries and starts the background work. The function it returns stops it, after sends in flight. */
export async function startWorkers(gate: Gate): Promise<() => Promise<void>> {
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
  jobs.push(...startDelivery(gate), ...startOutbox(gate), ...startWatching(gate));
  return stop;
}
