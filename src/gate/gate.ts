import type { EventEmitter } from "node:events";
import type { Logger } from "pino";
import { action } from "../actions/channel.js";
import type { Channel, Connection, DraftChannel } from "../channels/channel.js";
import { channels } from "../channels/index.js";
import type { Snapshot } from "../check/snapshot.js";
import type { Firewall } from "../check/types.js";
import type { Config, ShopConfig } from "../config/schema.js";
import type { Status } from "../store/schema.js";
import type { Store } from "../store/store.js";
import { type Actor, seesShop } from "./actor.js";
import type { Alert } from "./alerts/raise.js";
import type { Chain } from "./audit/chain.js";
import type { Draft } from "./draft.js";
import { Refusal } from "./refusal.js";

/** A shop's dictionaries as this node last read them from the database. */
export interface Lists {
  revision: string;
  snapshot: Snapshot;
  firewall: Firewall;
}

export interface Shop {
  readonly name: string;
  readonly config: ShopConfig;
  /** The channels that have credentials. */
  readonly connections: ReadonlyMap<DraftChannel, Connection>;
  lists?: Lists;
}

/** Emitted after the commit, on the node that made it. */
export interface GateEvents {
  /** `from` is undefined for a new draft. */
  step: [draft: Draft, step: { action: string; from: Status | undefined }];
  alert: [alert: Alert];
  /** Something that may let waiting drafts go: a thaw. */
  wake: [];
}

/** What every part of the gate works with. The functions in this folder take it as their first argument. */
export interface Gate {
  readonly config: Config;
  readonly store: Store;
  readonly chain: Chain;
  readonly shops: ReadonlyMap<string, Shop>;
  /** Every credential in the config: no draft may carry one. */
  readonly secrets: readonly string[];
  readonly log: Logger;
  readonly events: EventEmitter<GateEvents>;
  /** Sends that have begun and whose outcome is not yet recorded. */
  readonly inFlight: Set<Promise<unknown>>;
  now(): number;
}

export const channelOf = (name: DraftChannel): Channel => (name === "action" ? action : channels[name]);

export function shopsOf(gate: Gate, actor: Actor): Shop[] {
  return [...gate.shops.values()].filter((shop) => seesShop(actor, shop.name));
}

/** The named shop, or the actor's only one. */
export function shopOf(gate: Gate, actor: Actor, name?: string): Shop {
  const wanted = name ?? (actor.shops?.length === 1 ? actor.shops[0] : undefined);
  if (wanted === undefined) {
    const [only, ...others] = shopsOf(gate, actor);
    if (only && others.length === 0) return only;
    throw new Refusal(400, "input.invalid", "shop is required: this key or person has several.", { field: "shop" });
  }
  const shop = gate.shops.get(wanted);
  if (shop && seesShop(actor, wanted)) return shop;
  throw new Refusal(403, "access.shop", "There is no such shop for this key or person.", { field: "shop" });
}
