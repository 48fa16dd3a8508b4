import { unescape as percentDecode } from "node:querystring";
import express, { type Express, type Request, type Response } from "express";
import { handleCall } from "../../../channels/telegram/calls/handle.js";
import { WEBHOOK_PATH } from "../../../channels/telegram/diagnose.js";
import { BadRequest, type Envelope, failure, success } from "../../../channels/telegram/envelope.js";
import type { Gate } from "../../../gate/gate.js";
import { SECOND } from "../../../time.js";
import { admitKey } from "../../authenticate.js";
import { toRefusal } from "../../errors.js";
import { runMiddleware, sendJson } from "../../mount.js";
import type { Service } from "../../route.js";
import { decode, isMultipart, MAX_PARAMS_BYTES } from "./decode.js";
import { type Bot, botOf, deskOf } from "./desk.js";
import { onStep } from "./hold-note.js";
import { download, poll } from "./transfer.js";
import { asBotKnowsIt, isFromTelegram, relayUpdate, setWebhook } from "./webhook.js";

type Bots = ReadonlyMap<string, Bot | undefined>;

const BOT_PATH = /^\/(file\/)?bot([^/?]+)\/?([^?]*)\??(.*)$/s;

/** Telegram's limit for one file, with room for the rest of an album. */
const MAX_UPLOAD_BYTES = 64 * 2 ** 20;

// Telegram takes compressed bodies too; the limit applies to what they inflate to.
const readParams = express.raw({ type: () => true, limit: MAX_PARAMS_BYTES });
const readUpload = express.raw({ type: () => true, limit: MAX_UPLOAD_BYTES });

async function serveBot(
  service: Service,
  bots: Bots,
  request: Request,
  response: Response,
): Promise<Envelope | undefined> {
  const [, file, key, path = "", query = ""] = BOT_PATH.exec(request.url) ?? [];
  if (key === undefined) return failure(404, "Not Found");
  const { actor, shop } = await admitKey(service, percentDecode(key));
  const bot = bots.get(shop.name);
  if (!bot) return failure(404, `Not Found: the shop ${shop.name} has no telegram.token in replywall's config`);
  if (file) return download(bot, path, response);

  const contentType = request.headers["content-type"];
  await runMiddleware(isMultipart(contentType) ? readUpload : readParams, request, response);
  const call = await decode({ method: percentDecode(path), query, contentType, body: request.body });
  const name = call.method.toLowerCase();
  if (name === "getupdates") return poll(service, bot, actor, call, response);
  if (name === "setwebhook") return setWebhook(service, bot, actor, call);
  const answer = await handleCall(deskOf(bot, actor), call);
  return name === "getwebhookinfo" ? asBotKnowsIt(service, bot, answer) : answer;
}

async function serveUpdate(service: Service, bots: Bots, request: Request, response: Response): Promise<Envelope> {
  const bot = bots.get(String(request.params.shop));
  if (!bot || !isFromTelegram(bot, request.headers)) return failure(401, "Unauthorized");
  await runMiddleware(readParams, request, response);
  if (await relayUpdate(service, bot, request.body)) return success(true);
  return failure(502, "Bad Gateway: the bot did not take the update");
}

function answerTo(error: unknown, { log }: Gate): Envelope {
  if (error instanceof BadRequest) return error.answer;
  const { status, message, details } = toRefusal(error, log);
  const seconds = Math.ceil((details.retryAfterMs ?? 0) / SECOND);
  if (status === 429) return failure(status, `Too Many Requests: retry after ${seconds}`, seconds);
  if (status === 503) return failure(status, "Service Unavailable: replywall cannot reach its database");
  if (status === 401)
    return failure(status, "Unauthorized: the gateway takes a live replywall key in place of the bot's token");
  return failure(status, `replywall: ${message}`);
}

/** Speaks the Bot API at /telegram, with a replywall key in place of the token. Every error has Telegram's form. */
export function mountTelegramGateway(app: Express, service: Service): void {
  const { gate } = service;
  const bots: Bots = new Map([...gate.shops].map(([name, shop]) => [name, botOf(gate, shop)]));
  gate.events.on("step", (draft, { action }) => {
    const bot = draft.channel === "telegram" ? bots.get(draft.shop) : undefined;
    if (bot) onStep(bot, draft, action);
  });

  const handler =
    (serve: typeof serveBot) =>
    async (request: Request, response: Response): Promise<void> => {
      const answer = await serve(service, bots, request, response).catch((error) => answerTo(error, gate));
      if (!answer) return;
      const retryAfter = answer.ok ? undefined : answer.parameters?.retry_after;
      if (typeof retryAfter === "number") response.setHeader("retry-after", retryAfter);
      sendJson(response, answer.ok ? 200 : answer.error_code, answer);
    };
  app.post(`${WEBHOOK_PATH}:shop`, handler(serveUpdate));
  app.use("/telegram", handler(serveBot));
}
