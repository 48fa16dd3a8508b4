// What a bot is told of a message that has not gone out: a success that its library can parse and its code can use.
import { randomInt } from "node:crypto";
import { isObject, type Json, type JsonObject } from "../../../json.js";
import { DAY, SECOND } from "../../../time.js";
import type { Note } from "../../channel.js";
import { PARSE_MODES, visibleText } from "../fields.js";
import { ATTACH, isPrivateChat, isTrue, pick } from "../message.js";
import { methodOf } from "../table/methods.js";
import type { Call, Pointer } from "./desk.js";

/** Above any id that a chat reaches by counting, and still within the 32 bits that libraries allow. */
const FIRST_STAND_IN = 2_000_000_000;
const LAST_STAND_IN = 2_147_000_000;
const POINTER_MS = 90 * DAY;

export const MEDIA_TYPES = [
  "live_photo",
  "photo",
  "video",
  "animation",
  "audio",
  "document",
  "voice",
  "video_note",
  "sticker",
];

/** A bot may keep a `file_id` to send the file again, so this one names the upload that waits. */
export const STAND_IN_FILE = /^replywall-(\w+)-(\d+)$/;

/** This one names the message that the widget waits in. */
export const STAND_IN_WIDGET = /^replywall-([-@\w]+)-(\d+)$/;

export const newStandIn = (): number => randomInt(FIRST_STAND_IN, LAST_STAND_IN);
export const isStandIn = (id: Json | undefined): boolean => Number(id) >= FIRST_STAND_IN;
export const pointerKey = (chatId: string | undefined, id: Json | undefined): string => `message ${chatId} ${id}`;

/** An edit of a widget's data and one of its caption or buttons cannot be one call, so they wait apart. */
export const widgetEditKey = (key: string): string => `${key} widget`;

export const pointerNote = (key: string, value: Pointer): Note => ({ key, value, ttlMs: POINTER_MS });

/** One payload for each message that the call makes. */
function itemsOf({ operation, payload }: Call): JsonObject[] {
  const several = operation === "sendMediaGroup" ? payload.media : payload.message_ids;
  if (!Array.isArray(several)) return [payload];
  return several
    .slice(0, 100)
    .map((item) => (isObject(item) ? { ...item, [String(item.type)]: item.media ?? null } : {}));
}

export function pointerNotes(call: Call, standIn: number, ticket: string): Note[] {
  return itemsOf(call).map((_, index) =>
    pointerNote(pointerKey(call.target.chatId, standIn + index), { ticket, index }),
  );
}

function chatOf(chatId = ""): JsonObject {
  if (chatId.startsWith("@")) return { id: -1, type: "channel", title: chatId, username: chatId.slice(1) };
  if (isPrivateChat(chatId)) return { id: Number(chatId), type: "private", first_name: "" };
  return { id: Number(chatId), type: chatId.startsWith("-100") ? "supergroup" : "group", title: "" };
}

export function standInPoll({ question = "", type = "regular", options }: JsonObject, id: string): JsonObject {
  const flags = { is_closed: false, is_anonymous: true, allows_multiple_answers: false, allows_revoting: false };
  const unvoted = [options ?? []].flat().map((option, index) => ({
    persistent_id: String(index),
    text: String(isObject(option) ? option.text : option),
    voter_count: 0,
  }));
  return { id, question, type, ...flags, options: unvoted, total_voter_count: 0, members_only: false };
}

function contentOf(item: JsonObject, { attachments }: Call, ticket: string): JsonObject {
  const content: JsonObject = {};
  const format = PARSE_MODES.get(String(item.parse_mode ?? "").toLowerCase());
  for (const name of ["text", "caption"]) {
    const text = item[name];
    if (typeof text === "string") content[name] = visibleText({ name, type: "text", text, format });
  }
  for (const type of MEDIA_TYPES) {
    if (typeof item[type] !== "string") continue;
    const upload = attachments.findIndex(({ name }) => ATTACH + name === item[type]);
    const id = upload < 0 ? item[type] : `replywall-${ticket}-${upload}`;
    const sizes = { width: 0, height: 0, length: 0, duration: 0 };
    const file = { file_id: id, file_unique_id: id, ...sizes, type: "regular", is_animated: false, is_video: false };
    content[type] = type === "photo" ? [file] : file;
  }
  if (typeof item.question === "string") content.poll = standInPoll(item, ticket);
  return content;
}

function widgetOf({ target, payload }: Call, id: number): JsonObject {
  const widget: JsonObject = { html: "", ...pick(payload, ["html", "public_data", "chat_data"]) };
  for (const side of ["width", "height"]) if (payload[side]) widget[side] = Number(payload[side]);
  if (payload.widget_id) widget.id = payload.widget_id;
  else if (isTrue(payload.is_shared)) widget.id = `replywall-${target.chatId}-${id}`;
  return widget;
}

/** The result of a send or an edit that waits, with `id` for its first message. */
export function standInResult(call: Call, id: number, ticket: string): Json {
  const { operation, target, payload } = call;
  const method = methodOf(operation);
  if (method.kind === "edit" && (payload.message_id === undefined || method.edits === "widget")) return true;
  const returns = method.kind === "send" ? method.returns : "message";
  const date = Math.floor(Date.now() / SECOND);

  const results = itemsOf(call).map((item, index): JsonObject => {
    if (returns === "id" || returns === "ids") return { message_id: id + index };
    const message: JsonObject = {
      message_id: id + index,
      date,
      chat: chatOf(target.chatId),
      ...contentOf(item, call, ticket),
    };
    if (method.kind === "edit") message.edit_date = date;
    if (operation.endsWith("Widget")) message.widget = widgetOf(call, id);
    // Shortcuts such as aiogram's `message.answer` and `message.edit_text` find their place by these.
    if (payload.message_thread_id)
      Object.assign(message, { message_thread_id: Number(payload.message_thread_id), is_topic_message: true });
    if (payload.business_connection_id) message.business_connection_id = payload.business_connection_id;
    if (payload.ephemeral_message_parameters) message.ephemeral_message_id = id;
    if (isObject(payload.reply_markup) && payload.reply_markup.inline_keyboard)
      message.reply_markup = payload.reply_markup;
    return message;
  });
  return returns === "messages" || returns === "ids" ? results : (results[0] ?? true);
}
