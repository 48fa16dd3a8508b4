import type { Rendered } from "../rendered.js";
import { nextOf, verbatim } from "../text-builder.js";
import { telegramLink } from "./link.js";
import { cleanMessage, Message } from "./message.js";

const MARKER = /[_*`[]/g;

/** Telegram's legacy Markdown: four markers, no nesting, and escapes only outside an entity. */
export function renderTelegramMarkdown(draft: string): Rendered {
  let at = nextOf(MARKER, draft, 0);
  if (at === draft.length) return cleanMessage(verbatim(draft));
  const message = new Message(draft);
  let copied = 0;
  let removedBytes = 0;
  const keep = (start: number, end: number): void => {
    const removed = start - copied;
    removedBytes += removed > 1 ? Buffer.byteLength(draft.slice(copied, start)) : removed;
    message.copy(start, end);
    copied = end;
  };

  let next = 0;
  for (; at < draft.length; at = nextOf(MARKER, draft, next)) {
    if (at > next && draft[at - 1] === "\\") {
      keep(next, at - 1);
      next = at + 1;
      keep(at, next);
      continue;
    }
    keep(next, at);
    const marker = draft.startsWith("```", at) ? "```" : (draft[at] as string);
    const start = marker === "```" ? message.openCodeBlock(at + 3) : at + 1;
    const end = draft.indexOf(marker === "[" ? "]" : marker, start);
    if (end < 0) return message.refuse(`Can't find end of the entity starting at ${message.byteOffset(at)}`, at);
    const labelStart = message.text.length;
    keep(start, end);
    next = end + marker.length;
    if (marker !== "[" || start === end) continue;

    if (draft[next] === "(") {
      const bracket = draft.indexOf(")", next);
      const span = { start: next + 1, end: bracket < 0 ? draft.length : bracket };
      message.link(draft.slice(span.start, span.end), span, labelStart);
      next = span.end + 1;
    } else {
      const address = overwritten(draft.slice(start, end), removedBytes);
      if (telegramLink(address)) message.link(address, { start, end }, labelStart);
    }
  }
  message.copy(next, draft.length);
  return message.finish();
}

/**
 * The address of a lone `[label]`. TDLib reads it from the buffer in which it has just moved the label left over the
 * markup removed so far, so `[example.com]` leads to `xample.comm`.
 */
function overwritten(label: string, shift: number): string {
  if (!label.includes(".") && !label.includes(":")) return label;
  const bytes = Buffer.from(label);
  return bytes.copyWithin(0, shift).toString();
}
