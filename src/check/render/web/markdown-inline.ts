import type { Env, Token } from "markdown-it";
import type { Span } from "../../types.js";
import type { Origin } from "../text-builder.js";
import { readHtml } from "./html.js";
import { endOf, markdownParser } from "./markdown-parser.js";
import type { Page } from "./page.js";

/** Anything that inline Markdown may show otherwise than it is written. An underscore inside a word is not. */
export const INLINE_MARKUP = /[\\`*[<]|~~|\|\||==|&[#a-zA-Z]|_(?<![a-zA-Z0-9а-яА-Я]_)/;
const BARE_ADDRESS = /(?:https?:\/\/|www\.)\S+$/i;

/** What the inline texts of one document share. */
export interface Document {
  page: Page;
  env: Env;
  /** The first definition of each label, and the kinds of use it has been put to. */
  definitions: Map<string, { span: Span; used: boolean }>;
  /** Bare addresses that markup follows at once, as spans of the visible text. */
  cut: Span[];
}

/** Writes one paragraph, heading or cell. markdown-it keeps no offsets, so each token's length is counted off. */
export function writeInline(document: Document, content: string, origin: Origin): void {
  const { page } = document;
  const tokens: Token[] = [];
  const parser = markdownParser();
  parser.inline.parse(content, parser, document.env, tokens);
  let at = 0;
  let link: Token | undefined;
  let linkSpan: Span = { start: 0, end: 0 };

  for (const token of tokens) {
    const start = at;
    switch (token.type) {
      case "text": {
        const text = token.content;
        if (text === "") break;
        at += text.length;
        writeText(page, text, start, origin);
        if (!link && at < content.length) noteBareAddress(document, text);
        break;
      }
      case "text_special": {
        at += token.markup.length;
        const span = origin(start, at);
        if (token.content === " ") page.separate(" ", span.start);
        else page.put(token.content, span.start, span.end);
        break;
      }
      case "softbreak":
      case "hardbreak":
        at = content.indexOf("\n", at) + 1;
        page.separate("\n", origin(at - 1, at).start);
        while (content[at] === " " || content[at] === "\t") at++;
        break;
      case "code_inline": {
        const fence = token.markup.length;
        const padded = content[start + fence + token.content.length] !== "`" || isPadded(content, start + fence, token);
        const from = start + fence + (padded ? 1 : 0);
        at = from + token.content.length + (padded ? 1 : 0) + fence;
        let line = from;
        for (const words of token.content.split(" ")) {
          if (line > from) page.separate(" ", origin(line - 1, line).start);
          writeText(page, words, line, origin);
          line += words.length + 1;
        }
        break;
      }
      case "html_inline":
        at += token.content.length;
        readHtml(page, token.content, (from, to) => origin(start + from, start + to));
        break;
      case "link_open":
        at++;
        // An autolink may stand inside a link's label.
        if (token.markup === "autolink") {
          page.openLink(address(token, "href"), origin(at, content.indexOf(">", at)));
          break;
        }
        link = token;
        linkSpan = { start: 0, end: 0 };
        page.openLink(address(token, "href"), linkSpan);
        break;
      case "link_close":
        page.closeLink();
        if (token.markup === "autolink") at++;
        else if (link) {
          at = endOf(token);
          Object.assign(linkSpan, readTail(document, link, content, { start, end: at }, origin));
          link = undefined;
        }
        break;
      case "image": {
        at = endOf(token);
        const labelEnd = start + 2 + token.content.length;
        page.target(
          "image",
          address(token, "src"),
          readTail(document, token, content, { start: labelEnd, end: at }, origin),
        );
        page.aside("attribute", wordsOf(token), origin(start + 2, labelEnd));
        break;
      }
      default:
        at += token.markup.length;
    }
  }
}

/** Writes text from one line of a block's content, where only a cell's `\|` differs from the source. */
export function writeText(page: Page, text: string, start: number, origin: Origin): void {
  if (text === "") return;
  const span = origin(start, start + text.length);
  if (span.end - span.start === text.length) {
    page.write(text, span.start);
    return;
  }
  let at = start;
  for (const piece of text.split(/(?=\|)/)) {
    page.write(piece, origin(at, at + 1).start);
    at += piece.length;
  }
}

/** Whether markdown-it stripped a space from each end of a code span. */
function isPadded(content: string, from: number, token: Token): boolean {
  return content.slice(from, from + token.content.length).replaceAll("\n", " ") !== token.content;
}

const address = (token: Token, name: string): string => String(token.attrGet(name) ?? "");

const wordsOf = (token: Token): string =>
  token.children ? token.children.map(wordsOf).join("") : token.type.endsWith("break") ? "\n" : token.content;

/** Reads `](address "title")` or `][label]`, and returns where the address stands in the draft. */
function readTail(document: Document, token: Token, content: string, tail: Span, origin: Origin): Span {
  const definition = document.definitions.get(String(token.meta?.label));
  if (token.meta?.label && definition) {
    definition.used = true;
    return { ...definition.span };
  }
  let start = tail.start + 2;
  while (/\s/.test(content[start] ?? "")) start++;
  const title = address(token, "title");
  const plain = title === "" && content[tail.end - 2] !== " ";
  const end = plain
    ? tail.end - 1
    : Math.max(start, markdownParser().helpers.parseLinkDestination(content, start, tail.end).pos);
  if (title !== "") document.page.aside("attribute", title, origin(end + 1, tail.end - 1));
  return content[start] === "<" ? origin(start + 1, end - 1) : origin(start, end);
}

function noteBareAddress({ page, cut }: Document, text: string): void {
  if (text.charCodeAt(text.length - 1) <= 32 || page.concealed) return;
  const word = text.slice(text.lastIndexOf(" ") + 1);
  const length = word.includes(".") && !/\s/.test(word) ? BARE_ADDRESS.exec(word)?.[0].length : undefined;
  if (length) cut.push({ start: page.length - length, end: page.length });
}
