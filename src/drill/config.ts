import { randomBytes, randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { isPair, parseDocument, visit } from "yaml";
import { CHANNELS } from "../check/types.js";
import { loadConfig } from "../config/load.js";
import type { Config, ShopConfig } from "../config/schema.js";
import type { Environment } from "../config/settings.js";

export interface DrillConfig {
  config: Config;
  /** False when the database's address depends on a variable that is not set. */
  databaseKnown: boolean;
}

/** So high that no draft waits: one that a limit parks would look as if the check had stopped it. */
const UNLIMITED = 1e9;

const digits = (): string => String(randomInt(1e9, 1e10));

/** A value that fits a setting on which no verdict depends. `opens` says that the setting begins with the variable. */
function dummyFor(setting: string, opens: boolean, whole: boolean): string | undefined {
  if (/^(?:token|apiKey|secret|auditKey)$/.test(setting))
    return whole ? `${digits()}:${randomBytes(18).toString("hex")}` : digits() + digits() + digits() + digits();
  if (/^(?:url|apiRoot|webhook|publicUrl)$/.test(setting)) return opens ? "http://127.0.0.1" : "1";
  if (/^(?:clientId|businessId|chatId|staff|recipients)$/.test(setting)) return digits();
  if (setting === "logLevel") return "silent";
  return /^(?:listen|database|stateFolder|rateFactor|\w+Per(?:Minute|Hour|Day))$/.test(setting) ? "1" : undefined;
}

const readIfThere = async (file: string): Promise<string> =>
  existsSync(file) ? new TextDecoder().decode(await readFile(file)) : "";

/** The config as the service reads it, except that credentials and addresses need not be set. */
export async function loadDrillConfig(file: string, env: Environment = process.env): Promise<DrillConfig> {
  const variables: Environment = { ...parseEnv(await readIfThere(join(dirname(file), ".env"))), ...env };
  const dummies = new Map<string, string | undefined>();
  let databaseKnown = true;
  visit(parseDocument(await readIfThere(file)), {
    Scalar(_, { value }, path): void {
      const keys = path.filter(isPair).map(({ key }) => String(key));
      const setting = keys.includes("scenarios") ? "" : (keys.at(-1) ?? "");
      for (const { 0: mention, 1: name = "", index } of String(value).matchAll(/\$\{(\w+)\}/g)) {
        if (variables[name]?.trim()) continue;
        if (setting === "database") databaseKnown = false;
        // One use that matters is enough to leave the variable unset, and so an error.
        if (!dummies.has(name) || dummies.get(name))
          dummies.set(name, dummyFor(setting, index === 0, mention === value));
      }
    },
  });
  return { config: await loadConfig(file, { ...env, ...Object.fromEntries(dummies) }), databaseKnown };
}

function redirected(shop: ShopConfig, standIn: string): ShopConfig {
  const copy: ShopConfig = {
    ...shop,
    limits: { requestsPerMinute: UNLIMITED, sendsPerHour: UNLIMITED, sendsPerDay: UNLIMITED },
    webhook: shop.webhook && { ...shop.webhook, url: `${standIn}/staff` },
  };
  const unpaced = { webhook: undefined, sendsPerSecond: UNLIMITED, quietSeconds: 0.05 };
  for (const channel of CHANNELS) {
    const own = channel === "telegram" ? unpaced : { rateFactor: UNLIMITED };
    if (shop[channel]) copy[channel] = { ...shop[channel], ...own, apiRoot: `${standIn}/${channel}` };
  }
  return copy;
}

/** One shop's config with every file in `folder`, and every destination at `standIn`. */
export function rehearsalOf(config: Config, shop: string, folder: string, standIn: string): Config {
  const { webhook, telegram } = config.alerts;
  return {
    ...config,
    listen: { host: "127.0.0.1", port: 0 },
    publicUrl: undefined,
    database: join(folder, "drill.db"),
    stateFolder: folder,
    sendTimeoutSeconds: 30,
    alerts: {
      ...config.alerts,
      webhook: webhook && { ...webhook, url: `${standIn}/staff` },
      telegram: telegram && { ...telegram, apiRoot: `${standIn}/staff` },
    },
    shops: { [shop]: redirected(config.shops[shop] as ShopConfig, standIn) },
  };
}
