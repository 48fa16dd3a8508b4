import type { Span } from "../../types.js";
import { blendsIn, readColor, readCss, type Styling } from "./css.js";
import type { Page } from "./page.js";
import { ACTIVE, BLOCKS, FETCHED, FETCHES_HREF, FOLLOWED, LAYOUT, NEVER_SHOWN, PAINTS, VOID } from "./tags.js";

export interface Attribute {
  name: string;
  value: string;
  /** Where the value stands in the draft. */
  span: Span;
}

export interface Tag {
  name: string;
  attributes: Attribute[];
  span: Span;
}

export function openElement(page: Page, tag: Tag): void {
  const { name, span } = tag;
  const hidden = tag.attributes.length > 0 && readAttributes(page, tag);
  if (BLOCKS.has(name) && !page.inlined?.has(name)) page.separate("\n", span.start);
  if (VOID.has(name)) return;
  const { concealed } = page;
  if (concealed) {
    if (concealed.name === name) concealed.depth++;
    else concealed.unbalanced++;
  } else if (ACTIVE.has(name)) page.conceal(name, "script", span);
  else if (hidden || NEVER_SHOWN.has(name)) page.conceal(name, "styled", span);
  else if (name === "title") page.conceal(name, "attribute", span);
}

export function closeElement(page: Page, name: string, span: Span): void {
  const { concealed } = page;
  if (concealed && concealed.name !== name) concealed.unbalanced--;
  else if (concealed && --concealed.depth === 0) page.reveal(span.end);
  if (name === "a") page.closeLink();
  else if (BLOCKS.has(name) && !page.inlined?.has(name)) page.separate("\n", span.start);
}

/** The content of `<style>`. Which text its rules reach is not worked out, so any rule that hides is reported. */
export function readStyleSheet(page: Page, css: string, span: Span): void {
  const styling = applyCss(page, css, span);
  if (styling.hides || unreadable(page, styling.color, styling.background)) page.aside("styled", css, span);
  if (styling.inline) page.inlined = new Set(["div", "p", "li"]);
}

function applyCss(page: Page, css: string, span: Span): Styling {
  const styling = readCss(css);
  for (const url of new Set(styling.urls)) page.target("image", url, span);
  for (const text of styling.printed) page.aside("attribute", text, span);
  return styling;
}

function unreadable(page: Page, color: string | undefined, background: string | undefined): boolean {
  if (background !== undefined && background !== "transparent" && background !== "none") page.background = background;
  return color !== undefined && blendsIn(color, page.background);
}

/** Hands the page every address and word in a tag's attributes; returns whether they hide the element. */
function readAttributes(page: Page, tag: Tag): boolean {
  const refresh =
    tag.name === "meta" && tag.attributes.some(({ name, value }) => name === "http-equiv" && /refresh/i.test(value));
  let hidden = false;
  let linked = false;
  let color: string | undefined;
  let background: string | undefined;
  for (const attribute of tag.attributes) {
    const { name, value, span } = attribute;
    if (name === "href" && tag.name === "a" && !linked) {
      // Browsers take the first `href` and Telegram the last, so the others are judged too.
      page.openLink(value, span);
      linked = true;
    } else if (FOLLOWED.has(name) || FETCHED.has(name)) readAddresses(page, tag, attribute);
    else if (name === "style") {
      const styling = applyCss(page, value, span);
      hidden ||= styling.hides;
      color = styling.color ?? color;
      background = styling.background ?? background;
      if (styling.inline) page.inlined = (page.inlined ?? new Set<string>()).add(tag.name);
    } else if (name === "hidden" || name === "popover" || (name === "dir" && tag.name === "bdo")) hidden = true;
    else if (name === "display" || name === "visibility" || name === "opacity" || name === "font-size") {
      hidden ||= readCss(`${name}:${value}`).hides;
    } else if (name === "color") color ??= readColor(value);
    else if (name === "bgcolor") background ??= readColor(value);
    else if (name === "srcdoc" || (name.startsWith("on") && value !== "")) page.aside("script", value, span);
    else if (name === "emoji-id") page.target("image", `tg://emoji?id=${value}`, span);
    else if (name === "content" && tag.name === "meta") readMeta(page, refresh, attribute);
    else if (PAINTS.has(name)) applyCss(page, value, span);
    else if (!LAYOUT.has(name)) page.aside("attribute", value, span);
  }
  return unreadable(page, color, background) || hidden;
}

function readAddresses(page: Page, tag: Tag, { name, value, span }: Attribute): void {
  const kind = FETCHED.has(name) || FETCHES_HREF.has(tag.name) ? "image" : "link";
  if (name !== "ping" && !name.endsWith("srcset")) {
    page.target(kind, value, span);
    return;
  }
  const exact = value.length === span.end - span.start;
  // A list: each address may be followed by a size, and only a comma at its edge or after the size ends it.
  for (const { 0: word, index } of value.matchAll(/[^\t\n\f\r ,][^\t\n\f\r ]*/g)) {
    const size = /^[\d.]+[wxh](?:,+|$)/.exec(word)?.[0].length ?? 0;
    let end = word.length;
    while (word[end - 1] === ",") end--;
    const start = span.start + index;
    page.target(kind, word.slice(size, end), exact ? { start: start + size, end: start + end } : span);
  }
}

function readMeta(page: Page, refresh: boolean, { value, span }: Attribute): void {
  if (refresh) page.target("image", value.replace(/^[\s\d.]*[;,]?\s*(?:url\s*=\s*)?["']?|["']$/gi, ""), span);
  else page.aside("attribute", value, span);
}
