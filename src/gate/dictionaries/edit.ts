import { randomUUID } from "node:crypto";
import type { DictionaryName, Entry } from "../../check/snapshot.js";
import { itemsOf } from "../../store/session.js";
import { insertRows, type Transaction } from "../../store/transaction.js";
import { type Actor, requireRole } from "../actor.js";
import type { Gate, Shop } from "../gate.js";
import { currentLists, identityOf, readState, stateKey } from "./lists.js";
import { type Recheck, recheckHeld } from "./recheck.js";

export interface DictionaryChange {
  /** These take the place of whatever is listed for the same values. */
  add?: readonly Entry[] | undefined;
  /** Values that are no longer listed, even if the folder has them. */
  remove?: readonly string[] | undefined;
  /** Values whose console changes are dropped, so that the folder speaks for them again. */
  revert?: readonly string[] | undefined;
}

export async function writeEdits(
  gate: Gate,
  tx: Transaction,
  actor: Actor,
  shop: Shop,
  dictionary: DictionaryName,
  change: DictionaryChange,
): Promise<void> {
  const edits = new Map<string, Entry[]>(change.remove?.map((value) => [identityOf(dictionary, value), []]));
  for (const entry of change.add ?? []) {
    const value = identityOf(dictionary, entry.value);
    const entries = edits.get(value);
    if (entries) entries.push(entry);
    else edits.set(value, [entry]);
  }
  const touched = [...edits.keys(), ...(change.revert ?? []).map((value) => identityOf(dictionary, value))];
  await tx
    .writer()
    .deleteFrom("dictionaryEdits")
    .where("shop", "=", shop.name)
    .where("dictionary", "=", dictionary)
    .where("value", "in", itemsOf(tx.dialect, JSON.stringify(touched)))
    .execute();
  const rows = [...edits].map(([value, entries]) => ({
    shop: shop.name,
    dictionary,
    value,
    entries: JSON.stringify(entries),
    person: actor.person,
    at: tx.now,
  }));
  await insertRows(tx.writing(), "dictionaryEdits", rows);

  tx.setNote(stateKey(shop), { ...(await readState(gate, tx, shop)), revision: randomUUID() });
  const dictionaries = (await currentLists(gate, tx, shop)).snapshot.version;
  await gate.chain.append(tx, {
    shop: shop.name,
    action: "dictionaries.edit",
    actor,
    dictionaries,
    text: { dictionary, ...change },
  });
}

/** An owner's change. Held drafts are checked again, and those that it clears go out under the owner's name. */
export async function editDictionary(
  gate: Gate,
  actor: Actor,
  shop: Shop,
  dictionary: DictionaryName,
  change: DictionaryChange,
): Promise<Recheck> {
  requireRole(actor, "owner", "Changing a dictionary");
  await gate.store.write((tx) => writeEdits(gate, tx, actor, shop, dictionary, change));
  return recheckHeld(gate, shop, actor);
}
