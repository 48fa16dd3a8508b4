import type { Actor } from "../gate/actor.js";
import { type Gate, shopsOf } from "../gate/gate.js";
import { Refusal } from "../gate/refusal.js";
import { MINUTE } from "../time.js";

/** A node draws up to this share of a minute's allowance at a time, so most requests write nothing. */
const SHARE = 0.02;
/** What a node has drawn is lost when it stops, so it starts with this many and then doubles what it has had. */
const FIRST_DRAW = 16;

interface Allowance {
  minute: number;
  left: number;
  /** In every minute since this node started. */
  drawn: number;
  /** The shared allowance is used up for this minute. */
  spent: boolean;
  drawing?: Promise<void> | undefined;
}

/**
 * Counts `cost` requests against a credential, across all nodes, or throws 429. What is `owed` has been served already:
 * it never throws, and what this minute cannot cover is taken from the next ones.
 */
export type Charge = (actor: Actor, cost?: number, options?: { owed: boolean }) => Promise<void>;

export function createRequestLimit(gate: Gate): Charge {
  const allowances = new Map<string, Allowance>();

  const limitOf = (actor: Actor): number =>
    Math.min(Number.MAX_SAFE_INTEGER, ...shopsOf(gate, actor).map(({ config }) => config.limits.requestsPerMinute));

  async function draw(actor: Actor, allowance: Allowance, cost: number): Promise<void> {
    const limit = limitOf(actor);
    const key = `requests ${actor.credential} ${allowance.minute}`;
    const wanted = Math.min(Math.ceil(limit * SHARE), Math.max(FIRST_DRAW, allowance.drawn));
    const granted = await gate.store.write(async (tx) => {
      const used = (await tx.note<number>(key)) ?? 0;
      const grant = Math.min(limit - used, Math.max(cost, wanted));
      if (grant > 0) tx.setNote(key, used + grant, 2 * MINUTE);
      return Math.max(0, grant);
    });
    allowance.left += granted;
    allowance.drawn += granted;
    allowance.spent = granted === 0;
  }

  return async (actor, cost = 1, options = undefined) => {
    const minute = Math.floor(gate.now() / MINUTE);
    const known = allowances.get(actor.credential);
    const debt = (last: Allowance): number => Math.min(0, last.left + (minute - last.minute - 1) * limitOf(actor));
    const allowance =
      known?.minute === minute
        ? known
        : { minute, left: known ? debt(known) : 0, drawn: known?.drawn ?? 0, spent: false };
    allowances.set(actor.credential, allowance);
    while (allowance.left < cost && !allowance.spent) {
      allowance.drawing ??= draw(actor, allowance, cost - allowance.left).finally(() => {
        allowance.drawing = undefined;
      });
      await allowance.drawing;
    }
    if (allowance.left >= cost || options?.owed) {
      allowance.left -= cost;
      return;
    }
    const retryAfterMs = (minute + 1) * MINUTE - gate.now();
    throw new Refusal(429, "access.rate", "Too many requests this minute. See limits.requestsPerMinute.", {
      retryAfterMs,
    });
  };
}
