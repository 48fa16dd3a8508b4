import type { Token } from "markdown-it";
import type { Span } from "../../types.js";
import type { Rendered } from "../rendered.js";
import { type Origin, replaceTraced, sameSpan, TextBuilder, traceBack, verbatim } from "../text-builder.js";
import { readHtml } from "./html.js";
import { type Document, INLINE_MARKUP, writeInline, writeText } from "./markdown-inline.js";
import { markdownParser } from "./markdown-parser.js";
import { renderSimpleMarkdown } from "./markdown-simple.js";
import { Page } from "./page.js";

const SPACES = /\t[\t ]*| [\t ]+/g;
const ANY_MARKUP = new RegExp(`${INLINE_MARKUP.source}|[>|\\t\\r]|  `);
/** A single line that starts with a letter, a picture or emphasis can only be a paragraph. */
const PARAGRAPH_START = /^(?:[^\0-@[-`{-~]|\*{1,3}[^\s*]|[("!])/;
/** What is left of quotes, tables, headings, fences and bullets between the texts that the parser hands over. */
const BLOCK_MARKERS = /^(?:[\s>|#]|[-+*]\s|```+|~~~+)*/;

/** GitHub-style Markdown with inline HTML. List markers in text with no other markup stay: a reader sees them too. */
export function renderMarkdown(draft: string): Rendered {
  if (!ANY_MARKUP.test(draft)) return verbatim(draft);
  return renderSimpleMarkdown(draft, spacesIn(draft)) ?? parseMarkdown(draft);
}

const spacesIn = (text: string): RegExp | undefined =>
  text.includes("  ") || text.includes("\t") ? SPACES : undefined;

export function parseMarkdown(draft: string): Rendered {
  if (!draft.includes("\r") && !draft.includes("\0")) return new Blocks(draft).render();
  const { text, origin } = replaceTraced(draft, /\r\n?|\0/g, (match) => (match === "\0" ? "\ufffd" : "\n"));
  return traceBack(new Blocks(text).render(), origin);
}

class Blocks {
  private readonly document: Document;
  private readonly lineStarts = [0];
  /** The end of the last stretch of the source that was accounted for. */
  private done = 0;

  constructor(private readonly source: string) {
    const page = new Page(spacesIn(source));
    this.document = { page, env: { referenceBudget: source.length * 4 }, definitions: new Map(), cut: [] };
  }

  render(): Rendered {
    const { source, document } = this;
    const { page } = document;
    if (!source.includes("\n") && PARAGRAPH_START.test(source)) this.inline(source, sameSpan);
    else this.blocks();
    // GitHub links a bare address up to the markup that cuts it: `https://a.example<b>.shop.example</b>` opens the first.
    for (const { start, end } of document.cut) {
      if (/^[-_.@:]?[\p{L}\p{N}]/u.test(page.text.slice(end, end + 3))) {
        page.target("link", page.text.slice(start, end).replace(/^www\./i, "http://$&"), page.origin(start, end));
      }
    }
    return page.finish();
  }

  private blocks(): void {
    const { source, lineStarts, document } = this;
    for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) lineStarts.push(at + 1);
    const tokens: Token[] = [];
    const parser = markdownParser();
    parser.block.parse(source, parser, document.env, tokens);
    const definitions = tokens
      .filter((token) => token.type === "reference_definition")
      .map((token) => this.define(token));

    let line = 0;
    let isCell = false;
    for (const token of tokens) {
      const { type, content, map } = token;
      if (map) line = map[0];
      if (type === "tr_open") this.skipTo(this.lineStart(line));
      else if (type === "th_open" || type === "td_open" || type === "paragraph_open")
        isCell = type !== "paragraph_open";
      else if (type === "heading_open") isCell = token.markup[0] === "#";
      else if (type === "reference_definition" && map) {
        this.skipTo(this.lineStart(line));
        this.done = this.lineStart(map[1]);
      } else if (type === "inline" && content !== "") {
        this.inline(content, isCell ? this.findOnLine(content, line) : this.findLines(content, line));
      } else if (type === "html_block") {
        readHtml(document.page, content, this.findLines(content, line));
      } else if ((type === "fence" || type === "code_block") && content !== "") {
        this.literal(content, this.findLines(content, type === "fence" ? line + 1 : line));
      }
    }
    this.skipTo(source.length);
    for (const finish of definitions) finish();
  }

  private inline(content: string, origin: Origin): void {
    if (INLINE_MARKUP.test(content)) writeInline(this.document, content, origin);
    else this.literal(content, origin);
  }

  private literal(content: string, origin: Origin): void {
    const { page } = this.document;
    let at = 0;
    for (const line of content.split("\n")) {
      if (at > 0) page.separate("\n", origin(at - 1, at).start);
      const text = line.trimStart();
      const start = at + line.length - text.length;
      writeText(page, text, start, origin);
      at += line.length + 1;
    }
  }

  private lineStart(line: number): number {
    return this.lineStarts[line] ?? this.source.length;
  }

  /** Each line of a block's content is the tail of a line of the source, less quote markers and indentation. */
  private findLines(content: string, firstLine: number): Origin {
    const { source } = this;
    const first = this.lineStart(firstLine);
    if (first >= this.done && source.startsWith(content, first) && !/\S/.test(source[first + content.length] ?? "")) {
      return this.take(first, content.length);
    }
    const found = new TextBuilder(source);
    const lines = content.split("\n");
    for (const [index, line] of lines.entries()) {
      const start = this.lineStart(firstLine + index);
      const end = this.lineStart(firstLine + index + 1);
      // Indentation may have been rewritten, tabs into spaces.
      const indent = Math.max(0, line.search(/[^ \t]|$/));
      const text = line.slice(indent);
      const at = start + Math.max(0, source.slice(start, end).lastIndexOf(text));
      found.put(line.slice(0, indent), at, at);
      found.put(text, at, at + text.length);
      if (index < lines.length - 1) found.put("\n", Math.max(at, end - 1), end);
    }
    return this.takeAll(found);
  }

  /** A heading's or a cell's text stands somewhere on its line, with `\|` for each `|` in a cell. */
  private findOnLine(content: string, line: number): Origin {
    const { source } = this;
    const found = new TextBuilder(source);
    const from = Math.max(this.done, this.lineStart(line));
    const rest = source.slice(from, this.lineStart(line + 1));
    const escaped = rest.indexOf(content.replaceAll("|", "\\|"));
    if (escaped < 0 || !content.includes("|"))
      return this.take(from + Math.max(0, rest.indexOf(content)), content.length);
    let at = from + escaped;
    for (const piece of content.split(/(?=\|)/)) {
      if (piece[0] === "|") at++;
      found.copy(at, at + piece.length);
      at += piece.length;
    }
    return this.takeAll(found);
  }

  private take(start: number, length: number): Origin {
    this.skipTo(start);
    this.done = start + length;
    return (from, to) => ({ start: start + from, end: start + to });
  }

  private takeAll(found: TextBuilder): Origin {
    const { start, end } = found.origin(0, found.text.length);
    this.take(start, end - start);
    return found.origin;
  }

  /**
   * Passes over what the parser gave no text for. Words there are kept: a list's numbers, a fence's language, cells
   * past the header's count and anything nested too deeply, which another renderer may show.
   */
  private skipTo(end: number): void {
    const { page } = this.document;
    let at = this.done;
    this.done = Math.max(at, end);
    const skipped = this.source.slice(at, end);
    const lines = /[^\0-/:-@[-`{-~]/.test(skipped) ? skipped.split("\n") : [];
    page.separate("\n", Math.min(at, end));
    for (const [index, line] of lines.entries()) {
      const start = at + (BLOCK_MARKERS.exec(line) as RegExpExecArray)[0].length;
      const text = line.slice(start - at);
      if (/[\p{L}\p{N}]|[^\0-~]/u.test(text))
        this.inline(text, (from, to) => ({ start: start + from, end: start + to }));
      if (index < lines.length - 1) page.separate("\n", at + line.length);
      else if (!/^\d+[.)] +$/.test(text)) page.separate("\n", end);
      at += line.length + 1;
    }
  }

  /** Notes where a definition's address stands. What it returns runs once every use is known. */
  private define({ map, meta }: Token): () => void {
    const { page, definitions } = this.document;
    const [first, last] = map as [number, number];
    const at = this.lineStart(first);
    const text = this.source.slice(at, this.lineStart(last)).trimEnd();
    const [head = "", label = ""] = /^[^[]*\[((?:\\.|[^\]\\])*)\]:[\t ]*(?:\n[\s>]*)?/s.exec(text) ?? [];
    const { helpers, utils } = markdownParser();
    const address = helpers.parseLinkDestination(text, head.length, text.length);
    const end = Math.max(address.pos, head.length);
    const definition = { span: { start: at + head.length, end: at + end }, used: false };
    if (!definitions.has(String(meta?.label))) definitions.set(String(meta?.label), definition);
    const whole: Span = { start: at, end: at + text.length };
    const words = utils.unescapeAll(`${label}\n${text.slice(end)}`);
    return () => {
      // `[//]: # (words)` is how Markdown is commented. An unused address is judged, since a later message can use it.
      if (definition.used || /[.:/]/.test(address.str)) page.aside("attribute", words, whole);
      else page.aside("comment", `${words}\n${address.str}`, whole);
      if (!definition.used && /[.:/]/.test(address.str)) page.target("link", address.str, definition.span);
    };
  }
}
