import type { DraftChannel } from "../channels/channel.js";
import { readNote, type Transaction } from "../store/transaction.js";
import { type Actor, requireRole, seesShop } from "./actor.js";
import { EVERY_SHOP } from "./audit/chain.js";
import { type Gate, shopOf } from "./gate.js";

const KEY = "freezes";

/** An absent shop or channel means all of them. */
export interface Scope {
  shop?: string | undefined;
  channel?: DraftChannel | undefined;
}

export interface Freeze extends Scope {
  by: string;
  at: number;
}

const covers = (outer: Scope, inner: Scope): boolean =>
  (outer.shop === undefined || outer.shop === inner.shop) &&
  (outer.channel === undefined || outer.channel === inner.channel);

/** Read under the write lock, so that no claim on any node can commit after a freeze has. */
export async function isFrozen(tx: Transaction, scope: Scope): Promise<boolean> {
  return (await tx.note<Freeze[]>(KEY))?.some((freeze) => covers(freeze, scope)) ?? false;
}

const visibleTo = (actor: Actor, freezes: readonly Freeze[]): Freeze[] =>
  freezes.filter(({ shop }) => shop === undefined || seesShop(actor, shop));

export async function listFreezes(gate: Gate, actor: Actor): Promise<Freeze[]> {
  return visibleTo(actor, (await readNote<Freeze[]>(gate.store, KEY, gate.now())) ?? []);
}

/** A thaw lifts every freeze inside its scope, and none that is wider. */
export async function writeFreeze(
  gate: Gate,
  tx: Transaction,
  actor: Actor,
  scope: Scope,
  frozen: boolean,
): Promise<Freeze[]> {
  const others = ((await tx.note<Freeze[]>(KEY)) ?? []).filter(
    (freeze) => !covers(scope, freeze) || (frozen && !covers(freeze, scope)),
  );
  const freezes = frozen ? [...others, { ...scope, by: actor.person, at: tx.now }] : others;
  tx.setNote(KEY, freezes);
  await gate.chain.append(tx, {
    shop: scope.shop ?? EVERY_SHOP,
    action: frozen ? "freeze" : "thaw",
    actor,
    text: scope,
  });
  if (!frozen) tx.afterCommit(() => gate.events.emit("wake"));
  return freezes;
}

/** With no shop named, it covers every shop that the actor has. */
export function setFreeze(gate: Gate, actor: Actor, { shop, channel }: Scope, frozen: boolean): Promise<Freeze[]> {
  requireRole(actor, frozen ? "moderator" : "owner", frozen ? "Freezing" : "Thawing");
  const shops = shop === undefined ? (actor.shops ?? [undefined]) : [shopOf(gate, actor, shop).name];
  return gate.store.write(async (tx) => {
    let freezes: Freeze[] = [];
    for (const name of shops) freezes = await writeFreeze(gate, tx, actor, { shop: name, channel }, frozen);
    return visibleTo(actor, freezes);
  });
}
