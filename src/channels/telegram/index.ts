import type { Channel } from "../channel.js";
import { compose } from "./compose.js";
import { connect } from "./connection.js";
import { editField } from "./edit.js";
import { fieldsOf } from "./fields.js";
import { type Settings, settingsSchema } from "./settings.js";
import { methodOf } from "./table/methods.js";

export const telegram: Channel<Settings> = {
  name: "telegram",
  platform: { settings: settingsSchema, secrets: ({ token }) => [token], connect },
  compose,
  fields: fieldsOf,
  edit: editField,
  lane({ operation, target }): string | undefined {
    const { kind } = methodOf(operation);
    return kind === "send" || kind === "edit" ? target.chatId : undefined;
  },
  counts({ operation }): boolean {
    const { kind, restricted = false } = methodOf(operation);
    return kind === "send" || restricted;
  },
};
