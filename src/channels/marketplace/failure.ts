import type { Localized } from "../../check/types.js";
import { HOUR, MINUTE, SECOND } from "../../time.js";
import type { Delivery, Reply } from "../channel.js";
import { UNANSWERED } from "../http.js";
import { parseExact } from "./exact-json.js";
import type { KnownError, Protocol } from "./marketplace.js";

export type Failure = Exclude<Delivery, { outcome: "sent" }>;

/** A read that gave no answer to work with. */
export class Setback extends Error {
  override readonly name = "Setback";
  constructor(readonly failure: Failure) {
    super(failure.reason.en);
  }

  get throttled(): boolean {
    return this.failure.reason === THROTTLED;
  }
}

export const THROTTLED: Localized = {
  ru: "Исчерпан лимит запросов площадки.",
  en: "The platform's request limit is used up.",
};

/** Nothing is wrong with the draft, so it waits for a new token; slowly, since failing requests can get a shop blocked. */
export const BAD_CREDENTIALS: KnownError["means"] = {
  outcome: "retry",
  afterMs: 2 * MINUTE,
  reason: {
    ru: "Площадка не принимает токен: он неверен, отозван или истёк. Замените его; подробности: «replywall doctor».",
    en: 'The platform does not accept the token: it is wrong, revoked or expired. Replace it; see "replywall doctor".',
  },
};

const FORBIDDEN: Localized = {
  ru: "У токена нет права на это действие. Подробности: «replywall doctor».",
  en: 'The token has no right to do this. See "replywall doctor".',
};
const NOT_FOUND: Localized = {
  ru: "Площадка не нашла этот отзыв, вопрос или чат.",
  en: "The platform did not find this review, question or chat.",
};
const REFUSED: Localized = { ru: "Площадка отклонила запрос.", en: "The platform refused the request." };

const QUOTED_LENGTH = 300;

/** The sentence, followed by the platform's own words if it gave any. */
export function quoting(reason: Localized, words: string | undefined): Localized {
  if (!words) return reason;
  const quote = words.slice(0, QUOTED_LENGTH);
  return { ru: `${reason.ru} Ответ площадки: «${quote}»`, en: `${reason.en} The platform said: "${quote}"` };
}

/** Each header gives seconds or a date. */
function retryAfterMs({ headers }: Reply, now: number): number {
  const value = headers["x-ratelimit-retry"] ?? headers["retry-after"] ?? headers["x-ratelimit-resource-until"] ?? "";
  const ms = /^[\d.]+$/.test(value) ? Number(value) * SECOND : Date.parse(value) - now;
  return ms > 0 ? Math.min(Math.ceil(ms), 24 * HOUR) : SECOND;
}

/** What an error means for the request that got it; undefined if the answer is no error. */
export function judgeReply(protocol: Protocol, reply: Reply, body: unknown, now: number): Delivery | undefined {
  const { status } = reply;
  const complaint = protocol.complaint(body);
  if (status < 300 && complaint === undefined) return undefined;
  if (status === 429 || status === protocol.throttled)
    return { outcome: "retry", reason: THROTTLED, afterMs: retryAfterMs(reply, now), reply };

  const known = protocol.knownErrors.find(({ wording }) => wording.test(complaint ?? ""))?.means;
  if (known) return { ...known, reply };
  if (status === 401) return { ...BAD_CREDENTIALS, reply };
  // A server can fail, time out or redirect after it has done the work.
  if (status >= 500 || status === 408 || (status >= 300 && status < 400))
    return { outcome: "unknown", reason: quoting(UNANSWERED, complaint ?? `HTTP ${status}`), reply };
  const reason = status === 403 ? FORBIDDEN : status === 404 ? NOT_FOUND : REFUSED;
  return { outcome: "refused", reason: quoting(reason, complaint ?? `HTTP ${status}`), reply };
}

export const complaintIn = (protocol: Protocol, reply: Reply): string =>
  protocol.complaint(parseExact(reply.body)) ?? `HTTP ${reply.status}`;
