import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "../check/types.js";
import { cliLanguage } from "../config/language.js";
import { anchored, loadConfig } from "../config/load.js";
import { type Config, configSchema } from "../config/schema.js";
import { ConfigError, userLanguage } from "../config/settings.js";
import { type Actor, SYSTEM } from "../gate/actor.js";
import type { Gate } from "../gate/gate.js";
import { closeGate, openGate } from "../gate/open.js";
import { createLog } from "../log.js";
import { PACKAGE_FOLDER } from "../version.js";

export const DEFAULT_CONFIG = "replywall.yaml";
export const SAMPLE_DATABASE = "data/sample/replywall.db";

export interface ConfigOption {
  config?: string;
}

export const usesSample = ({ config }: ConfigOption): boolean => config === undefined && !existsSync(DEFAULT_CONFIG);

export const languageOf = ({ config }: ConfigOption): Language => userLanguage(config ?? DEFAULT_CONFIG);

export const NO_CONFIG = {
  ru: `В этой папке нет ${DEFAULT_CONFIG}. Перейдите в папку магазина, укажите файл через --config или создайте его командой «replywall init».`,
  en: `There is no ${DEFAULT_CONFIG} here. Name one with --config, or write one with "replywall init".`,
};
const ABOUT_SAMPLE = {
  ru: `В этой папке нет ${DEFAULT_CONFIG}, поэтому речь о пробном магазине.`,
  en: `There is no ${DEFAULT_CONFIG} here, so this is about the sample shop.`,
};

/** The API never names shops that a caller has no right to; whoever runs a command can read the config. */
export function requireShops(
  config: Pick<Config, "shops">,
  named: string | readonly string[] = [],
  exactlyOne = false,
): void {
  const [names, given] = [Object.keys(config.shops), [named].flat()];
  const all = names.join(", ");
  const unknown = given.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new ConfigError({
      ru: `Магазина «${unknown}» нет в настройках. После --shop укажите один из: ${all}.`,
      en: `There is no shop "${unknown}" in the config. --shop must be one of: ${all}.`,
    });
  }
  if (exactlyOne && (given.length || names.length) > 1)
    throw new ConfigError({
      ru: `Укажите один магазин через --shop: ${all}.`,
      en: `Name the shop with --shop: ${all}.`,
    });
}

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
export async function withGate<T>(
  options: ConfigOption & { shop?: string | readonly string[] | undefined },
  run: (gate: Gate, actor: Actor) => Promise<T>,
): Promise<T> {
  // In the wrong folder, a freeze would otherwise stop an empty sample shop and report success.
  if (usesSample(options) && !existsSync(SAMPLE_DATABASE)) throw new ConfigError(NO_CONFIG);
  if (usesSample(options)) console.error(ABOUT_SAMPLE[languageOf(options)]);
  const config = await configOf(options);
  requireShops(config, options.shop);
  const gate = await openGate(config, { log: createLog("error") });
  try {
    return await run(gate, operator());
  } finally {
    await closeGate(gate);
  }
}
