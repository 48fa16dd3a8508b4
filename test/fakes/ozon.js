// Ozon's review, question and chat calls on loopback. See marketplace.js for what a test can do with it.
import { randomUUID } from "node:crypto";
import { fakeMarketplace, iso, pageAfter } from "./marketplace.js";

const SKU = 1_234_567_890;
const CODES = { 400: 3, 401: 16, 403: 7, 404: 5, 429: 8 };
const ANSWER_STATES = { published: "PUBLISHED", pending: "AWAITING_MODERATION", rejected: "MODERATION_FAILED" };

const error = (status, message) => ({ code: CODES[status] ?? 13, message });
const refuse = (status, message) => [status, error(status, message)];

/** A test may change `subscription`, `roles` and `expiresAt` on the fake. */
function routes(shop) {
  const statusOf = (item) => item.status ?? "NEW";
  const matches = (item, status = "ALL") =>
    status === "ALL" || status === statusOf(item) || (status === "UNPROCESSED" && statusOf(item) !== "PROCESSED");
  const common = (item) => ({
    id: item.id,
    sku: SKU,
    text: item.text,
    status: statusOf(item),
    published_at: iso(item.at),
  });
  const review = (item) => ({
    ...common(item),
    rating: item.rating,
    comments_amount: shop.shown(item).length,
    photos_amount: 0,
    videos_amount: 0,
  });
  const question = (item) => ({ ...common(item), author_name: item.author, answers_count: shop.shown(item).length });

  const list =
    (name, items, show, statusIn, minLimit) =>
    ({ body }) => {
      const { limit = 10 } = body;
      if (limit < minLimit || limit > 100) return refuse(400, `limit must be inside range [${minLimit}, 100]`);
      const { page, last, more } = pageAfter(
        [...items.values()].filter((item) => matches(item, statusIn(body))),
        body.last_id,
        limit,
      );
      return [200, { [name]: page.map(show), last_id: last, has_next: more }];
    };
  const on =
    (items, key, handle) =>
    ({ body }) =>
      items.has(body[key]) ? handle(items.get(body[key]), body) : refuse(404, "not found");
  const inChat = (send) =>
    on(shop.chats, "chat_id", (chat, body) => {
      if (chat.closed) return refuse(403, "access period has expired");
      send(chat, body);
      return [200, { result: "success" }];
    });

  const paid = {
    "POST /v2/review/list": list("reviews", shop.reviews, review, (body) => body.filters?.status, 20),
    "POST /v1/review/list": list("reviews", shop.reviews, review, (body) => body.status, 20),
    "POST /v2/review/info": on(shop.reviews, "review_id", (item) => [200, review(item)]),
    "POST /v1/review/comment/create": on(shop.reviews, "review_id", (item, body) => {
      if (!item.text) return refuse(400, "createComment: cannot comment on empty review");
      if (body.mark_review_as_processed) item.status = "PROCESSED";
      return [200, { comment_id: shop.accept("review", item, body.text).id }];
    }),
    "POST /v1/review/comment/list": on(shop.reviews, "review_id", (item) => {
      const comments = shop.shown(item).map(({ id, text, at, buyer }) => {
        const state = shop.moderate(text);
        const flags = { is_owner: !buyer, is_published: state === "published", is_rejected: state === "rejected" };
        return { id, text, published_at: iso(at), ...flags, deviation_reason: state === "rejected" ? "Реклама" : "" };
      });
      return [200, { comments, offset: comments.length }];
    }),
    "POST /v1/review/change-status": () => [200, {}],
    "POST /v2/review/change-status": () => [200, {}],
    "POST /v1/question/change-status": () => [200, {}],
    "POST /v2/chat/read": () => [200, { unread_count: 0 }],
    "POST /v1/question/list": list("questions", shop.questions, question, (body) => body.filter?.status, 1),
    "POST /v1/question/info": on(shop.questions, "question_id", (item) => [200, question(item)]),
    "POST /v1/question/answer/create": on(shop.questions, "question_id", (item, body) => {
      if (body.sku !== SKU) return refuse(400, "wrong sku");
      item.status = "PROCESSED";
      return [200, { answer_id: shop.accept("question", item, body.text).id }];
    }),
    "POST /v1/question/answer/list": on(shop.questions, "question_id", (item) => [
      200,
      {
        answers: shop
          .shown(item)
          .map(({ id, text }) => ({ id, text, status_publication: ANSWER_STATES[shop.moderate(text)] })),
      },
    ]),
    "POST /v1/chat/send/message": inChat((chat, body) => shop.accept("chat", chat, body.text)),
    "POST /v1/chat/send/file": inChat((chat, { name, base64_content }) =>
      shop.accept("chat", chat, undefined, { files: [{ name, bytes: Buffer.from(base64_content, "base64") }] }),
    ),
  };
  const free = {
    "POST /v1/roles": () => [200, { expires_at: iso(shop.expiresAt), roles: shop.roles }],
    "POST /v1/seller/info": () => [200, { subscription: { is_premium: true, type: shop.subscription } }],
    "POST /v3/chat/list": () => [
      200,
      {
        chats: [...shop.chats.values()].map(({ id, replies }) => ({
          chat: { chat_id: id, chat_type: "BUYER_SELLER" },
          last_message_id: BigInt(replies.at(-1).id),
        })),
      },
    ],
    "POST /v3/chat/history": on(shop.chats, "chat_id", (chat) => {
      const messages = chat.replies.toReversed().map(({ id, text = "", at, buyer }) => ({
        message_id: BigInt(id),
        created_at: iso(at),
        user: { id: "1", type: buyer ? "Customer" : "Seller" },
        // Sellers' messages have been seen to come back after a label.
        data: buyer ? [text] : ["errorText", text],
      }));
      return [200, { messages, has_next: false }];
    }),
  };
  const methods = Object.keys({ ...paid, ...free }).map((name) => name.slice("POST ".length));
  Object.assign(shop, {
    subscription: "PREMIUM_PRO",
    expiresAt: Date.now() + 90 * 86_400_000,
    roles: [{ name: "Communication", methods }],
  });
  const subscribed = (route) => (call) =>
    shop.subscription === "PREMIUM_PRO" ? route(call) : refuse(403, "not available with existing subscription");
  return { ...free, ...Object.fromEntries(Object.entries(paid).map(([name, route]) => [name, subscribed(route)])) };
}

export function fakeOzon({ clientId = 4_210_777, apiKey = randomUUID(), ...options } = {}) {
  return fakeMarketplace(
    {
      specs: ["ozon-seller"],
      settings: { clientId, apiKey },
      headers: { "client-id": String(clientId), "api-key": apiKey },
      authorized: (headers) => headers["client-id"] === String(clientId) && headers["api-key"] === apiKey,
      newId: () => randomUUID(),
      publishing: /\/(create|send\/\w+)$/,
      limit: () => ({ bucket: "all", perSecond: 50, burst: 50 }),
      throttle: (seconds) => [429, { "retry-after": seconds }],
      error,
      routes,
    },
    options,
  );
}
