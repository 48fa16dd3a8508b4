import type { Logger } from "pino";
import { InputError } from "../check/types.js";
import { DictionaryError } from "../dictionaries/index.js";
import { Refusal } from "../gate/refusal.js";
import { describeError } from "../log.js";

/** By the `type` that Express's body parsers give their errors, whose own messages can quote the body. */
const BODY_PROBLEMS: Readonly<Record<string, string>> = {
  "entity.parse.failed": "The body is not valid JSON.",
  "entity.too.large": "The body is too large.",
  "encoding.unsupported": "Compressed bodies are not accepted.",
  "charset.unsupported": "The body must be UTF-8.",
};

const isBug = (error: unknown): boolean =>
  error instanceof TypeError ||
  error instanceof RangeError ||
  error instanceof ReferenceError ||
  error instanceof SyntaxError;

/** What a caller may be told of any error. Unexpected ones are logged. */
export function toRefusal(error: unknown, log: Logger): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof InputError) {
    return new Refusal(error.code === "input.too-long" ? 413 : 400, error.code, error.message, { field: error.field });
  }
  if (error instanceof DictionaryError)
    return new Refusal(400, "dictionaries.invalid", error.message, { wording: error.wording });
  const { status, type = "" } = (error ?? {}) as { status?: number; type?: string };
  if (status !== undefined && status >= 400 && status < 500) {
    return new Refusal(status, "input.invalid", BODY_PROBLEMS[type] ?? "The request is malformed.", { field: "body" });
  }
  log.error({ error: describeError(error) }, "a request failed");
  if (isBug(error)) return new Refusal(500, "service.failed", "The service failed. Its log says where.");
  return new Refusal(
    503,
    "service.unavailable",
    "The database is unavailable. Try again with the same Idempotency-Key.",
    {
      retryAfterMs: 1_000,
    },
  );
}
