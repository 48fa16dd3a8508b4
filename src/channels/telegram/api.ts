import { STATUS_CODES } from "node:http";
import { isObject, type JsonObject } from "../../json.js";
import type { Attachment, Reply } from "../channel.js";
import { type Exchange, exchange, type HttpOptions } from "../http.js";
import { encodeMultipart } from "../upload.js";
import { type Envelope, failure } from "./envelope.js";
import type { Settings } from "./settings.js";

export interface ApiCall {
  operation: string;
  payload: JsonObject;
  attachments?: readonly Attachment[];
}

type Credentials = Pick<Settings, "apiRoot" | "token">;

/** The server percent-decodes a part's names, and some versions cut its header at `;` even inside quotes. */
const escaped = (name: string): string => name.replace(/[\p{Cc}%;]/gu, encodeURIComponent);

function encode({ payload, attachments = [] }: ApiCall): Pick<HttpOptions, "headers" | "body"> {
  if (attachments.length === 0)
    return { headers: { "content-type": "application/json" }, body: JSON.stringify(payload) };
  const values = Object.entries(payload).map(([name, value]) => ({
    name: escaped(name),
    value: typeof value === "string" ? value : JSON.stringify(value),
  }));
  const files = attachments.map((file) => ({ ...file, name: escaped(file.name), fileName: escaped(file.fileName) }));
  const { type, body } = encodeMultipart([...values, ...files]);
  return { headers: { "content-type": type }, body };
}

export const addressOf = ({ apiRoot, token }: Credentials, prefix: "bot" | "file/bot", path: string): string =>
  `${apiRoot.replace(/\/$/, "")}/${prefix}${token}/${path}`;

/** A proxy's error page quotes the address, and a local Bot API server's file paths hold the token. */
export const redact = ({ token }: Credentials, text: string): string =>
  text.replaceAll(token.slice(token.indexOf(":") + 1), "REDACTED");

/** One call with the real token, which is never in what comes back. */
export async function callApi(credentials: Credentials, call: ApiCall, signal?: AbortSignal): Promise<Exchange> {
  const url = addressOf(credentials, "bot", call.operation);
  const result = await exchange(url, { method: "POST", ...encode(call), signal });
  if ("failure" in result) return result;
  return { reply: { status: result.reply.status, headers: {}, body: redact(credentials, result.reply.body) } };
}

/** Telegram's answer. Anything else, such as a proxy's page or no answer at all, becomes an error in the same form. */
export function envelopeOf(reply: Reply | undefined): Envelope {
  try {
    const body: unknown = JSON.parse(reply?.body ?? "");
    if (isObject(body) && (body.ok === true || typeof body.error_code === "number")) return body as Envelope;
  } catch {}
  const status = reply && reply.status >= 400 ? reply.status : 502;
  return failure(status, STATUS_CODES[status] ?? "Bad Gateway");
}

export async function ask(credentials: Credentials, call: ApiCall, signal?: AbortSignal): Promise<Envelope> {
  const result = await callApi(credentials, call, signal);
  return envelopeOf("reply" in result ? result.reply : undefined);
}
