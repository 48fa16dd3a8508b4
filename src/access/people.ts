import { type Actor, hasRole, requireRole } from "../gate/actor.js";
import { EVERY_SHOP } from "../gate/audit/chain.js";
import { newId } from "../gate/draft.js";
import type { Gate } from "../gate/gate.js";
import { Refusal } from "../gate/refusal.js";
import type { PersonRow } from "../store/schema.js";
import type { Session } from "../store/session.js";
import { grantedShops, isReservedName, managesShops, parseShops } from "./tokens.js";

export interface NewPerson {
  name: string;
  role: "moderator" | "owner";
  /** None means all. */
  shops?: readonly string[] | undefined;
  /** Lets them act through the moderators' bot. */
  telegramId?: string | undefined;
}

export interface Person extends Omit<PersonRow, "shops" | "revokedAt"> {
  shops: string[] | null;
}

const toPerson = ({ revokedAt: _revokedAt, ...row }: PersonRow): Person => ({ ...row, shops: parseShops(row.shops) });

const activePeople = ({ db }: Session): Promise<PersonRow[]> =>
  db.selectFrom("people").selectAll().where("revokedAt", "is", null).orderBy("createdAt").orderBy("id").execute();

export async function listPeople(gate: Gate, actor: Actor): Promise<Person[]> {
  return (await activePeople(gate.store)).filter(({ shops }) => managesShops(actor, shops)).map(toPerson);
}

export async function findPerson(gate: Gate, actor: Actor, idOrName: string): Promise<Person> {
  const person = (await listPeople(gate, actor)).find(({ id, name }) => id === idOrName || name === idOrName);
  if (person) return person;
  throw new Refusal(404, "person.not-found", "There is no such person.");
}

export function addPerson(gate: Gate, actor: Actor, { name, role, shops, telegramId }: NewPerson): Promise<Person> {
  requireRole(actor, "owner", "Adding a person");
  return gate.store.write(async (tx) => {
    const people = await activePeople(tx);
    if (isReservedName(name) || people.some((person) => person.name.toLowerCase() === name.toLowerCase())) {
      throw new Refusal(409, "person.exists", "This name is taken.", { field: "name" });
    }
    if (telegramId !== undefined && people.some((person) => person.telegramId === telegramId)) {
      throw new Refusal(409, "person.exists", "Another person has this Telegram id.", { field: "telegramId" });
    }
    const row: PersonRow = {
      id: newId(tx.now),
      name,
      role,
      shops: grantedShops(gate, actor, shops),
      telegramId: telegramId ?? null,
      createdAt: tx.now,
      revokedAt: null,
    };
    await tx.writer().insertInto("people").values(row).execute();
    await gate.chain.append(tx, { shop: EVERY_SHOP, action: "person.add", actor, text: row });
    return toPerson(row);
  });
}

/** Their sessions and unused links end with it. */
export async function revokePerson(gate: Gate, actor: Actor, idOrName: string): Promise<Person> {
  requireRole(actor, "owner", "Removing a person");
  const person = await findPerson(gate, actor, idOrName);
  await gate.store.write(async (tx) => {
    await tx.writer().updateTable("people").set({ revokedAt: tx.now }).where("id", "=", person.id).execute();
    await tx.writer().deleteFrom("passes").where("personId", "=", person.id).execute();
    await gate.chain.append(tx, { shop: EVERY_SHOP, action: "person.revoke", actor, text: person });
  });
  return person;
}

export const actorForPerson = ({ id, name, role, shops }: PersonRow): Actor & { personId: string } => ({
  person: name,
  personId: id,
  credential: `person:${id}`,
  role,
  shops: parseShops(shops),
});

/** A listed Telegram user acting through a delegate key, with no more rights than either has. */
export async function actingFor(
  gate: Gate,
  key: Actor & { delegate: boolean },
  telegramId: string,
): Promise<Actor & { personId: string }> {
  if (!key.delegate)
    throw new Refusal(403, "access.delegate", "This key cannot act for people. Add one with --delegate.");
  const row = (await activePeople(gate.store)).find((person) => person.telegramId === telegramId);
  const person = row && actorForPerson(row);
  const shops = person?.shops?.filter((shop) => key.shops?.includes(shop) ?? true) ?? key.shops;
  if (!person || shops?.length === 0) throw new Refusal(403, "access.person", "No listed person has this Telegram id.");
  return { ...person, credential: key.credential, role: hasRole(key, person.role) ? person.role : key.role, shops };
}
