// The one path that a bot's call takes, whether it comes through the gateway or an adapter.
import type { Json, JsonObject } from "../../../json.js";
import { MINUTE } from "../../../time.js";
import type { Attachment, Note } from "../../channel.js";
import { BadRequest, type Envelope, failure, success } from "../envelope.js";
import { bodyEnd } from "../fields.js";
import { hear } from "../memory.js";
import { pick, toMessage } from "../message.js";
import { knownMethod, type Method, methodOf } from "../table/methods.js";
import { SETTINGS, words } from "../table/rules.js";
import { validate } from "../validate.js";
import type { Call, Desk } from "./desk.js";
import { editMessage } from "./edits.js";
import { isUnfinished, stopsInListed } from "./endings.js";
import {
  asOwnSends,
  lookUp,
  takeBack,
  withQueryChat,
  withRealFiles,
  withRealIds,
  withRealReply,
} from "./references.js";
import { withRealWidget } from "./shared-widgets.js";
import { newStandIn, pointerKey, pointerNotes, standInPoll, standInResult } from "./stand-in.js";

export interface BotRequest {
  method: string;
  params: JsonObject;
  attachments: readonly Attachment[];
}

const MUTED_MS = 10 * MINUTE;
const DELETES: Readonly<Record<string, string>> = {
  deleteMessage: "message_id",
  deleteMessages: "message_ids",
  deleteEphemeralMessage: "ephemeral_message_id",
};

async function deleteMessages(desk: Desk, call: Call, field: string): Promise<Envelope> {
  const given = call.payload[field];
  if (given === undefined || (Array.isArray(given) && given.length > 100)) return desk.relay(call);
  const ids: Json[] = [];
  for (const id of [given].flat()) {
    const real = await takeBack(desk, call.target.chatId, id);
    if (real !== undefined) ids.push(real);
  }
  if (ids.length === 0) return success(true);
  return desk.relay({ ...call, payload: { ...call.payload, [field]: Array.isArray(given) ? ids : (ids[0] as Json) } });
}

async function relay(desk: Desk, call: Call): Promise<Envelope> {
  const field = DELETES[call.operation];
  if (field) return deleteMessages(desk, call, field);
  const answer = await desk.relay(call);
  if (call.operation === "getUpdates" && answer.ok) await hear(desk.notes, answer.result);
  return answer;
}

/** The first chunk of a streamed reply can stop in the middle of a listed link, which the next edit completes. */
async function isHalfWritten(desk: Desk, call: Call): Promise<boolean> {
  const end = bodyEnd(call);
  if (!end || !isUnfinished(end)) return false;
  return stopsInListed(end, await desk.listed()) && !(await desk.passes(call, { bot: true }));
}

async function send(desk: Desk, call: Call): Promise<Envelope> {
  const standIn = newStandIn();
  const putOff = await isHalfWritten(desk, call);
  const { ticket, answer } = await desk.file({
    call,
    putOff,
    facts: { bot: true, standIn, ...(putOff && { aside: true }) },
    notes: (id, goesNow) => (goesNow ? [] : pointerNotes(call, standIn, id)),
  });
  return answer ?? success(standInResult(call, standIn, ticket));
}

/** Bots set their profile at every start, so a setting that is still held must not make another card. */
async function set(desk: Desk, call: Call, { restricted }: Method): Promise<Envelope> {
  const place = pick(call.payload, ["chat_id", "scope", "language_code", "widget_id"]);
  const stream = restricted ? undefined : `${call.operation.replace(/^[a-z]+/, "")} ${JSON.stringify(place)}`;
  return (await desk.file({ call, stream })).answer ?? success(true);
}

/**
 * A preview of a reply being written. It vanishes by itself and the finished reply is judged in full, so a doubtful
 * one is skipped. After the first that fails, the rest of the same reply's previews are skipped unread.
 */
