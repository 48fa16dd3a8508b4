import type { Finding } from "../check/types.js";
import type { Status } from "../store/schema.js";
import type { Transaction } from "../store/transaction.js";
import { type Actor, requireRole } from "./actor.js";
import { writeEdits } from "./dictionaries/edit.js";
import { currentLists } from "./dictionaries/lists.js";
import { type Content, type Draft, findingId, getDraft, latestInSlots } from "./draft.js";
import { type Gate, type Shop, shopOf } from "./gate.js";
import { GRAVE_KINDS } from "./grave.js";
import { applyEdits, blocking, type Edits, judge } from "./judge.js";
import { Refusal } from "./refusal.js";
import { answerSlot, isWaiting, slotTaken } from "./slot.js";
import { type Columns, step } from "./step.js";

export interface Decision {
  /** The version that the person saw. */
  version: number;
  reason?: string | undefined;
}

export interface Approval extends Decision, Edits {
  /** The findings to let through, each by its id or code. */
  waive?: readonly string[] | undefined;
  /** Add the waived files to `media`, so that they are not asked about again. */
  addMedia?: boolean | undefined;
}

/** Where an approved draft goes. */
export const outboundStatus = (shop: Shop, draft: Draft): Status =>
  shop.connections.has(draft.channel) ? "queued" : "released";

export const decidedBy = (tx: Transaction, actor: Actor): Columns => ({
  decidedAt: tx.now,
  decidedBy: actor.person,
  attempts: 0,
});

/** The draft, if it is still as the person saw it. */
async function draftToDecide(
  tx: Transaction,
  actor: Actor,
  id: string,
  { version }: Decision,
  from: readonly Status[],
): Promise<Draft> {
  requireRole(actor, "moderator", "Deciding on a draft");
  const draft = await getDraft(tx, actor, id);
  if (draft.erased) throw new Refusal(409, "draft.erased", "The draft's text has been erased.", { draft });
  if (draft.version === version && from.includes(draft.status)) return draft;
  const who = draft.decidedBy === null ? "" : ` ${draft.decidedBy} decided on it.`;
  const message = `The draft is now ${draft.status}, at version ${draft.version}.${who}`;
  throw new Refusal(409, "draft.conflict", message, { draft });
}

/** The findings that the draft would have after these edits. Nothing is stored. */
export async function preview(gate: Gate, actor: Actor, id: string, edits: Edits): Promise<Draft> {
  const draft = await getDraft(gate.store, actor, id);
  if (draft.erased) return draft;
  const lists = await currentLists(gate, gate.store, shopOf(gate, actor, draft.shop));
  const content = applyEdits(draft, edits);
  return { ...draft, content: { ...content, findings: judge(lists, draft.channel, content), waived: undefined } };
}

export function approve(gate: Gate, actor: Actor, id: string, approval: Approval): Promise<Draft> {
  return gate.store.write(async (tx) => {
    const draft = await draftToDecide(tx, actor, id, approval, ["held"]);
    if (draft.deadline !== null && draft.deadline <= tx.now) {
      throw new Refusal(409, "draft.expired", "The draft's deadline has passed.", { draft });
    }
    const shop = shopOf(gate, actor, draft.shop);
    const lists = await currentLists(gate, tx, shop);
    const edited = applyEdits(draft, approval);
    const changed = edited !== draft.content;
    const findings = judge(lists, draft.channel, edited);
    const waived = waivedBy(actor, findings, approval.waive ?? [], changed ? findings : draft.content.findings);
    const content: Content = { ...edited, findings, waived: waived.map(findingId) };

    const remaining = blocking(shop, draft.channel, content);
    if (remaining.length > 0) {
      throw new Refusal(422, "draft.findings", "The draft still has findings. Edit it, or name them in waive.", {
        findings: remaining,
      });
    }
    if (content.approvers) content.approvals = withApproval(changed ? [] : (content.approvals ?? []), actor);
    const enough = (content.approvals?.length ?? 0) >= (content.approvers ?? 0);

    if (approval.addMedia) {
      const media = waived.flatMap(({ kind, value, target }) =>
        kind === "image" && value && !target ? [{ value }] : [],
      );
      if (media.length > 0) await writeEdits(gate, tx, actor, shop, "media", { add: media });
    }
    return step(gate, tx, draft, {
      action: "approve",
      actor,
      status: enough ? outboundStatus(shop, draft) : "held",
      content: enough ? content : { ...content, waived: undefined },
      record: { reason: approval.reason },
      dictionaries: lists.snapshot.version,
      set: { ...decidedBy(tx, actor), edited: changed ? 1 : draft.edited },
    });
  });
}

