import { z } from "zod";
import { HOUR } from "../../time.js";
import { at, listAt, textAt } from "../marketplace/exact-json.js";
import { Setback } from "../marketplace/failure.js";
import type { Access, Endpoint, Protocol } from "../marketplace/marketplace.js";
import { commonSettings, credential, numericId, perWindow, statusCalls } from "../marketplace/settings.js";

export const settings = z.strictObject({
  apiKey: credential.describe("An Api-Key token with the scope for communication with buyers."),
  businessId: numericId
    .pipe(z.string().regex(/^\d+$/, "expected a number"))
    .optional()
    .describe("The seller's account. By default, the one that the key belongs to."),
  ...commonSettings,
  statusCalls: statusCalls(["skip-reaction"]),
});
export type Settings = z.output<typeof settings>;

export interface LimitedEndpoint extends Endpoint {
  /** On the base plan. Each call has a limit of its own. */
  perHour: number;
}

const business = (
  version: string,
  path: string,
  perHour: number,
  method: Endpoint["method"] = "POST",
): LimitedEndpoint => ({
  method,
  path: `/${version}/businesses/{businessId}/${path}`,
  perHour,
});

export const ENDPOINTS = {
  token: { method: "POST", path: "/v2/auth/token", perHour: 100 },
  campaigns: { method: "GET", path: "/v2/campaigns", perHour: 1_000 },
  reviews: business("v2", "goods-feedback", 5_000),
  comments: business("v2", "goods-feedback/comments", 5_000),
  comment: business("v2", "goods-feedback/comments/update", 1_000),
  skip: business("v2", "goods-feedback/skip-reaction", 500),
  questions: business("v1", "goods-questions", 1_000),
  answers: business("v1", "goods-questions/answers", 1_000),
  answer: business("v1", "goods-questions/update", 500),
  chats: business("v2", "chats", 5_000),
  chat: business("v2", "chat", 1_000, "GET"),
  history: business("v2", "chats/history", 10_000),
  oneMessage: business("v2", "chats/message", 1_000, "GET"),
  message: business("v2", "chats/message", 1_000),
  file: business("v2", "chats/file/send", 1_000),
} as const satisfies Record<string, LimitedEndpoint>;

export const NO_BUSINESS = {
  ru: "Не удалось узнать номер кабинета по ключу. Укажите businessId в настройках.",
  en: "The key does not reveal its account's number. Set businessId in the config.",
};

/** A key belongs to one account, which all its stores share. */
export const businessIn = (campaigns: unknown): string | undefined => textAt(campaigns, "campaigns.0.business.id");

export const access = ({ apiKey, businessId }: Settings): Access => ({
  headers: { "api-key": apiKey },
  parallel: 4,
  placeOf: (endpoint) => ({
    root: "https://api.partner.market.yandex.ru",
    pace: perWindow(`${endpoint.method} ${endpoint.path}`, (endpoint as LimitedEndpoint).perHour, HOUR),
  }),
  async params(read): Promise<Record<string, string>> {
    const found = businessId ?? businessIn(await read({ endpoint: ENDPOINTS.campaigns }));
    if (found) return { businessId: found };
    throw new Setback({ outcome: "retry", reason: NO_BUSINESS });
  },
});

const CODES: Readonly<Record<number, string>> = {
  400: "BAD_REQUEST",
  401: "UNAUTHORIZED",
  403: "FORBIDDEN",
  404: "NOT_FOUND",
  409: "CONFLICT",
  413: "BAD_REQUEST",
  420: "LIMIT_EXCEEDED",
};

export const protocol: Protocol = {
  keyHeader: "api-key",
  throttled: 420,
  retryHeader: "retry-after",
  knownErrors: [
    // The same text is there already, which is all that was wanted.
    { wording: /duplicate comment/i, means: { outcome: "sent" } },
    {
      wording: /illegal url/i,
      means: {
        outcome: "refused",
        reason: {
          ru: "Яндекс Маркет не принимает ответы со ссылками на другие сайты.",
          en: "Yandex Market takes no reply with a link to another site.",
        },
      },
    },
  ],
  complaint(body): string | undefined {
    if (at(body, "status") !== "ERROR") return undefined;
    const errors = listAt(body, "errors").map((error) => textAt(error, "message") ?? textAt(error, "code"));
    return errors.join("; ") || "ERROR";
  },
  error: (status, message) => ({ status: "ERROR", errors: [{ code: CODES[status] ?? "INTERNAL_ERROR", message }] }),
};
