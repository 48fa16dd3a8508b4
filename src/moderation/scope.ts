import type { Actor } from "../gate/actor.js";
import { type Gate, shopOf } from "../gate/gate.js";

/** The named shop, or else the actor's shops. Null means every shop. */
export const shopsInScope = (gate: Gate, actor: Actor, shop: string | undefined): readonly string[] | null =>
  shop === undefined ? actor.shops : [shopOf(gate, actor, shop).name];

/** The time zone that days are counted in: the first of these shops'. */
export function timeZoneOf(gate: Gate, shops: readonly string[] | null): string {
  const shop = [...gate.shops.values()].find(({ name }) => shops?.includes(name) ?? true);
  return shop?.config.timeZone ?? "UTC";
}

/** A draft's `reasons` column as a list. */
export const kindsIn = (reasons: string): string[] => reasons.split(",").filter(Boolean);
