import { type Format, InputError } from "../../check/types.js";
import type { JsonObject } from "../../json.js";
import type { Message, Request } from "../channel.js";
import { BadRequest } from "./envelope.js";
import { CHAT_ID, chatKey, toMessage } from "./message.js";
import { knownMethod, type Method } from "./table/methods.js";

const PARSE_MODE: Partial<Record<Format, string>> = {
  "telegram-html": "HTML",
  "telegram-markdown-v2": "MarkdownV2",
  "telegram-markdown": "Markdown",
};

const invalid = (field: string, message: string): InputError => new InputError("input.invalid", field, message);

/** GitHub-style Markdown and web HTML are what Telegram calls a rich message. */
const isRich = (format: Format | undefined): boolean => format === "markdown" || format === "html";

function textFields({ name, shape = {} }: Method, text: string, format: Format = "plain"): JsonObject {
  const key = isRich(format) ? "rich_message" : shape.caption ? "caption" : "text";
  if (!shape[key]) throw invalid("text", `${name} takes no ${format} text. Give its fields in payload.`);
  if (isRich(format)) return { rich_message: { [format]: text } };
  return { [key]: text, parse_mode: PARSE_MODE[format] ?? null };
}

function targetFields({ chatId, threadId, messageId, ...rest }: Request["target"], method: Method): JsonObject {
  const [unknown] = Object.keys(rest);
  if (unknown) throw invalid(`target.${unknown}`, "target takes chatId, threadId and messageId.");
  if (chatId !== undefined && !CHAT_ID.test(chatId))
    throw invalid("target.chatId", "target.chatId must be a chat's number, or a channel's @name.");
  const number = (name: string, id: string): number => {
    if (/^\d{1,15}$/.test(id)) return Number(id);
    throw invalid(`target.${name}`, `target.${name} must be a number.`);
  };
  const fields: JsonObject = {};
  if (chatId !== undefined) fields.chat_id = chatId.startsWith("@") ? chatId : Number(chatId);
  if (threadId !== undefined) fields.message_thread_id = number("threadId", threadId);
  if (messageId === undefined) return fields;
  const message_id = number("messageId", messageId);
  // The message may be gone by the time that a person approves the reply.
  const reply = { reply_parameters: { message_id, allow_sending_without_reply: true } };
  return { ...fields, ...(method.kind === "edit" ? { message_id } : reply) };
}

/** A draft that comes through the API: a text for a chat, or any call that can wait for a person. */
export function compose({ operation, target, text, format, payload }: Request): Message {
  const method = knownMethod(operation ?? (isRich(format) ? "sendRichMessage" : "sendMessage"));
  if (!method || method.restricted || method.kind === "relay" || method.kind === "now")
    throw invalid(
      "operation",
      "operation must be a Bot API method that sends or edits a message, or sets the bot's profile.",
    );
  if (text === undefined && !payload) throw invalid("text", "text is required");
  if (
    target.chatId !== undefined &&
    payload?.chat_id !== undefined &&
    chatKey(payload.chat_id) !== chatKey(target.chatId)
  )
    throw invalid("payload.chat_id", "payload.chat_id differs from target.chatId.");

  const params = { ...targetFields(target, method), ...(text === undefined ? {} : textFields(method, text, format)) };
  const merged = { ...params, ...payload };
  if (text !== undefined && (payload?.text ?? payload?.caption ?? payload?.rich_message) !== undefined)
    throw invalid("text", "Give the text once: in text, or in payload.");
  if (method.kind === "send" && merged.chat_id === undefined)
    throw invalid("target.chatId", "target.chatId is required");
  try {
    return toMessage(method, merged);
  } catch (error) {
    throw error instanceof BadRequest ? invalid(`payload.${error.field}`, error.message) : error;
  }
}
