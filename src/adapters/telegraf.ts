import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { Context, Telegraf, Telegram, TelegramError } from "telegraf";
import { type Envelope, success } from "../channels/telegram/envelope.js";
import type { Json } from "../json.js";
import { LocalGuard } from "./local.js";
import { admit, type GuardOptions, gatewayRoot, isLocal, type ServiceOptions } from "./options.js";
import { type CallApi, withWorkingUploads } from "./telegraf-multipart.js";
import { type Bytes, type Recognise, withPlainUrls } from "./uploads.js";

export type { GuardOptions, Hold, LocalOptions, ServiceOptions } from "./options.js";

type ContextType = new (update: object, telegram: Telegram, botInfo: object) => object;

/** Telegraf describes a file as a plain object, so only its place tells `{ url }` from a button. */
const FILE_FIELDS =
  /^(?:(?:live_)?photo|video(?:_note)?|animation|audio|document|voice|sticker|media|thumb(?:nail)?|cover|certificate)$/;

const recognise: Recognise = (value, key) => {
  if (!FILE_FIELDS.test(key) || "type" in value) return undefined;
  const { url, source, filename } = value as { url?: string | URL; source?: string | Bytes; filename?: string };
  if (url !== undefined) return { url: String(url) };
  if (source === undefined) return undefined;
  const fileName = filename ?? (typeof source === "string" ? basename(source) : undefined);
  return {
    fileName,
    read: () => (typeof source === "string" ? readFile(source) : source),
    rebuild: (bytes) => ({ source: bytes, filename: fileName }),
  };
};

function throughService({ telegram }: { telegram: Telegram }, options: ServiceOptions): (callApi: CallApi) => CallApi {
  const apiRoot = `${gatewayRoot(options)}/`;
  Object.assign(telegram, { token: options.key });
  Object.assign(telegram.options, { apiRoot, testEnv: false, apiMode: "bot" });
  // The default agent speaks only HTTPS.
  if (apiRoot.startsWith("http:")) telegram.options.agent = undefined;
  // If Telegram still calls the bot directly, a reply in the webhook's answer would go round the service.
  Object.defineProperty(telegram.options, "webhookReply", { enumerable: true, get: () => false, set: () => {} });
  return (callApi) => (method, payload, more) => callApi(method, withPlainUrls(payload, recognise), more);
}

function throughFirewall(local: LocalGuard): (callApi: CallApi) => CallApi {
  return (callApi) => async (method, payload, more) => {
    const thrown = new WeakMap<Envelope, unknown>();
    const answer = await local.call(method, payload, (name, checked) =>
      callApi(name, checked, more).then(
        (result) => success(result as Json),
        (error: Partial<TelegramError>) => {
          if (!error?.response?.error_code) throw error;
          const refusal = { ...error.response, ok: false } as Envelope;
          thrown.set(refusal, error);
          return refusal;
        },
      ),
    );
    if (answer.ok) return answer.result;
    throw thrown.get(answer) ?? new (await import("telegraf")).TelegramError(answer, { method, payload });
  };
}

/**
 * Puts everything that this bot sends behind the firewall: `ctx.reply`, `bot.telegram`, middleware added before or
 * after, and webhook replies. Other bots in the process are left alone. Call it before `launch`.
 */
export function guard<C extends Context, B extends Telegraf<C>>(bot: B & Telegraf<C>, options: GuardOptions): B {
  const internals = (bot as unknown as { options?: { contextType?: ContextType } }).options;
  if (!internals?.contextType) throw new TypeError("guard() from replywall/telegraf takes a Telegraf 4 bot.");
  admit(bot, options);
  const local = isLocal(options) ? new LocalGuard(options, recognise) : undefined;
  const intercept = local ? throughFirewall(local) : throughService(bot, options as ServiceOptions);
  const cover = (telegram: Telegram): Telegram =>
    Object.assign(telegram, { callApi: intercept(withWorkingUploads(telegram)) });

  cover(bot.telegram);
  // Each update gets a client of its own, which the context's constructor is the first to see.
  internals.contextType = class extends internals.contextType {
    constructor(update: object, telegram: Telegram, botInfo: object) {
      void local?.hear(update);
      super(update, cover(telegram), botInfo);
    }
  };
  return bot;
}
