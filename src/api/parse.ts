import type { z } from "zod";
import { Refusal } from "../gate/refusal.js";

/** Throws a 400 that names the first field at fault. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const issue = result.error.issues[0] as z.core.$ZodIssue;
  const field =
    [...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])].join(".").slice(0, 200) ||
    "body";
  const problem = issue.code === "unrecognized_keys" ? "there is no such field" : issue.message;
  throw new Refusal(400, "input.invalid", `${field}: ${problem}`, { field });
}
