import type { Span } from "../../types.js";
import type { Rendered } from "../rendered.js";
import { nextOf, verbatim } from "../text-builder.js";
import { isSpaceAt, lowerAscii } from "./link.js";
import { cleanMessage, isEmojiId, isTimeFormat, Message } from "./message.js";

const SPECIAL = /[<&]/g;
const REFERENCE = /&(?:#x([0-9a-fA-F]{1,6})(?![0-9a-fA-F])|#(\d{1,7})(?!\d)|(lt|gt|amp|quot)(?![a-zA-Z]));?/y;
const REFERENCES = new RegExp(REFERENCE.source, "g");
const NAMED: Readonly<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"' };
const NAME_TOKEN = /[-.a-zA-Z0-9]*/y;

/** The tags that Telegram takes, each with the one attribute of it that matters here. */
const TAGS: ReadonlyMap<string, string | undefined> = new Map([
  ..."b strong i em u ins s strike del pre blockquote tg-spoiler".split(" ").map((name) => [name, undefined] as const),
  ["a", "href"],
  ["code", "class"],
  ["span", "class"],
  ["tg-emoji", "emoji-id"],
  ["tg-time", "format"],
]);
const CLASS_PREFIXES: Readonly<Record<string, string>> = { code: "language-", span: "tg-" };

interface Element {
  name: string;
  /** Where its start tag stands in the draft. */
  at: number;
  /** Where its content starts in the visible text. */
  start: number;
  value: string;
  valueSpan: Span;
}

/** Each step returns the offset to go on from, or Telegram's refusal. */
type Step = number | Rendered;

/** Telegram's own HTML: a few tags, strictly nested, and four named references. A browser's parser would disagree. */
export function renderTelegramHtml(draft: string): Rendered {
  let at = nextOf(SPECIAL, draft, 0);
  if (at === draft.length) return cleanMessage(verbatim(draft));
  const message = new Message(draft);
  const open: Element[] = [];
  let copied = 0;
  let surrogate: number | undefined;
  for (; at < draft.length; at = nextOf(SPECIAL, draft, Math.max(copied, at + 1))) {
    if (draft[at] === "<") {
      message.copy(copied, at);
      const step = draft[at + 1] === "/" ? closeTag(message, open, at) : openTag(message, open, at);
      if (typeof step !== "number") return step;
      copied = step;
      continue;
    }
    REFERENCE.lastIndex = at;
    const match = REFERENCE.exec(draft);
    const character = match && decode(match[0], match[1], match[2], match[3]);
    if (!match || !character || character === match[0]) continue;
    if (!character.isWellFormed()) surrogate ??= at;
    message.copy(copied, at);
    copied = at + match[0].length;
    message.put(character, at, copied);
  }
  message.copy(copied, draft.length);

  const unclosed = open.at(-1);
  if (unclosed) {
    const { name, at } = unclosed;
    return message.refuse(`Can't find end tag corresponding to start tag "${name}"`, at, at + name.length + 1);
  }
  if (surrogate === undefined) return message.finish();
  return message.refuse(
    "Text contains invalid Unicode characters after decoding HTML entities, check for unmatched surrogate code units",
    surrogate,
  );
}

function decode(reference: string, hex?: string, decimal?: string, name?: string): string {
  if (name) return NAMED[name] as string;
  const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
  return code > 0 && code < 0x10ffff ? String.fromCodePoint(code) : reference;
}

function nameEnd(draft: string, from: number): number {
  let at = from;
  while (draft[at] !== ">" && !isSpaceAt(draft, at)) at++;
  return at;
}

const isEnd = (draft: string, at: number): boolean => !draft.charCodeAt(at);

function skipSpaces(draft: string, from: number): number {
  let at = from;
  while (!isEnd(draft, at) && isSpaceAt(draft, at)) at++;
  return at;
}

function openTag(message: Message, open: Element[], start: number): Step {
  const draft = message.source;
  let at = nameEnd(draft, start + 1);
  const refuse = (what: string): Rendered => message.refuse(`${what} at ${message.byteOffset(start)}`, start, at + 1);
  if (isEnd(draft, at)) return refuse("Unclosed start tag");
  let name = draft.slice(start + 1, at);
  if (!TAGS.has(name)) name = lowerAscii(name);
  if (!TAGS.has(name)) return refuse(`Unsupported start tag "${name}"`);
  const element: Element = { name, at: start, start: message.text.length, value: "", valueSpan: { start, end: at } };

  for (at = skipSpaces(draft, at); draft[at] !== ">"; at = skipSpaces(draft, at)) {
    const from = at;
    while (!isSpaceAt(draft, at) && !"=>/\"'".includes(draft[at] as string)) at++;
    if (at === from) return refuse(`Empty attribute name in the tag "${name}"`);
    const attribute = draft.slice(from, at);
    at = skipSpaces(draft, at);
    if (isEnd(draft, at)) return refuse(`Unclosed start tag "${name}"`);
    if (draft[at] !== "=") continue;
    at = skipSpaces(draft, at + 1);
    if (isEnd(draft, at)) return refuse(`Unclosed start tag "${name}"`);

    const quote = draft[at] as string;
    let span: Span;
    let value: string;
    if (quote === '"' || quote === "'") {
      const end = draft.indexOf(quote, at + 1);
      span = { start: at + 1, end: end < 0 ? draft.length : end };
      value = draft.slice(span.start, span.end);
      if (value.includes("\0")) return refuse("Unclosed start tag");
      if (value.includes("&")) value = value.replace(REFERENCES, decode);
      at = span.end + 1;
    } else {
      NAME_TOKEN.lastIndex = at;
      NAME_TOKEN.test(draft);
      span = { start: at, end: NAME_TOKEN.lastIndex };
      value = draft.slice(at, span.end).toLowerCase();
      if (nameEnd(draft, span.end) !== span.end) {
        return message.refuse(`Unexpected end of name token at ${message.byteOffset(at)}`, at, span.end + 1);
      }
      at = span.end;
    }
    if (isEnd(draft, at)) return refuse("Unclosed start tag");
    const prefix = CLASS_PREFIXES[name] ?? "";
    if (attribute === TAGS.get(name) && value.startsWith(prefix)) {
      element.value = value.slice(prefix.length);
      element.valueSpan = span;
    }
  }
  if (name === "span" && element.value !== "spoiler") return refuse('Tag "span" must have class "tg-spoiler"');
  open.push(element);
  return at + 1;
}

function closeTag(message: Message, open: Element[], start: number): Step {
  const draft = message.source;
  const element = open.pop();
  const end = nameEnd(draft, start + 2);
  const at = skipSpaces(draft, end);
  if (!element) return message.refuse(`Unexpected end tag at ${message.byteOffset(start)}`, start, at + 1);
  if (draft[at] !== ">") return message.refuse(`Unclosed end tag at ${message.byteOffset(start)}`, start, end);
  const { name, value, valueSpan } = element;
  const found = draft.slice(start + 2, end);
  if (found !== name && found !== "" && lowerAscii(found) !== name) {
    const names = `expected "</${name}>", found "</${lowerAscii(found)}>"`;
    return message.refuse(`Unmatched end tag at ${message.byteOffset(start)}, ${names}`, start, at + 1);
  }

  if (name === "a") {
    if (value === "") message.linkToLabel(element.start);
    else message.link(value, valueSpan, element.start);
  } else if (name === "code") {
    if (value !== "") message.language(value, valueSpan);
  } else if (name === "tg-emoji" && message.text.length > element.start) {
    if (!isEmojiId(value)) return message.refuse("Invalid custom emoji identifier specified", element.at, at + 1);
    message.emoji(value, valueSpan);
  } else if (name === "tg-time" && message.text.length > element.start && !isTimeFormat(value)) {
    return message.refuse("Invalid date format used", element.at, at + 1);
  }
  return at + 1;
}
