import { z } from "zod";
import { DAY, HOUR, MINUTE, SECOND } from "../../time.js";
import { at, listAt, numberAt, parseExact, textAt } from "../marketplace/exact-json.js";
import type { Access, Endpoint, Protocol } from "../marketplace/marketplace.js";
import { commonSettings, credential, statusCalls } from "../marketplace/settings.js";

export const settings = z.strictObject({
  token: z
    .string()
    .transform((token) => token.replace(/^\s*Bearer\s+/i, ""))
    .pipe(credential)
    .describe("A Personal token with the categories for feedbacks and questions, and for the buyers' chat."),
  ...commonSettings,
  statusCalls: statusCalls(["wasViewed"]),
});
export type Settings = z.output<typeof settings>;

export interface Claims {
  type: "base" | "test" | "personal" | "service" | undefined;
  expiresAt: number | undefined;
  /** A bit for each category. */
  rights: number | undefined;
}

/** What a token says of itself: nothing, if it is not a JWT. */
export function claimsOf(token: string): Claims {
  const payload = parseExact(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
  const expires = numberAt(payload, "exp");
  return {
    type: (["base", "test", "personal", "service"] as const)[(numberAt(payload, "acc") ?? 0) - 1],
    expiresAt: expires && expires * SECOND,
    rights: numberAt(payload, "s"),
  };
}

type Limit = readonly [intervalMs: number, burst: number];

/** The limits per seller, by the first pattern that a path matches. */
const PLACES: readonly { paths: RegExp; bucket: string; host: string; usual: Limit; base?: Limit; test?: Limit }[] = [
  { paths: /^\/ping/, bucket: "ping", host: "feedbacks-api", usual: [30 * SECOND, 3] },
  { paths: /\/seller-info/, bucket: "seller", host: "common-api", usual: [MINUTE, 10], base: [DAY, 1] },
  { paths: /\/download\//, bucket: "files", host: "buyer-chat-api", usual: [SECOND, 10], base: [6 * MINUTE, 1] },
  { paths: /\/seller\//, bucket: "chat", host: "buyer-chat-api", usual: [SECOND, 10], base: [HOUR, 1] },
  {
    paths: /./,
    bucket: "feedbacks",
    host: "feedbacks-api",
    usual: [334, 6],
    base: [12 * MINUTE, 1],
    test: [SECOND, 1],
  },
];

export function access({ token }: Settings): Access {
  const { type } = claimsOf(token);
  return {
    headers: { authorization: token },
    parallel: Number.POSITIVE_INFINITY,
    placeOf({ path }): ReturnType<Access["placeOf"]> {
      const place = PLACES.find(({ paths }) => paths.test(path)) as (typeof PLACES)[number];
      const [intervalMs, burst] = ((type === "base" || type === "test") && place[type]) || place.usual;
      return { root: `https://${place.host}.wildberries.ru`, pace: { bucket: place.bucket, intervalMs, burst } };
    },
  };
}

export const get = (path: string): Endpoint => ({ method: "GET", path });

export const ENDPOINTS = {
  ping: get("/ping"),
  review: get("/api/v1/feedback"),
  question: get("/api/v1/question"),
  chats: get("/api/v1/seller/chats"),
  events: get("/api/v1/seller/events"),
  reply: { method: "POST", path: "/api/v1/feedbacks/answer" },
  editReply: { method: "PATCH", path: "/api/v1/feedbacks/answer" },
  answer: { method: "PATCH", path: "/api/v1/questions" },
  message: { method: "POST", path: "/api/v1/seller/message" },
} as const satisfies Record<string, Endpoint>;

export const protocol: Protocol = {
  keyHeader: "authorization",
  throttled: 429,
  retryHeader: "x-ratelimit-retry",
  knownErrors: [],
  complaint(body): string | undefined {
    if (at(body, "error") === true) return textAt(body, "errorText") ?? "error";
    // Beside a `result`, a chat's `errors` only name files that did not upload.
    const errors = at(body, "result") ? "" : listAt(body, "errors").join("; ");
    return textAt(body, "detail") ?? textAt(body, "title") ?? (errors || undefined);
  },
  error(status, message): unknown {
    const problem = { title: "replywall", detail: message, origin: "replywall", requestId: "", status };
    // The feedback service has a shape of its own. For a 400, the chat gives its `error` another type.
    const own = { data: null, errorText: message, additionalErrors: null };
    return status === 400 ? { ...problem, ...own } : status === 403 ? { ...problem, ...own, error: true } : problem;
  },
};
