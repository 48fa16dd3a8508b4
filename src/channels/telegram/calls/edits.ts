import { isDeepStrictEqual } from "node:util";
import { endsUnfinished } from "../../../check/unfinished.js";
import type { Note } from "../../channel.js";
import { BadRequest, type Envelope, success } from "../envelope.js";
import { bodyEnd } from "../fields.js";
import { pressKey } from "../memory.js";
import { type Facts, factsOf } from "../message.js";
import type { Edited } from "../table/methods.js";
import { type Call, type Desk, type Order, Stale, type Ticket, waits } from "./desk.js";
import { mergeEdit } from "./merge.js";
import { type Found, lookUp } from "./references.js";
import { isStandIn, pointerKey, pointerNote, pointerNotes, standInResult } from "./stand-in.js";

/** What streaming bots put after the text so far. */
const CURSOR = /\s?(?:[\u2580-\u259f…●•⏳⌛✍]\ufe0f?|\.{3})$/u;

export const isUnfinished = (end: string): boolean => endsUnfinished(end.trimEnd().replace(CURSOR, ""));

const idField = ({ payload }: Call): string =>
  payload.ephemeral_message_id === undefined ? "message_id" : "ephemeral_message_id";

async function callOf(desk: Desk, ticket: Ticket): Promise<Call> {
  const { operation, target, payload } = ticket.message;
  return { operation, target, payload, attachments: await desk.filesOf(ticket) };
}

/**
 * An edit may be one of hundreds. One that would be held is put off, so that only the last state makes a card; so is
 * one that stops in the middle of a number or an address, unless it is known to be `whole`.
 */
async function timing(desk: Desk, call: Call, facts: Facts, whole: boolean): Promise<Pick<Order, "facts" | "putOff">> {
  const end = bodyEnd(call);
  if (end === undefined) return { facts };
  if (!(await desk.passes(call, facts))) return { facts: { ...facts, aside: true }, putOff: true };
  return { facts, putOff: !whole && isUnfinished(end) };
}

/** The message exists at Telegram. At most one edit waits for it. */
async function editDelivered(desk: Desk, edit: Call, edits: Edited): Promise<Envelope> {
  const { chatId } = edit.target;
  const id = edit.payload.inline_message_id ?? edit.payload[idField(edit)];
  const key = pointerKey(chatId, id);
  const earlier = (await lookUp(desk, key))?.ticket;
  const call = (earlier && waits(earlier) && mergeEdit(await callOf(desk, earlier), edits, edit, 0)) || edit;

  // The first edit after a button was pressed is a menu's next page, which the customer is waiting for.
  const press = pressKey(String(chatId), id);
  const pressed = (await desk.notes.get(press)) === true;
  const notes = (ticket: string, goesNow: boolean): Note[] => [
    ...(goesNow ? [] : [pointerNote(key, { ticket, index: 0 })]),
    ...(pressed ? [{ key: press, value: false, ttlMs: 0 }] : []),
  ];
  const { ticket, answer } = await desk.file({
    call,
    stream: key,
    notes,
    ...(await timing(desk, call, { bot: true }, pressed)),
  });
  return answer ?? success(standInResult(edit, Number(id), ticket));
}

/** The message has not gone out, so the edit makes a new draft of the message itself. */
async function editWaiting(desk: Desk, edit: Call, edits: Edited, { key, ticket, index }: Found): Promise<Envelope> {
  const id = Number(edit.payload[idField(edit)]);
  const waiting = await callOf(desk, ticket);
  const call = mergeEdit(waiting, edits, edit, index);
  if (!call) throw new BadRequest(`there is no ${edits} in the message to edit`);
  // New buttons do not bring back a message that a person has turned down.
  if (isDeepStrictEqual(call.payload, waiting.payload) || (edits === "reply_markup" && !waits(ticket)))
    return success(standInResult(edit, id, ticket.id));

  const { standIn = id } = factsOf(ticket.message);
  const filed = await desk.file({
    call,
    replaces: { ticket, key },
    notes: (next) => pointerNotes(call, standIn, next),
    ...(await timing(desk, call, { bot: true, standIn }, false)),
  });
  if (!filed.answer) return success(standInResult(edit, id, filed.ticket));
  if (!filed.answer.ok) return filed.answer;
  return success(idField(edit) === "message_id" ? ([filed.answer.result].flat()[index] ?? true) : true);
}

export async function editMessage(desk: Desk, edit: Call, edits: Edited): Promise<Envelope> {
  const field = idField(edit);
  if (!isStandIn(edit.payload[field])) return editDelivered(desk, edit, edits);

  const found = await lookUp(desk, pointerKey(edit.target.chatId, edit.payload[field]));
  if (found?.realId !== undefined)
    return editDelivered(desk, { ...edit, payload: { ...edit.payload, [field]: found.realId } }, edits);
  // It was deleted, or it may have arrived under an id that nobody knows.
  if (!found || ["superseded", "sending", "sent", "unknown"].includes(found.ticket.status))
    throw new BadRequest("message to edit not found");
  return editWaiting(desk, edit, edits, found).catch((error: unknown) => {
    if (error instanceof Stale) return editMessage(desk, edit, edits);
    throw error;
  });
}
