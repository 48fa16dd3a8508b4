import { z } from "zod";
import { CHANNELS, LANGUAGES } from "../check/types.js";
import { ROLES } from "../store/schema.js";
import { finding, optional, PRINTABLE } from "./drafts.js";

export const identity = z.object({
  name: z.string(),
  role: z.enum(ROLES),
  language: z.enum(LANGUAGES),
  shops: z.array(
    z.object({
      name: z.string(),
      timeZone: z.string(),
      connected: z.array(z.string()).describe("The channels that have credentials."),
      watch: z.array(z.enum(CHANNELS)).describe("The channels whose verdicts are not enforced."),
    }),
  ),
  csrfToken: z.string().optional().describe("For a signed-in browser: send it back as X-CSRF-Token."),
});

export const signInRequest = z.strictObject({ token: z.string().max(200) });

export const personRequest = z.strictObject({
  name: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .regex(new RegExp(`^${PRINTABLE}*$`, "u")),
  role: z.enum(["moderator", "owner"]),
  shops: optional(z.array(z.string().max(64))).describe("By default, every shop of whoever adds them."),
  telegramId: optional(z.string().regex(/^\d{1,20}$/, "expected the account's numeric id")),
});

export const person = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(ROLES),
  shops: z.array(z.string()).nullable(),
  telegramId: z.string().nullable(),
});

export const signInLink = z.object({ url: z.string().describe("Works once, within an hour.") });

export const failure = z
  .looseObject({
    error: z.object({ code: z.string(), message: z.string(), field: z.string().optional() }),
    findings: z.array(finding).optional(),
  })
  .meta({ id: "Failure" });

export type Identity = z.output<typeof identity>;
export type Person = z.output<typeof person>;
export type PersonRequest = z.input<typeof personRequest>;
