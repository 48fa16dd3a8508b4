import { dirname, resolve } from "node:path";
import { isPostgres } from "../store/store.js";
import { type Config, configSchema } from "./schema.js";
import { type Environment, loadSettings } from "./settings.js";

/** Makes the config's paths absolute. */
export function anchored(config: Config, folder: string): Config {
  const shops = Object.entries(config.shops).map(([name, shop]) => [
    name,
    { ...shop, dictionaries: resolve(folder, shop.dictionaries) },
  ]);
  return {
    ...config,
    database: isPostgres(config.database) ? config.database : resolve(folder, config.database),
    stateFolder: resolve(folder, config.stateFolder),
    shops: Object.fromEntries(shops),
  };
}

export async function loadConfig(file: string, env?: Environment): Promise<Config> {
  return anchored(await loadSettings(file, configSchema, env), dirname(file));
}
