import { once, setMaxListeners } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createRequestLimit } from "../access/request-limit.js";
import { localUrl, publicUrl } from "../config/address.js";
import type { Config } from "../config/schema.js";
import { sendTimeoutMs } from "../gate/delivery/admit.js";
import type { Gate } from "../gate/gate.js";
import { closeGate, type GateOptions, openGate } from "../gate/open.js";
import { startWorkers } from "../gate/workers.js";
import { startModeration } from "../moderation/index.js";
import { SECOND } from "../time.js";
import { createApp } from "./app.js";
import { cutStalledOnStop } from "./stalled.js";

export interface RunningService {
  readonly gate: Gate;
  /** Where it listens. */
  readonly url: string;
  /** Takes no new request, finishes those under way and the sends in flight, then closes the database. */
  stop(): Promise<void>;
}

/** A client that dawdles is cut off. The whole request gets time enough for a 50 MB upload. */
const PATIENCE = { headersTimeout: 10 * SECOND, requestTimeout: 60 * SECOND, connectionsCheckingInterval: SECOND };

export async function startService(config: Config, options: GateOptions): Promise<RunningService> {
  const gate = await openGate(config, options);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  // Longer than a proxy's or a client's own idle time, so that it is never we who close a connection they are reusing.
  const server = createServer({ ...PATIENCE, keepAliveTimeout: 75 * SECOND });
  cutStalledOnStop(server, stopping.signal);
  let url = "";
  let stopWorkers: (() => Promise<void>) | undefined;

  async function shutDown(): Promise<void> {
    stopping.abort();
    const closed = new Promise((resolve) => server.close(resolve));
    const idle = setInterval(() => server.closeIdleConnections(), 20);
    const overdue = setTimeout(() => server.closeAllConnections(), sendTimeoutMs(gate));
    await Promise.all([closed, stopWorkers?.()]);
    clearInterval(idle);
    clearTimeout(overdue);
    await Promise.allSettled(gate.inFlight);
    await closeGate(gate);
  }

  try {
    const service = {
      gate,
      charge: createRequestLimit(gate),
      url: () => publicUrl(config, url),
      stopping: stopping.signal,
    };
    server.on("request", createApp(service));
    stopWorkers = await startWorkers(gate, startModeration);
    await once(server.listen(config.listen), "listening");
  } catch (error) {
    await shutDown();
    throw error;
  }
  url = localUrl({ host: config.listen.host, port: (server.address() as AddressInfo).port });
  for (const {
    name,
    config: { watch },
  } of gate.shops.values()) {
    if (watch.length > 0)
      gate.log.warn({ shop: name, channels: watch }, "WATCH MODE: drafts with findings are published");
  }
  let stopped: Promise<void> | undefined;
  return { gate, url, stop: () => (stopped ??= shutDown()) };
}
