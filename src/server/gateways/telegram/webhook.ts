// Telegram carries out whatever a webhook's answer asks for. So it calls the gateway, which calls the bot.
import { createHmac, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { open } from "../../../channels/http.js";
import { type BotRequest, handleCall } from "../../../channels/telegram/calls/handle.js";
import { WEBHOOK_PATH } from "../../../channels/telegram/diagnose.js";
import { BadRequest, type Envelope, failure, success } from "../../../channels/telegram/envelope.js";
import { hear } from "../../../channels/telegram/memory.js";
import { pick } from "../../../channels/telegram/message.js";
import type { Actor } from "../../../gate/actor.js";
import { withTimeout } from "../../../gate/delivery/deliver.js";
import { isObject, type JsonObject } from "../../../json.js";
import { DAY } from "../../../time.js";
import type { Service } from "../../route.js";
import { decode } from "./decode.js";
import { type Bot, deskOf } from "./desk.js";

const SECRET_HEADER = "x-telegram-bot-api-secret-token";
const SUBSCRIBER = "webhook";
const FOR_GOOD_MS = 36_500 * DAY;
/** Telegram ignores these in a webhook's answer. */
const NOT_IN_REPLY = /^(?:get|(?:setWebhook|deleteWebhook|close|logOut)?$)/i;

/** The key that set the webhook, in whose name its replies are made, and the secret that the bot expects. */
type Subscriber = { actor: JsonObject; secret: string };

/** Every node derives the same one, and the agent cannot. */
const ownSecret = ({ settings }: Bot): string =>
  createHmac("sha256", settings.token).update("replywall webhook").digest("hex");

const ownAddress = (service: Service, { shop }: Bot): string =>
  service.url() + WEBHOOK_PATH + encodeURIComponent(shop.name);

/** The scheme is left out because Telegraf always writes https, even for an address inside a private network. */
function samePlace(one: string, other: string): boolean {
  const place = (url: string): string => new URL(url.replace(/^https?:/i, "http:")).href;
  return URL.canParse(one) && place(one) === place(other);
}

export async function setWebhook(service: Service, bot: Bot, actor: Actor, { params }: BotRequest): Promise<Envelope> {
  const desk = deskOf(bot, actor);
  const relay = (operation: string, payload: JsonObject): Promise<Envelope> =>
    desk.relay({ operation, target: {}, payload, attachments: [] });
  const url = String(params.url ?? "");
  if (url === "") return relay("deleteWebhook", pick(params, ["drop_pending_updates"]));
  if (bot.settings.webhook === undefined || !samePlace(url, bot.settings.webhook)) {
    await desk.refuse("setWebhook");
    return failure(403, "Forbidden: replywall relays updates only to the address in its telegram.webhook setting");
  }
  const secret = String(params.secret_token ?? "");
  if (!/^[\w-]{0,256}$/.test(secret)) throw new BadRequest("secret token contains unallowed characters");

  const subscriber: Subscriber = { actor: { ...actor } as JsonObject, secret };
  await bot.notes.set([{ key: SUBSCRIBER, value: subscriber, ttlMs: FOR_GOOD_MS }]);
  return relay("setWebhook", {
    ...pick(params, ["max_connections", "allowed_updates", "drop_pending_updates"]),
    url: ownAddress(service, bot),
    secret_token: ownSecret(bot),
  });
}

/** Libraries compare this address with their own to decide whether to set it again. */
export function asBotKnowsIt(service: Service, bot: Bot, info: Envelope): Envelope {
  if (!info.ok || !isObject(info.result) || info.result.url === "") return info;
  // A webhook that goes round the gateway is shown as none, so that the bot sets it afresh.
  const url = info.result.url === ownAddress(service, bot) ? (bot.settings.webhook ?? "") : "";
  return success({ ...info.result, url });
}

export function isFromTelegram(bot: Bot, headers: IncomingHttpHeaders): boolean {
  const [given, expected] = [Buffer.from(String(headers[SECRET_HEADER])), Buffer.from(ownSecret(bot))];
  return given.length === expected.length && timingSafeEqual(given, expected);
}

async function isLive({ gate }: Bot, { credential }: Actor): Promise<boolean> {
  const id = credential.replace("key:", "");
  const key = gate.store.db.selectFrom("keys").select("id").where("id", "=", id).where("revokedAt", "is", null);
  return (await key.executeTakeFirst()) !== undefined;
}

async function callBot(
  bot: Bot,
  url: string,
  secret: string,
  update: Buffer,
): Promise<{ contentType: string; body: Buffer } | undefined> {
  const headers = { "content-type": "application/json", ...(secret && { [SECRET_HEADER]: secret }) };
  return withTimeout(bot.gate, async (signal) => {
    const response = await open(url, { method: "POST", headers, body: update, signal });
    const body = Buffer.from(await response.body.arrayBuffer());
    return response.statusCode < 300 ? { contentType: String(response.headers["content-type"]), body } : undefined;
  }).catch(() => undefined);
}

/** Hands an update to the bot and carries out its reply. False if Telegram should send the update again. */
export async function relayUpdate(service: Service, bot: Bot, update: Buffer): Promise<boolean> {
  const subscriber = await bot.notes.get<Subscriber>(SUBSCRIBER);
  const actor = subscriber?.actor as Actor | undefined;
  const { webhook } = bot.settings;
  if (!subscriber || !actor || !webhook || !(await isLive(bot, actor))) return false;
  // Before the bot sees it: a refusal makes Telegram send the update again, and the bot would answer twice.
  await service.charge(actor);
  const { params } = await decode({ method: "", query: "", contentType: "application/json", body: update });
  await hear(bot.notes, params);

  const reply = await callBot(bot, webhook, subscriber.secret, update);
  if (!reply) return false;
  const request = await decode({ method: "", query: "", ...reply }).catch(() => undefined);
  if (request && !NOT_IN_REPLY.test(request.method)) await handleCall(deskOf(bot, actor), request);
  return true;
}
