import { matchesOf } from "../scan/context.js";
import type { Span } from "../types.js";
import type { Rendered } from "./rendered.js";

export type Origin = Rendered["origin"];

const NONE: readonly never[] = Object.freeze([]);

export const sameSpan: Origin = (start, end) => ({ start, end });

/** A draft that is shown as it stands. */
export function verbatim(text: string): Rendered {
  return { text, targets: NONE, asides: NONE, origin: sameSpan };
}

/** Restates a rendering of derived text in terms of the draft it was derived from. */
export function traceBack(rendered: Rendered, origin: Origin): Rendered {
  const back = ({ start, end }: Span): Span => origin(start, end);
  return {
    text: rendered.text,
    targets: rendered.targets.map((target) => ({ ...target, span: back(target.span) })),
    asides: rendered.asides.map((aside) => ({ ...aside, span: back(aside.span) })),
    origin: (start, end) => back(rendered.origin(start, end)),
  };
}

/** How many items of a sorted list, taking every `stride`th, are below `limit`. */
export function countBelow(sorted: readonly number[], limit: number, stride = 1): number {
  let low = 0;
  let high = sorted.length / stride;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle * stride] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Text put together from pieces of a source, each remembering where it came from. */
export class TextBuilder {
  text = "";
  /** Three numbers a piece: its offset in `text`, then its start and end in the source. */
  private readonly pieces: number[] = [];

  constructor(readonly source: string) {}

  copy(start: number, end: number): void {
    if (end > start) this.put(this.source.slice(start, end), start, end);
  }

  /** Adds text that stands for a stretch of the source. Where their lengths agree, it maps unit by unit. */
  put(text: string, start: number, end: number): void {
    if (text === "") return;
    this.pieces.push(this.text.length, start, end);
    this.text += text;
  }

  readonly origin: Origin = (start, end) => {
    if (this.pieces.length === 0) return { start: 0, end: 0 };
    const from = this.locate(start, false);
    return { start: from, end: end > start ? Math.max(from, this.locate(end - 1, true)) : from };
  };

  /** The source offset just before, or just after, one unit of the text. */
  private locate(offset: number, after: boolean): number {
    const { pieces } = this;
    const index = Math.max(0, countBelow(pieces, offset + 1, 3) - 1) * 3;
    const at = pieces[index] as number;
    const start = pieces[index + 1] as number;
    const end = pieces[index + 2] as number;
    const length = (pieces[index + 3] ?? this.text.length) - at;
    if (offset - at >= length) return end;
    if (length === end - start) return start + offset - at + (after ? 1 : 0);
    return after ? end : start;
  }
}

/** `text.replace(pattern, ...)` for a global pattern that cannot match nothing, keeping the way back. */
export function replaceTraced(text: string, pattern: RegExp, replace: (match: string) => string): TextBuilder {
  const out = new TextBuilder(text);
  let copied = 0;
  for (const { 0: match, index } of matchesOf(pattern, text)) {
    const replacement = replace(match);
    if (replacement === match) continue;
    out.copy(copied, index);
    copied = index + match.length;
    out.put(replacement, index, copied);
  }
  out.copy(copied, text.length);
  return out;
}

/** Where a global pattern of single characters next matches, or the text's length. Allocates nothing. */
export function nextOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}
