import { createHash, randomBytes } from "node:crypto";
import { type Actor, SYSTEM } from "../gate/actor.js";
import { type Gate, shopOf } from "../gate/gate.js";

export const randomToken = (length = 43): string => randomBytes(length).toString("base64url").slice(0, length);

/** Tokens are long and random, so a fast hash is enough. */
export const hashToken = (token: string): string => createHash("sha256").update(token).digest("base64url");

export const parseShops = (stored: string | null): string[] | null => (stored === null ? null : JSON.parse(stored));

/** The shops to store for a new key or person. Nobody grants more than they have. */
export function grantedShops(gate: Gate, actor: Actor, shops: readonly string[] | undefined): string | null {
  const names = shops?.length ? shops.map((name) => shopOf(gate, actor, name).name) : actor.shops;
  return names && JSON.stringify([...new Set(names)]);
}

export const managesShops = (actor: Actor, stored: string | null): boolean =>
  actor.shops === null || (parseShops(stored)?.every((shop) => actor.shops?.includes(shop)) ?? false);

export const isReservedName = (name: string): boolean => name.toLowerCase() === SYSTEM.person;
