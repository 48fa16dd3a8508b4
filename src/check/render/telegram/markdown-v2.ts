import type { Rendered } from "../rendered.js";
import { nextOf, verbatim } from "../text-builder.js";
import { telegramLink } from "./link.js";
import { cleanMessage, isEmojiId, isTimeFormat, Message } from "./message.js";

const SPECIAL = /[\\_*[\]()~`>#+\-=|{}.!]/g;
const SPECIAL_IN_QUOTE = /[\\_*[\]()~`>#+\-=|{}.!\n]/g;
const SPECIAL_IN_CODE = /[\\`]/g;
const ADDRESS = /(?:\\[^\0\x7f-\uffff]|[^)])*/y;

/** Entities under the names that Telegram's errors use, with the marker that ends each. */
const CLOSERS = {
  Bold: "*",
  Italic: "_",
  Underline: "__",
  Strikethrough: "~",
  Spoiler: "||",
  Code: "`",
  Pre: "```",
  PreCode: "```",
  TextUrl: "]",
  CustomEmoji: "]",
  BlockQuote: "\n",
} as const;
type EntityType = keyof typeof CLOSERS;

interface Entity {
  type: EntityType;
  closer: string;
  /** Where its marker stands in the draft. */
  at: number;
  /** Where its content starts in the visible text. */
  start: number;
}

export function renderTelegramMarkdownV2(draft: string): Rendered {
  return nextOf(SPECIAL, draft, 0) === draft.length ? cleanMessage(verbatim(draft)) : new Parser(draft).parse();
}

/** Each step returns the offset to go on from, or Telegram's refusal. */
type Step = number | Rendered;

class Parser {
  private readonly message: Message;
  private readonly open: Entity[] = [];
  private quoted = false;
  /** Whether nothing visible stands on the line yet: only there can `>` start a quote. */
  private lineStart = true;

  constructor(private readonly draft: string) {
    this.message = new Message(draft);
  }

  parse(): Rendered {
    const { draft, message, open } = this;
    let copied = 0;
    for (let from = 0; ;) {
      const inner = open[open.length - 1];
      const inCode = inner !== undefined && inner.closer[0] === "`";
      const at = nextOf(inCode ? SPECIAL_IN_CODE : this.quoted ? SPECIAL_IN_QUOTE : SPECIAL, draft, from);
      if (at > from) this.noteText(from, at, inCode);
      if (at === draft.length) break;
      from = at + 1;
      if (draft[at] === "\\") {
        const code = draft.charCodeAt(from);
        if (code > 0 && code < 127) {
          message.copy(copied, at);
          copied = from++;
        }
        if (copied !== at + 1 || code !== 13) this.lineStart = copied === at + 1 && code === 10;
        continue;
      }
      message.copy(copied, at);
      const step = inner && this.closes(inner, at) ? this.close(inner, at) : this.begin(at);
      if (typeof step !== "number") return step;
      copied = from = step;
    }
    message.copy(copied, draft.length);
    return this.endQuote(draft.length) ?? (open.length > 0 ? this.unclosed() : message.finish());
  }

  private noteText(from: number, to: number, inCode: boolean): void {
    let last = to - 1;
    while (last >= from && this.draft[last] === "\r") last--;
    if (last >= from) this.lineStart = !inCode && this.draft[last] === "\n";
  }

  private closes({ type, closer }: Entity, at: number): boolean {
    const { draft } = this;
    if (draft[at] === "\n") return false;
    return draft.startsWith(closer, at) && !(type === "Italic" && draft[at + 1] === "_");
  }

  private begin(at: number): Step {
    const { draft } = this;
    const character = draft[at];
    const doubled = draft[at + 1] === character;
    if (character === "*") return this.push("Bold", at, 1);
    if (character === "_") return doubled ? this.push("Underline", at, 2) : this.push("Italic", at, 1);
    if (character === "~") return this.push("Strikethrough", at, 1);
    if (character === "[") return this.push("TextUrl", at, 1);
    if (character === "|" && doubled) return this.push("Spoiler", at, 2);
    if (character === "!" && draft[at + 1] === "[") return this.push("CustomEmoji", at, 2);
    if (character === "`") {
      if (!draft.startsWith("```", at)) return this.push("Code", at, 1);
      const start = this.message.openCodeBlock(at + 3);
      return this.push(/[^\r\n]/.test(draft.slice(at + 3, start)) ? "PreCode" : "Pre", at, start - at);
    }
    if (character === "\n") {
      const refusal = draft[at + 1] === ">" ? undefined : this.endQuote(at);
      this.message.copy(at, at + 1);
      this.lineStart = true;
      return refusal ?? at + 1;
    }
    if (character === ">" && this.lineStart) {
      if (this.quoted) return at + 1;
      this.quoted = true;
      return this.push("BlockQuote", at, 1);
    }
    return this.message.refuse(`Character '${character}' is reserved and must be escaped with the preceding '\\'`, at);
  }

  private push(type: EntityType, at: number, length: number): number {
    this.open.push({ type, closer: CLOSERS[type], at, start: this.message.text.length });
    return at + length;
  }

  /** A quote ends with its line. An empty `||` just before that makes it expandable. */
  private endQuote(end: number): Rendered | undefined {
    const { open } = this;
    if (!this.quoted) return undefined;
    const inner = open.at(-1);
    const after = inner?.type === "Spoiler" ? end - inner.at - 2 : -1;
    if (after === 0 || (after === 1 && this.draft.startsWith("\r\n", end - 1))) open.pop();
    if (open.at(-1)?.type !== "BlockQuote") return this.unclosed();
    open.pop();
    this.quoted = false;
    return undefined;
  }

  private unclosed(): Rendered {
    const { type, at } = this.open.at(-1) as Entity;
    return this.message.refuse(`Can't find end of ${type} entity at ${this.message.byteOffset(at)}`, at);
  }

  private close({ type, closer, start, at: opened }: Entity, at: number): Step {
    const { draft, message } = this;
    this.open.pop();
    if (closer !== "]") return at + closer.length;
    if (draft[at + 1] !== "(") {
      if (type === "CustomEmoji")
        return message.refuse("The entity must contain a tg://emoji or tg://time URL", opened, at + 1);
      message.linkToLabel(start);
      return at + 1;
    }
    ADDRESS.lastIndex = at + 2;
    ADDRESS.test(draft);
    const span = { start: at + 2, end: ADDRESS.lastIndex };
    if (span.end === draft.length) {
      return message.refuse(`Can't find end of a URL at ${message.byteOffset(span.start)}`, at + 1);
    }
    const address = draft.slice(span.start, span.end).replace(/\\([^\0\x7f-\uffff])/g, "$1");
    if (type === "TextUrl") message.link(address, span, start);
    else {
      const id = appParameter(address, "emoji", "id");
      if (id !== undefined && isEmojiId(id)) message.emoji(id, span);
      else if (!isTimeLink(address))
        return message.refuse("Invalid tg://emoji or tg://time URL specified", opened, span.end + 1);
    }
    return span.end + 1;
  }
}

function appParameter(address: string, host: string, name: string): string | undefined {
  const prefix = `tg://${host}?`;
  const url = telegramLink(address);
  if (!url?.startsWith(prefix)) return undefined;
  const pairs = (url.slice(prefix.length).split("#")[0] as string).split("&");
  return pairs.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
}

function isTimeLink(address: string): boolean {
  const time = appParameter(address, "time", "unix") ?? "";
  return (
    /^[1-9]\d*$/.test(time) && Number(time) < 2 ** 31 && isTimeFormat(appParameter(address, "time", "format") ?? "")
  );
}
