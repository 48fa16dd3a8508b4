import { createFirewall } from "../../check/firewall.js";
import { DICTIONARIES, type DictionaryName, type Entry, type Snapshot } from "../../check/snapshot.js";
import { createSnapshot } from "../../dictionaries/index.js";
import type { Session } from "../../store/session.js";
import { readNote, Transaction } from "../../store/transaction.js";
import type { Gate, Lists, Shop } from "../gate.js";
import { Refusal } from "../refusal.js";

export type Entries = Snapshot["entries"];

/** Which import a shop uses. `revision` changes with every import and every console edit. */
export interface ListsState {
  revision: string;
  imported: string;
  /** Why the folder as it stands now could not be imported. */
  problem?: Record<string, string> | undefined;
}

export const stateKey = (shop: Shop): string => `dictionaries ${shop.name}`;

export function readState(gate: Gate, session: Session, shop: Shop): Promise<ListsState | undefined> {
  const key = stateKey(shop);
  return session instanceof Transaction
    ? session.note(key)
    : gate.store.share(key, () => readNote(gate.store, key, gate.now()));
}

/** Case does not tell two codes, terms or phrases apart; it does two `file_id`s or paths. */
export const identityOf = (name: DictionaryName, value: string): string =>
  name === "media" || name === "domains" ? value : value.toUpperCase();

export async function readImport({ db }: Session, shop: Shop, version: string): Promise<Entries> {
  const query = db.selectFrom("imports").select("entries").where("shop", "=", shop.name).where("version", "=", version);
  return JSON.parse((await query.executeTakeFirstOrThrow()).entries);
}

/** `imported` with the console's changes laid over it. */
export async function withEdits({ db }: Session, shop: Shop, imported: Entries): Promise<Snapshot> {
  const edits = await db
    .selectFrom("dictionaryEdits")
    .selectAll()
    .where("shop", "=", shop.name)
    .orderBy("at")
    .orderBy("value")
    .execute();
  const entries = { ...imported };
  for (const name of DICTIONARIES) {
    const own = edits.filter(({ dictionary }) => dictionary === name);
    if (own.length === 0) continue;
    const replaced = new Set(own.map(({ value }) => value));
    entries[name] = [
      ...imported[name].filter(({ value }) => !replaced.has(identityOf(name, value))),
      ...own.flatMap((edit): Entry[] => JSON.parse(edit.entries)),
    ];
  }
  return createSnapshot(entries);
}

export function firewallFor(gate: Gate, snapshot: Snapshot): Lists["firewall"] {
  return createFirewall(snapshot, { language: gate.config.language, secrets: gate.secrets, now: gate.now });
}

/** The shop's dictionaries as the database has them now, whichever node changed them. */
export async function currentLists(gate: Gate, session: Session, shop: Shop): Promise<Lists> {
  const state = await readState(gate, session, shop);
  if (!state) throw new Refusal(503, "dictionaries.missing", "The shop's dictionaries have not been imported yet.");
  if (shop.lists?.revision === state.revision) return shop.lists;
  const snapshot = await withEdits(session, shop, await readImport(session, shop, state.imported));
  shop.lists = { revision: state.revision, snapshot, firewall: firewallFor(gate, snapshot) };
  return shop.lists;
}
