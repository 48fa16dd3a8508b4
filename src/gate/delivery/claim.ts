import type { Localized } from "../../check/types.js";
import type { Transaction } from "../../store/transaction.js";
import { MINUTE } from "../../time.js";
import { type Actor, requireRole, SYSTEM } from "../actor.js";
import { currentLists } from "../dictionaries/lists.js";
import { type Draft, getDraft } from "../draft.js";
import { type Gate, type Shop, shopOf } from "../gate.js";
import { blocking, judge } from "../judge.js";
import { Refusal } from "../refusal.js";
import { step } from "../step.js";
import { admit, type Wait } from "./admit.js";

/** How long a caller that publishes by itself has to report the outcome. */
const CALLER_LEASE_MS = 5 * MINUTE;

export const expire = (gate: Gate, tx: Transaction, draft: Draft): Promise<Draft> =>
  step(gate, tx, draft, { action: "expire", actor: SYSTEM, status: "expired" });

/** The last check and the brakes. The draft comes back `sending`, `held` or `expired`, or unchanged with a `wait`. */
export async function claim(
  gate: Gate,
  tx: Transaction,
  { actor, shop, draft, leaseEnd }: { actor: Actor; shop: Shop; draft: Draft; leaseEnd: number },
): Promise<{ draft: Draft; wait?: Wait }> {
  if (draft.erased || (draft.deadline !== null && draft.deadline <= tx.now))
    return { draft: await expire(gate, tx, draft) };

  const lists = await currentLists(gate, tx, shop);
  const dictionaries = lists.snapshot.version;
  const content = { ...draft.content, findings: judge(lists, draft.channel, draft.content) };
  if (blocking(shop, draft.channel, content).length > 0) {
    const again = { ...content, waived: undefined, approvals: undefined };
    return {
      draft: await step(gate, tx, draft, {
        action: "hold",
        actor: SYSTEM,
        status: "held",
        content: again,
        dictionaries,
      }),
    };
  }

  const wait = await admit(tx, shop, draft, false);
  if (wait) return { draft, wait };
  const set = { dueAt: leaseEnd, sentAt: tx.now, attempts: draft.attempts + 1 };
  return { draft: await step(gate, tx, draft, { action: "claim", actor, status: "sending", dictionaries, set }) };
}

/** Only the application that asked for an action runs it. */
async function callersDraft(tx: Transaction, actor: Actor, id: string): Promise<Draft> {
  const draft = await getDraft(tx, actor, id);
  if (draft.channel === "action" && draft.createdBy !== actor.credential)
    requireRole(actor, "owner", "Running another key's action");
  return draft;
}

const conflict = (draft: Draft, wanted: string): Refusal =>
  new Refusal(409, "draft.conflict", `The draft is ${draft.status}; ${wanted}.`, { draft });

/** For a caller that publishes by itself. Of those who claim one released draft, exactly one succeeds. */
export async function claimReleased(gate: Gate, actor: Actor, id: string): Promise<Draft> {
  const { draft, wait } = await gate.store.write(async (tx) => {
    const draft = await callersDraft(tx, actor, id);
    if (draft.status !== "released") throw conflict(draft, "only a released one can be claimed");
    return claim(gate, tx, { actor, shop: shopOf(gate, actor, draft.shop), draft, leaseEnd: tx.now + CALLER_LEASE_MS });
  });
  if (wait?.reason === "frozen") throw new Refusal(423, "gate.frozen", "Sending is frozen. Claim it again later.");
  if (wait) {
    const message = wait.reason === "delay" ? "Its delay has not passed." : "The shop's send limit is reached.";
    throw new Refusal(429, `gate.${wait.reason}`, `${message} Claim it again later.`, { retryAfterMs: wait.ms });
  }
  if (draft.status !== "sending") throw conflict(draft, "it must not be published");
  return draft;
}

export interface Outcome {
  /** `retry` says that it provably did not go out, and releases it again. */
  outcome: "sent" | "refused" | "retry" | "unknown";
  /** The number that the claim returned. A repeated `retry` must not release what someone else has claimed since. */
  claim?: number | undefined;
  remoteId?: string | undefined;
  reason?: string | undefined;
}

async function claimedByCaller({ db }: Transaction, { id }: Draft): Promise<boolean> {
  const claims = await db
    .selectFrom("audit")
    .select(["seq", "credential"])
    .where("draftId", "=", id)
    .where("action", "=", "claim")
    .execute();
  const latest = claims.sort((a, b) => a.seq - b.seq).at(-1);
  return latest !== undefined && latest.credential !== SYSTEM.credential;
}

export function reportOutcome(
  gate: Gate,
  actor: Actor,
  id: string,
  { outcome, claim: number, remoteId, reason }: Outcome,
): Promise<Draft> {
  return gate.store.write(async (tx) => {
    const draft = await callersDraft(tx, actor, id);
    if (!(await claimedByCaller(tx, draft)))
      throw conflict(draft, "only a caller that has claimed it reports an outcome");
    // One approval is one run: an action that failed has to be asked for again.
    const status = outcome !== "retry" ? outcome : draft.channel === "action" ? "refused" : "released";
    if (draft.status === status) return draft;
    const current =
      draft.status === "sending" && (number === undefined ? outcome !== "retry" : number === draft.lastSeq);
    // However late, "sent" is the truth, and stops a resend that has not begun.
    const settles = status === "sent" && ["sending", "unknown", "released"].includes(draft.status);
    if (!current && !settles && !(status === "refused" && draft.status === "unknown")) {
      throw conflict(draft, "this outcome is not of the claim in force; a retry must give its `claim`");
    }
    const note: Localized | undefined = reason === undefined ? undefined : { ru: reason, en: reason };
    return step(gate, tx, draft, {
      action: "outcome",
      actor,
      status,
      note,
      record: { remoteId },
      set: { remoteId: remoteId ?? null },
    });
  });
}
