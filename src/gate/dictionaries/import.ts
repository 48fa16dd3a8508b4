import { randomUUID } from "node:crypto";
import type { Snapshot } from "../../check/snapshot.js";
import { DictionaryError, folderSignature, readDictionaries } from "../../dictionaries/index.js";
import { SECOND } from "../../time.js";
import { SYSTEM } from "../actor.js";
import { raise } from "../alerts/raise.js";
import type { Gate, Shop } from "../gate.js";
import { Job } from "../job.js";
import { currentLists, type ListsState, readState, stateKey } from "./lists.js";
import { recheckHeld } from "./recheck.js";

const POLL_MS = SECOND / 2;

async function store(gate: Gate, shop: Shop, { version, entries }: Snapshot): Promise<void> {
  const changed = await gate.store.write(async (tx) => {
    const state = await readState(gate, tx, shop);
    if (state?.imported === version) {
      if (state.problem) tx.setNote(stateKey(shop), { ...state, problem: undefined });
      return false;
    }
    const row = { shop: shop.name, version, importedAt: tx.now, entries: JSON.stringify(entries) };
    await tx
      .writer()
      .insertInto("imports")
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    tx.setNote(stateKey(shop), { revision: randomUUID(), imported: version } satisfies ListsState);
    const dictionaries = (await currentLists(gate, tx, shop)).snapshot.version;
    await gate.chain.append(tx, {
      shop: shop.name,
      action: "dictionaries.import",
      actor: SYSTEM,
      dictionaries,
      text: { imported: version },
    });
    return true;
  });
  if (!changed) return;
  gate.log.info({ shop: shop.name, version }, "dictionaries imported");
  await recheckHeld(gate, shop);
}

/** Imports the shop's folder. A broken one leaves the last good version in force; with none, it throws. */
export async function importFolder(gate: Gate, shop: Shop): Promise<void> {
  try {
    const { timeZone, dictionaries } = shop.config;
    await store(
      gate,
      shop,
      (await readDictionaries(dictionaries, { timeZone, language: gate.config.language })).snapshot,
    );
  } catch (error) {
    if (!(error instanceof DictionaryError)) throw error;
    await gate.store.write(async (tx) => {
      const state = await readState(gate, tx, shop);
      if (!state) throw error;
      tx.setNote(stateKey(shop), { ...state, problem: error.wording });
    });
    // The sentence may quote a cell, which is for the console to show and not for a log.
    const detail = error.row === undefined ? error.file : `${error.file}:${error.row}`;
    await raise(gate, { type: "dictionaries.broken", shop: shop.name, detail });
  }
}

/** Imports the folder now, and again whenever it changes. */
export async function followFolder(gate: Gate, shop: Shop): Promise<Job> {
  const signature = (): Promise<string> => folderSignature(shop.config.dictionaries).catch(() => "unreadable");
  let imported = await signature();
  let seen = imported;
  await importFolder(gate, shop);

  return new Job(`dictionaries ${shop.name}`, gate.log, async () => {
    const [before, now] = [seen, await signature()];
    seen = now;
    // Only once it has stood still for a poll: an editor may be halfway through saving.
    if (now !== imported && now === before) {
      await importFolder(gate, shop);
      imported = now;
    }
    return POLL_MS;
  }).kick();
}
