import { httpUrl } from "replywall/settings";
import { z } from "zod";

export const settingsSchema = z.strictObject({
  replywall: z.strictObject({ url: httpUrl.default("http://127.0.0.1:8080"), key: z.string().min(1) }),
  telegram: z.strictObject({
    token: z.string().regex(/^\d+:[\w-]+$/, "expected the token that @BotFather gave"),
    chatId: z.coerce.number({ error: "expected the chat's number, which /id tells" }).int().optional(),
    apiRoot: httpUrl.default("https://api.telegram.org"),
  }),
  language: z.enum(["ru", "en"]).optional(),
  stateFile: z.string().min(1).default("data/moderator.json"),
  summaryAt: z
    .union([z.literal(false), z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/)], {
      error: "expected a time such as 20:00, or false",
    })
    .default("20:00"),
  cardsPerMinute: z.int().min(0).max(15).default(6),
  pollSeconds: z.number().positive().max(600).default(3),
});

export type Settings = z.output<typeof settingsSchema>;
