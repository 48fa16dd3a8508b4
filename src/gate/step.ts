import { followSpending } from "../actions/ledger.js";
import type { Localized } from "../check/types.js";
import type { DraftRow, Status } from "../store/schema.js";
import { prepared } from "../store/session.js";
import { insertRows, type Transaction } from "../store/transaction.js";
import type { Actor } from "./actor.js";
import { announceRelease } from "./alerts/outbox.js";
import type { Content, Draft } from "./draft.js";
import { channelOf, type Gate } from "./gate.js";
import { isOvertaken, isWaiting, occupiesSlot, WITHDRAWN } from "./slot.js";

const NEXT: Readonly<Record<Status, readonly Status[]>> = {
  held: ["held", "queued", "released", ...WITHDRAWN],
  queued: ["sending", "held", "sent", ...WITHDRAWN],
  released: ["sending", "held", "sent", ...WITHDRAWN],
  sending: ["sent", "refused", "queued", "released", "unknown"],
  sent: ["sent", "published", "refused", "unknown"],
  unknown: ["sent", "published", "refused", "queued", "released", "rejected"],
  refused: ["held"],
  published: [],
  rejected: [],
  superseded: [],
  expired: [],
};

/** Waiting customers, then deadlines, then ratings from the lowest; within each, the most urgent or oldest. */
function rankOf(draft: Draft): number {
  const TIER = 1e13;
  const UNRATED = 3;
  if (draft.lane !== null || draft.channel === "action") return draft.createdAt;
  if (draft.deadline !== null) return TIER + draft.deadline;
  return (2 + Math.round(draft.content.subject?.rating ?? UNRATED)) * TIER + draft.createdAt;
}

function dueAtOf(draft: Draft, now: number): number | null {
  if (draft.status === "queued") return Math.max(now, draft.content.notBefore ?? 0);
  return isWaiting(draft.status) ? draft.deadline : null;
}

export type Columns = Partial<Omit<DraftRow, "channel">>;

export interface Step {
  action: string;
  actor: Actor;
  status: Status;
  /** A new version. */
  content?: Content | undefined;
  /** Kept with the audit entry: a person's reason, the platform's answer. */
  record?: Record<string, unknown> | undefined;
  /** Shown on the card. */
  note?: Localized | undefined;
  /** The version of the dictionaries that it was judged by. */
  dictionaries?: string | undefined;
  /** Columns to set. A `dueAt` here replaces the one that the status implies. */
  set?: Columns | undefined;
}

const updateDraft = prepared((db, row: DraftRow) => {
  const { status, version, verdict, reasons, groupKey, updatedAt, decidedAt, decidedBy, edited, sentAt } = row;
  const { remoteId, note, attempts, dueAt, position, rank, slot, live, contentSeq, lastSeq } = row;
  return db
    .updateTable("drafts")
    .set({ status, version, verdict, reasons, groupKey, updatedAt, decidedAt, decidedBy, edited, sentAt })
    .set({ remoteId, note, attempts, dueAt, position, rank, slot, live, contentSeq, lastSeq })
    .where("id", "=", row.id);
});

/** Changes when the loop next looks at a draft, which is no step in its life. */
export async function postpone(
  tx: Transaction,
  draft: Draft,
  dueAt: number | null,
  attempts = draft.attempts,
): Promise<void> {
  await updateDraft(tx.writing(), { ...draft, attempts, dueAt: dueAt && Math.ceil(dueAt) });
}

/** The only way a draft is stored or changed: the row and its audit entry go into one commit. */
export async function step(gate: Gate, tx: Transaction, before: Draft, change: Step): Promise<Draft> {
  const { action, actor, content, record, note, dictionaries, set } = change;
  let { status } = change;
  const from = before.version === 0 ? undefined : before.status;
  // After a restore, nobody can say what became of a draft that was waiting when the backup was made.
  const restored = action === "restore" && status === "unknown";
  if (from && !restored && !NEXT[from].includes(status))
    throw new TypeError(`A ${from} draft cannot become ${status}.`);

  if (from && !isWaiting(from) && isWaiting(status) && (await isOvertaken(tx, { ...before, ...set })))
    status = "superseded";

  const draft: Draft = { ...before, status, updatedAt: tx.now, note: note ? JSON.stringify(note) : null, ...set };
  if (content) {
    draft.content = content;
    draft.version++;
    if (content.findings.length > 0 && !content.waived) Object.assign(draft, describeHold(gate, draft));
    else if (status === "held") draft.groupKey = null;
  }
  const text = content || record || note ? { content, ...record, note } : undefined;
  const { id: draftId, shop, channel, version } = draft;
  const seq = await gate.chain.append(tx, {
    shop,
    action,
    actor,
    draftId,
    channel,
    status,
    version,
    dictionaries,
    text,
  });

  draft.lastSeq = seq;
  if (content) draft.contentSeq = seq;
  draft.dueAt = set?.dueAt === undefined ? dueAtOf(draft, tx.now) : set.dueAt && Math.ceil(set.dueAt);
  draft.position = status === "queued" || status === "sending" ? (draft.position ?? seq) : null;
  draft.rank = status === "held" || status === "unknown" ? rankOf(draft) : null;
  draft.live = occupiesSlot(draft) ? 1 : null;

  if (from) await updateDraft(tx.writing(), draft);
  else {
    const { content: _content, erased: _erased, ...row } = draft;
    await insertRows(tx.writing(), "drafts", [row]);
  }
  if (from && channel === "action") await followSpending(tx, draft);
  if (status === "released") announceRelease(gate, tx, draft);
  tx.afterCommit(() => gate.events.emit("step", draft, { action, from }));
  return draft;
}

function describeHold(
  gate: Gate,
  { shop, status, content }: Draft,
): Pick<DraftRow, "verdict" | "reasons" | "groupKey"> {
  const kinds = new Set(content.findings.map(({ kind }) => kind));
  const values = new Set(content.findings.map(({ code, value }) => value && `${code} ${value}`));
  // Only drafts that are held for the same known values can be decided together.
  const grouped = status === "held" && !values.has(undefined);
  return {
    verdict: status === "held" || status === "rejected" ? "hold" : "watch",
    reasons: `,${[...kinds].sort().join(",")},`,
    groupKey: grouped ? gate.chain.digest(JSON.stringify([shop, ...[...values].sort()])).slice(0, 22) : null,
  };
}

export function laneKey(shop: string, draft: Pick<Draft, "channel" | "content">): string | null {
  const lane = channelOf(draft.channel).lane?.(draft.content);
  return lane === undefined ? null : JSON.stringify([shop, draft.channel, lane]);
}
