import type { MarkdownIt, StateInline, Token } from "markdown-it";
import { onFirstUse } from "../../libraries.js";
import { nextOf } from "../text-builder.js";

type Rule = (state: StateInline, silent: boolean) => boolean;

/** Characters at which an inline rule may begin. */
const MARKUP = /[\n\\`~*_[\]!<&|=]/g;

/** Where the link or image that a token closes ends in its inline text. */
export const endOf = (token: Token): number => token.map?.[1] ?? 0;

const markdownIt = onFirstUse<typeof import("markdown-it").default>("markdown-it");
let configured: MarkdownIt | undefined;

/** markdown-it, set to keep every address as it is written and to say where each link ends. */
export function markdownParser(): MarkdownIt {
  configured ??= configure();
  return configured;
}

function configure(): MarkdownIt {
  const Parser = markdownIt();
  const ruleNamed = (name: string): Rule => {
    const { ruler } = new Parser().inline;
    ruler.enableOnly(name);
    return ruler.getRules("")[0] as Rule;
  };
  const parser = new Parser({ html: true, maxNesting: 20 });
  // Another renderer may follow what this one would refuse, such as `javascript:`.
  parser.validateLink = () => true;
  parser.normalizeLink = parser.normalizeLinkText = (url) => url;
  const { ruler } = parser.inline;
  ruler.disable("linkify");
  ruler.at("text", text);
  ruler.push("rich_marker", richMarker);
  for (const name of ["link", "image"]) ruler.at(name, withEnd(ruleNamed(name)));
  return parser;
}

/** The stock rule also stops at a dozen characters kept for plugins, and tries every other rule at each. */
function text(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax } = state;
  let end = nextOf(MARKUP, src, pos);
  while (src[end] === "!" && src[end + 1] !== "[" && end < posMax) end = nextOf(MARKUP, src, end + 1);
  end = Math.min(end, posMax);
  if (end === pos) return false;
  if (!silent) state.pending += src.slice(pos, end);
  state.pos = end;
  return true;
}

/** Telegram's rich Markdown adds `||spoiler||` and `==marked==`, whose markers the reader does not see. */
function richMarker(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  const marker = src.slice(pos, Math.min(pos + 2, state.posMax));
  if (marker !== "||" && marker !== "==") return false;
  if (!src.includes(marker, pos + 2) && (pos < 2 || src.lastIndexOf(marker, pos - 2) < 0)) return false;
  if (!silent) state.push("rich_marker", "", 0).markup = marker;
  state.pos += 2;
  return true;
}

function withEnd(rule: Rule): Rule {
  return (state, silent) => {
    const start = state.pos;
    if (!rule(state, silent)) return false;
    if (!silent) (state.tokens.at(-1) as Token).map = [start, state.pos];
    return true;
  };
}
