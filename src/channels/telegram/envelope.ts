import type { Json, JsonObject } from "../../json.js";

/** Every answer of the Bot API. */
export type Envelope =
  { ok: true; result: Json } | { ok: false; error_code: number; description: string; parameters?: JsonObject };

export const success = (result: Json): Envelope => ({ ok: true, result });

export const failure = (error_code: number, description: string, retryAfter?: number): Envelope => ({
  ok: false,
  error_code,
  description,
  parameters: retryAfter === undefined ? undefined : { retry_after: retryAfter },
});

/** A request that Telegram would refuse, in Telegram's words where bots are known to look for them. */
export class BadRequest extends Error {
  override readonly name = "BadRequest";
  constructor(
    reason: string,
    readonly field = "payload",
  ) {
    super(reason);
  }

  get answer(): Envelope {
    return failure(400, `Bad Request: ${this.message}`);
  }
}
