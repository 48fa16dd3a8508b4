import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import type { Connection, ConnectionContext, DraftChannel } from "../channels/channel.js";
import { channels } from "../channels/index.js";
import { CHANNELS } from "../check/types.js";
import type { Config } from "../config/schema.js";
import { ConfigError } from "../config/settings.js";
import { describeError } from "../log.js";
import { MOVED } from "../store/copy.js";
import { Store } from "../store/store.js";
import { readNote } from "../store/transaction.js";
import { dropAnchors } from "./audit/anchor.js";
import { openChain } from "./audit/key.js";
import { createPacer } from "./delivery/pace.js";
import type { Gate, GateEvents, Shop } from "./gate.js";
import { createNotes } from "./notes.js";

export interface GateOptions {
  log: Logger;
  now?: (() => number) | undefined;
}

/** What a channel, or its gateway, keeps and shares for one shop. */
export function connectionContext(store: Store, shop: string, channel: DraftChannel): ConnectionContext {
  return { shop, notes: createNotes(store, shop, channel), pacer: createPacer(store, shop, channel), now: store.now };
}

/** Opens the database and the channels. It starts nothing: `startWorkers` does. */
export async function openGate(config: Config, { log, now = Date.now }: GateOptions): Promise<Gate> {
  const store = await Store.open(config.database, now);
  try {
    if (await readNote(store, MOVED, now())) {
      throw new ConfigError({
        ru: "Эта база перенесена в другую. Укажите новую в настройке `database`.",
        en: "This database has been moved to another. Set `database` in the config to the new one.",
      });
    }
    const { key, chain } = await openChain(store, config);
    const secrets = [key, config.alerts.telegram?.token, config.alerts.webhook?.secret];
    const shops = new Map<string, Shop>();
    for (const [name, shopConfig] of Object.entries(config.shops)) {
      const connections = new Map<DraftChannel, Connection>();
      for (const channel of CHANNELS) {
        const { platform } = channels[channel];
        const settings = shopConfig[channel];
        if (!platform || settings === undefined) continue;
        connections.set(channel, platform.connect(settings, connectionContext(store, name, channel)));
        secrets.push(...platform.secrets(settings));
      }
      secrets.push(shopConfig.webhook?.secret);
      shops.set(name, { name, config: shopConfig, connections });
    }
    return {
      config,
      store,
      chain,
      shops,
      secrets: secrets.filter((secret) => secret !== undefined),
      log,
      events: new EventEmitter<GateEvents>(),
      inFlight: new Set(),
      now,
    };
  } catch (error) {
    await store.close();
    throw error;
  }
}

export async function closeGate(gate: Gate): Promise<void> {
  await dropAnchors(gate).catch((error) =>
    gate.log.error({ error: describeError(error) }, "could not set the audit anchor"),
  );
  await gate.store.close();
}
