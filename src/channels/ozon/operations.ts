import { z } from "zod";
import { DAY, HOUR } from "../../time.js";
import type { Outgoing, Sighting } from "../channel.js";
import { numberId, textId } from "../marketplace/define.js";
import { at, listAt, textAt, timeAt } from "../marketplace/exact-json.js";
import { Setback } from "../marketplace/failure.js";
import type { Operation, Read } from "../marketplace/marketplace.js";
import { findMessage, findReply, rejected, textOf } from "../marketplace/sighting.js";
import { ENDPOINTS } from "./access.js";

/** The list of comments is documented as showing only those past moderation, which takes up to seven days. */
const UNSEEN_MS = 8 * DAY;
const CHAT_WINDOW_MS = 48 * HOUR;

const made = (body: unknown, path: string): { remoteId: string } | undefined => {
  const remoteId = textAt(body, path);
  return remoteId === undefined ? undefined : { remoteId };
};

function commentState(comment: unknown): Sighting {
  if (at(comment, "is_rejected") === true) return rejected(textAt(comment, "deviation_reason"));
  return { state: at(comment, "is_published") === false ? "accepted" : "published" };
}

const reviewReply: Operation = {
  about: "review",
  target: z.strictObject({ reviewId: textId, parentId: textId.optional() }),
  endpoint: ENDPOINTS.comment,
  // No limit is documented, so that of an answer to a question is used.
  text: { max: 3_000 },
  slot: "answers",
  unseenMs: UNSEEN_MS,
  request: (message) => ({
    json: {
      review_id: message.target.reviewId,
      parent_comment_id: message.target.parentId,
      text: textOf(message),
      mark_review_as_processed: message.facts?.markProcessed ?? true,
    },
  }),
  confirmation: (body) => made(body, "comment_id"),
  async readBack(message, sent, read): Promise<Sighting> {
    const json = { review_id: message.target.reviewId, limit: 100, sort_dir: "DESC" };
    const own = listAt(await read({ endpoint: ENDPOINTS.comments, json }), "comments")
      .filter((comment) => at(comment, "is_owner") === true)
      .map((comment) => ({
        id: textAt(comment, "id"),
        text: textAt(comment, "text"),
        sighting: commentState(comment),
      }));
    return findReply(own, message, sent);
  },
};

async function questionOf({ target, facts }: Outgoing, read: Read): Promise<{ question_id: unknown; sku: bigint }> {
  const question_id = target.questionId;
  const known = target.sku ?? textAt(facts, "sku");
  const sku = numberId.safeParse(
    known ?? at(await read({ endpoint: ENDPOINTS.question, json: { question_id } }), "sku"),
  );
  if (sku.success) return { question_id, sku: BigInt(sku.data) };
  const reason = { ru: "Неизвестен SKU товара из вопроса.", en: "The SKU of the question's product is not known." };
  throw new Setback({ outcome: "refused", reason });
}

const ANSWER_STATES: Readonly<Record<string, Sighting>> = {
  PUBLISHED: { state: "published" },
  MODERATION_FAILED: rejected(),
  DUPLICATE: {
    state: "refused",
    reason: {
      ru: "Ozon счёл ответ повтором и не опубликовал.",
      en: "Ozon took the answer for a duplicate and did not publish it.",
    },
  },
};

const questionAnswer: Operation = {
  about: "question",
  target: z.strictObject({ questionId: textId, sku: numberId.optional() }),
  endpoint: ENDPOINTS.answer,
  // Under a question, Ozon counts even the seller's own site as advertising.
  text: { min: 2, max: 3_000, noOutsideLinks: true },
  slot: "answers",
  unseenMs: UNSEEN_MS,
  request: async (message, read) => ({ json: { ...(await questionOf(message, read)), text: textOf(message) } }),
  confirmation: (body) => made(body, "answer_id"),
  async readBack(message, sent, read): Promise<Sighting> {
    const body = await read({ endpoint: ENDPOINTS.answers, json: await questionOf(message, read) });
    const shown = listAt(body, "answers").map((answer) => ({
      id: textAt(answer, "id"),
      text: textAt(answer, "text"),
      sighting: ANSWER_STATES[textAt(answer, "status_publication") ?? ""] ?? ({ state: "accepted" } as const),
    }));
    return findReply(shown, message, sent);
  },
};

/** Ozon's prose and its schema disagree on the case of its enums. */
export const messagesFrom = (history: unknown, sender: "seller" | "customer"): unknown[] =>
  listAt(history, "messages").filter((message) => textAt(message, "user.type")?.toLowerCase() === sender);

const chat = {
  about: "chat",
  target: z.strictObject({ chatId: textId }),
  windowMs: CHAT_WINDOW_MS,
  confirmation: (body: unknown) => (textAt(body, "result") ? {} : undefined),
} as const;

const chatMessage: Operation = {
  ...chat,
  endpoint: ENDPOINTS.message,
  text: { max: 1_000 },
  request: (message) => ({ json: { chat_id: message.target.chatId, text: textOf(message) } }),
  async readBack(message, sent, read): Promise<Sighting> {
    const history = await read({ endpoint: ENDPOINTS.history, json: { chat_id: message.target.chatId, limit: 100 } });
    // The text may be any element of `data`: the first is sometimes a label.
    const own = messagesFrom(history, "seller").map((shown) => ({
      id: textAt(shown, "message_id"),
      texts: listAt(shown, "data").map(String),
      at: timeAt(shown, "created_at"),
    }));
    return findMessage(own, message, sent);
  },
};

const chatFile: Operation = {
  ...chat,
  endpoint: ENDPOINTS.file,
  request: ({ target, attachments: [file] }) => ({
    json: {
      chat_id: target.chatId,
      name: file?.fileName,
      base64_content: Buffer.from(file?.bytes ?? []).toString("base64"),
    },
  }),
};

export const operations = {
  "review.reply": reviewReply,
  "question.answer": questionAnswer,
  "chat.message": chatMessage,
  "chat.file": chatFile,
};
