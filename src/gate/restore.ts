import { randomUUID } from "node:crypto";
import { constants, copyFileSync, existsSync, mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Localized } from "../check/types.js";
import type { Config } from "../config/schema.js";
import { ConfigError } from "../config/settings.js";
import { copyInto, withSnapshot } from "../store/copy.js";
import { Store } from "../store/store.js";
import { readNote, type Transaction } from "../store/transaction.js";
import { SYSTEM } from "./actor.js";
import { lostAnchors, RESTORED, readAnchors } from "./audit/anchor.js";
import { EVERY_SHOP, QUARANTINING } from "./audit/chain.js";
import { openChain } from "./audit/key.js";
import { firstLook } from "./delivery/deliver.js";
import { selectDrafts, toDraft } from "./draft.js";
import { writeFreeze } from "./freeze.js";
import type { Gate } from "./gate.js";
import { step } from "./step.js";

/** The note that marks a backup, so that it is known for one however it is put back. */
const BACKUP = "backup";

const FROM_BACKUP: Localized = {
  ru: "База восстановлена из копии. Неизвестно, что стало с этим черновиком после её создания.",
  en: "The database was restored from a backup. What became of this draft after it was made is not known.",
};

async function withStore<T>(database: string, use: (store: Store) => Promise<T>): Promise<T> {
  const store = await Store.open(database);
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

/** As far as it can: Windows keeps a file until the driver has let go of it. */
const removeFiles = (file: string, suffixes = ["", "-wal", "-shm"]): Promise<unknown> =>
  Promise.allSettled(suffixes.map((suffix) => rm(file + suffix, { force: true })));

/** Writes the database, of either dialect, as one SQLite file. The service may keep running. */
export async function backUp(gate: Gate, file: string): Promise<void> {
  if (existsSync(file))
    throw new ConfigError({
      ru: `${file} уже есть. Укажите новый файл.`,
      en: `${file} exists already. Name a new file.`,
    });
  const fill = (backup: Store): Promise<void> =>
    withSnapshot(gate.store, (snapshot) =>
      backup.write(async (tx) => {
        await copyInto(tx, snapshot);
        tx.setNote(BACKUP, tx.now);
      }),
    );
  try {
    // One transaction, with the mark in it, so that half a backup is never taken for one.
    await withStore(file, fill);
    await removeFiles(file, ["-wal", "-shm"]);
  } catch (error) {
    await removeFiles(file);
    throw error;
  }
}

/** Fills the config's database, which must be empty, from a backup. */
export async function restore(config: Config, file: string): Promise<void> {
  if (!existsSync(file)) throw new ConfigError({ ru: `${file}: такого файла нет.`, en: `${file}: no such file.` });
  // Opening a backup migrates it, so that is done to a copy.
  const copy = join(config.stateFolder, `restoring-${randomUUID()}.db`);
  try {
    mkdirSync(config.stateFolder, { recursive: true, mode: 0o700 });
    copyFileSync(file, copy, constants.COPYFILE_FICLONE);
    await withStore(copy, async (backup) => {
      if (!(await readNote(backup, BACKUP, 0)))
        throw new ConfigError({
          ru: `${file} создан не командой «replywall backup».`,
          en: `${file} was not made by "replywall backup".`,
        });
      await openChain(backup, config);
      await withStore(config.database, (store) => store.write((tx) => copyInto(tx, backup)));
    });
  } finally {
    await removeFiles(copy);
  }
}

async function quarantine(gate: Gate, tx: Transaction): Promise<void> {
  await writeFreeze(gate, tx, SYSTEM, {}, true);
  const rows = await selectDrafts(tx.db)
    .where("status", "in", ["held", "queued", "released", "sending"])
    .orderBy("id")
    .execute();
  for (const draft of rows.map(toDraft)) {
    const look = firstLook(tx, gate.shops.get(draft.shop)?.connections.get(draft.channel), draft, "unknown");
    const set = { ...look, sentAt: draft.sentAt ?? draft.createdAt };
    await step(gate, tx, draft, { action: "restore", actor: SYSTEM, status: "unknown", note: FROM_BACKUP, set });
  }
  tx.afterCommit(() =>
    gate.log.warn({ unknown: rows.length }, "the database is an earlier copy: frozen, with its unsent drafts unknown"),
  );
}

/**
 * An earlier copy of the database would send again what has gone out since. It is known by a backup's mark or, if it
 * was put back by other means, by having lost entries that this node has anchored or written.
 */
export async function quarantineIfRestored(gate: Gate): Promise<void> {
  const { store, chain } = gate;
  const lost = await lostAnchors(gate, await readAnchors(gate));
  const forgotten = Object.keys(await lostAnchors(gate, Object.fromEntries(chain.written))).length > 0;
  // The anchor stays lost, so that `audit verify` goes on saying so; the drafts are dealt with once.
  const handled = `rolled back ${chain.digest(JSON.stringify(lost))}`;
  const unhandled = Object.keys(lost).length > 0 && !(await readNote(store, handled, 0));
  if (!forgotten && !unhandled && !(await readNote(store, BACKUP, 0))) return;

  await store.write(async (tx) => {
    const madeAt = await tx.note<number>(BACKUP);
    if (madeAt === undefined && !forgotten && (!unhandled || (await tx.note(handled)))) return;
    tx.memo.set(QUARANTINING, true);
    tx.afterCommit(() => chain.written.clear());
    tx.setNote(handled, true);
    if (madeAt !== undefined) {
      tx.setNote(BACKUP, undefined);
      tx.setNote(
        RESTORED,
        await chain.append(tx, { shop: EVERY_SHOP, action: "restore", actor: SYSTEM, text: { madeAt, lost } }),
      );
    } else if (!(await tx.db.selectFrom("drafts").select("id").limit(1).executeTakeFirst())) return;
    await quarantine(gate, tx);
  });
}
