import { ApiError, type ModerationClient } from "replywall/client";
import { fixId, type Press } from "./buttons.js";
import type { Card } from "./state.js";
import type { Words } from "./words.js";

/** Does what a button says, as the person whose client this is. Returns what to tell them. */
export async function decide(
  person: ModerationClient,
  words: Words,
  card: Card,
  messageId: number,
  press: Press,
): Promise<string> {
  const { verb, draftId: id, version, upTo } = press;
  const onProposal = card.proposal?.messageId === messageId;
  if (card.draftId !== id || onProposal !== (verb === "edit")) return words.stale;
  const draft = await person.draft(id);
  const expected = verb === "reopen" ? ["refused"] : ["held", "unknown"];
  if (draft.version !== version || !expected.includes(draft.status)) {
    return draft.decidedBy ? words.decidedBy(draft.decidedBy) : words.stale;
  }

  const fix = verb === "fix" ? (await person.fixes(id)).fixes.find((one) => fixId(one) === press.fix) : undefined;
  if (verb === "fix" && !fix) return words.stale;
  const asIs = verb === "ok" && draft.channel !== "action" && draft.findings.length > 0;
  const reason = asIs || (onProposal && card.proposal?.waive.length) ? words.asIsReason : undefined;

  if (upTo !== undefined) {
    if (!card.group || upTo > card.group.upTo) return words.stale;
    const decision = fix ? "fix" : verb === "ok" ? "approve" : "reject";
    const { decided, results } = await person.decideGroup({
      group: { ...card.group, upTo },
      decision,
      recipe: fix?.recipe,
      reason,
    });
    if (decided === 0 && results[0]?.error?.code === "access.role") return words.ownerOnly;
    return words.groupDone(decided, results.length - decided);
  }

  if (verb === "no") await person.reject(id, { version });
  else if (verb === "reopen") await person.reopen(id, { version });
  else if (verb === "arrived" || verb === "resend")
    await person.settle(id, { version, as: verb === "arrived" ? "sent" : "resend" });
  else if (fix) await person.approve(id, { version, fields: fix.fields });
  else if (onProposal)
    await person.approve(id, { version, text: card.proposal?.text, waive: card.proposal?.waive, reason });
  else await person.approve(id, { version, waive: draft.findings, reason });
  return words.done;
}

/** The service's "no" in the person's words; undefined for any other failure. */
export function explain(words: Words, error: unknown, userId: number): string | undefined {
  if (!(error instanceof ApiError) || error.status >= 500) return undefined;
  const known: Record<string, string> = {
    "access.person": words.notListed(userId),
    "access.role": words.ownerOnly,
    "access.shop": words.notYours,
    "draft.not-found": words.notYours,
    "draft.findings": words.findingsRemain,
    "draft.second-approver": words.secondApprover,
  };
  if (error.status === 409 && !known[error.code])
    return error.draft?.decidedBy ? words.decidedBy(error.draft.decidedBy) : words.stale;
  return known[error.code] ?? error.message;
}
