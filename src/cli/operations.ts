import { resolve } from "node:path";
import { type Scope, setFreeze } from "../gate/freeze.js";
import * as backups from "../gate/restore.js";
import * as copy from "../store/copy.js";
import { isPostgres, Store } from "../store/store.js";
import { type ConfigOption, configOf, withGate } from "./with-gate.js";

type FreezeOptions = ConfigOption & Scope & { json?: boolean };

async function changeFreeze(options: FreezeOptions, frozen: boolean): Promise<void> {
  const freezes = await withGate(options, (gate, actor) => setFreeze(gate, actor, options, frozen));
  const lines = freezes.map(
    ({ shop = "every shop", channel = "every channel", by }) => `Frozen by ${by}: ${shop}, ${channel}.`,
  );
  console.log(options.json ? JSON.stringify(freezes) : lines.join("\n") || "Nothing is frozen.");
}

export const freeze = (options: FreezeOptions): Promise<void> => changeFreeze(options, true);
export const thaw = (options: FreezeOptions): Promise<void> => changeFreeze(options, false);

export async function backup(file: string, options: ConfigOption): Promise<void> {
  await withGate(options, (gate) => backups.backUp(gate, resolve(file)));
  console.log(`Wrote ${file}. It does not hold the audit key, which a restore needs: keep a copy of that elsewhere.`);
}

export async function restore(file: string, options: ConfigOption): Promise<void> {
  await backups.restore(await configOf(options), file);
  await withGate(options, backups.quarantineIfRestored);
  console.log(
    'Restored and frozen. Unsent drafts are "unknown": settle them in the console, then run "replywall thaw".',
  );
}

export async function move(url: string, options: ConfigOption): Promise<void> {
  if (!isPostgres(url)) throw new Error("Name the new database as postgres://USER:PASSWORD@HOST/NAME.");
  await withGate(options, async ({ store }) => {
    if (store.dialect !== "sqlite") throw new Error("The config's database is PostgreSQL already.");
    const target = await Store.open(url);
    await copy.move(store, target).finally(() => target.close());
  });
  console.log("Moved. Set `database` in the config to the new address and start the service again.");
}
