import type { Request } from "express";
import { actorForKey } from "../access/keys.js";
import { actingFor } from "../access/people.js";
import { actorForSession, csrfTokenOf } from "../access/sessions.js";
import { hashToken } from "../access/tokens.js";
import type { Actor } from "../gate/actor.js";
import { type Gate, type Shop, shopOf } from "../gate/gate.js";
import { Refusal } from "../gate/refusal.js";
import type { Caller, Service } from "./route.js";

export const SESSION_COOKIE = "replywall_session";
const SESSION_IN_COOKIES = new RegExp(`(?:^|; *)${SESSION_COOKIE}=([\\w-]+)`);

async function requireKey(gate: Gate, key: string | undefined): Promise<Actor & { delegate: boolean }> {
  const actor = key ? await actorForKey(gate, key) : undefined;
  if (actor) return actor;
  throw new Refusal(401, "access.key", 'The key is missing, unknown or revoked. "replywall keys add" makes one.');
}

/** A key in `Authorization`, or a browser's session. */
export async function authenticate(gate: Gate, { headers, method }: Request): Promise<Caller> {
  const session = headers.authorization === undefined ? SESSION_IN_COOKIES.exec(headers.cookie ?? "")?.[1] : undefined;
  if (session === undefined) {
    const key = await requireKey(gate, /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1]);
    const telegramId = headers["x-telegram-user"];
    return typeof telegramId === "string" ? actingFor(gate, key, telegramId) : key;
  }
  const actor = await actorForSession(gate, session);
  if (!actor) throw new Refusal(401, "access.session", "You are signed out. Open a new sign-in link.");
  // Comparing hashes leaks nothing through timing.
  if (method !== "GET" && hashToken(String(headers["x-csrf-token"])) !== hashToken(csrfTokenOf(session))) {
    throw new Refusal(403, "access.csrf", "The X-CSRF-Token header is missing or wrong.");
  }
  return { ...actor, session };
}

/** For a gateway: the key's actor and only shop, with the request counted. Throws `Refusal`. */
export async function admitKey(
  { gate, charge }: Service,
  key: string | undefined,
): Promise<{ actor: Actor; shop: Shop }> {
  const actor = await requireKey(gate, key);
  await charge(actor);
  return { actor, shop: shopOf(gate, actor) };
}
