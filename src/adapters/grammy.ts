// Only grammY's types are imported: the bot brings its own copy.
import type { Api, ApiClientOptions, Bot, Context, Transformer } from "grammy";
import type { Envelope } from "../channels/telegram/envelope.js";
import { LocalGuard } from "./local.js";
import { admit, type GuardOptions, gatewayRoot, isLocal } from "./options.js";
import { type Bytes, type Recognise, withPlainUrls } from "./uploads.js";

export type { GuardOptions, Hold, LocalOptions, ServiceOptions } from "./options.js";

interface InputFile {
  constructor: new (bytes: Uint8Array, fileName?: string) => unknown;
  fileData: unknown;
  filename: string | undefined;
  toRaw(): Promise<Bytes>;
}

const recognise: Recognise = (value) => {
  if (!("toRaw" in value)) return undefined;
  const file = value as InputFile;
  const { fileData } = file;
  const url = fileData instanceof URL ? fileData.href : (fileData as { url?: unknown }).url;
  if (typeof url === "string" && /^https?:/i.test(url)) return { url };
  return {
    fileName: file.filename,
    read: () => file.toRaw(),
    rebuild: (bytes) => new file.constructor(bytes, file.filename),
  };
};

const throughService: Transformer = (next, method, payload, signal) =>
  next(method, withPlainUrls(payload, recognise), signal);

function throughFirewall(local: LocalGuard): Transformer {
  return (next, method, payload, signal) =>
    local.call(
      method,
      payload,
      (name, checked) => next(name as never, checked as never, signal) as Promise<Envelope>,
    ) as never;
}

/**
 * Puts everything that this bot sends behind the firewall: `ctx.reply`, `bot.api`, plugins installed before or after,
 * and webhook replies. Other bots in the process are left alone. Call it before `start`.
 */
export function guard<C extends Context, A extends Api, B extends Bot<C, A>>(
  bot: B & Bot<C, A>,
  options: GuardOptions,
): B {
  if (typeof bot?.api?.config?.use !== "function")
    throw new TypeError("guard() from replywall/grammy takes a grammY bot.");
  admit(bot, options);
  let transformer = throughService;
  let { token, options: clientConfig } = bot.api;
  if (isLocal(options)) {
    const local = new LocalGuard(options, recognise);
    const handleUpdate = bot.handleUpdate.bind(bot);
    bot.handleUpdate = (update, envelope): Promise<void> =>
      local.hear(update).then(() => handleUpdate(update, envelope));
    transformer = throughFirewall(local);
  } else {
    token = options.key;
    // If Telegram still calls the bot directly, a reply in the webhook's answer would go round the service.
    const direct = { buildUrl: undefined, environment: undefined, canUseWebhookReply: undefined };
    clientConfig = { ...clientConfig, ...direct, apiRoot: gatewayRoot(options) };
  }

  // The first transformer installed is the last to run, and only that one sees what is really sent.
  const api = new (bot.api.constructor as new (token: string, options?: ApiClientOptions) => Api)(token, clientConfig);
  api.config.use(transformer, ...bot.api.config.installedTransformers());
  Object.assign(bot.api, api);
  return Object.assign(bot, { token, clientConfig });
}
