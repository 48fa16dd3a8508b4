import type { Rendered } from "../../check/render/index.js";
import type { Format, Span } from "../../check/types.js";
import { type Cut, withGap } from "./sentence.js";

// Fixes are worked out on the text that a reader sees, and carried back to the draft here.

const asHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const backslashed =
  (special: RegExp) =>
  (text: string): string =>
    text.replace(special, "\\$&");

const ESCAPES: Readonly<Record<Format, (text: string) => string>> = {
  plain: (text) => text,
  html: asHtml,
  "telegram-html": asHtml,
  markdown: backslashed(/[\\`*[\]<]/g),
  "telegram-markdown": backslashed(/[_*`[]/g),
  "telegram-markdown-v2": backslashed(/[\\_*[\]()~`>#+\-=|{}.!]/g),
};

const TAG_OPENS = /<([a-z][\w-]*)(?:\s[^<>]*)?>$|<$/i;
const MARK_OPENS = /(?:\*\*|__|~~|\|\||[*_~`]|!?\[)$/;
const LINK_CLOSES = /^\](?:\((?:\\.|[^\\()]|\([^()]*\))*\)|\[[^\]]*\])?/;

/** Widens a removal over the markup that it leaves with nothing inside. */
export function withEmptyMarkup(draft: string, { start, end }: Span, format: Format): Span {
  const [left, right] = [draft.slice(Math.max(0, start - 2_000), start), draft.slice(end)];
  const tag = /^(?:html|telegram-html|markdown)$/.test(format) ? TAG_OPENS.exec(left) : null;
  const mark = format.includes("markdown") && !tag ? MARK_OPENS.exec(left.slice(-2))?.[0] : undefined;
  let closer: string | undefined;
  if (tag) closer = new RegExp(tag[1] ? `^</${tag[1]}\\s*>` : "^>", "i").exec(right)?.[0];
  else if (mark?.endsWith("[")) closer = LINK_CLOSES.exec(right)?.[0];
  else if (mark && right.startsWith(mark)) closer = mark;
  const opener = tag?.[0] ?? mark;
  if (!opener || !closer) return { start, end };
  return withEmptyMarkup(draft, { start: start - opener.length, end: end + closer.length }, format);
}

export const splice = (text: string, { start, end }: Span, insert = ""): string =>
  text.slice(0, start) + insert + text.slice(end);

/** Where one visible character stands in the draft, with the backslash that escapes it. */
function sourceOf(draft: string, rendered: Rendered, at: number): Span {
  const { start, end } = rendered.origin(at, at + 1);
  const escaped = draft[start - 1] === "\\" && (at === 0 || rendered.origin(at - 1, at).end < start);
  return { start: escaped ? start - 1 : start, end };
}

/** Makes cuts in the visible text. Markup stays, unless it is left empty. */
export function applyCuts(draft: string, format: Format, rendered: Rendered, cuts: readonly Cut[]): string {
  let result = draft;
  for (const cut of cuts.toSorted((a, b) => b.start - a.start)) {
    const runs: Span[] = [];
    for (let at = cut.start; at < cut.end; at++) {
      const { start, end } = sourceOf(draft, rendered, at);
      const last = runs.at(-1);
      if (last && start <= last.end) last.end = Math.max(last.end, end);
      else if (end > start) runs.push({ start, end });
    }
    // A line break that a tag such as </p> stands for goes only with the whole element.
    const removable = format === "html" ? runs.flatMap((run) => outsideTags(draft, run)) : runs;
    for (const [index, run] of [...removable.entries()].reverse()) {
      const insert = index === 0 && cut.insert ? ESCAPES[format](cut.insert) : "";
      result = splice(result, run, insert);
      if (!insert) result = splice(result, withEmptyMarkup(result, { start: run.start, end: run.start }, format));
    }
  }
  return result.trim();
}

function outsideTags(draft: string, { start, end }: Span): Span[] {
  return [...draft.slice(start, end).matchAll(/<(?!br\b)[^<>]*>|((?:[^<]|<br\b[^<>]*>)+)/gi)].flatMap(
    ({ 1: text, index }) => (text ? [{ start: start + index, end: start + index + text.length }] : []),
  );
}

const LINKS =
  /!?\[((?:\\.|[^\\[\]])*)\]\((?:\\.|[^\\()]|\([^()]*\))*\)|<a\s[^<>]*>(.*?)<\/a\s*>|<(?:img|source)\s[^<>]*>/gis;

/** The markup of the link or image whose address is at `address`, and the label that would stay without it. */
export function linkAround(draft: string, address: Span): (Span & { label: string }) | undefined {
  for (const { 0: whole, 1: label, 2: inner, index } of draft.matchAll(LINKS)) {
    if (index > address.start || index + whole.length < address.end) continue;
    return { start: index, end: index + whole.length, label: whole.startsWith("!") ? "" : (label ?? inner ?? "") };
  }
  return undefined;
}

/** Removes something that a reader never saw, leaving one gap where there would be two. */
export function removeSource(draft: string, span: Span): string {
  const [before, after] = [draft.charAt(span.start - 1), draft.charAt(span.end)];
  if (before === " " && /[.,!?]/.test(after)) return splice(draft, { ...span, start: span.start - 1 });
  return splice(draft, /^\s*$/.test(before + after) ? withGap(draft, span) : span);
}

/** The visible text that a span of the draft stands for, if any. */
export function visibleSpan(rendered: Rendered, { start, end }: Span): Span | undefined {
  let found: Span | undefined;
  for (let at = 0; at < rendered.text.length; at++) {
    const origin = rendered.origin(at, at + 1);
    if (origin.end > start && origin.start < end) found = { start: found?.start ?? at, end: at + 1 };
  }
  return found;
}
