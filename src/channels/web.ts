import { type Field, type Format, InputError } from "../check/types.js";
import type { Channel, Message } from "./channel.js";

/** A site's own chat or form. The caller always publishes, so `target` is whatever it needs to do that. */
export const web: Channel = {
  name: "web",
  compose({ target, text, format = "plain" }): Message {
    if (text === undefined) throw new InputError("input.invalid", "text", "text is required");
    return { operation: "chat.message", target, payload: { text, format } };
  },
  fields: ({ payload }): Field[] => [
    { name: "text", type: "text", text: payload.text as string, format: payload.format as Format },
  ],
  lane: ({ target }): string | undefined => target.chatId,
};
