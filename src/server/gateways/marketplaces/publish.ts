import type { Reply } from "../../../channels/channel.js";
import { messageOf } from "../../../channels/marketplace/define.js";
import { Setback } from "../../../channels/marketplace/failure.js";
import type { Intent, PublishRoute } from "../../../channels/marketplace/marketplace.js";
import type { Actor } from "../../../gate/actor.js";
import type { Draft } from "../../../gate/draft.js";
import { submit } from "../../../gate/submit.js";
import { type Door, jsonReply } from "./door.js";
import { asEarlier, repeatGuard } from "./repeats.js";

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

/** Whoever made a publishing call. */
export interface Caller {
  actor: Actor;
  /** False once it has hung up, and so will not learn the result. */
  isListening(): boolean;
}

export async function publish(door: Door, caller: Caller, route: PublishRoute, intent: Intent): Promise<Reply> {
  const { marketplace } = door.connection;
  const message = messageOf(marketplace, intent);
  const { facts, attachments } = intent;
  const guard = marketplace.operations[message.operation]?.slot ? undefined : repeatGuard(door, message, attachments);
  const submission = { channel: marketplace.name, message, facts, attachments, inline: true, ...guard?.hooks };
  const { draft, delivery } = await submit(door.gate, caller.actor, door.shop, submission).catch(asEarlier);
  if (delivery?.outcome === "sent" && caller.isListening()) await guard?.release();

  // A send is answered before its outcome is committed.
  if (delivery?.reply)
    return naming(delivery.reply, delivery.outcome === "sent" ? { ...draft, status: "sent" } : draft);
  if (delivery && delivery.outcome !== "sent") throw new Setback(delivery);
  return naming(standIn(route, draft), draft);
}
