import { isDeepStrictEqual } from "node:util";
import type { Note } from "../../channel.js";
import { BadRequest, type Envelope, success } from "../envelope.js";
import { bodyEnd, bodyText } from "../fields.js";
import { pressKey } from "../memory.js";
import { type Facts, factsOf, PLACE, pick } from "../message.js";
import type { Edited } from "../table/methods.js";
import { type Call, callOf, type Desk, type Order, Stale, waits } from "./desk.js";
import { isRecount, isUnfinished } from "./endings.js";
import { mergeEdit } from "./merge.js";
import { type Found, lookUp } from "./references.js";
import { isStandIn, pointerKey, pointerNote, pointerNotes, standInResult, widgetEditKey } from "./stand-in.js";

const idField = ({ payload }: Call): string =>
  payload.ephemeral_message_id === undefined ? "message_id" : "ephemeral_message_id";

const leavesText = (edits: Edited): boolean => edits === "reply_markup" || edits === "widget";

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
  const key = edits === "widget" ? widgetEditKey(pointerKey(chatId, id)) : pointerKey(chatId, id);
  const earlier = (await lookUp(desk, key))?.ticket;
  const call = (earlier && waits(earlier) && mergeEdit(await callOf(desk, earlier), edits, edit, 0)) || edit;

  // The first new text after a button was pressed is a menu's next page, which the customer is waiting for.
  const press = pressKey(chatId, id);
  const pressed = !leavesText(edits) && (await desk.notes.get(press)) === true;
  // Its edits may never pause, so putting each one off would show none.
  const counter = earlier !== undefined && isRecount(bodyText(earlier.message) ?? "", bodyText(call) ?? "");
  const notes = (ticket: string, goesNow: boolean): Note[] => [
    ...(goesNow ? [] : [pointerNote(key, { ticket, index: 0 })]),
    ...(pressed ? [{ key: press, value: false, ttlMs: 0 }] : []),
  ];
  const { ticket, answer } = await desk.file({
    call,
    stream: key,
    notes,
    ...(await timing(desk, call, { bot: true }, pressed || counter)),
  });
  return answer ?? success(standInResult(edit, Number(id), ticket));
}

/** The message has not gone out, so the edit makes a new draft of the message itself. */
async function editWaiting(desk: Desk, edit: Call, edits: Edited, { key, ticket, index }: Found): Promise<Envelope> {
  const id = Number(edit.payload[idField(edit)]);
  const waiting = await callOf(desk, ticket);
  const call = mergeEdit(waiting, edits, edit, index);
  if (!call) throw new BadRequest(`there is no ${edits} in the message to edit`);
  const standInFor = (next: string): Envelope =>
    success(standInResult({ ...edit, payload: { ...pick(waiting.payload, PLACE), ...edit.payload } }, id, next));
  // New buttons or data do not bring back a message that a person has turned down. But after Telegram's refusal, a
  // 429 for one, the same edit is the bot's retry, and nothing has been delivered yet.
  const idle = isDeepStrictEqual(call.payload, waiting.payload) || (leavesText(edits) && !waits(ticket));
  if (idle && ticket.status !== "refused") return standInFor(ticket.id);

  const { standIn = id } = factsOf(ticket.message);
  const filed = await desk.file({
    call,
    replaces: { ticket, key },
    notes: (next) => pointerNotes(call, standIn, next),
    ...(await timing(desk, call, { bot: true, standIn }, false)),
  });
  if (!filed.answer) return standInFor(filed.ticket);
  if (!filed.answer.ok) return filed.answer;
  const returnsMessage = idField(edit) === "message_id" && edits !== "widget";
  return success(returnsMessage ? ([filed.answer.result].flat()[index] ?? true) : true);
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