async function preview(desk: Desk, call: Call): Promise<Envelope> {
  const key = `muted ${call.target.chatId} ${call.payload.draft_id}`;
  if (isUnfinished(bodyEnd(call) ?? "") || (await desk.notes.get(key))) return success(true);
  const notes = (_: string, goesNow: boolean): Note[] => (goesNow ? [] : [{ key, value: true, ttlMs: MUTED_MS }]);
  return (await desk.file({ call, transient: true, notes })).answer ?? success(true);
}

async function now(
  desk: Desk,
  call: Call,
  { keep, blank, result }: Extract<Method, { kind: "now" }>,
): Promise<Envelope> {
  if (call.operation.endsWith("Draft") && result) return preview(desk, call);
  const kept = keep === undefined ? undefined : words(keep);
  const says = ([name, value]: [string, Json]): boolean => !kept?.includes(name) && !SETTINGS.has(name) && value !== "";
  if (kept && !Object.entries(call.payload).some(says)) return desk.relay(call);

  const { answer } = await desk.file({ call, transient: true });
  if (answer) return answer;
  if (kept) return desk.relay({ ...call, payload: { ...pick(call.payload, kept), ...blank }, attachments: [] });
  // Not 403, which bots take to mean that the user has blocked them.
  return result ? success(result) : failure(400, "Bad Request: replywall held this call, and it cannot wait");
}

/** Telegram has never seen the message that this call names, and its error would break the bot. */
async function aboutUndelivered(desk: Desk, method: Method, call: Call): Promise<Envelope> {
  const { operation, target, payload } = call;
  if (method.kind === "send") {
    const results: Json[] = [];
    for (const own of await asOwnSends(desk, call)) {
      const answer = await send(desk, own);
      if (!answer.ok) return answer;
      results.push(...[answer.result].flat());
    }
    const result = method.returns === "ids" ? results : results[0];
    if (result === undefined) throw new BadRequest("message to forward not found");
    return success(result);
  }
  if (operation !== "stopPoll") return success(true);
  const ticket = (await lookUp(desk, pointerKey(target.chatId, payload.message_id)))?.ticket;
  if (ticket?.message.operation !== "sendPoll") throw new BadRequest("message with poll to stop not found");
  // Otherwise it would arrive open, with nobody left to close it.
  const message_id = await takeBack(desk, target.chatId, payload.message_id as Json);
  if (message_id !== undefined) return route(desk, method, call);
  return success({ ...standInPoll(ticket.message.payload, ticket.id), is_closed: true });
}

async function route(desk: Desk, method: Method, given: Call): Promise<Envelope> {
  if (method.kind === "relay") return relay(desk, given);
  validate(given);
  const withFiles = await withRealFiles(desk, given);
  if (method.kind === "edit") return editMessage(desk, withFiles, method.edits);

  const call = await withRealIds(desk, await withRealReply(desk, withFiles));
  if (!call) return aboutUndelivered(desk, method, withFiles);
  if (method.kind === "send") return send(desk, call);
  return method.kind === "set" ? set(desk, call, method) : now(desk, call, method);
}

/** Answers as Telegram would. A call that has to wait gets a success. */
export async function handleCall(desk: Desk, { method: name, params, attachments }: BotRequest): Promise<Envelope> {
  if (!/^\w{1,64}$/.test(name)) return failure(404, "Not Found: method not found");
  const method = methodOf(name);
  if (method.restricted && !desk.rules.allow?.some((allowed) => allowed.toLowerCase() === name.toLowerCase())) {
    await desk.refuse(method.name);
    const why = knownMethod(name)
      ? `refuses ${method.name} unless it is listed in "allow"`
      : `knows no method ${name}. Check its spelling; if it is new to the Bot API, list it in "allow"`;
    return failure(403, `Forbidden: replywall ${why}`);
  }
  try {
    const call = await withRealWidget(desk, await withQueryChat(desk, { ...toMessage(method, params), attachments }));
    return await route(desk, methodOf(call.operation), call);
  } catch (error) {
    if (error instanceof BadRequest) return error.answer;
    throw error;
  }
}
