import { z } from "zod";
import { HOUR } from "../../time.js";
import type { Outgoing, Sighting } from "../channel.js";
import { numberId } from "../marketplace/define.js";
import { at, listAt, textAt, timeAt } from "../marketplace/exact-json.js";
import type { Call, Operation, Read, Sent } from "../marketplace/marketplace.js";
import { findMessage, findReply, rejected, type Shown, textOf } from "../marketplace/sighting.js";
import { ENDPOINTS } from "./access.js";

const UNSEEN_MS = HOUR;
const MAX_PAGES = 20;

const STATES: Readonly<Record<string, Sighting>> = {
  PUBLISHED: { state: "published" },
  BANNED: rejected(),
  DELETED: {
    state: "refused",
    reason: { ru: "Ответ удалён с площадки.", en: "The reply was deleted from the platform." },
  },
};

/** Ids are JSON numbers of up to 19 digits. */
export const int64 = (id: string | undefined): bigint | undefined => (id === undefined ? undefined : BigInt(id));

/** A gateway's caller names the account in its path, which saves looking it up. */
function paramsOf({ facts }: Outgoing): Call["params"] {
  const businessId = textAt(facts, "businessId");
  return businessId === undefined ? undefined : { businessId };
}

async function readAll(read: Read, call: Call, path: string): Promise<unknown[]> {
  const all: unknown[] = [];
  let pageToken: string | undefined;
  for (let page = 0; page < MAX_PAGES && (page === 0 || pageToken); page++) {
    const body = await read({ ...call, query: { limit: "50", ...call.query, ...(pageToken && { pageToken }) } });
    all.push(...listAt(body, path));
    pageToken = textAt(body, "result.paging.nextPageToken");
  }
  return all;
}

const ownTexts = (texts: readonly unknown[]): Shown[] =>
  texts
    .filter((text) => at(text, "author.type") !== "USER")
    .map((text) => ({
      id: textAt(text, "id"),
      text: textAt(text, "text"),
      sighting: STATES[textAt(text, "status") ?? ""] ?? { state: "accepted" },
    }));

const confirmed =
  (idPath?: string): Operation["confirmation"] =>
  (body) =>
    at(body, "status") === "OK" ? { remoteId: idPath && textAt(body, idPath) } : undefined;

const comment = {
  about: "review",
  endpoint: ENDPOINTS.comment,
  text: { max: 4_096 },
  unseenMs: UNSEEN_MS,
  request(message: Outgoing): Omit<Call, "endpoint"> {
    const { reviewId, commentId, parentId } = message.target;
    const comment = { id: int64(commentId), parentId: int64(parentId), text: textOf(message) };
    return { params: paramsOf(message), json: { feedbackId: int64(reviewId), comment } };
  },
  confirmation: confirmed("result.id"),
  async readBack(message: Outgoing, sent: Sent, read: Read): Promise<Sighting> {
    const { reviewId, commentId } = message.target;
    const call = { endpoint: ENDPOINTS.comments, params: paramsOf(message), json: { feedbackId: int64(reviewId) } };
    return findReply(ownTexts(await readAll(read, call, "result.comments")), message, sent, commentId !== undefined);
  },
} as const;

/** One call answers a question, edits an answer and comments on one. */
const underQuestion = (type: "QUESTION" | "ANSWER", operationType: "CREATE" | "UPDATE"): Omit<Operation, "target"> => ({
  endpoint: ENDPOINTS.answer,
  text: { max: 5_000 },
  unseenMs: UNSEEN_MS,
  request(message): Omit<Call, "endpoint"> {
    const entity = { id: int64(message.target.questionId ?? message.target.answerId), type };
    const subject = operationType === "CREATE" ? { parentEntityId: entity } : { entityId: entity };
    return { params: paramsOf(message), json: { operationType, ...subject, text: textOf(message) } };
  },
  confirmation: confirmed("result.entity.id"),
  async readBack(message, sent, read): Promise<Sighting> {
    const { questionId, answerId } = message.target;
    const json = type === "QUESTION" ? { questionId: int64(questionId) } : { answerIds: [int64(answerId)] };
    const answers = await readAll(
      read,
      { endpoint: ENDPOINTS.answers, params: paramsOf(message), json },
      "result.answers",
    );
    const texts = type === "ANSWER" && operationType === "CREATE" ? listAt(answers[0], "comments") : answers;
    return findReply(ownTexts(texts), message, sent, operationType === "UPDATE");
  },
});

const chat = { about: "chat", target: z.strictObject({ chatId: numberId }), confirmation: confirmed() } as const;
const inChat = (message: Outgoing): Omit<Call, "endpoint"> => ({
  params: paramsOf(message),
  query: { chatId: message.target.chatId ?? "" },
});

const chatMessage: Operation = {
  ...chat,
  endpoint: ENDPOINTS.message,
  text: { max: 4_096 },
  request: (message) => ({ ...inChat(message), json: { message: textOf(message) } }),
  async readBack(message, sent, read): Promise<Sighting> {
    const own = (await readAll(read, { endpoint: ENDPOINTS.history, ...inChat(message) }, "result.messages"))
      .filter((shown) => at(shown, "sender") === "PARTNER")
      .map((shown) => ({
        id: textAt(shown, "messageId"),
        texts: [textAt(shown, "message")],
        at: timeAt(shown, "createdAt"),
      }));
    return findMessage(own, message, sent);
  },
};

const underAnswer = z.strictObject({ answerId: numberId });

export const operations = {
  "review.reply": {
    ...comment,
    target: z.strictObject({ reviewId: numberId, parentId: numberId.optional() }),
    slot: "answers",
  },
  "review.edit": { ...comment, target: z.strictObject({ reviewId: numberId, commentId: numberId }) },
  "question.answer": {
    ...underQuestion("QUESTION", "CREATE"),
    about: "question",
    target: z.strictObject({ questionId: numberId }),
    slot: "answers",
  },
  "question.edit": { ...underQuestion("ANSWER", "UPDATE"), target: underAnswer },
  "question.comment": { ...underQuestion("ANSWER", "CREATE"), target: underAnswer },
  "chat.message": chatMessage,
  "chat.file": {
    ...chat,
    endpoint: ENDPOINTS.file,
    request: (message) => ({ ...inChat(message), form: message.attachments }),
  },
} as const satisfies Record<string, Operation>;
