// What is remembered of each chat. It lives in notes, so it survives restarts and is the same on every node.
import { isObject, type Json, type JsonObject, valueAt } from "../../json.js";
import { DAY, HOUR, MINUTE } from "../../time.js";
import type { Background, Message, Note, Notes, Outgoing } from "../channel.js";
import { bodyEnd, fieldsOf, TAIL } from "./fields.js";
import { chatKey, type Facts, factsOf } from "./message.js";
import { methodOf } from "./table/methods.js";

/** A shop's say in what its bot may do. */
export interface Rules {
  /** The shop's own chats, which may be sent copies and forwards. */
  staff?: readonly (string | number)[] | undefined;
  /** If given, the bot writes only to these chats, to staff and to those that wrote first. */
  recipients?: readonly (string | number)[] | undefined;
  /** Restricted or unknown methods that the bot may call. */
  allow?: readonly string[] | undefined;
}

/** `widget` is the data of the last query from a widget, kept apart so that taps do not push the messages out. */
type Heard = { words: [updateId: number, text: string][]; author: string; widget?: string };
/** What an answer that names only its query needs to know of it. */
type Query = { chatId?: string; data?: string };
/** `asked` is set if the text ends as a prompt does: the id of the last update heard before it. */
type Said = { before: string; tail: string; standIn: number | null; asked: number | null };

const MESSAGES_HEARD = 3;
/** Hidden links have no limit of their own, and a source past the check's would stop every reply to the chat. */
const LONGEST_HEARD = 16_384;
const HEARD_MS = DAY;
const SAID_MS = HOUR;
const KNOWN_MS = 365 * DAY;
const PRESS_MS = 10_000;
const QUERY_MS = 10 * MINUTE;

const CARRIED = ["widget.public_data", "widget.chat_data", "widget.html", "ton_wallet_transfer.comment"];
const MESSAGE_UPDATES = ["message", "edited_message", "business_message", "edited_business_message", "guest_message"];

export const pressKey = (chatId: string | undefined, messageId: Json | undefined): string =>
  `pressed ${chatId} ${messageId}`;

export const widgetKey = (chatId: string | undefined, standIn: number): string => `widget ${chatId} ${standIn}`;

const queryKey = (id: Json | undefined): string => `query ${id}`;
const queryNote = (id: Json | undefined, value: Query): Note => ({ key: queryKey(id), value, ttlMs: QUERY_MS });

export const recallQuery = (notes: Notes, id: Json | undefined): Promise<Query | undefined> | undefined =>
  id === undefined ? undefined : notes.get<Query>(queryKey(id));

const names = (chats: Rules["staff"], chatId: string): boolean =>
  chats?.some((one) => chatKey(one) === chatId) ?? false;

/** Everything in a customer's message that the model may have been shown. */
function wordsIn(message: JsonObject): string {
  const entities = [message.entities, message.caption_entities].flat();
  const hidden = entities.map((entity) => entity && valueAt(entity, "url"));
  return [message.text, message.caption, ...hidden, ...CARRIED.map((path) => valueAt(message, path))]
    .filter((text) => typeof text === "string")
    .join("\n")
    .slice(0, LONGEST_HEARD);
}

const wroteNote = (chat: Json): Note => ({ key: `wrote ${chat}`, value: true, ttlMs: KNOWN_MS });

function hearWidget(notes: Notes, query: JsonObject): Promise<unknown> {
  const data = String(query.data ?? "");
  const chat = valueAt(query, "chat.id");
  if (chat === undefined) return notes.set([queryNote(query.id, { data })]);
  return Promise.all([
    notes.set([queryNote(query.id, { chatId: String(chat), data }), wroteNote(chat)]),
    notes.update<Heard>(`heard ${chat}`, HEARD_MS, (old) => ({ words: [], author: "", ...old, widget: data })),
  ]);
}

function hearOne(notes: Notes, update: JsonObject): Promise<unknown> | undefined {
  const fromWidget = update.widget_query ?? update.shared_widget_query;
  if (isObject(fromWidget)) return hearWidget(notes, fromWidget);
  const inline = valueAt(update, "callback_query.inline_message_id");
  if (inline !== undefined) return notes.set([{ key: pressKey(undefined, inline), value: true, ttlMs: PRESS_MS }]);
  const pressed = valueAt(update, "callback_query.message");
  const message = MESSAGE_UPDATES.map((name) => update[name]).find(isObject);
  const chat = valueAt(message ?? pressed ?? null, "chat.id") ?? valueAt(update, "chat_join_request.user_chat_id");
  if (chat === undefined) return undefined;
  const marks: Note[] = [wroteNote(chat)];
  if (isObject(pressed)) {
    marks.push({ key: pressKey(String(chat), pressed.message_id), value: true, ttlMs: PRESS_MS });
    marks.push(queryNote(valueAt(update, "callback_query.id"), { chatId: String(chat) }));
  }
  const text = message ? wordsIn(message) : "";
  if (!message || text === "") return notes.set(marks);

  const id = Number(update.update_id);
  const author = String(valueAt(message, "from.first_name") ?? "");
  const add = (old: Heard | undefined): Heard => {
    // Telegram repeats an update until the bot confirms it.
    const others = old?.words.filter(([other]) => other !== id) ?? [];
    return { ...old, author, words: [...others, [id, text] as [number, string]].slice(-MESSAGES_HEARD) };
  };
  return Promise.all([notes.set(marks), notes.update(`heard ${chat}`, HEARD_MS, add)]);
}

