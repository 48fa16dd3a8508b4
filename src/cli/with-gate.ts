import { existsSync } from "node:fs";
import { join } from "node:path";
import { anchored, loadConfig } from "../config/load.js";
import { type Config, configSchema } from "../config/schema.js";
import { ConfigError } from "../config/settings.js";
import { type Actor, SYSTEM } from "../gate/actor.js";
import type { Gate } from "../gate/gate.js";
import { closeGate, openGate } from "../gate/open.js";
import { createLog } from "../log.js";
import { PACKAGE_FOLDER } from "../version.js";
import { cliLanguage } from "./language.js";

export const DEFAULT_CONFIG = "replywall.yaml";
export const SAMPLE_DATABASE = "data/sample/replywall.db";

export interface ConfigOption {
  config?: string;
}

export const usesSample = ({ config }: ConfigOption): boolean => config === undefined && !existsSync(DEFAULT_CONFIG);

/** The named config, or the one in this folder, or else the sample shop's. */
export async function configOf(options: ConfigOption): Promise<Config> {
  if (!usesSample(options)) return loadConfig(options.config ?? DEFAULT_CONFIG);
  const shops = { sample: { dictionaries: join(PACKAGE_FOLDER, "dictionaries") } };
  return anchored(
    configSchema.parse({ database: SAMPLE_DATABASE, stateFolder: "data/sample", language: cliLanguage(), shops }),
    ".",
  );
}

/** Whoever can read the config and the database is an owner already. */
function operator(): Actor {
  return {
    ...SYSTEM,
    credential: "cli",
    person: process.env.SUDO_USER ?? process.env.USER ?? process.env.USERNAME ?? `uid ${process.getuid?.()}`,
  };
}

/** Runs a command on the service's database, whether or not the service is running. */
export async function withGate<T>(options: ConfigOption, run: (gate: Gate, actor: Actor) => Promise<T>): Promise<T> {
  // In the wrong folder, a freeze would otherwise stop an empty sample shop and report success.
  if (usesSample(options) && !existsSync(SAMPLE_DATABASE)) {
    throw new ConfigError(
      `There is no ${DEFAULT_CONFIG} here. Name one with --config, or write one with "replywall init".`,
    );
  }
  if (usesSample(options)) console.error(`There is no ${DEFAULT_CONFIG} here, so this is about the sample shop.`);
  const gate = await openGate(await configOf(options), { log: createLog("error") });
  try {
    return await run(gate, operator());
  } finally {
    await closeGate(gate);
  }
}
