// Wildberries' feedback, question and chat calls on loopback. See marketplace.js for what a test can do with it.
import { randomBytes } from "node:crypto";
import { fakeMarketplace, iso } from "./marketplace.js";

/** A JWT with these claims. By default a Personal token for feedbacks and chat, good for 180 days. */
export function wbToken(claims = {}) {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const payload = { acc: 3, s: 2 ** 7 + 2 ** 9, exp: Math.floor(Date.now() / 1000) + 180 * 86_400, ...claims };
  return [part({ alg: "ES256", typ: "JWT" }), part(payload), randomBytes(32).toString("base64url")].join(".");
}

const STATES = { published: "wbRu", pending: "reviewRequired", rejected: "rejected" };
const wrap = (data) => [200, { data, error: false, errorText: "", additionalErrors: null }];

function error(status, detail) {
  if ([403, 404, 422].includes(status))
    return { data: null, error: true, errorText: detail, additionalErrors: null, requestId: "1" };
  return { title: "error", detail, requestId: "1", origin: "fake", status };
}

function routes(shop) {
  const product = (item) => ({ nmId: 14917842, productName: item.product });
  function review(item) {
    const [reply] = shop.shown(item);
    const answer = reply && { text: reply.text, state: STATES[shop.moderate(reply.text)], editable: !reply.edited };
    const { id, text, pros = "", cons = "", author: userName, rating: productValuation } = item;
    return {
      id,
      text,
      pros,
      cons,
      userName,
      productValuation,
      createdDate: iso(item.at),
      productDetails: product(item),
      answer: answer ?? null,
    };
  }
  function question(item) {
    const [reply] = shop.shown(item);
    const answer = reply ? { text: reply.text, editable: !reply.edited, createDate: iso(reply.at) } : null;
    const state = reply ? item.state : "suppliersPortalSynch";
    return { id: item.id, text: item.text, createdDate: iso(item.at), state, answer, productDetails: product(item) };
  }
  const list =
    (name, items, show, maxTake) =>
    ({ query }) => {
      const [take, skip] = [Number(query.take), Number(query.skip)];
      if (!(take > 0 && take <= maxTake && skip >= 0)) return [400, error(422, "take or skip is wrong")];
      const all = [...items.values()];
      const open = all.filter((item) => shop.shown(item).length === 0);
      const chosen = /^true$/i.test(query.isAnswered) ? all.filter((item) => shop.shown(item).length > 0) : open;
      const page = (query.order === "dateDesc" ? chosen.toReversed() : chosen).slice(skip, skip + take);
      return wrap({ countUnanswered: open.length, countArchive: all.length - open.length, [name]: page.map(show) });
    };
  const one =
    (items, show) =>
    ({ query }) =>
      items.has(query.id) ? wrap(show(items.get(query.id))) : [422, error(422, "Не удалось получить отзыв")];
  const signOf = (chat) => `sign-${Buffer.from(chat.id).toString("hex")}`;

  return {
    "GET /ping": () => [200, { TS: iso(Date.now()), Status: "OK" }],
    "GET /api/v1/feedbacks": list("feedbacks", shop.reviews, review, 5000),
    "GET /api/v1/questions": list("questions", shop.questions, question, 10_000),
    "GET /api/v1/feedback": one(shop.reviews, review),
    "GET /api/v1/question": one(shop.questions, question),
    // Neither call checks the id.
    "POST /api/v1/feedbacks/answer"({ body }) {
      shop.accept("review", shop.reviews.get(body.id) ?? { id: body.id, replies: [] }, body.text);
      return [204];
    },
    "PATCH /api/v1/feedbacks/answer"({ body }) {
      const item = shop.reviews.get(body.id);
      if (item?.replies[0] && !item.replies[0].edited) shop.edit("review", item, item.replies[0], body.text);
      return [204];
    },
    "PATCH /api/v1/questions"({ body }) {
      const item = shop.questions.get(body.id);
      if (!item) return [404, error(404, "Вопрос не найден")];
      if ("wasViewed" in body) return wrap(null);
      if (item.replies[0]?.edited) return [422, error(422, "Ответ уже редактировали")];
      item.state = body.state;
      if (item.replies[0]) shop.edit("question", item, item.replies[0], body.answer.text);
      else shop.accept("question", item, body.answer.text);
      return wrap(null);
    },
    "GET /api/v1/seller/chats"() {
      const result = [...shop.chats.values()].map((chat) => ({
        chatID: chat.id,
        replySign: signOf(chat),
        clientName: chat.author,
      }));
      return [200, { result, errors: null }];
    },
    "GET /api/v1/seller/events"({ query }) {
      const events = [...shop.chats.values()]
        .flatMap((chat) =>
          chat.replies.map(({ id, text, at, buyer }, index) => ({
            chatID: chat.id,
            eventID: id,
            eventType: "message",
            isNewChat: index === 0,
            replySign: index === 0 ? signOf(chat) : undefined,
            message: { text },
            addTimestamp: at,
            sender: buyer ? "client" : "seller",
            clientName: chat.author,
          })),
        )
        .filter(({ addTimestamp }) => addTimestamp > Number(query.next ?? 0))
        .sort((a, b) => a.addTimestamp - b.addTimestamp)
        .slice(0, 50);
      return [200, { result: { next: events.at(-1)?.addTimestamp, totalEvents: events.length, events }, errors: null }];
    },
    "GET /api/v1/seller/download/{id}": () => [
      200,
      Buffer.from([0x89, 0x50, 0xff, 0x00]),
      { "content-type": "image/png" },
    ],
    "POST /api/v1/seller/message"({ body }) {
      const chat = [...shop.chats.values()].find((chat) => signOf(chat) === body.replySign);
      if (!chat || chat.closed) return [400, error(400, "invalid reply sign")];
      const { at } = shop.accept("chat", chat, body.message, body.files.length > 0 ? { files: body.files } : {});
      return [200, { result: { addTime: at, chatID: chat.id }, errors: [] }];
    },
  };
}

export function fakeWildberries({ token = wbToken(), ...options } = {}) {
  return fakeMarketplace(
    {
      specs: ["wb-communications", "wb-general"],
      settings: { token },
      headers: { authorization: token },
      authorized: (headers) => headers.authorization === token,
      newId: (order) => `Fb${String(order).padStart(18, "x")}`,
      template: (path) => path.replace(/download\/.*/, "download/{id}"),
      publishing: /^(POST|PATCH) /,
      fileField: ["file"],
      limit: ({ path }) =>
        path.includes("/seller/")
          ? { bucket: "chat", perSecond: 1, burst: 10 }
          : { bucket: "feedbacks", perSecond: 3, burst: 6 },
      throttle: (seconds) => [429, { "x-ratelimit-retry": seconds, "x-ratelimit-limit": 6 }],
      error,
      routes,
    },
    options,
  );
}
