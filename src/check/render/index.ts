import type { Format } from "../types.js";
import type { Rendered } from "./rendered.js";
import { renderTelegramHtml } from "./telegram/html.js";
import { renderTelegramMarkdown } from "./telegram/markdown.js";
import { renderTelegramMarkdownV2 } from "./telegram/markdown-v2.js";
import { verbatim } from "./text-builder.js";
import { renderHtml } from "./web/html.js";
import { renderMarkdown } from "./web/markdown.js";

export type { Aside, Rendered, Target } from "./rendered.js";

const RENDERERS: Readonly<Record<Format, (draft: string) => Rendered>> = {
  plain: verbatim,
  "telegram-html": renderTelegramHtml,
  "telegram-markdown-v2": renderTelegramMarkdownV2,
  "telegram-markdown": renderTelegramMarkdown,
  markdown: renderMarkdown,
  html: renderHtml,
};

/** What a reader gets from a draft: the visible text, the addresses and words behind it, and the way back. */
export function render(text: string, format: Format): Rendered {
  return RENDERERS[format](text);
}
