import type { Span } from "../../types.js";
import type { Aside, Rendered, Target } from "../rendered.js";
import { countBelow, replaceTraced, TextBuilder, verbatim } from "../text-builder.js";
import { isSpaceAt, telegramLink } from "./link.js";

// After parsing, Telegram deletes these and turns the other controls into spaces. A deletion can join a split domain.
const DELETED = /[\u030a\u0333\u033f\r\u2028-\u202e]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: controls are what Telegram cleans
const UNCLEAN = /[\u030a\u0333\u033f\0-\t\v-\x1f\u2028-\u202e]/g;

const cleaned = (character: string): string => (character !== "\r" && character < " " ? " " : "");
const clean = (text: string): string => text.replace(UNCLEAN, cleaned);

/** Nested links whose labels are their addresses reread the same text; this many readings keep the time linear. */
const LABEL_READINGS = 8;

/** What the three Telegram parsers write to. */
export class Message extends TextBuilder {
  private readonly targets: Target[] = [];
  private readonly asides: Aside[] = [];
  private readonly labels: Span[] = [];

  /** A link from `labelStart` to the end of the text so far. An address that Telegram drops is still judged. */
  link(address: string, span: Span, labelStart: number): void {
    if (address === "") return;
    const label = { start: labelStart, end: this.text.length };
    this.targets.push({ kind: "link", url: opened(address) ?? clean(address).trim(), span, label });
  }

  /** A link with no address of its own: Telegram takes the label for one, if it can. */
  linkToLabel(labelStart: number): void {
    if (labelStart < this.text.length) this.labels.push({ start: labelStart, end: this.text.length });
  }

  /** A custom emoji is a picture that anyone can publish. */
  emoji(id: string, span: Span): void {
    this.targets.push({ kind: "image", url: `tg://emoji?id=${id}`, span });
  }

  /** A code block's language, which the apps show above it. */
  language(text: string, span: Span): void {
    this.asides.push({ kind: "attribute", text: clean(text), span });
  }

  /** Reads the language and the line break that may follow a code block's backticks; returns where the code starts. */
  openCodeBlock(from: number): number {
    const { source } = this;
    let end = from;
    while (!isSpaceAt(source, end) && source[end] !== "`") end++;
    if (end === source.length || source[end] === "`") return from;
    if (end > from) this.language(source.slice(from, end), { start: from, end });
    return end + (/^(?:\r\n?|\n\r?)/.exec(source.slice(end, end + 2))?.[0].length ?? 0);
  }

  /** Telegram counts the offsets in its errors in UTF-8 bytes. */
  byteOffset(offset: number): string {
    return `byte offset ${Buffer.byteLength(this.source.slice(0, offset))}`;
  }

  refuse(reason: string, start: number, end = start + 1): Rendered {
    const { length } = this.source;
    const span = { start: Math.min(start, length - 1), end: Math.min(end, length) };
    return { ...verbatim(this.source), error: { reason, span } };
  }

  finish(): Rendered {
    const { text, targets, asides, origin } = this;
    let budget = text.length * LABEL_READINGS;
    for (const label of this.labels) {
      budget -= label.end - label.start;
      if (budget < 0) return this.refuse("Links are nested too deeply", origin(label.start, label.end).start);
      const url = opened(text.slice(label.start, label.end));
      if (url) targets.push({ kind: "link", url, span: origin(label.start, label.end), label });
    }
    return cleanMessage({ text, targets, asides, origin });
  }
}

/** An address is checked when the markup is parsed, then cleaned and checked again when the message is sent. */
function opened(address: string): string | undefined {
  const url = telegramLink(address);
  return url === undefined || url.search(UNCLEAN) < 0 ? url : telegramLink(clean(url));
}

export function cleanMessage(parsed: Rendered): Rendered {
  if (parsed.text.search(UNCLEAN) < 0) return parsed;
  const { text, origin } = replaceTraced(parsed.text, UNCLEAN, cleaned);
  const deleted = Array.from(parsed.text.matchAll(DELETED), (match) => match.index);
  const moved = (offset: number): number => offset - countBelow(deleted, offset);
  return {
    text,
    targets: parsed.targets.map(({ label, ...target }) =>
      label ? { ...target, label: { start: moved(label.start), end: moved(label.end) } } : target,
    ),
    asides: parsed.asides,
    origin: (start, end) => {
      const span = origin(start, end);
      return parsed.origin(span.start, span.end);
    },
  };
}

/** Telegram reads an identifier as a non-zero 64-bit integer in its shortest spelling. */
export function isEmojiId(text: string): boolean {
  return /^-?[1-9]\d{0,18}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
}

/** A date entity is relative, or any mix of weekday, date and time. */
export function isTimeFormat(text: string): boolean {
  return /^(?:[rR]|[wWdDtT]*)$/.test(text);
}
