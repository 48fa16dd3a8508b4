import { z } from "zod";
import type { JsonObject } from "../../json.js";
import { numberId, textId } from "../marketplace/define.js";
import { at, listAt, numberAt, textAt, timeAt } from "../marketplace/exact-json.js";
import { latestWords, sourceOf } from "../marketplace/items.js";
import type { Call, Intent, Item, Listing, PublishRoute, ReadRoute, StatusRoute } from "../marketplace/marketplace.js";
import { toAttachment } from "../upload.js";
import { ENDPOINTS, post } from "./access.js";
import { messagesFrom } from "./operations.js";

/** The API names a product only by its number. */
const productOf = (raw: unknown): string | undefined => textAt(raw, "sku")?.replace(/^/, "SKU ");

function review(raw: unknown): Item {
  const text = textAt(raw, "text");
  const rating = numberAt(raw, "rating");
  const empty = !text && !numberAt(raw, "photos_amount") && !numberAt(raw, "videos_amount");
  return {
    id: textAt(raw, "id") ?? "",
    source: text,
    subject: { product: productOf(raw), rating },
    wording: `${rating} ${text}`,
    // A reply leaves a review unprocessed unless it asks otherwise, so one with a comment may have its answer.
    unanswerable: empty || Boolean(numberAt(raw, "comments_amount")),
  };
}

function skuOf(raw: unknown): JsonObject {
  const sku = textAt(raw, "sku");
  return sku ? { sku } : {};
}

function question(raw: unknown): Item {
  const author = textAt(raw, "author_name");
  return {
    id: textAt(raw, "id") ?? "",
    source: sourceOf({ text: textAt(raw, "text"), author }),
    subject: { product: productOf(raw), author },
    facts: skuOf(raw),
    // Ozon does not promise that an answer changes the status, so this one may be the shop's.
    unanswerable: Boolean(numberAt(raw, "answers_count")),
  };
}

function chat(history: unknown, { json }: Call): Item[] {
  const messages = messagesFrom(history, "customer");
  const said = messages.map((message) => ({
    text: listAt(message, "data").join("\n"),
    at: timeAt(message, "created_at"),
  }));
  const subject = { product: productOf(at(messages[0], "context")) };
  return [{ id: textAt(json, "chat_id") ?? "", subject, ...latestWords(said) }];
}

const listing = (items: string, status: string, unanswered: Listing["unanswered"]): Listing => ({
  items,
  paging: {
    style: "cursor",
    in: "json",
    size: "limit",
    position: "last_id",
    maxSize: 100,
    defaultSize: 10,
    next: "last_id",
    more: "has_next",
  },
  asksUnanswered: ({ json }) => /^(new|viewed|unprocessed)$/i.test(textAt(json, status) ?? ""),
  unanswered,
});

const reviews = { kind: "review", items: (body: unknown) => listAt(body, "reviews").map(review) } as const;
const oneReview = { kind: "review", items: (body: unknown) => [review(body)] } as const;

export const reads: readonly ReadRoute[] = [
  {
    endpoint: ENDPOINTS.reviews,
    shows: reviews,
    listing: listing(
      "reviews",
      "filters.status",
      ["NEW", "VIEWED"].map((status) => ({ json: { filters: { status } } })),
    ),
  },
  { endpoint: post("/v1/review/list"), shows: reviews, listing: listing("reviews", "status", []) },
  { endpoint: post("/v2/review/info"), shows: oneReview },
  { endpoint: post("/v1/review/info"), shows: oneReview },
  {
    endpoint: ENDPOINTS.questions,
    shows: { kind: "question", items: (body) => listAt(body, "questions").map(question) },
    listing: listing(
      "questions",
      "filter.status",
      ["NEW", "VIEWED", "UNPROCESSED"].map((status) => ({ json: { filter: { status } } })),
    ),
  },
  { endpoint: ENDPOINTS.question, shows: { kind: "question", items: (body) => [question(body)] } },
  { endpoint: ENDPOINTS.history, shows: { kind: "chat", items: chat } },
  { endpoint: post("/v3/chat/list") },
  { endpoint: post("/v2/review/count") },
  { endpoint: post("/v1/review/count") },
  { endpoint: post("/v1/question/count") },
  { endpoint: post("/v1/question/top-sku") },
  { endpoint: ENDPOINTS.comments },
  { endpoint: ENDPOINTS.answers },
  { endpoint: ENDPOINTS.roles },
  { endpoint: ENDPOINTS.seller },
];

export const publishes: readonly PublishRoute[] = [
  {
    endpoint: ENDPOINTS.comment,
    intent: ({ json }) => ({
      operation: "review.reply",
      target: { reviewId: at(json, "review_id"), parentId: textAt(json, "parent_comment_id") },
      text: at(json, "text"),
      facts: { markProcessed: at(json, "mark_review_as_processed") === true },
    }),
    success: (_, { id }) => ({ comment_id: id }),
  },
  {
    endpoint: ENDPOINTS.answer,
    intent: ({ json }) => ({
      operation: "question.answer",
      target: { questionId: at(json, "question_id") },
      text: at(json, "text"),
      facts: skuOf(json),
    }),
    success: (_, { id }) => ({ answer_id: id }),
  },
  {
    endpoint: ENDPOINTS.message,
    intent: ({ json }) => ({
      operation: "chat.message",
      target: { chatId: at(json, "chat_id") },
      text: at(json, "text"),
    }),
    success: () => ({ result: "success" }),
  },
  {
    endpoint: ENDPOINTS.file,
    carries: "base64",
    intent: ({ json }): Intent => ({
      operation: "chat.file",
      target: { chatId: at(json, "chat_id") },
      attachments: [
        toAttachment("file", textAt(json, "name") ?? "", Buffer.from(textAt(json, "base64_content") ?? "", "base64")),
      ],
    }),
    success: () => ({ result: "success" }),
  },
];

const changeStatus = (version: string, kind: string, states: readonly [string, ...string[]]): StatusRoute => ({
  endpoint: post(`/${version}/${kind}/change-status`),
  name: `${kind}/change-status`,
  body: z.object({ [`${kind}_ids`]: z.array(textId), status: z.enum(states) }),
});

export const statuses: readonly StatusRoute[] = [
  changeStatus("v1", "review", ["PROCESSED", "UNPROCESSED"]),
  changeStatus("v2", "review", ["NEW", "VIEWED", "PROCESSED"]),
  changeStatus("v1", "question", ["NEW", "VIEWED", "PROCESSED"]),
  {
    endpoint: post("/v2/chat/read"),
    name: "chat/read",
    body: z.object({
      chat_id: textId,
      from_message_id: z.preprocess((id) => id || undefined, numberId.transform(BigInt).optional()),
    }),
  },
];
