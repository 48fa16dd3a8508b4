// Turns the stand-in ids and other references in a call back into what they stand for.
import { isObject, type Json, type JsonObject, withValueAt } from "../../../json.js";
import { fieldsOf } from "../fields.js";
import { recallQuery } from "../memory.js";
import { ATTACH, answeredQuery, chatKey, omit, PLACE, pick } from "../message.js";
import { type Call, callOf, type Desk, type Pointer, type Ticket, waits } from "./desk.js";
import { mergeEdit } from "./merge.js";
import { isStandIn, pointerKey, STAND_IN_FILE, widgetEditKey } from "./stand-in.js";

const NOT_COPIED = ["reply_markup", "reply_parameters", "reply_to_message_id", "message_effect_id"];

export interface Found {
  key: string;
  ticket: Ticket;
  index: number;
  /** Telegram's id for the message, once it has one. */
  realId: number | undefined;
}

/** The call that waits, or once waited, behind a message's id. */
export async function lookUp(desk: Desk, key: string): Promise<Found | undefined> {
  const pointer = await desk.notes.get<Pointer>(key);
  const ticket = pointer && (await desk.find(pointer.ticket));
  if (!pointer || !ticket) return undefined;
  if (ticket.status === "superseded" && (await desk.notes.get<Pointer>(key))?.ticket !== ticket.id)
    return lookUp(desk, key);
  const realId = ticket.remoteId?.split(",")[pointer.index];
  return { key, ticket, index: pointer.index, realId: realId === undefined ? undefined : Number(realId) };
}

/** Undefined for a message that has not been delivered. */
async function realIdOf(desk: Desk, chat: Json | undefined, id: Json | undefined): Promise<Json | undefined> {
  return isStandIn(id) ? (await lookUp(desk, pointerKey(chatKey(chat), id)))?.realId : id;
}

/** An ephemeral reply to a callback query appears in the chat where the button was pressed, if that is known. */
export async function withQueryChat(desk: Desk, call: Call): Promise<Call> {
  const chatId = (await recallQuery(desk.notes, answeredQuery(call.payload)))?.chatId;
  if (chatId === undefined) return call;
  return { ...call, target: { chatId }, payload: { ...call.payload, chat_id: Number(chatId) } };
}

/** A reply to a message that has not been delivered goes as an ordinary message. */
export async function withRealReply(desk: Desk, call: Call): Promise<Call> {
  const { payload } = call;
  const modern = isObject(payload.reply_parameters) ? payload.reply_parameters : undefined;
  const id = modern ? modern.message_id : payload.reply_to_message_id;
  if (!isStandIn(id)) return call;
  const message_id = await realIdOf(desk, modern?.chat_id ?? payload.chat_id, id);
  const rest = omit(payload, ["reply_parameters", "reply_to_message_id"]);
  return {
    ...call,
    payload: message_id === undefined ? rest : { ...rest, reply_parameters: { ...modern, message_id } },
  };
}

/** For a call about other messages: a pin, a reaction, a forward. Undefined if none of them has been delivered. */
export async function withRealIds(desk: Desk, call: Call): Promise<Call | undefined> {
  const { message_id, message_ids, from_chat_id, chat_id } = call.payload;
  const given = Array.isArray(message_ids) ? message_ids : [message_id];
  if (!given.some(isStandIn)) return call;
  const found = await Promise.all(given.map((id) => realIdOf(desk, from_chat_id ?? chat_id, id)));
  // Telegram too skips the messages of a list that it cannot find.
  const ids = found.filter((id) => id !== undefined);
  if (ids.length === 0) return undefined;
  const real: JsonObject = Array.isArray(message_ids) ? { message_ids: ids } : { message_id: ids[0] as Json };
  return { ...call, payload: { ...call.payload, ...real } };
}

/** A copy or a forward of messages that still wait: those messages themselves, addressed to the new chat. */
export async function asOwnSends(desk: Desk, copy: Call): Promise<Call[]> {
  const { target, payload } = copy;
  const own = pick(payload, [...PLACE, "reply_markup", "disable_notification", "protect_content"]);
  const sends = new Map<string, Call>();
  for (const id of [payload.message_id ?? payload.message_ids].flat().slice(0, 100)) {
    const found = await lookUp(desk, pointerKey(chatKey(payload.from_chat_id), id));
    if (!found || !waits(found.ticket)) continue;
    const waiting = await callOf(desk, found.ticket);
    const content = (payload.caption !== undefined && mergeEdit(waiting, "caption", copy, found.index)) || waiting;
    const rest = omit(content.payload, [...PLACE, ...NOT_COPIED]);
    sends.set(found.ticket.id, { ...content, target, payload: { ...rest, ...own } });
  }
  return [...sends.values()];
}

/** Puts back the upload behind each stand-in `file_id`, to be judged by its content like any other. */
export async function withRealFiles(desk: Desk, call: Call): Promise<Call> {
  let { payload, attachments } = call;
  for (const field of fieldsOf(call)) {
    const [name, id, index] = (field.type === "media" && STAND_IN_FILE.exec(field.fileId ?? "")) || [];
    const ticket = id === undefined ? undefined : await desk.find(id);
    const file = ticket && (await desk.filesOf(ticket))[Number(index)];
    if (!name || !file) continue;
    payload = withValueAt(payload, field.name, ATTACH + name);
    attachments = [...attachments.filter((other) => other.name !== name), { ...file, name }];
  }
  return { ...call, payload, attachments };
}

/** Withdraws whatever waits for this message, and returns the id to delete at Telegram, if it has one there. */
export async function takeBack(desk: Desk, chatId: string | undefined, id: Json): Promise<Json | undefined> {
  const key = pointerKey(chatId, id);
  const found = await lookUp(desk, key);
  for (const one of [found, await lookUp(desk, widgetEditKey(key))]) {
    if (one && waits(one.ticket) && !(await desk.withdraw(one.ticket))) return takeBack(desk, chatId, id);
  }
  if (!isStandIn(id) || !found) return id;
  return found.realId === undefined ? undefined : takeBack(desk, chatId, found.realId);
}
