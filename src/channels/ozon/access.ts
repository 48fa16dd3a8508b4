import { z } from "zod";
import { MINUTE, SECOND } from "../../time.js";
import { numberAt, textAt } from "../marketplace/exact-json.js";
import { BAD_CREDENTIALS } from "../marketplace/failure.js";
import type { Access, Endpoint, KnownError, Protocol } from "../marketplace/marketplace.js";
import { commonSettings, credential, numericId, perWindow, statusCalls } from "../marketplace/settings.js";

export const settings = z.strictObject({
  clientId: numericId.pipe(credential),
  apiKey: credential.describe("A Seller API key with the roles for reviews, questions and chats."),
  ...commonSettings,
  statusCalls: statusCalls(["review/change-status", "question/change-status", "chat/read"]),
});
export type Settings = z.output<typeof settings>;

const PLACE = { root: "https://api-seller.ozon.ru", pace: perWindow("all", 50, SECOND) };

export const access = ({ clientId, apiKey }: Settings): Access => ({
  headers: { "client-id": clientId, "api-key": apiKey },
  parallel: Number.POSITIVE_INFINITY,
  placeOf: () => PLACE,
});

export const post = (path: string): Endpoint => ({ method: "POST", path });

export const ENDPOINTS = {
  roles: post("/v1/roles"),
  seller: post("/v1/seller/info"),
  reviews: post("/v2/review/list"),
  comments: post("/v1/review/comment/list"),
  comment: post("/v1/review/comment/create"),
  questions: post("/v1/question/list"),
  question: post("/v1/question/info"),
  answers: post("/v1/question/answer/list"),
  answer: post("/v1/question/answer/create"),
  history: post("/v3/chat/history"),
  message: post("/v1/chat/send/message"),
  file: post("/v1/chat/send/file"),
} as const;

const refused = (wording: RegExp, ru: string, en: string): KnownError => ({
  wording,
  means: { outcome: "refused", reason: { ru, en } },
});

export const NO_SUBSCRIPTION = /subscription/i;

// Ozon gives most of these one code, 7, so only the words tell them apart.
const knownErrors: readonly KnownError[] = [
  refused(
    /empty review/i,
    "Ozon не даёт отвечать на отзыв, в котором есть только оценка.",
    "Ozon allows no reply to a review that is only a rating.",
  ),
  refused(
    NO_SUBSCRIPTION,
    "Нужна подписка Ozon: для отзывов — «Управление отзывами» или Premium Pro, для чатов — Premium Plus или Pro.",
    "This takes an Ozon subscription: Review Management or Premium Pro for reviews, Premium Plus or Pro for chats.",
  ),
  refused(
    /access period has expired|chat (is )?closed/i,
    "Чат закрыт: Ozon принимает ответ 48 часов после сообщения покупателя.",
    "The chat is closed: Ozon takes an answer for 48 hours after the buyer's message.",
  ),
  refused(
    /chat not started/i,
    "В этот чат нельзя писать, пока не напишет покупатель.",
    "This chat takes no message until the buyer writes.",
  ),
  refused(
    /missing a required role/i,
    "У ключа Ozon нет роли для этого действия. Подробности: «replywall doctor».",
    'The Ozon key lacks the role for this. See "replywall doctor".',
  ),
  refused(
    /offer not signed/i,
    "В кабинете Ozon не принята оферта.",
    "The seller's agreement has not been accepted in the Ozon dashboard.",
  ),
  { wording: /invalid api-key|api-key is (deactivated|expired)/i, means: BAD_CREDENTIALS },
  {
    wording: /circle is open/i,
    means: {
      outcome: "retry",
      afterMs: 2 * MINUTE,
      reason: { ru: "Ozon на несколько минут закрыл этот метод.", en: "Ozon has blocked this call for a few minutes." },
    },
  },
];

/** gRPC's codes, by the status that Ozon gives each. */
const CODES: Readonly<Record<number, number>> = { 400: 3, 401: 16, 403: 7, 404: 5, 409: 6, 413: 3, 429: 8 };

export const protocol: Protocol = {
  keyHeader: "api-key",
  throttled: 429,
  retryHeader: "retry-after",
  knownErrors,
  complaint: (body) =>
    numberAt(body, "code") ? (textAt(body, "message") ?? `code ${textAt(body, "code")}`) : undefined,
  error: (status, message) => ({ code: CODES[status] ?? 14, message }),
};
