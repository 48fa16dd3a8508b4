import type { Actor } from "../gate/actor.js";
import { EVERY_SHOP } from "../gate/audit/chain.js";
import type { Gate } from "../gate/gate.js";
import { Refusal } from "../gate/refusal.js";
import type { PassRow } from "../store/schema.js";
import { prepared } from "../store/session.js";
import type { Transaction } from "../store/transaction.js";
import { DAY, HOUR } from "../time.js";
import { actorForPerson } from "./people.js";
import { hashToken, randomToken } from "./tokens.js";

export const LIFETIME_MS: Readonly<Record<PassRow["kind"], number>> = { link: HOUR, session: 30 * DAY };

export type SignedIn = Actor & { personId: string };

const holderOf = prepared((db, { hash, kind, now }: Pick<PassRow, "hash" | "kind"> & { now: number }) =>
  db
    .selectFrom("passes")
    .innerJoin("people", "people.id", "passes.personId")
    .selectAll("people")
    .where("hash", "=", hash)
    .where("kind", "=", kind)
    .where("expiresAt", ">", now)
    .where("revokedAt", "is", null),
);

async function issue(tx: Transaction, kind: PassRow["kind"], personId: string): Promise<string> {
  const token = randomToken();
  await tx
    .writer()
    .insertInto("passes")
    .values({ hash: hashToken(token), kind, personId, expiresAt: tx.now + LIFETIME_MS[kind] })
    .execute();
  return token;
}

const drop = (tx: Transaction, token: string): Promise<unknown> =>
  tx.writer().deleteFrom("passes").where("hash", "=", hashToken(token)).execute();

/** The token is in the fragment, which no server, proxy log or link preview receives. */
export function createSignInLink(gate: Gate, actor: Actor, personId: string, serviceUrl: string): Promise<string> {
  return gate.store.write(async (tx) => {
    await gate.chain.append(tx, { shop: EVERY_SHOP, action: "person.link", actor, text: { personId } });
    return `${serviceUrl.replace(/\/$/, "")}/console/#sign-in=${await issue(tx, "link", personId)}`;
  });
}

/** Trades a link's token, once, for a session's. */
export function signIn(gate: Gate, linkToken: string): Promise<{ actor: SignedIn; session: string }> {
  return gate.store.write(async (tx) => {
    const [person] = await holderOf(tx, { hash: hashToken(linkToken), kind: "link", now: tx.now });
    if (!person) throw new Refusal(401, "access.link", "This link has been used or has expired. Ask for a new one.");
    const actor = actorForPerson(person);
    await drop(tx, linkToken);
    await gate.chain.append(tx, { shop: EVERY_SHOP, action: "person.sign-in", actor });
    return { actor, session: await issue(tx, "session", person.id) };
  });
}

export async function signOut(gate: Gate, session: string): Promise<void> {
  await gate.store.write((tx) => drop(tx, session));
}

export async function actorForSession(gate: Gate, session: string): Promise<SignedIn | undefined> {
  const [person] = await holderOf(gate.store, { hash: hashToken(session), kind: "session", now: gate.now() });
  return person && actorForPerson(person);
}

/** Another site can make a browser send the cookie, but cannot learn this. */
export const csrfTokenOf = (session: string): string => hashToken(`csrf ${session}`);
