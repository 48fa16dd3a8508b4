import { isObject, type Json, type JsonObject, nestsTooDeep, valueAt } from "../../json.js";
import type { Message, Outgoing } from "../channel.js";
import { BadRequest } from "./envelope.js";
import type { Method } from "./table/methods.js";
import { ruleOf } from "./table/rules.js";

/** What the channel keeps with a draft, so that it is judged the same way every time. */
export interface Facts {
  /** The chat is one of the shop's own. */
  staff?: boolean;
  /** Recipients are restricted, and this chat is not among them. */
  stranger?: boolean;
  allow?: string[];
  /** The end of the bot's previous message in the chat. */
  before?: string;
  /** The SHA-256 behind each `file_id` that Telegram gave for one of our uploads. */
  files?: Record<string, string>;
  /** The id that a bot was given for this message, should it have to wait. */
  standIn?: number;
  /** It came from a bot, which has been told that it was sent. */
  bot?: boolean;
  /** It does not become the chat's previous message: it is our own note, or it is going to be held. */
  aside?: boolean;
}

export const factsOf = ({ facts }: Pick<Outgoing, "facts">): Facts => (facts ?? {}) as Facts;

/** The parameters that say where a message goes. */
export const PLACE = ["chat_id", "message_thread_id", "direct_messages_topic_id", "business_connection_id"];

export const ATTACH = "attach://";

/** Telegram reads "012" and "12x" as 12, which would give one chat many names. */
export const CHAT_ID = /^(?:-?[1-9]\d{0,15}|@\w{3,32})$/;

export const isPrivateChat = (chatId: string): boolean => Number(chatId) > 0;
export const isTrue = (value: Json | undefined): boolean => /^(?:true|yes|1)$/i.test(String(value).trim());
export const chatKey = (value: Json | undefined): string => String(value).trim().toLowerCase();

export function pick(payload: JsonObject, names: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(payload).filter(([name]) => names.includes(name)));
}

export function omit(payload: JsonObject, names: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(payload).filter(([name]) => !names.includes(name)));
}

/** The callback query that alone says who is shown an ephemeral message. Telegram then ignores `chat_id`. */
export function answeredQuery({ ephemeral_message_parameters: given = null }: JsonObject): Json | undefined {
  return Number(valueAt(given, "receiver_user_id")) > 0
    ? undefined
    : (valueAt(given, "callback_query_id") ?? undefined);
}

function parsed(name: string, source: string): Json {
  try {
    return JSON.parse(source);
  } catch {
    // Telegram drops entities that it cannot read, and refuses anything else.
    if (source === "" || name.endsWith("entities")) return null;
    throw new BadRequest(`can't parse ${name} JSON object`, name);
  }
}

/** To Telegram every top-level value is a string: an object may come as JSON, and a number may be a text. */
function decoded({ shape = {} }: Method, name: string, value: Json): Json {
  const is = name === "message_ids" ? "list" : ruleOf(shape, name)?.is;
  if (is === "object" || is === "list") return typeof value === "string" ? parsed(name, value) : value;
  return is === "text" && typeof value !== "string" && value !== null ? JSON.stringify(value) : value;
}

/** A call in the one form that is checked, stored and sent, however it was encoded. */
export function toMessage(method: Method, params: JsonObject): Message {
  const entries: [string, Json][] = [];
  for (const [name, given] of Object.entries(params)) {
    // A default parse mode, such as grammY's plugin sets, lands on every call. Telegram ignores it where nothing is formatted.
    if (name === "parse_mode" && method.shape && !method.shape.parse_mode) continue;
    const value = nestsTooDeep(given) ? given : decoded(method, name, given);
    if (nestsTooDeep(value)) throw new BadRequest(`${name} is nested too deeply`, name);
    if (value !== null) entries.push([name, value]);
  }
  const payload = Object.fromEntries(entries);
  const target: Record<string, string> = {};
  // Otherwise naming a staff chat would earn its rights for a message that a customer sees.
  if (answeredQuery(payload) !== undefined) delete payload.chat_id;
  else if (payload.chat_id !== undefined && payload.chat_id !== "") {
    target.chatId = chatKey(payload.chat_id);
    if (typeof payload.chat_id === "object" || !CHAT_ID.test(target.chatId))
      throw new BadRequest("chat not found", "chat_id");
  } else if (method.kind === "send") throw new BadRequest("chat_id is empty", "chat_id");
  return { operation: method.name, target, payload };
}

/** The ids of the messages in a call's result. */
export function messageIdsIn(result: Json): string | undefined {
  const ids = [result].flat().map((one) => isObject(one) && (one.ephemeral_message_id ?? one.message_id));
  return ids.length > 0 && ids.every((id) => typeof id === "number") ? ids.join(",") : undefined;
}
