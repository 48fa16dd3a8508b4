import { verbatim } from "./render/text-builder.js";
import { lead } from "./scan/context.js";
import { scan } from "./scan/scan.js";
import { Sign } from "./scan/signs.js";
import { folded } from "./scan/view.js";

/** Enough for the longest thing that is written with spaces in it: a number in words. */
const TAIL = 60;

/** A last word with something of an address or a code in it. A plain word reveals nothing, and is never held. */
const OPEN_WORD = /[\d@_+/]\S*$|[^\s.]\.[^\s.]+$|\b(?:https?:?|www\.?|t\.)$|[a-z]-[a-z-]*\.?$|[A-ZА-ЯЁ]{2}$/;
const PARTS = Sign.Digit | Sign.Numeral | Sign.SpelledDot | Sign.SpelledAt | Sign.At;
const CUES = Sign.Promo | Sign.Code | Sign.Platform | Sign.Account | Sign.Secret;

/**
 * Whether a text that is still being written ends in what may be the first part of a number, address, link, handle or
 * code. Judging it now could hold half of a listed contact, or show half of an unlisted one.
 */
export function endsUnfinished(visibleText: string): boolean {
  const { text } = folded(verbatim(lead(visibleText, visibleText.length, TAIL)));
  if (/[!?]\s*$/.test(text)) return false;
  if (OPEN_WORD.test(text)) return true;
  return scan(text).marks.some(({ signs, end }, index, marks) => {
    const rest = text.slice(end);
    // One number before a word is a count: "2 days".
    const goesOn = !(signs & (Sign.Digit | Sign.Numeral)) || ((marks[index - 1]?.signs ?? 0) & Sign.Numeral) !== 0;
    if (signs & PARTS && (goesOn ? /^[\s().,\]—–-]{0,4}\p{L}*$/u : /^[\s(),—–-]{0,4}$/).test(rest)) return true;
    return (signs & CUES) !== 0 && /^[\s:«"—–-]{1,4}[\p{L}\d]+$/u.test(rest);
  });
}