/** A code names only findings that the person could see, not one that a dictionary change has added since. */
function waivedBy(
  actor: Actor,
  findings: readonly Finding[],
  names: readonly string[],
  seen: readonly Finding[],
): Finding[] {
  const named = new Set(names);
  for (const finding of seen) if (named.has(finding.code)) named.add(findingId(finding));
  const waived = findings.filter((finding) => named.has(findingId(finding)));
  if (waived.some(({ kind }) => GRAVE_KINDS.includes(kind)))
    requireRole(actor, "owner", "Waiving a secret, card or ID");
  return waived;
}

function withApproval(approvals: readonly string[], actor: Actor): string[] {
  if (!approvals.some((name) => name.toLowerCase() === actor.person.toLowerCase())) return [...approvals, actor.person];
  throw new Refusal(409, "draft.second-approver", "You have approved this already. It needs another person.");
}

export function reject(gate: Gate, actor: Actor, id: string, decision: Decision): Promise<Draft> {
  return gate.store.write(async (tx) => {
    const draft = await draftToDecide(tx, actor, id, decision, ["held", "queued", "released", "unknown"]);
    const record = { reason: decision.reason };
    return step(gate, tx, draft, { action: "reject", actor, status: "rejected", record, set: decidedBy(tx, actor) });
  });
}

/** Settles an `unknown` delivery: the person saw that it arrived, or wants it sent again. */
export function settle(
  gate: Gate,
  actor: Actor,
  id: string,
  decision: Decision & { as: "sent" | "resend" },
): Promise<Draft> {
  return gate.store.write(async (tx) => {
    const draft = await draftToDecide(tx, actor, id, decision, ["unknown"]);
    return step(gate, tx, draft, {
      action: decision.as === "sent" ? "confirm" : "resend",
      actor,
      status: decision.as === "sent" ? "sent" : outboundStatus(shopOf(gate, actor, draft.shop), draft),
      // A new version, so that a second click cannot resend a later `unknown`.
      content: { ...draft.content, waived: draft.content.waived ?? [] },
      record: { reason: decision.reason },
      set: decidedBy(tx, actor),
    });
  });
}

/** Brings a refused draft back to the queue, to be edited. */
export async function reopen(gate: Gate, actor: Actor, id: string, decision: Decision): Promise<Draft> {
  const { shop, channel, content, erased } = await getDraft(gate.store, actor, id);
  const now = erased ? undefined : await shopOf(gate, actor, shop).connections.get(channel)?.recall?.(content);
  return gate.store.write(async (tx) => {
    const draft = await draftToDecide(tx, actor, id, decision, ["refused"]);
    // Worked out afresh: the buyer may have edited the review, and a draft that was to be retried gave its slot up.
    const slot = answerSlot({ ...draft, content: { ...content, facts: { ...content.facts, ...now?.facts } } });
    const occupant = slot === null ? undefined : (await latestInSlots(tx, [slot])).get(slot);
    if (occupant?.live) throw slotTaken(occupant);
    const lists = await currentLists(gate, tx, shopOf(gate, actor, draft.shop));
    const findings = judge(lists, draft.channel, draft.content);
    return step(gate, tx, draft, {
      action: "reopen",
      actor,
      status: "held",
      content: { ...draft.content, findings, waived: undefined, approvals: undefined },
      note: draft.note === null ? undefined : JSON.parse(draft.note),
      dictionaries: lists.snapshot.version,
      set: { slot },
    });
  });
}

/** The submitter takes back a draft that has not begun to go out. Any other is returned as it stands. */
export function withdraw(gate: Gate, actor: Actor, id: string): Promise<Draft> {
  return gate.store.write(async (tx) => {
    const draft = await getDraft(tx, actor, id);
    if (draft.createdBy !== actor.credential) requireRole(actor, "moderator", "Withdrawing another key's draft");
    return isWaiting(draft.status) ? step(gate, tx, draft, { action: "withdraw", actor, status: "superseded" }) : draft;
  });
}
