import { z } from "zod";
import { textId } from "../marketplace/define.js";
import { at, listAt, numberAt, textAt } from "../marketplace/exact-json.js";
import { latestWords, sourceOf } from "../marketplace/items.js";
import type { Call, Intent, Item, Listing, PublishRoute, ReadRoute, StatusRoute } from "../marketplace/marketplace.js";
import { ENDPOINTS, get } from "./access.js";

function review(raw: unknown): Item {
  const author = textAt(raw, "userName");
  return {
    id: textAt(raw, "id") ?? "",
    source: sourceOf({ text: textAt(raw, "text"), pros: textAt(raw, "pros"), cons: textAt(raw, "cons"), author }),
    subject: { product: textAt(raw, "productDetails.productName"), rating: numberAt(raw, "productValuation"), author },
  };
}

const question = (raw: unknown): Item => ({
  id: textAt(raw, "id") ?? "",
  source: textAt(raw, "text"),
  subject: { product: textAt(raw, "productDetails.productName") },
  facts: { answer: textAt(raw, "answer.text")?.trim() ?? null },
});

/** From the list of chats or from an event, which carries the signature only when it opens the chat. */
function chat(raw: unknown): Item {
  const replySign = textAt(raw, "replySign");
  return {
    id: textAt(raw, "chatID") ?? "",
    alias: replySign,
    subject: { author: textAt(raw, "clientName"), product: textAt(raw, "goodCard.nmID") },
    facts: replySign ? { replySign } : {},
  };
}

function chatsInEvents(body: unknown): Item[] {
  const byChat = new Map<unknown, unknown[]>();
  for (const event of listAt(body, "result.events")) {
    if (at(event, "sender") !== "client") continue;
    const events = byChat.get(at(event, "chatID")) ?? [];
    byChat.set(at(event, "chatID"), events);
    events.push(event);
  }
  return [...byChat.values()].map((events) => {
    const item = chat(events.find((event) => textAt(event, "replySign")) ?? events[0]);
    const said = events.map((event) => ({ text: textAt(event, "message.text"), at: numberAt(event, "addTimestamp") }));
    return { ...item, ...latestWords(said, item.subject?.author) };
  });
}

const listing = (items: string, maxSize: number, maxEnd: number): Listing => ({
  items,
  paging: {
    style: "offset",
    in: "query",
    size: "take",
    position: "skip",
    maxSize,
    maxEnd,
    total: "data.countUnanswered",
  },
  // Python's `requests` spells it False.
  asksUnanswered: ({ query }) => /^(false|f|0)$/i.test(query?.isAnswered ?? ""),
  unanswered: [{ query: { isAnswered: "false", order: "dateAsc" } }],
});

const reviews = { kind: "review", items: (body: unknown) => listAt(body, "data.feedbacks").map(review) } as const;

export const reads: readonly ReadRoute[] = [
  { endpoint: get("/api/v1/feedbacks"), shows: reviews, listing: listing("data.feedbacks", 5_000, 199_990) },
  { endpoint: get("/api/v1/feedbacks/archive"), shows: reviews },
  { endpoint: ENDPOINTS.review, shows: { kind: "review", items: (body) => [review(at(body, "data"))] } },
  {
    endpoint: get("/api/v1/questions"),
    shows: { kind: "question", items: (body) => listAt(body, "data.questions").map(question) },
    listing: listing("data.questions", 10_000, 10_000),
  },
  { endpoint: ENDPOINTS.question, shows: { kind: "question", items: (body) => [question(at(body, "data"))] } },
  { endpoint: ENDPOINTS.chats, shows: { kind: "chat", items: (body) => listAt(body, "result").map(chat) } },
  { endpoint: ENDPOINTS.events, shows: { kind: "chat", items: chatsInEvents } },
  { endpoint: get("/api/v1/seller/download/{id}"), binary: true },
  { endpoint: get("/api/v1/feedbacks/count") },
  { endpoint: get("/api/v1/feedbacks/count-unanswered") },
  { endpoint: get("/api/v1/questions/count") },
  { endpoint: get("/api/v1/questions/count-unanswered") },
  { endpoint: get("/api/v1/new-feedbacks-questions") },
  { endpoint: get("/api/v1/seller-info") },
  { endpoint: ENDPOINTS.ping },
];

const reply =
  (operation: string) =>
  ({ json }: Call): Intent => ({ operation, target: { reviewId: at(json, "id") }, text: at(json, "text") });

export const publishes: readonly PublishRoute[] = [
  { endpoint: ENDPOINTS.reply, intent: reply("review.reply"), success: () => undefined },
  { endpoint: ENDPOINTS.editReply, intent: reply("review.edit"), success: () => undefined },
  {
    endpoint: ENDPOINTS.answer,
    async intent({ json }, memory): Promise<Intent | undefined> {
      const state = at(json, "state");
      // The same call marks a question as viewed.
      if (at(json, "answer") === undefined || (state !== "wbRu" && state !== "none")) return undefined;
      const { facts } = await memory.recall("question", textAt(json, "id") ?? "");
      // The call edits an answer too. The text that is already shown is a retry, which must not spend the one edit.
      const edits = Boolean(facts?.answer) && facts?.answer !== textAt(json, "answer.text")?.trim();
      const operation = state === "none" ? "question.decline" : edits ? "question.edit" : "question.answer";
      return { operation, target: { questionId: at(json, "id") }, text: at(json, "answer.text") };
    },
    success: () => ({ data: null, error: false, errorText: "", additionalErrors: null }),
  },
  {
    endpoint: ENDPOINTS.message,
    carries: "multipart",
    async intent({ form = [] }, memory): Promise<Intent> {
      const field = (wanted: string): string | undefined =>
        form.flatMap((part) => (part.name === wanted && "value" in part ? part.value : []))[0];
      const replySign = field("replySign") ?? "";
      // In the documentation's examples a signature begins with its chat's id.
      const chatId = (await memory.resolve(replySign)) ?? /^\d+:[^:]+(?=:)/.exec(replySign)?.[0] ?? replySign;
      const attachments = form.flatMap((part) => ("bytes" in part ? { ...part, name: "file" } : []));
      return {
        operation: "chat.message",
        target: { chatId },
        text: field("message"),
        facts: { replySign },
        attachments,
      };
    },
    success: ({ target }, { at: addTime }) => ({ result: { addTime, chatID: target.chatId }, errors: [] }),
  },
];

export const statuses: readonly StatusRoute[] = [
  {
    endpoint: ENDPOINTS.answer,
    name: "wasViewed",
    applies: ({ json }) => at(json, "wasViewed") !== undefined && !at(json, "answer"),
    body: z.object({ id: textId, wasViewed: z.boolean() }),
  },
];
