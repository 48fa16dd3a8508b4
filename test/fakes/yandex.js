// Yandex Market's review, question and chat calls on loopback. See marketplace.js for what a test can do with it.
import { randomUUID } from "node:crypto";
import { fakeMarketplace, iso, pageAfter } from "./marketplace.js";

export const BUSINESS_ID = 777_001;

const STATES = { published: "PUBLISHED", pending: "UNMODERATED", rejected: "BANNED" };
const PER_HOUR = [
  [/goods-questions\/update|skip-reaction/, 500],
  [/goods-questions|update|message|send/, 1000],
  [/./, 5000],
];

const error = (status, message) => ({
  status: "ERROR",
  errors: [{ code: status === 420 ? "LIMIT_EXCEEDED" : "ERROR", message }],
});
const refuse = (status, message) => [status, error(status, message)];
const ok = (result) => [200, { status: "OK", result }];

/** A test may change `scopes` on the fake, and set `reopened` on a review that its author has edited. */
function routes(shop) {
  shop.scopes = ["COMMUNICATION"];
  const votes = { likes: 0, dislikes: 0 };
  const isOpen = (item) => item.reopened || shop.shown(item).length === 0;
  const review = (item) => ({
    feedbackId: BigInt(item.id),
    createdAt: iso(item.at),
    needReaction: isOpen(item),
    identifiers: { offerId: item.product },
    author: item.author,
    description: { comment: item.text, advantages: item.pros, disadvantages: item.cons },
    statistics: { rating: item.rating, commentsCount: item.replies.length },
  });
  const question = (item) => ({
    questionIdentifiers: { id: BigInt(item.id), offerId: item.product },
    businessId: BUSINESS_ID,
    text: item.text,
    createdAt: iso(item.at),
    votes,
    author: { type: "USER", name: item.author },
  });
  const written = ({ id, text, at, buyer }) => ({
    id: BigInt(id),
    text,
    canModify: !buyer,
    author: { type: buyer ? "USER" : "BUSINESS" },
    status: STATES[shop.moderate(text)] ?? "UNMODERATED",
    createdAt: iso(at),
  });
  const comment = (item, reply) => ({ ...written(reply), feedbackId: BigInt(item.id) });
  const answer = (item, reply) => ({
    ...written(reply),
    questionId: BigInt(item.id),
    votes,
    comments: (reply.replies ?? []).map((under) => ({ ...written(under), answerId: BigInt(reply.id) })),
  });

  function paged(name, items, { limit = 25, page_token, pageToken = page_token }, show, more = {}) {
    if (limit > 100) return refuse(400, "limit is too large");
    const { page, last, more: hasNext } = pageAfter(items, pageToken, Number(limit));
    return ok({ [name]: page.map(show), paging: hasNext ? { nextPageToken: last } : {}, ...more });
  }
  const numbered = (replies) => replies.map((reply, order) => ({ ...reply, order }));
  const on = (items, idOf, handle) => (call) =>
    items.has(String(idOf(call))) ? handle(items.get(String(idOf(call))), call) : refuse(404, "not found");
  const findAnswer = (id) =>
    [...shop.questions.values()].flatMap((item) =>
      item.replies.flatMap((reply) => (reply.id === String(id) ? { item, reply } : [])),
    )[0];
  const inChat = (handle) => on(shop.chats, ({ query }) => query.chatId, handle);
  const sending = (send) =>
    inChat((chat, { body }) => {
      if (chat.closed) return refuse(400, "Chat is finished");
      send(chat, body);
      return [200, { status: "OK" }];
    });

  return {
    "POST /v2/auth/token": () => ok({ apiKey: { name: "replywall", authScopes: shop.scopes } }),
    "GET /v2/campaigns": () => [200, { campaigns: [{ id: 1, business: { id: BUSINESS_ID, name: "Lumera" } }] }],
    "POST v2 goods-feedback": ({ query, body }) =>
      paged(
        "feedbacks",
        [...shop.reviews.values()].filter((item) => body.reactionStatus !== "NEED_REACTION" || isOpen(item)),
        query,
        review,
      ),
    "POST v2 goods-feedback/skip-reaction": () => [200, { status: "OK" }],
    "POST v2 goods-feedback/comments": on(
      shop.reviews,
      ({ body }) => body.feedbackId,
      (item, { query }) => paged("comments", numbered(shop.shown(item)), query, (reply) => comment(item, reply)),
    ),
    "POST v2 goods-feedback/comments/update": on(
      shop.reviews,
      ({ body }) => body.feedbackId,
      (item, { body }) => {
        const { id, text } = body.comment;
        if (/https?:\/\//.test(text)) return refuse(400, "Illegal url in comment text.");
        if (item.replies.some((reply) => reply.text === text)) return refuse(400, "Duplicate comment.");
        const old = item.replies.find((reply) => reply.id === String(id));
        if (id && !old) return refuse(404, "not found");
        item.reopened = false;
        return ok(comment(item, old ? shop.edit("review", item, old, text) : shop.accept("review", item, text)));
      },
    ),
    "POST v1 goods-questions"({ query, body }) {
      const items = [...shop.questions.values()].filter((item) => !body.needAnswer || isOpen(item));
      return paged("questions", items, query, question, { totalCount: items.length });
    },
    "POST v1 goods-questions/answers"({ query, body }) {
      const found = body.answerIds && findAnswer(body.answerIds[0]);
      const item = found?.item ?? shop.questions.get(String(body.questionId));
      if (!item) return refuse(404, "not found");
      return paged("answers", numbered(found ? [found.reply] : shop.shown(item)), query, (reply) =>
        answer(item, reply),
      );
    },
    "POST v1 goods-questions/update"({ body: { operationType, entityId, parentEntityId, text } }) {
      const made = ({ id }, type) => ok({ entity: { id: BigInt(id), type } });
      const item = parentEntityId?.type === "QUESTION" && shop.questions.get(String(parentEntityId.id));
      if (item) return made(shop.accept("question", item, text), "ANSWER");
      const found = findAnswer((entityId ?? parentEntityId).id);
      if (!found) return refuse(404, "not found");
      if (operationType === "UPDATE") return made(shop.edit("question", found.item, found.reply, text), "ANSWER");
      found.reply.replies ??= [];
      return made(shop.accept("answer", found.reply, text), "COMMENT");
    },
    "POST v2 chats/history": inChat((chat, { query }) => {
      const show = ({ id, text, at, buyer }) => ({
        messageId: BigInt(id),
        createdAt: iso(at),
        sender: buyer ? "CUSTOMER" : "PARTNER",
        message: text,
      });
      return paged("messages", numbered(chat.replies), query, show, {
        context: { type: "DIRECT", customer: { name: chat.author } },
      });
    }),
    "POST v2 chats/message": sending((chat, body) => shop.accept("chat", chat, body.message)),
    "POST v2 chats/file/send": sending((chat, { files }) => shop.accept("chat", chat, undefined, { files })),
  };
}

export function fakeYandex({ apiKey = randomUUID(), ...options } = {}) {
  return fakeMarketplace(
    {
      specs: ["yandex-market"],
      settings: { apiKey },
      headers: { "api-key": apiKey },
      authorized: (headers) => headers["api-key"] === apiKey,
      // Past 2^53, where neighbours are equal as doubles.
      newId: (order) => 9_000_000_000_000_000_000n + BigInt(order),
      template: (path) => path.replace(new RegExp(`^/(v\\d)/businesses/${BUSINESS_ID}/`), "$1 "),
      publishing: /^POST .*\/(update|message|send)$/,
      fileField: "file",
      limit({ path }) {
        const [, perHour] = PER_HOUR.find(([pattern]) => pattern.test(path));
        return { bucket: path, perSecond: perHour / 3600, burst: perHour };
      },
      // The header is a date, which has no fractions of a second.
      throttle: (seconds) => [
        420,
        { "x-ratelimit-resource-until": new Date(Math.ceil(Date.now() / 1000 + seconds) * 1000).toUTCString() },
      ],
      error,
      routes,
    },
    options,
  );
}
