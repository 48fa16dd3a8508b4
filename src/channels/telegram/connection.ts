import type { Localized } from "../../check/types.js";
import { MINUTE, SECOND } from "../../time.js";
import type { Connection, ConnectionContext, Delivery, Outgoing, Pace, Reply } from "../channel.js";
import { failedDelivery, UNANSWERED } from "../http.js";
import { callApi, envelopeOf } from "./api.js";
import { diagnose } from "./diagnose.js";
import { follow, notesOnSent, recall } from "./memory.js";
import { isPrivateChat, messageIdsIn } from "./message.js";
import type { Settings } from "./settings.js";

/** Telegram lets a short run of messages to one chat through faster than its steady rate. */
const CHAT_BURST = 5;
/** It takes 20 messages a minute in a group, and about 60 in a private chat. */
const GROUP_SLOWDOWN = 3;

const said = (description: string): Localized => ({
  ru: `Telegram ответил: ${description}`,
  en: `Telegram answered: ${description}`,
});

function deliveryOf(message: Outgoing, reply: Reply): Delivery {
  const answer = envelopeOf(reply);
  if (answer.ok) {
    const remoteId = messageIdsIn(answer.result);
    return { outcome: "sent", remoteId, reply, notes: notesOnSent(message, answer.result, remoteId) };
  }
  const { error_code: code, description, parameters } = answer;
  // The reader already sees exactly this.
  if (/message is not modified/.test(description)) return { outcome: "sent", reply };
  if (code >= 500 || code === 408) return { outcome: "unknown", reason: UNANSWERED, reply };
  const reason = said(description);
  if (code === 429)
    return { outcome: "retry", reason, reply, afterMs: Number(parameters?.retry_after) * SECOND || undefined };
  // A revoked token is no fault of the message, which can go once there is a new one.
  return { outcome: code === 401 ? "retry" : "refused", reason, reply };
}

function paceOf({ sendsPerSecond, sendsPerChatPerMinute }: Settings, { target: { chatId } }: Outgoing): Pace[] {
  const all = { bucket: "all", intervalMs: SECOND / sendsPerSecond, burst: Math.ceil(sendsPerSecond) };
  if (chatId === undefined) return [all];
  const intervalMs = (MINUTE / sendsPerChatPerMinute) * (isPrivateChat(chatId) ? 1 : GROUP_SLOWDOWN);
  return [all, { bucket: `chat ${chatId}`, intervalMs, burst: CHAT_BURST, perTarget: true }];
}

export function connect(settings: Settings, { notes }: ConnectionContext): Connection {
  return {
    concurrency: 16,
    // A bot gets Telegram's own 429 and keeps its own pace.
    pace: (message, inline) => (inline ? [] : paceOf(settings, message)),
    async publish(message, signal): Promise<Delivery> {
      const result = await callApi(settings, message, signal);
      return "failure" in result ? failedDelivery(result.failure) : deliveryOf(message, result.reply);
    },
    recall: (message) => recall(notes, settings, message),
    follow,
    diagnose: () => diagnose(settings),
  };
}
