import { render } from "../../check/render/index.js";
import type { Outgoing } from "../channel.js";
import { BadRequest } from "./envelope.js";
import { partsOf, type TextField } from "./fields.js";
import { MAX_CAPTION, MAX_TEXT } from "./table/objects.js";

/** Telegram's limit on a text before its markup is parsed. */
const MAX_SOURCE_BYTES = 32_768;
const NEEDS_TEXT = /^(?:sendMessage|edit\w+Text)$/;

function tooLong({ name, maxLength }: TextField): string {
  if (maxLength === MAX_TEXT) return "message is too long";
  return maxLength === MAX_CAPTION ? "message caption is too long" : `${name} is too long`;
}

function validateText(field: TextField): void {
  const { name, text, format = "plain", maxLength = Number.POSITIVE_INFINITY } = field;
  const marked = format.startsWith("telegram-");
  if (marked && Buffer.byteLength(text) > MAX_SOURCE_BYTES) throw new BadRequest("text is too long", name);
  const rendered = marked ? render(text, format) : undefined;
  if (rendered?.error) throw new BadRequest(`can't parse entities: ${rendered.error.reason}`, name);
  const shown = (rendered?.text ?? text).trim();
  // Telegram counts code points.
  if (shown.length > maxLength && (shown.length > 2 * maxLength || [...shown].length > maxLength))
    throw new BadRequest(tooLong(field), name);
}

/**
 * Throws what Telegram would say. Bots rely on these errors to retry as plain text or in two parts, so they get them
 * even for a message that would wait.
 */
export function validate(message: Outgoing): void {
  const { operation, payload } = message;
  if (NEEDS_TEXT.test(operation) && !payload.rich_message && !String(payload.text ?? "").trim())
    throw new BadRequest("message text is empty", "text");
  for (const { field, refusal } of partsOf(message)) {
    if (refusal) throw new BadRequest(refusal, field.name);
    if (field.type === "text") validateText(field);
  }
}
