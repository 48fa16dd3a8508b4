// Every new widget waits for a person, so a bot knows a shared one by its stand-in id.
import { BadRequest } from "../envelope.js";
import { widgetKey } from "../memory.js";
import { pick, toMessage } from "../message.js";
import { methodOf } from "../table/methods.js";
import type { Call, Desk } from "./desk.js";
import { STAND_IN_WIDGET } from "./stand-in.js";

/** Puts in Telegram's id for the widget. Until it has one, an edit of the widget is an edit of the waiting message. */
export async function withRealWidget(desk: Desk, call: Call): Promise<Call> {
  const { operation, payload } = call;
  const [, chatId, standIn] =
    STAND_IN_WIDGET.exec(typeof payload.widget_id === "string" ? payload.widget_id : "") ?? [];
  if (chatId === undefined) return call;
  const widget_id = await desk.notes.get<string>(widgetKey(chatId, Number(standIn)));
  if (widget_id !== undefined) return { ...call, payload: { ...payload, widget_id } };
  if (operation !== "editSharedWidgetData") throw new BadRequest("the widget has not been delivered", "widget_id");
  const edit = { chat_id: chatId, message_id: Number(standIn), ...pick(payload, ["public_data"]) };
  return { ...call, ...toMessage(methodOf("editMessageWidgetData"), edit) };
}
