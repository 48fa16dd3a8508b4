import type { Message, Reply } from "../../../channels/channel.js";
import { messageOf } from "../../../channels/marketplace/define.js";
import { Setback } from "../../../channels/marketplace/failure.js";
import type { Intent, PublishRoute } from "../../../channels/marketplace/marketplace.js";
import type { Actor } from "../../../gate/actor.js";
import { type Draft, findDraft } from "../../../gate/draft.js";
import { createNotes } from "../../../gate/notes.js";
import { submit } from "../../../gate/submit.js";
import { DAY, MINUTE } from "../../../time.js";
import { type Door, jsonReply } from "./door.js";

/** For how long after a send ended in doubt the same call is taken for its retry. */
const RETRY_WINDOW_MS = 10 * MINUTE;
const WAITING_MS = 30 * DAY;
const UNSEEN: readonly Draft["status"][] = ["held", "queued", "sending", "unknown", "rejected"];

/** What a draft that was not sent just now answers: success, so that a poller goes on to its next review. */
function standIn(route: PublishRoute, draft: Draft): Reply {
  if (draft.status === "refused") throw new Setback({ outcome: "refused", reason: JSON.parse(draft.note ?? "{}") });
  // The platform has given no id yet, so its time stands in: a number that every client can hold.
  const body = route.success(draft.content, { id: draft.remoteId ?? String(draft.createdAt), at: draft.createdAt });
  return body === undefined ? { status: 204, headers: {}, body: "" } : jsonReply(200, body);
}

const naming = (reply: Reply, { id, status }: Draft): Reply => ({
  ...reply,
  headers: { ...reply.headers, "x-replywall-draft": id, "x-replywall-status": status },
});

/**
 * A chat has no slot, since the same words may rightly be said twice. But a caller also repeats a message that it
 * cannot see in the chat, because it is waiting, and one whose answer was lost. Neither makes a second draft.
 */
function repeatGuard(
  { gate, shop, connection }: Door,
  message: Message,
  { attachments }: Intent,
): { earlier(): Promise<Draft | undefined>; keep(draft: Draft): Promise<void> } {
  const notes = createNotes(gate.store, shop.name, connection.marketplace.name);
  const key = `repeat ${gate.chain.digest(JSON.stringify([message, attachments?.map(({ sha256 }) => sha256)]))}`;
  return {
    async earlier(): Promise<Draft | undefined> {
      const kept = await notes.get<{ id: string; doubted: boolean }>(key);
      const draft = kept && (await findDraft(gate.store, kept.id));
      return draft && (kept.doubted || UNSEEN.includes(draft.status)) ? draft : undefined;
    },
    async keep({ id, status }): Promise<void> {
      if (!UNSEEN.includes(status)) return;
      const doubted = status === "unknown";
      await notes.set([{ key, value: { id, doubted }, ttlMs: doubted ? RETRY_WINDOW_MS : WAITING_MS }]);
    },
  };
}

export async function publish(door: Door, actor: Actor, route: PublishRoute, intent: Intent): Promise<Reply> {
  const { marketplace } = door.connection;
  const message = messageOf(marketplace, intent);
  const guard = marketplace.operations[message.operation]?.slot ? undefined : repeatGuard(door, message, intent);
  const earlier = await guard?.earlier();
  if (earlier) return naming(standIn(route, earlier), earlier);

  const { facts, attachments } = intent;
  const submission = { channel: marketplace.name, message, facts, attachments, inline: true };
  const { draft, delivery } = await submit(door.gate, actor, door.shop, submission);
  await guard?.keep(draft);
  if (delivery?.reply) return naming(delivery.reply, draft);
  if (delivery && delivery.outcome !== "sent") throw new Setback(delivery);
  return naming(standIn(route, draft), draft);
}
