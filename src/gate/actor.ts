import { ROLES, type Role } from "../store/schema.js";
import { Refusal } from "./refusal.js";

/** Who is acting. A decision names the `person`, which is not the same as the `credential` it came through. */
export interface Actor {
  person: string;
  /** `key:ID`, `person:ID`, `cli` or `system`. */
  credential: string;
  role: Role;
  /** Null means every shop. */
  shops: readonly string[] | null;
  scenario?: string | undefined;
}

export const SYSTEM: Actor = { person: "replywall", credential: "system", role: "owner", shops: null };

export const hasRole = (actor: Pick<Actor, "role">, role: Role): boolean =>
  ROLES.indexOf(actor.role) >= ROLES.indexOf(role);

export const seesShop = (actor: Pick<Actor, "shops">, shop: string): boolean => actor.shops?.includes(shop) ?? true;

export function requireRole(actor: Actor, role: Role, what: string): void {
  if (!hasRole(actor, role)) throw new Refusal(403, "access.role", `${what} takes the role "${role}".`);
}
