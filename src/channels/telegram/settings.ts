import { z } from "zod";
import { httpUrl } from "../../http-url.js";
import { CHAT_ID } from "./message.js";

const chats = z.array(
  z
    .union([z.int(), z.string()])
    .refine((id) => CHAT_ID.test(String(id)), "expected a chat's number, such as -1001234567890, or a channel's @name"),
);

export const settingsSchema = z.strictObject({
  token: z
    .string()
    .regex(/^\d+:[\w-]+$/, "expected a bot's token as BotFather gives it: digits, a colon, then letters"),
  apiRoot: httpUrl.default("https://api.telegram.org"),
  staff: chats.default([]).describe("The shop's own chats, which may be sent copies and forwards."),
  recipients: chats
    .optional()
    .describe("If given, the bot writes only to these, to staff and to chats that wrote first."),
  allow: z
    .array(z.string().regex(/^\w+$/))
    .default([])
    .describe("Restricted or unknown methods that the bot may call."),
  holdNote: z
    .union([z.string().trim().min(1).max(500), z.literal(false)])
    .optional()
    .describe("What a customer is told while a reply is held; false for nothing."),
  webhook: httpUrl.optional().describe("The bot's own address, to which the gateway relays updates."),
  quietSeconds: z.coerce.number().positive().max(60).default(2).describe("A streamed edit is judged after this pause."),
  sendsPerSecond: z.coerce.number().positive().default(30).describe("The queue's pace, over all chats."),
  sendsPerChatPerMinute: z.coerce
    .number()
    .positive()
    .default(60)
    .describe("The queue's pace in one chat; a third in a group."),
});

export type Settings = z.output<typeof settingsSchema>;
