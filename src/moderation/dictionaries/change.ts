import type { DictionaryName, Snapshot } from "../../check/snapshot.js";
import { createSnapshot } from "../../dictionaries/index.js";
import type { Actor } from "../../gate/actor.js";
import { type DictionaryChange, editDictionary } from "../../gate/dictionaries/edit.js";
import { currentLists, identityOf, readImport, readState } from "../../gate/dictionaries/lists.js";
import type { Recheck } from "../../gate/dictionaries/recheck.js";
import type { Gate, Shop } from "../../gate/gate.js";
import { type Replay, replay } from "../replay.js";

/** A preview has a person waiting for it. */
const PREVIEW = { days: 30, drafts: 2_000, examples: 10 };

/** The shop's dictionaries as they would be after a change. */
async function snapshotAfter(
  gate: Gate,
  shop: Shop,
  name: DictionaryName,
  change: DictionaryChange,
): Promise<Snapshot> {
  const { add = [], remove = [], revert = [] } = change;
  const { entries } = (await currentLists(gate, gate.store, shop)).snapshot;
  const identities = (values: readonly string[]): Set<string> =>
    new Set(values.map((value) => identityOf(name, value)));
  const [replaced, reverted] = [identities([...remove, ...add.map(({ value }) => value)]), identities(revert)];
  const state = revert.length > 0 ? await readState(gate, gate.store, shop) : undefined;
  const imported = state ? (await readImport(gate.store, shop, state.imported))[name] : [];
  const kept = [
    ...entries[name].filter(({ value }) => !reverted.has(identityOf(name, value))),
    ...imported.filter(({ value }) => reverted.has(identityOf(name, value))),
  ].filter(({ value }) => !replaced.has(identityOf(name, value)));
  return createSnapshot({ ...entries, [name]: [...kept, ...add] });
}

/** Makes the change and checks the queue again, or, for a preview, only says what it would flip. */
export async function changeDictionary(
  gate: Gate,
  actor: Actor,
  shop: Shop,
  name: DictionaryName,
  { preview, ...change }: DictionaryChange & { preview?: boolean | undefined },
): Promise<Recheck & { replay?: Replay }> {
  if (!preview) return editDictionary(gate, actor, shop, name, change);
  return {
    changed: 0,
    cleared: 0,
    replay: await replay(gate, shop, await snapshotAfter(gate, shop, name, change), PREVIEW),
  };
}
