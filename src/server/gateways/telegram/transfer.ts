// The two kinds of request that stay open for long: polls and downloads.
import { pipeline } from "node:stream/promises";
import type { Response } from "express";
import { open } from "../../../channels/http.js";
import { addressOf, envelopeOf, redact } from "../../../channels/telegram/api.js";
import { type BotRequest, handleCall } from "../../../channels/telegram/calls/handle.js";
import { type Envelope, failure, success } from "../../../channels/telegram/envelope.js";
import type { Actor } from "../../../gate/actor.js";
import { SECOND } from "../../../time.js";
import type { Service } from "../../route.js";
import { type Bot, deskOf } from "./desk.js";

/** Telegram itself ends a poll after 50 seconds. */
const LONGEST_POLL_MS = 80 * SECOND;
/** No dot segments and no escapes: either could turn a download into a call with the real token. */
const FILE_PATH = /^(?:[\w-][\w.-]*\/)*[\w-][\w.-]*$/;

/** The offset comes with each poll and is never kept here, so any node can serve the next one. */
export async function poll(
  { stopping }: Service,
  bot: Bot,
  actor: Actor,
  request: BotRequest,
  response: Response,
): Promise<Envelope> {
  const controller = new AbortController();
  const end = (): void => controller.abort();
  const timer = setTimeout(end, LONGEST_POLL_MS);
  if (stopping.aborted || response.closed) end();
  stopping.addEventListener("abort", end);
  response.once("close", end);
  try {
    const answer = await handleCall(deskOf(bot, actor, controller.signal), request);
    if (!stopping.aborted) return answer;
    // Nothing was confirmed, so the bot loses nothing by polling again, on a new connection.
    response.setHeader("connection", "close");
    return answer.ok ? answer : success([]);
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener("abort", end);
    response.off("close", end);
  }
}

/** Streams the file, or returns the error to answer with. */
export async function download({ settings }: Bot, path: string, response: Response): Promise<Envelope | undefined> {
  if (!FILE_PATH.test(path)) return failure(404, "Not Found");
  const file = await open(addressOf(settings, "file/bot", path), { method: "GET" }).catch(() => undefined);
  if (!file) return envelopeOf(undefined);
  if (file.statusCode !== 200) {
    const body = redact(settings, await file.body.text().catch(() => ""));
    return envelopeOf({ status: file.statusCode, headers: {}, body });
  }
  const length = file.headers["content-length"];
  // A customer chose the content, and this origin also serves the console.
  response.writeHead(200, {
    "content-type": "application/octet-stream",
    "x-content-type-options": "nosniff",
    ...(length && { "content-length": String(length) }),
  });
  await pipeline(file.body, response).catch(() => {});
  return undefined;
}
