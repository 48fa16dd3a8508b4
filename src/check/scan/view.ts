import type { Rendered } from "../render/index.js";
import { replaceTraced } from "../render/text-builder.js";
import { plainFormAt } from "./plain-forms.js";

/** A rewriting of a text that remembers where each part came from. */
export type View = Pick<Rendered, "text" | "origin">;

function rewritten(view: View, pattern: RegExp, replace: (match: string) => string): View {
  const next = replaceTraced(view.text, pattern, replace);
  if (next.text === view.text) return view;
  return {
    text: next.text,
    origin(start, end) {
      const span = next.origin(start, end);
      return view.origin(span.start, span.end);
    },
  };
}

/** A keycap is replaced whole, so that a span ending in one covers its frame. */
const UNUSUAL = /\d\ufe0f?\u20e3|[\ud800-\udbff][\udc00-\udfff]|[^\n -~\u0400-\u045f«»—]/g;

/** Drops what cannot be seen and makes stylised letters and digits plain. Letters of real alphabets stay as they are. */
export const folded = (view: View): View =>
  rewritten(view, UNUSUAL, (match) => plainFormAt(match.codePointAt(0) as number));

const LETTER = String.raw`[a-zа-яё\d]`;
/** A one-letter Russian word next to a Latin run is not part of it. */
const RUSSIAN_WORD = "[авиксоуя]";
const SPACED = new RegExp(
  String.raw`(?<!${LETTER})(?!${RUSSIAN_WORD} [a-z] [a-z] [a-z\d])[a-zа-яё\d@]( ?[-_*·•|/] ?|\s{1,2}|\. ?)(?:[a-zа-яё\d.@_/:-]\1){2,200}${LETTER}` +
    String.raw`(?!${LETTER}|\.[a-zа-яё])(?<![a-z\d] [a-z\d] ${RUSSIAN_WORD})`,
  "gi",
);

/** The gap is the same throughout, and only letters stand at the ends. */
const GAP = /^.( ?[-_*·•|/] ?|\s{1,2}|\. ?)(?:.\1)+.$/s;

function withoutGaps(run: string): string {
  const step = (GAP.exec(run)?.[1]?.length ?? 0) + 1;
  let closed = "";
  for (let at = 0; at < run.length; at += step) closed += run[at];
  return closed;
}

/** Closes up words that are written l e t t e r by letter. Digits alone are left to the number detector. */
export const closedUp = (view: View): View =>
  rewritten(view, SPACED, (run) => {
    const closed = withoutGaps(run);
    return /\D.*\D/.test(closed) ? closed : run;
  });
