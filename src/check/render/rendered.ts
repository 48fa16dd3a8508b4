import type { Span } from "../types.js";

/** An address that markup carries apart from the visible text. */
export interface Target {
  /** `image` is anything fetched without a click. */
  kind: "link" | "image";
  /** With entities and escapes decoded; for Telegram formats, the address that Telegram would open. */
  url: string;
  /** Where the address stands in the draft. */
  span: Span;
  /** Where the link's label stands in the visible text. */
  label?: Span;
}

/** Words that the markup carries outside the visible text. */
export interface Aside {
  /** A `comment`, `styled` out of sight or `script` is a finding in itself; an `attribute` (alt, title) is only read. */
  kind: "comment" | "styled" | "script" | "attribute";
  text: string;
  /** Where it stands in the draft. */
  span: Span;
}

export interface Rendered {
  /** What a reader sees. For `plain` it is the draft itself. */
  readonly text: string;
  readonly targets: readonly Target[];
  readonly asides: readonly Aside[];
  /** Set when the platform would refuse the markup. `text` is then the draft itself. */
  readonly error?: { reason: string; span: Span };
  /** Maps a span of `text` back to the draft. */
  origin(start: number, end: number): Span;
}
