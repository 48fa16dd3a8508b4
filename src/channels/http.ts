import { Agent, buildConnector, type Dispatcher, request } from "undici";
import type { Localized } from "../check/types.js";
import type { Delivery, Reply } from "./channel.js";

export type HttpOptions = Pick<Dispatcher.RequestOptions, "method" | "headers" | "body"> & { signal?: AbortSignal };

/** `unsent` is proof that no byte of the request left; any other failure is `doubt`. */
export type Exchange = { reply: Reply } | { failure: "unsent" | "doubt" };

const TIMEOUT_MS = 30_000;
const MAX_REPLY_BYTES = 64 * 2 ** 20;

export const UNREACHABLE: Localized = {
  ru: "Не удалось соединиться с площадкой.",
  en: "Could not connect to the platform.",
};
export const UNANSWERED: Localized = {
  ru: "Площадка не подтвердила отправку. Сообщение могло дойти.",
  en: "The platform did not confirm the send. The message may have arrived.",
};

const connectFailures = new WeakSet<object>();
const connector = buildConnector({ timeout: 10_000 });

const dispatcher = new Agent({
  maxResponseSize: MAX_REPLY_BYTES,
  connect: (options, done) =>
    connector(options, (...result) => {
      if (result[0]) connectFailures.add(result[0]);
      done(...result);
    }),
});

/** One request, with the body left as a stream. It follows no redirect, which could carry a token elsewhere. */
export function open(url: string | URL, options: HttpOptions): Promise<Dispatcher.ResponseData> {
  // undici repeats a GET whose connection broke; on these platforms a GET can publish.
  return request(url, { ...options, dispatcher, idempotent: false });
}

/** One request, never repeated. It does not throw, so no error can carry a URL with a token in it. */
export async function exchange(url: string | URL, options: HttpOptions): Promise<Exchange> {
  try {
    const response = await open(url, { ...options, signal: options.signal ?? AbortSignal.timeout(TIMEOUT_MS) });
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(response.headers)) headers[name] = String(value);
    return { reply: { status: response.statusCode, headers, body: await response.body.text() } };
  } catch (error) {
    return { failure: connectFailures.has(error as object) ? "unsent" : "doubt" };
  }
}

export function failedDelivery(failure: "unsent" | "doubt"): Delivery {
  return failure === "unsent" ? { outcome: "retry", reason: UNREACHABLE } : { outcome: "unknown", reason: UNANSWERED };
}
