import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../config/schema.js";
import { ConfigError } from "../../config/settings.js";
import type { Store } from "../../store/store.js";
import { Chain } from "./chain.js";

const FINGERPRINT = "audit-key";

export const keyFile = (config: Config): string => join(config.stateFolder, "audit.key");

/** The key stays outside the database, which keeps only a fingerprint, so that no node writes with another key. */
export function openChain(store: Store, config: Config): Promise<{ key: string; chain: Chain }> {
  const file = keyFile(config);
  // Under the write lock, so that two first starts agree on one key.
  return store.write(async (tx) => {
    const known = await tx.note<string>(FINGERPRINT);
    if (known === undefined && config.auditKey === undefined && !existsSync(file)) {
      mkdirSync(config.stateFolder, { recursive: true, mode: 0o700 });
      writeFileSync(file, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
    }
    const key = config.auditKey ?? (existsSync(file) ? readFileSync(file, "utf8").trim() : "");
    const chain = key ? new Chain(key) : undefined;
    if (!chain || (known !== undefined && known !== chain.digest(FINGERPRINT))) {
      throw new ConfigError({
        ru:
          `Журнал в базе записан ${key ? "другим ключом" : "ключом, которого здесь нет"}. ` +
          `Положите тот ключ в ${file} или укажите его в настройке auditKey. Всем узлам нужен один и тот же.`,
        en:
          `The database's audit record was written with ${key ? "another key" : "a key that is not here"}. ` +
          `Put that key in ${file}, or name it as auditKey in the config. Every node needs the same one.`,
      });
    }
    if (known === undefined) tx.setNote(FINGERPRINT, chain.digest(FINGERPRINT));
    return { key, chain };
  });
}