/** Takes note of updates on their way to the bot. */
export async function hear(notes: Notes, updates: Json): Promise<void> {
  await Promise.all([updates].flat().map((update) => isObject(update) && hearOne(notes, update)));
}

async function uploadsBehind(notes: Notes, message: Message): Promise<Facts["files"]> {
  const ids = fieldsOf({ ...message, attachments: [] }).flatMap(
    (field) => (field.type === "media" && field.fileId) || [],
  );
  if (ids.length === 0) return undefined;
  const found = await notes.getMany<string>(ids.map((id) => `file ${id}`));
  return Object.fromEntries([...found].map(([key, sha256]) => [key.slice("file ".length), sha256]));
}

async function wordsOf(notes: Notes, chatId: string | undefined, data?: string): Promise<Omit<Background, "facts">> {
  const heard = chatId === undefined ? undefined : await notes.get<Heard>(`heard ${chatId}`);
  const texts = [...(heard?.words.map(([, text]) => text) ?? []), data ?? heard?.widget];
  return {
    source: texts.filter(Boolean).join("\n") || undefined,
    subject: heard?.author ? { author: heard.author } : undefined,
  };
}

/** The customer's recent words, and how the shop's rules bear on this message. */
export async function recall(notes: Notes, rules: Rules, message: Message): Promise<Background> {
  const { chatId } = message.target;
  const facts: Facts = { files: await uploadsBehind(notes, message) };
  if (rules.allow?.length) facts.allow = rules.allow.map((name) => name.toLowerCase());
  if (chatId === undefined) {
    const query = await recallQuery(notes, message.payload.widget_query_id);
    return { facts: facts as JsonObject, ...(await wordsOf(notes, query?.chatId, query?.data)) };
  }

  if (names(rules.staff, chatId)) facts.staff = true;
  else if (rules.recipients && !names(rules.recipients, chatId) && !(await notes.get(`wrote ${chatId}`)))
    facts.stranger = true;
  return { facts: facts as JsonObject, ...(await wordsOf(notes, chatId)) };
}

/** Finds the text that this message goes on from, and leaves its own end for the next. */
export async function follow(
  message: Outgoing,
  read: Notes["get"],
): Promise<{ facts: JsonObject; notes: Note[] } | undefined> {
  const { operation, target, payload } = message;
  const { kind } = methodOf(operation);
  const end = target.chatId === undefined ? undefined : bodyEnd(message);
  if (end === undefined) return undefined;
  const { standIn = null, aside } = factsOf(message);
  // Not an equality, because the bot can edit a message before the note of its id has been committed.
  if (kind === "edit" && !(Number(payload.message_id) >= Number((await read(`last ${target.chatId}`)) ?? 0)))
    return undefined;

  const key = `said ${target.chatId}`;
  const said = await read<Said>(key);
  const rewritten = kind === "edit" || (standIn !== null && standIn === said?.standIn);
  const lastHeard = async (): Promise<number> => (await read<Heard>(`heard ${target.chatId}`))?.words.at(-1)?.[0] ?? 0;
  // "Enter your code:" is finished by the customer's answer, not by the bot's next words.
  const answered = typeof said?.asked === "number" && said.asked !== (await lastHeard());
  const before = (rewritten ? said?.before : answered ? "" : said?.tail) ?? "";
  const asked = /\p{L}:\s*$/u.test(end) ? await lastHeard() : null;
  // A contact may come in more than two pieces.
  const tail = `${before}${/\s/.test(end) ? " " : ""}${end}`.slice(-TAIL);
  const lasting = !aside && (kind === "send" || kind === "edit");
  return {
    facts: before === "" ? {} : { before },
    notes: lasting ? [{ key, value: { before, tail, standIn, asked }, ttlMs: SAID_MS }] : [],
  };
}

/** What to keep once Telegram has accepted a message: which is the chat's last, and its uploads' and widget's ids. */
export function notesOnSent(message: Outgoing, result: Json, remoteId: string | undefined): Note[] {
  if (methodOf(message.operation).kind !== "send" || remoteId === undefined) return [];
  const last = { key: `last ${message.target.chatId}`, value: remoteId.replace(/.*,/, ""), ttlMs: SAID_MS };
  const { aside, standIn } = factsOf(message);
  const notes: Note[] = aside ? [] : [last];
  const widget = valueAt(result, "widget.id");
  if (widget !== undefined && standIn !== undefined)
    notes.push({ key: widgetKey(message.target.chatId, standIn), value: widget, ttlMs: KNOWN_MS });
  if (message.attachments.length === 0) return notes;
  for (const field of fieldsOf(message)) {
    const [, index, key] = /^(?:media\.(\d+)\.media|(\w+))$/.exec(field.name) ?? [];
    const type = key ?? valueAt(message.payload, `media.${index}.type`);
    if (field.type !== "media" || !field.sha256 || type === undefined) continue;
    // A photo comes back in several sizes, each with an id of its own.
    for (const file of [valueAt(result, key ?? `${index}.${type}`) ?? []].flat()) {
      notes.push({ key: `file ${valueAt(file, "file_id")}`, value: field.sha256, ttlMs: KNOWN_MS });
    }
  }
  return notes;
}

/** The message as it would be judged now, for a look ahead that keeps nothing. */
export async function withBackground(notes: Notes, rules: Rules, message: Outgoing, own: Facts): Promise<Outgoing> {
  const background = await recall(notes, rules, message);
  const known = { ...message, ...background, facts: { ...background.facts, ...(own as JsonObject) } };
  return { ...known, facts: { ...known.facts, ...(await follow(known, notes.get))?.facts } };
}
