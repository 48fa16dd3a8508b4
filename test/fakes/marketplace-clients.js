// Each marketplace's protocol as an ordinary responder speaks it. `call(method, path, body)` does the HTTP.
import { BUSINESS_ID } from "./yandex.js";

const YANDEX = (version) => `/${version}/businesses/${BUSINESS_ID}`;

export function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

/** A list takes a page's `size` and the `next` of the page before, and gives `{ ids, next, answer }`. */
export const CLIENTS = {
  wb(call) {
    const list =
      (name) =>
      async (size, skip = 0) => {
        const answer = await call("GET", `/api/v1/${name}?isAnswered=false&take=${size}&skip=${skip}`);
        const ids = answer.body.data[name].map(({ id }) => id);
        return { ids, next: ids.length === size ? skip + size : undefined, answer };
      };
    const signs = new Map();
    const send = (id, fields) =>
      call("POST", "/api/v1/seller/message", formOf({ replySign: signs.get(id), ...fields }));
    return {
      reviews: list("feedbacks"),
      questions: list("questions"),
      async readChat() {
        const { body } = await call("GET", "/api/v1/seller/events");
        for (const { chatID, replySign } of body.result.events) if (replySign) signs.set(chatID, replySign);
      },
      review: (id, text) => call("POST", "/api/v1/feedbacks/answer", { id, text }),
      question: (id, text) => call("PATCH", "/api/v1/questions", { id, answer: { text }, state: "wbRu" }),
      chat: (id, message) => send(id, { message }),
      file: (id, file) => send(id, { file }),
    };
  },

  ozon(call) {
    const list = (path, name, filter) => async (limit, last_id) => {
      const answer = await call("POST", path, { limit, last_id, ...filter });
      const { body } = answer;
      return { ids: body[name].map(({ id }) => id), next: body.has_next ? body.last_id : undefined, answer };
    };
    return {
      reviews: list("/v2/review/list", "reviews", { filters: { status: "NEW" } }),
      questions: list("/v1/question/list", "questions", { filter: { status: "UNPROCESSED" } }),
      readChat: (chat_id) => call("POST", "/v3/chat/history", { chat_id }),
      review: (review_id, text) =>
        call("POST", "/v1/review/comment/create", { review_id, text, mark_review_as_processed: true }),
      question: (question_id, text) =>
        call("POST", "/v1/question/answer/create", { question_id, sku: 1_234_567_890, text }),
      chat: (chat_id, text) => call("POST", "/v1/chat/send/message", { chat_id, text }),
      async file(chat_id, file) {
        const base64_content = Buffer.from(await file.arrayBuffer()).toString("base64");
        return call("POST", "/v1/chat/send/file", { chat_id, name: file.name, base64_content });
      },
    };
  },

  yandex(call) {
    const list = (path, name, filter, idOf) => async (limit, token) => {
      const answer = await call("POST", `${path}?limit=${limit}${token ? `&pageToken=${token}` : ""}`, filter);
      const { result } = answer.body;
      return { ids: result[name].map(idOf).map(String), next: result.paging?.nextPageToken, answer };
    };
    return {
      reviews: list(
        `${YANDEX("v2")}/goods-feedback`,
        "feedbacks",
        { reactionStatus: "NEED_REACTION" },
        (review) => review.feedbackId,
      ),
      questions: list(
        `${YANDEX("v1")}/goods-questions`,
        "questions",
        { needAnswer: true },
        (question) => question.questionIdentifiers.id,
      ),
      readChat: (id) => call("POST", `${YANDEX("v2")}/chats/history?chatId=${id}`, {}),
      review: (id, text) =>
        call("POST", `${YANDEX("v2")}/goods-feedback/comments/update`, { feedbackId: BigInt(id), comment: { text } }),
      question: (id, text) =>
        call("POST", `${YANDEX("v1")}/goods-questions/update`, {
          operationType: "CREATE",
          parentEntityId: { id: BigInt(id), type: "QUESTION" },
          text,
        }),
      chat: (id, message) => call("POST", `${YANDEX("v2")}/chats/message?chatId=${id}`, { message }),
      file: (id, file) => call("POST", `${YANDEX("v2")}/chats/file/send?chatId=${id}`, formOf({ file })),
    };
  },
};
