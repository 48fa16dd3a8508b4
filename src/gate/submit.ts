import type { Attachment, Background, Delivery, DraftChannel, Message, Note } from "../channels/channel.js";
import type { Status } from "../store/schema.js";
import type { Transaction } from "../store/transaction.js";
import type { Actor } from "./actor.js";
import { admit, leaseEnd } from "./delivery/admit.js";
import { deliver } from "./delivery/deliver.js";
import { currentLists } from "./dictionaries/lists.js";
import { type Content, type Draft, newId } from "./draft.js";
import { saveFiles } from "./files.js";
import type { Gate, Shop } from "./gate.js";
import { blocking, judge } from "./judge.js";
import { readNotes, setNotes } from "./notes.js";
import { earlierDraft } from "./repeat.js";
import { answerSlot, streamSlot } from "./slot.js";
import { laneKey, step } from "./step.js";

export interface Submission extends Background, Pick<Content, "problems" | "notBefore" | "approvers"> {
  channel: DraftChannel;
  message: Message;
  attachments?: readonly Attachment[] | undefined;
  idempotencyKey?: string | undefined;
  /** A gateway's caller is waiting: if nothing stands in the way, deliver now. That caller owns any retry. */
  inline?: boolean | undefined;
  /** Names something that keeps changing, such as a streamed message: this draft supersedes the one waiting for it. */
  stream?: string | undefined;
  /** Store it unjudged and queued; it is judged this much later, unless a newer draft of its stream comes first. */
  settleMs?: number | undefined;
  /** It cannot wait for a person: with findings it is recorded as `rejected`, not `held`. */
  rejectIfHeld?: boolean | undefined;
  /** Runs inside the commit, before the check. `rejected` does what `rejectIfHeld` does. */
  inspect?(tx: Transaction, draft: Draft): Promise<Pick<Content, "problems"> & { rejected: boolean }>;
  /** The channel's notes to store in the same commit as the new draft. */
  notes?(draft: Draft): readonly Note[];
}

export interface Submitted {
  draft: Draft;
  /** False when an earlier submission is returned in its place. */
  created: boolean;
  /** Set when it was delivered inline. */
  delivery?: Delivery;
}

/** Checks a message and stores it. The draft and its audit entry are on disk before this resolves. */
export async function submit(gate: Gate, actor: Actor, shop: Shop, submission: Submission): Promise<Submitted> {
  const { channel, message, attachments = [], settleMs } = submission;
  const connection = shop.connections.get(channel);
  const recalled = await connection?.recall?.(message);
  const blank = blankDraft(gate, actor, shop, submission, recalled ?? {});

  const stored = await gate.store.write(async (tx): Promise<Submitted> => {
    const earlier = await earlierDraft(gate, tx, actor, blank);
    if (earlier) return { draft: earlier, created: false };

    const lists = await currentLists(gate, tx, shop);
    const { rejected, ...added } = (await submission.inspect?.(tx, blank)) ?? {};
    const content: Content = { ...blank.content, ...added };
    const followed = await connection?.follow?.(content, readNotes(tx, shop.name, channel));
    if (followed) content.facts = { ...content.facts, ...followed.facts };
    const unjudged = settleMs !== undefined && connection !== undefined;
    if (unjudged) content.notBefore = tx.now + settleMs;
    else content.findings = judge(lists, channel, content);

    let status: Status = connection ? "queued" : "released";
    if (blocking(shop, channel, content).length > 0) status = rejected || submission.rejectIfHeld ? "rejected" : "held";
    else if (connection && submission.inline && !(await admit(tx, shop, { ...blank, content }, true)))
      status = "sending";

    await saveFiles(tx, attachments);
    const set = status === "sending" ? { dueAt: leaseEnd(gate, tx), sentAt: tx.now, attempts: 1 } : undefined;
    const dictionaries = unjudged ? undefined : lists.snapshot.version;
    const draft = await step(gate, tx, blank, { action: "submit", actor, status, content, dictionaries, set });
    if (followed && status !== "held" && status !== "rejected") setNotes(tx, shop.name, channel, followed.notes);
    if (submission.notes) setNotes(tx, shop.name, channel, submission.notes(draft));
    return { draft, created: true };
  });

  if (!connection || !stored.created || stored.draft.status !== "sending") return stored;
  return { created: true, ...(await deliver(gate, connection, stored.draft, { attachments, inline: true })) };
}

function blankDraft(gate: Gate, actor: Actor, shop: Shop, submission: Submission, recalled: Background): Draft {
  const { channel, message, idempotencyKey, stream } = submission;
  const now = gate.now();
  const deadlines = [submission.deadline, recalled.deadline].filter((deadline) => deadline !== undefined);
  const content: Content = {
    ...message,
    attachments: submission.attachments?.map(({ bytes: _bytes, ...info }) => info) ?? [],
    // What the channel saw for itself outranks what the agent says.
    source: recalled.source ?? submission.source,
    subject: recalled.subject ?? submission.subject,
    deadline: deadlines.length > 0 ? Math.min(...deadlines) : undefined,
    facts: recalled.facts || submission.facts ? { ...recalled.facts, ...submission.facts } : undefined,
    problems: submission.problems,
    notBefore: submission.notBefore,
    approvers: submission.approvers,
    findings: [],
  };
  const slot =
    stream === undefined ? answerSlot({ shop: shop.name, channel, content }) : streamSlot(shop.name, channel, stream);
  const request = slot !== null || idempotencyKey !== undefined ? [channel, message, content.attachments] : undefined;

  return {
    id: newId(now),
    shop: shop.name,
    channel,
    operation: message.operation,
    status: "held",
    version: 0,
    verdict: "pass",
    reasons: "",
    groupKey: null,
    createdAt: now,
    createdBy: actor.credential,
    updatedAt: now,
    deadline: content.deadline ?? null,
    decidedAt: null,
    decidedBy: null,
    edited: 0,
    sentAt: null,
    remoteId: null,
    note: null,
    attempts: 0,
    dueAt: null,
    position: null,
    rank: null,
    lane: laneKey(shop.name, { channel, content }),
    slot,
    live: null,
    idempotencyKey: idempotencyKey === undefined ? null : JSON.stringify([shop.name, idempotencyKey]),
    requestDigest: request ? requestDigest(gate, request, submission) : null,
    contentSeq: 0,
    lastSeq: 0,
    content,
    erased: false,
  };
}

/** Two digests: of what goes out, and of what came with it. A slot compares the first, an idempotency key both. */
function requestDigest(gate: Gate, outgoing: unknown, { source, facts, idempotencyKey }: Submission): string {
  const rest = idempotencyKey === undefined ? "" : gate.chain.digest(JSON.stringify([source, facts]));
  return `${gate.chain.digest(JSON.stringify(outgoing))} ${rest}`;
}
