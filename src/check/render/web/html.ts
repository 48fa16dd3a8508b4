import type { TokenizerCallbacks } from "htmlparser2";
import { onFirstUse } from "../../libraries.js";
import type { Span } from "../../types.js";
import type { Rendered } from "../rendered.js";
import { type Origin, sameSpan, verbatim } from "../text-builder.js";
import { type Attribute, closeElement, openElement, readStyleSheet, type Tag } from "./element.js";
import { Page } from "./page.js";
import { RAW_TEXT } from "./tags.js";

const SPACES = /[\t\n\f\r][\t\n\f\r ]*| [\t\n\f\r ]+/g;

// The tokenizer alone: it gives exact offsets, and the parser's stack of open elements is quadratic in their depth.
const htmlparser2 = onFirstUse<typeof import("htmlparser2")>("htmlparser2");

export function renderHtml(draft: string): Rendered {
  const spaced = draft.search(SPACES) >= 0;
  const marked = draft.includes("<") || draft.includes("&");
  if (!spaced && !marked) return verbatim(draft);
  const page = new Page(spaced ? SPACES : undefined);
  if (marked) readHtml(page, draft, sameSpan);
  else page.write(draft, 0);
  return page.finish();
}

/** Writes a piece of HTML to the page. `origin` leads from the piece to the draft. */
export function readHtml(page: Page, html: string, origin: Origin): void {
  const reading = new (htmlparser2().Tokenizer)({}, new Reader(page, html, origin));
  reading.write(html);
  reading.end();
}

class Reader implements TokenizerCallbacks {
  /** The end of the last thing that was read whole. */
  private done = 0;
  private tag: Tag | undefined;
  private attribute: Attribute | undefined;
  private valueStart = 0;
  private rawText: Tag | undefined;

  constructor(
    private readonly page: Page,
    private readonly html: string,
    private readonly origin: Origin,
  ) {}

  ontext(start: number, end: number): void {
    // At the end of input the tokenizer reports the rest of an unfinished tag as text from -1.
    if (start < 0 || this.tag) return;
    const { page, rawText } = this;
    const text = this.html.slice(start, end);
    this.done = end;
    if (rawText?.name === "style") readStyleSheet(page, text, this.origin(start, end));
    else if (this.origin === sameSpan) page.write(text, start);
    else for (const line of text.matchAll(/\|?[^\n|]+|[\n|]/g)) this.writeLine(line[0], start + line.index);
    // Inside SVG or a sanitiser the same content is markup.
    if (rawText && rawText.name !== "script" && /<[a-z]/i.test(text))
      page.aside("script", text, this.origin(start, end));
  }

  /** Markdown strips quote and list markers from between the lines of a block. */
  private writeLine(line: string, start: number): void {
    const indent = line.search(/[^ \t\n]|$/);
    if (indent > 0) this.page.separate(" ", this.origin(start, start + 1).start);
    if (indent < line.length)
      this.page.write(line.slice(indent), this.origin(start + indent, start + line.length).start);
  }

  ontextentity(code: number, end: number): void {
    const span = this.origin(this.html.lastIndexOf("&", end - 1), end);
    if (code === 32 || code === 9 || code === 10 || code === 13) this.page.separate(" ", span.start);
    else this.page.put(String.fromCodePoint(code), span.start, span.end);
    this.done = end;
  }

  onopentagname(start: number, end: number): void {
    this.tag = { name: this.html.slice(start, end).toLowerCase(), attributes: [], span: { start: start - 1, end } };
  }

  onattribname(start: number, end: number): void {
    this.attribute = { name: this.html.slice(start, end).toLowerCase(), value: "", span: { start, end } };
    this.valueStart = -1;
  }

  onattribdata(start: number, end: number): void {
    if (this.valueStart < 0) this.valueStart = start;
    (this.attribute as Attribute).value += this.html.slice(start, end);
  }

  onattribentity(code: number): void {
    const attribute = this.attribute as Attribute;
    if (this.valueStart < 0) this.valueStart = this.html.indexOf("&", attribute.span.end);
    attribute.value += String.fromCodePoint(code);
  }

  onattribend(quote: number, end: number): void {
    const attribute = this.attribute as Attribute;
    const { start, end: nameEnd } = attribute.span;
    // Kinds of quote above 1 are the single and the double, and `end` then lies past the closing one.
    attribute.span =
      this.valueStart < 0 ? this.origin(start, nameEnd) : this.origin(this.valueStart, quote > 1 ? end - 1 : end);
    this.tag?.attributes.push(attribute);
  }

  onopentagend(last: number): void {
    const tag = this.tag as Tag;
    this.tag = undefined;
    this.done = last + 1;
    tag.span = this.origin(tag.span.start, this.done);
    if (RAW_TEXT.has(tag.name)) this.rawText = tag;
    openElement(this.page, tag);
  }

  onselfclosingtag(last: number): void {
    this.onopentagend(last);
  }

  onclosetag(start: number, end: number): void {
    const last = this.html.indexOf(">", end);
    if (last < 0) return;
    this.done = last + 1;
    this.rawText = undefined;
    // Browsers drop whatever follows an end tag's name.
    const dropped = last > end ? this.html.slice(end, last).trim() : "";
    if (dropped.length > 1) this.page.aside("comment", dropped, this.origin(end, last));
    closeElement(this.page, this.html.slice(start, end).toLowerCase(), this.origin(start - 2, this.done));
  }

  oncomment(start: number, last: number, closer: number): void {
    this.page.aside("comment", this.html.slice(start, last - closer), this.upTo(last));
  }

  oncdata(start: number, last: number, closer: number): void {
    this.oncomment(start, last, closer);
  }

  ondeclaration(start: number, last: number): void {
    if (/^doctype\s+html\s*$/i.test(this.html.slice(start, last))) this.done = last + 1;
    else this.oncomment(start, last, 0);
  }

  onprocessinginstruction(start: number, last: number): void {
    this.oncomment(start, last, 0);
  }

  /** A tag or raw text left open swallows whatever the page puts after it: the way a dangling `src="` steals text. */
  onend(): void {
    const { html, done, rawText } = this;
    if (done < html.length && html.slice(done) !== "</>") {
      this.page.aside("comment", html.slice(done), this.origin(done, html.length));
      if (this.tag) this.onopentagend(html.length - 1);
    } else if (rawText && rawText.name !== "script") this.page.aside("script", rawText.name, { ...rawText.span });
  }

  private upTo(last: number): Span {
    const start = this.done;
    this.done = Math.min(last + 1, this.html.length);
    return this.origin(start, this.done);
  }
}
