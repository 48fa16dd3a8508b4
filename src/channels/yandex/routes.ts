import { z } from "zod";
import type { JsonObject } from "../../json.js";
import { numberId } from "../marketplace/define.js";
import { at, listAt, numberAt, textAt, timeAt } from "../marketplace/exact-json.js";
import { latestWords, sourceOf } from "../marketplace/items.js";
import type { Call, Intent, Item, Listing, PublishRoute, ReadRoute, StatusRoute } from "../marketplace/marketplace.js";
import { textOf } from "../marketplace/sighting.js";
import { ENDPOINTS } from "./access.js";
import { int64 } from "./operations.js";

function review(raw: unknown): Item {
  const author = textAt(raw, "author");
  const rating = numberAt(raw, "statistics.rating");
  const words = {
    text: textAt(raw, "description.comment"),
    pros: textAt(raw, "description.advantages"),
    cons: textAt(raw, "description.disadvantages"),
  };
  return {
    id: textAt(raw, "feedbackId") ?? "",
    source: sourceOf({ ...words, author }),
    subject: { product: textAt(raw, "identifiers.offerId"), rating, author },
    wording: `${rating} ${sourceOf(words)}`,
  };
}

function question(raw: unknown): Item {
  const author = textAt(raw, "author.name");
  return {
    id: textAt(raw, "questionIdentifiers.id") ?? "",
    source: sourceOf({ text: textAt(raw, "text"), author }),
    subject: { product: textAt(raw, "questionIdentifiers.offerId"), author },
  };
}

function chat(history: unknown, { query }: Call): Item[] {
  const author = textAt(history, "result.context.customer.name");
  const said = listAt(history, "result.messages")
    .filter((message) => at(message, "sender") === "CUSTOMER")
    .map((message) => ({ text: textAt(message, "message"), at: timeAt(message, "createdAt") }));
  return [{ id: query?.chatId ?? "", subject: { author }, ...latestWords(said, author) }];
}

const listing = (items: string, filter: string, value: unknown): Listing => ({
  items,
  paging: {
    style: "cursor",
    in: "query",
    size: "limit",
    position: "pageToken",
    positionAlias: "page_token",
    maxSize: 50,
    defaultSize: 25,
    next: "result.paging.nextPageToken",
  },
  asksUnanswered: ({ json }) => at(json, filter) === value,
  unanswered: [{ json: { [filter]: value } }],
});

export const reads: readonly ReadRoute[] = [
  {
    endpoint: ENDPOINTS.reviews,
    shows: { kind: "review", items: (body) => listAt(body, "result.feedbacks").map(review) },
    listing: listing("result.feedbacks", "reactionStatus", "NEED_REACTION"),
  },
  {
    endpoint: ENDPOINTS.questions,
    shows: { kind: "question", items: (body) => listAt(body, "result.questions").map(question) },
    listing: listing("result.questions", "needAnswer", true),
  },
  { endpoint: ENDPOINTS.history, shows: { kind: "chat", items: chat } },
  { endpoint: ENDPOINTS.comments },
  { endpoint: ENDPOINTS.answers },
  { endpoint: ENDPOINTS.chats },
  { endpoint: ENDPOINTS.chat },
  { endpoint: ENDPOINTS.oneMessage },
  { endpoint: ENDPOINTS.campaigns },
  { endpoint: ENDPOINTS.token },
];

const factsOf = ({ params }: Call): JsonObject => ({ businessId: params?.businessId ?? "" });
const inChat = (call: Call): Pick<Intent, "target" | "facts"> => ({
  target: { chatId: call.query?.chatId },
  facts: factsOf(call),
});

/** The other source is a brand's advertising account. */
const asSeller = ({ query }: Call): boolean => (query?.sourceType ?? "SELLER") === "SELLER";

/** Generated clients send null or 0 for an id that they leave out. */
const optionalId = (json: unknown, path: string): unknown => at(json, path) || undefined;

const UNDER_QUESTION: Readonly<Record<string, readonly [operation: string, idName: string]>> = {
  "CREATE QUESTION": ["question.answer", "questionId"],
  "CREATE ANSWER": ["question.comment", "answerId"],
  "UPDATE ANSWER": ["question.edit", "answerId"],
};

export const publishes: readonly PublishRoute[] = [
  {
    endpoint: ENDPOINTS.comment,
    intent(call): Intent | undefined {
      if (!asSeller(call)) return undefined;
      const { json } = call;
      const reviewId = at(json, "feedbackId");
      const commentId = optionalId(json, "comment.id");
      const rest = { text: at(json, "comment.text"), facts: factsOf(call) };
      if (commentId) return { operation: "review.edit", target: { reviewId, commentId }, ...rest };
      return {
        operation: "review.reply",
        target: { reviewId, parentId: optionalId(json, "comment.parentId") },
        ...rest,
      };
    },
    success: (message, { id }) => ({
      status: "OK",
      result: {
        id: int64(message.target.commentId ?? id),
        feedbackId: int64(message.target.reviewId),
        parentId: int64(message.target.parentId),
        text: textOf(message),
        status: "UNMODERATED",
      },
    }),
  },
  {
    endpoint: ENDPOINTS.answer,
    intent(call): Intent | undefined {
      const type = textAt(call.json, "operationType");
      const entity = at(call.json, type === "CREATE" ? "parentEntityId" : "entityId");
      const [operation, idName] = UNDER_QUESTION[`${type} ${textAt(entity, "type")}`] ?? [];
      if (!operation || !idName) return undefined;
      return { operation, target: { [idName]: at(entity, "id") }, text: at(call.json, "text"), facts: factsOf(call) };
    },
    success({ operation, target }, { id }): unknown {
      const type = operation === "question.comment" ? "COMMENT" : "ANSWER";
      return {
        status: "OK",
        result: { entity: { id: int64(operation === "question.edit" ? target.answerId : id), type } },
      };
    },
  },
  {
    endpoint: ENDPOINTS.message,
    intent: (call) => ({ operation: "chat.message", ...inChat(call), text: at(call.json, "message") }),
    success: () => ({ status: "OK" }),
  },
  {
    endpoint: ENDPOINTS.file,
    carries: "multipart",
    intent: (call) => ({
      operation: "chat.file",
      ...inChat(call),
      attachments: call.form?.flatMap((part) => ("bytes" in part && part.name === "file" ? part : [])) ?? [],
    }),
    success: () => ({ status: "OK" }),
  },
];

export const statuses: readonly StatusRoute[] = [
  {
    endpoint: ENDPOINTS.skip,
    name: "skip-reaction",
    applies: asSeller,
    body: z.object({ feedbackIds: z.array(numberId.transform(BigInt)) }),
  },
];
