import { z } from "zod";
import { httpUrl } from "../../http-url.js";
import type { Pace } from "../channel.js";

/** It goes into a header. */
export const credential = z
  .string()
  .trim()
  .regex(/^[\x21-\x7e]+$/, "expected Latin letters, digits and punctuation, on one line and with no spaces");

export const numericId = z
  .union([z.string().trim(), z.int()], { error: "expected a number; put quotes round one of more than 15 digits" })
  .transform(String);

export const commonSettings = {
  apiRoot: httpUrl
    .transform((url) => url.replace(/\/+$/, ""))
    .optional()
    .describe("Replaces every host of the platform: a sandbox, or a test's fake."),
  rateFactor: z.coerce
    .number()
    .positive()
    .default(1)
    .describe("Multiplies the documented request limits: 0.5 if another program shares them, 2 if yours are double."),
};

export const statusCalls = (names: readonly [string, ...string[]]): z.ZodType<string[] | undefined> =>
  z
    .array(z.enum(names, { error: `expected one of: ${names.join(", ")}` }), {
      error: `expected a list, such as [${names[0]}]`,
    })
    .optional()
    .describe("Calls without text that the gateway lets through too: they mark something as seen or done.");

/** A pace at which no stretch of `windowMs` holds more than `limit` requests, its opening burst included. */
export function perWindow(bucket: string, limit: number, windowMs: number): Pace {
  const burst = Math.ceil(limit / 10);
  return { bucket, intervalMs: windowMs / (limit - burst + 1), burst };
}
