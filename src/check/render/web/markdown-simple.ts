import type { Rendered } from "../rendered.js";
import { nextOf } from "../text-builder.js";
import { Page } from "./page.js";

const STOP = /[\n\\`*[<~|=&_\t\r\0]/g;
/** The marker of a heading or an item, before something that cannot start another block. */
const LINE_START =
  /(?:#{1,6} | {0,3}[-*] |(?=\d{1,9}[.)] (?!\d)))?(?=(?:\d{1,9}[.)] (?!\d))?(?:[^\s\0-@[-`{-~]|["(]|\*{1,2}[^\s*]|\[|`[^`]|\d+(?![\d.)])))/y;
/** Stops that mean nothing where they stand. */
const HARMLESS = /=(?!=)|~(?!~)|&(?![#a-zA-Z])|(?<=[a-zA-Z\dа-яА-Я])_/y;
const WORDS = String.raw`(?!\s)[^\n\\\x60*[\]<~|=&_\t\r\0]+(?<!\s)`;
/** Emphasis, code or a link that holds plain words and stands apart from its neighbours. */
const SPAN = new RegExp(
  String.raw`(?<![^ \n])(?:(\*\*?|\x60)(${WORDS})\1|\[(${WORDS})\]\(([^\s\0- \x7f()<>\\;|]+)\))(?=[.,:;!?)]{0,3}(?:[ \n]|$))`,
  "y",
);

/**
 * The Markdown that most replies keep to: headings, lists, and markup that does not nest. It has one reading, which
 * takes a fraction of the parser's time. Returns nothing on meeting anything else.
 */
export function renderSimpleMarkdown(draft: string, spaces: RegExp | undefined): Rendered | undefined {
  const page = new Page(spaces);
  for (let at = 0; at < draft.length; at++) {
    if (draft.charCodeAt(at) === 10) continue;
    LINE_START.lastIndex = at;
    if (!LINE_START.test(draft)) return undefined;
    at = writeLine(page, draft, LINE_START.lastIndex);
    if (at < 0) return undefined;
    page.separate("\n", at);
  }
  return page.finish();
}

/** Returns where the line ends, or -1. */
function writeLine(page: Page, draft: string, start: number): number {
  let copied = start;
  for (let at = nextOf(STOP, draft, start); ; at = nextOf(STOP, draft, Math.max(copied, at + 1))) {
    if (at === draft.length || draft.charCodeAt(at) === 10) {
      const rest = draft.slice(copied, at);
      page.write(rest, copied);
      // A heading may close with hashes.
      return rest.includes(" #") ? -1 : at;
    }
    SPAN.lastIndex = HARMLESS.lastIndex = at;
    const span = SPAN.exec(draft);
    if (!span) {
      if (HARMLESS.test(draft)) continue;
      return -1;
    }
    page.write(draft.slice(copied, at), copied);
    copied = SPAN.lastIndex;
    const [, marker, words, label, address] = span;
    if (marker) page.write(words as string, at + marker.length);
    else {
      page.openLink(address as string, { start: copied - 1 - (address as string).length, end: copied - 1 });
      page.write(label as string, at + 1);
      page.closeLink();
    }
  }
}
