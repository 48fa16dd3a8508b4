import { z } from "zod";
import { MINUTE } from "../../time.js";
import type { Outgoing, Sighting } from "../channel.js";
import { textId } from "../marketplace/define.js";
import { at, listAt, numberAt, textAt } from "../marketplace/exact-json.js";
import { Setback } from "../marketplace/failure.js";
import type { Endpoint, Operation, Read, Sent } from "../marketplace/marketplace.js";
import { CLOCK_SKEW_MS, findMessage, rejected, saysTheSame, textOf } from "../marketplace/sighting.js";
import { ENDPOINTS } from "./access.js";

/** A reply in moderation is shown at once, so one that stays unseen was probably sent to a wrong id. */
const UNSEEN_MS = 15 * MINUTE;
const EVENT_PAGES = 20;

const ANSWERED_OTHERWISE = {
  ru: "На Wildberries уже есть другой ответ, и этот его не заменил.",
  en: "Wildberries already has another reply, and this one did not replace it.",
};
const NO_CHAT = {
  ru: "Такого чата нет. На Wildberries чат может начать только покупатель.",
  en: "There is no such chat. On Wildberries only a buyer can start one.",
};

async function findAnswer(message: Outgoing, _sent: Sent, read: Read): Promise<Sighting> {
  const answer = at(
    await read({ endpoint: ENDPOINTS.review, query: { id: message.target.reviewId ?? "" } }),
    "data.answer",
  );
  const text = textAt(answer, "text");
  const state = textAt(answer, "state");
  if (saysTheSame(text, message)) {
    return state === "wbRu" ? { state: "published" } : state === "rejected" ? rejected() : { state: "accepted" };
  }
  // Under an edit, or after a rejection, other text may be only the old one read late.
  const taken = text !== undefined && state !== "rejected" && message.operation === "review.reply";
  return taken ? { state: "refused", reason: ANSWERED_OTHERWISE } : { state: "absent" };
}

const review = (endpoint: Endpoint, slot: Operation["slot"]): Operation => ({
  about: "review",
  target: z.strictObject({ reviewId: textId }),
  endpoint,
  text: { min: 2, max: 5_000 },
  slot,
  unseenMs: UNSEEN_MS,
  request: (message) => ({ json: { id: message.target.reviewId, text: textOf(message) } }),
  // Wildberries answers 204 even to a wrong id: only the read-back proves anything.
  confirmation: () => ({}),
  readBack: findAnswer,
});

/** `wbRu` shows the answer; `none` declines the question. No limit is documented, so a review reply's is used. */
const question = (state: "wbRu" | "none", slot: Operation["slot"]): Operation => ({
  about: "question",
  target: z.strictObject({ questionId: textId }),
  endpoint: ENDPOINTS.answer,
  text: { max: 5_000 },
  slot,
  unseenMs: UNSEEN_MS,
  request: (message) => ({ json: { id: message.target.questionId, answer: { text: textOf(message) }, state } }),
  confirmation: (body) => (at(body, "error") === false ? {} : undefined),
  async readBack(message, _sent, read): Promise<Sighting> {
    const body = await read({ endpoint: ENDPOINTS.question, query: { id: message.target.questionId ?? "" } });
    const seen =
      state === "none" ? at(body, "data.state") === state : saysTheSame(textAt(body, "data.answer.text"), message);
    // Answers to questions are moderated, but the API does not show the result.
    return seen ? { state: "accepted", final: true } : { state: "absent" };
  },
});

async function replySignOf({ target, facts }: Outgoing, read: Read): Promise<string> {
  const known = target.replySign ?? textAt(facts, "replySign");
  if (known) return known;
  const chats = listAt(await read({ endpoint: ENDPOINTS.chats }), "result");
  const sign = textAt(
    chats.find((chat) => at(chat, "chatID") === target.chatId),
    "replySign",
  );
  if (sign) return sign;
  throw new Setback({ outcome: "refused", reason: NO_CHAT });
}

const chatMessage: Operation = {
  about: "chat",
  target: z.strictObject({ chatId: textId, replySign: textId.optional() }),
  endpoint: ENDPOINTS.message,
  text: { max: 1_000 },
  request: async (message, read) => ({
    form: [
      { name: "replySign", value: await replySignOf(message, read) },
      ...(textOf(message) ? [{ name: "message", value: textOf(message) }] : []),
      ...message.attachments,
    ],
  }),
  confirmation: (body) => (at(body, "result") ? {} : undefined),
  async readBack(message, sent, read): Promise<Sighting> {
    // Events come oldest first and from every chat, so the message is among the first after it was sent.
    let next = String(Math.floor(sent.at - CLOCK_SKEW_MS));
    for (let page = 0; page < EVENT_PAGES; page++) {
      const body = await read({ endpoint: ENDPOINTS.events, query: { next } });
      const events = listAt(body, "result.events");
      const own = events
        .filter((event) => at(event, "chatID") === message.target.chatId && at(event, "sender") === "seller")
        .map((event) => ({
          id: textAt(event, "eventID"),
          texts: [textAt(event, "message.text") ?? ""],
          at: numberAt(event, "addTimestamp"),
        }));
      const sighting = findMessage(own, message, sent);
      next = textAt(body, "result.next") ?? "";
      if (sighting.state !== "absent" || events.length === 0 || !(Number(next) < sent.at + 2 * MINUTE)) return sighting;
    }
    return { state: "absent" };
  },
};

export const operations = {
  "review.reply": review(ENDPOINTS.reply, "answers"),
  "review.edit": review(ENDPOINTS.editReply, "once"),
  "question.answer": question("wbRu", "answers"),
  "question.edit": question("wbRu", "once"),
  "question.decline": question("none", "answers"),
  "chat.message": chatMessage,
};
