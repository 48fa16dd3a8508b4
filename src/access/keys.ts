import { randomInt } from "node:crypto";
import { type Actor, requireRole } from "../gate/actor.js";
import { EVERY_SHOP } from "../gate/audit/chain.js";
import { type Gate, shopOf } from "../gate/gate.js";
import { Refusal } from "../gate/refusal.js";
import type { KeyRow, Role } from "../store/schema.js";
import { prepared } from "../store/session.js";
import { grantedShops, hashToken, isReservedName, parseShops, randomToken } from "./tokens.js";

export interface NewKey {
  name: string;
  role: Role;
  /** An agent has exactly one. For other roles, none means all. */
  shops?: readonly string[] | undefined;
  scenario?: string | undefined;
  delegate?: boolean | undefined;
}

export type KeyInfo = Omit<KeyRow, "hash" | "shops" | "delegate"> & { shops: string[] | null; delegate: boolean };

const invalid = (field: string, message: string): Refusal => new Refusal(400, "input.invalid", message, { field });

/** Returns the key, which is never seen again. It is shaped like a bot token, because Telegram libraries check. */
export async function addKey(
  gate: Gate,
  actor: Actor,
  { name, role, shops, scenario, delegate }: NewKey,
): Promise<string> {
  requireRole(actor, "owner", "Adding a key");
  if (!name.trim() || isReservedName(name)) throw invalid("name", "Give the key another name.");
  if (role === "agent" && delegate) throw invalid("delegate", "An agent's key cannot act for people.");
  const single = role === "agent" || scenario !== undefined;
  if (single && (shops?.length ?? 0) > 1) throw invalid("shop", "An agent's key belongs to one shop.");
  const shop = single ? shopOf(gate, actor, shops?.[0]) : undefined;
  if (shop && scenario !== undefined && !Object.hasOwn(shop.config.scenarios, scenario)) {
    throw invalid("scenario", `The shop ${shop.name} has no scenario "${scenario}" in the config.`);
  }

  const id = String(randomInt(1e9, 1e10));
  const key = `${id}:${randomToken(35)}`;
  const grant = {
    id,
    name,
    role,
    shops: grantedShops(gate, actor, shop ? [shop.name] : shops),
    scenario: scenario ?? null,
    delegate: delegate ? 1 : 0,
  };
  await gate.store.write(async (tx) => {
    await tx
      .writer()
      .insertInto("keys")
      .values({ ...grant, hash: hashToken(key), createdAt: tx.now, revokedAt: null })
      .execute();
    await gate.chain.append(tx, { shop: EVERY_SHOP, action: "key.add", actor, text: grant });
  });
  return key;
}

export async function listKeys(gate: Gate): Promise<KeyInfo[]> {
  const rows = await gate.store.db.selectFrom("keys").selectAll().orderBy("createdAt").execute();
  return rows.map(({ hash: _hash, ...row }) => ({
    ...row,
    shops: parseShops(row.shops),
    delegate: row.delegate === 1,
  }));
}

/** Revokes the key with this id, or every key with this name. Returns how many. */
export function revokeKeys(gate: Gate, actor: Actor, idOrName: string): Promise<number> {
  return gate.store.write(async (tx) => {
    const revoked = await tx
      .writer()
      .updateTable("keys")
      .set({ revokedAt: tx.now })
      .where("revokedAt", "is", null)
      .where((where) => where.or([where("id", "=", idOrName), where("name", "=", idOrName)]))
      .returning(["id", "name"])
      .execute();
    for (const text of revoked) await gate.chain.append(tx, { shop: EVERY_SHOP, action: "key.revoke", actor, text });
    return revoked.length;
  });
}

const byHash = prepared((db, { hash }: { hash: string }) =>
  db
    .selectFrom("keys")
    .select(["id", "name", "role", "shops", "scenario", "delegate"])
    .where("hash", "=", hash)
    .where("revokedAt", "is", null),
);

/** Asks the database every time, so that a revoked key is out at once on every node. */
export async function actorForKey(gate: Gate, key: string): Promise<(Actor & { delegate: boolean }) | undefined> {
  const [row] = await gate.store.share(`key ${key}`, () => byHash(gate.store, { hash: hashToken(key) }));
  return (
    row && {
      person: row.name,
      credential: `key:${row.id}`,
      role: row.role,
      shops: parseShops(row.shops),
      scenario: row.scenario ?? undefined,
      delegate: row.delegate === 1,
    }
  );
}
