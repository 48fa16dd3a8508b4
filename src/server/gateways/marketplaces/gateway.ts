import { pipeline } from "node:stream/promises";
import type { Request, RequestHandler, Response } from "express";
import type { Reply } from "../../../channels/channel.js";
import { Setback } from "../../../channels/marketplace/failure.js";
import type { Call, Marketplace } from "../../../channels/marketplace/marketplace.js";
import type { Localized } from "../../../check/types.js";
import { recordRefusedCall } from "../../../gate/alerts/raise.js";
import type { Gate } from "../../../gate/gate.js";
import { Refusal } from "../../../gate/refusal.js";
import { SECOND } from "../../../time.js";
import { admitKey } from "../../authenticate.js";
import { toRefusal } from "../../errors.js";
import type { Service } from "../../route.js";
import { type Door, doorOf, jsonReply } from "./door.js";
import { createMatcher, readCall } from "./incoming.js";
import { relay } from "./paging.js";
import { publish } from "./publish.js";
import { howToAllow, passStatus, statusRouteOf } from "./status.js";

const NOT_ALLOWED: Localized = {
  ru: "replywall пропускает только чтение отзывов, вопросов и чатов и ответы на них. Этот вызов отклонён.",
  en: "replywall lets through only the calls that read or answer reviews, questions and chats. This one is refused.",
};

/** Any error as the platform would have put it, so that the caller's own handling goes on working. */
function errorReply(gate: Gate, { protocol }: Marketplace, error: unknown): Reply {
  const answer = (status: number, message: string, waitMs?: number): Reply => {
    const seconds = waitMs === undefined ? undefined : String(Math.ceil(waitMs / SECOND));
    const own = status === 429 ? protocol.throttled : status;
    const headers = seconds ? { "retry-after": seconds, [protocol.retryHeader]: seconds } : undefined;
    return jsonReply(own, protocol.error(own, message), headers);
  };
  if (!(error instanceof Setback)) {
    const { status, message, details } = toRefusal(error, gate.log);
    return answer(status, message, details.retryAfterMs);
  }
  const { failure } = error;
  const waitMs = failure.outcome === "retry" ? failure.afterMs : undefined;
  const status = failure.outcome === "refused" ? 400 : waitMs === undefined ? 502 : 429;
  return failure.reply ?? answer(status, failure.reason[gate.config.language], waitMs);
}

const SAFE_HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

async function sendFile({ connection }: Door, call: Call, response: Response): Promise<undefined> {
  const { statusCode: status, headers, body } = await connection.api.download(call);
  const type = { "content-type": String(headers["content-type"] ?? "application/octet-stream") };
  // A buyer chose the file, so no browser may show it as a page of this service.
  await pipeline(body, response.writeHead(status, { ...SAFE_HEADERS, ...type, "content-disposition": "attachment" }));
  return undefined;
}

/** Speaks one marketplace's protocol: listed reads pass, publishing goes through the gate, and the rest is refused. */
export function createGateway(service: Service, marketplace: Marketplace): RequestHandler {
  const { gate } = service;
  const match = createMatcher(marketplace);

  async function answer(request: Request, response: Response): Promise<Reply | undefined> {
    const key = request.get(marketplace.protocol.keyHeader)?.replace(/^Bearer +/i, "");
    const { actor, shop } = await admitKey(service, key);
    const [, path = "", search = ""] = /^([^?]*)\??(.*)$/s.exec(request.url) ?? [];
    const refuse = async (why = NOT_ALLOWED): Promise<never> => {
      await recordRefusedCall(gate, actor, shop.name, marketplace.name, `${request.method} ${path}`);
      throw new Refusal(403, "gateway.refused", why[gate.config.language]);
    };

    const found = match(request.method, path) ?? (await refuse());
    const door = doorOf(gate, shop, marketplace.name);
    const call = await readCall(request, response, found, search);
    const { route } = found;
    const status = statusRouteOf(marketplace, call);
    if (status)
      return door.connection.allows(status) ? passStatus(door, status, call) : refuse(howToAllow(door, status));
    if ("body" in route) return refuse();
    if (!("intent" in route)) return route.binary ? sendFile(door, call, response) : relay(door, route, call);
    const intent = (await route.intent(call, door.connection.memory)) ?? (await refuse());
    return publish(door, { actor, isListening: () => !response.destroyed }, route, intent);
  }

  return async (request, response) => {
    const reply = await answer(request, response).catch((error) =>
      response.headersSent ? void response.destroy() : errorReply(gate, marketplace, error),
    );
    if (!reply) return;
    const body = Buffer.from(reply.body);
    const length = reply.status === 204 ? {} : { "content-length": body.length };
    response.writeHead(reply.status, { ...reply.headers, ...SAFE_HEADERS, ...length }).end(body);
  };
}
