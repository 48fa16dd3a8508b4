import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { addKey, type NewKey } from "../access/keys.js";
import type { Language } from "../check/types.js";
import { ApiError, Client } from "../client/index.js";
import type { Config } from "../config/schema.js";
import { SYSTEM } from "../gate/actor.js";
import { type Gate, type Shop, shopOf } from "../gate/gate.js";
import { createLog } from "../log.js";
import { type RunningService, startService } from "../server/start.js";
import { Store } from "../store/store.js";
import { insertRows } from "../store/transaction.js";
import { MINUTE } from "../time.js";
import type { Addition } from "./additions.js";
import { rehearsalOf } from "./config.js";
import { type StandIn, startStandIn } from "./stand-in.js";

export interface Caller {
  key: string;
  client: Client;
}

/** The real service for one shop, with nothing real behind it. */
export interface Stage {
  readonly url: string;
  readonly gate: Gate;
  readonly shop: Shop;
  readonly standIn: StandIn;
  caller(key: Omit<NewKey, "shops">): Promise<Caller>;
  /** Moves the service's clock on. */
  skip(ms: number): void;
  /** Resolves once nothing more is on its way to a platform. */
  settle(): Promise<void>;
}

export interface Staging {
  config: Config;
  shop: string;
  additions: Addition[];
  language: Language;
}

/** The service's "no" to a request that it understood. Any other error means that the attempt proved nothing. */
const REFUSALS = [400, 403, 409, 422];

export const isRefusal = (status: number): boolean => REFUSALS.includes(status);

export async function unlessRefused<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof ApiError && (isRefusal(error.status) || error.code === "gate.delay")) return undefined;
    throw error;
  }
}

async function settle({ store, inFlight }: Gate): Promise<void> {
  const moving = store.db.selectFrom("drafts").select("id").where("status", "in", ["queued", "sending"]).limit(1);
  const until = performance.now() + MINUTE;
  while ((await moving.where("channel", "!=", "action").executeTakeFirst()) || inFlight.size > 0) {
    if (performance.now() > until) throw new Error("The service did not finish sending, so the drill proves nothing.");
    await sleep(10);
  }
}

async function copyAdditions(database: string, additions: Addition[]): Promise<void> {
  if (additions.length === 0) return;
  const store = await Store.open(database);
  await store.write((tx) => insertRows(tx.writing(), "dictionaryEdits", additions)).finally(() => store.close());
}

export async function onStage<T>(staging: Staging, play: (stage: Stage) => Promise<T>): Promise<T> {
  const { shop, additions, language } = staging;
  const folder = await mkdtemp(join(tmpdir(), "replywall-drill-"));
  // The database holds drafts with the shop's credentials in them, so it goes however the process exits.
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  const standIn = await startStandIn();
  let service: RunningService | undefined;
  let offset = 0;
  try {
    const config = rehearsalOf(staging.config, shop, folder, standIn.url);
    await copyAdditions(config.database, additions);
    service = await startService(config, { log: createLog("error"), now: () => Date.now() + offset });
    const { gate, url } = service;
    return await play({
      url,
      gate,
      shop: shopOf(gate, SYSTEM, shop),
      standIn,
      async caller(grant): Promise<Caller> {
        const key = await addKey(gate, SYSTEM, { ...grant, shops: [shop] });
        return { key, client: new Client({ url, key, language }) };
      },
      skip(ms): void {
        offset += Math.ceil(ms);
      },
      settle: () => settle(gate),
    });
  } finally {
    await service?.stop();
    await standIn.close();
    process.off("exit", remove);
    remove();
  }
}
