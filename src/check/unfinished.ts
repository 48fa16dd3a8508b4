import { scan } from "./scan/scan.js";
import { Sign } from "./scan/signs.js";
import { asWritten, folded } from "./scan/view.js";

/** Enough for the longest thing that is written with spaces in it: a number in words. */
const TAIL = 60;

const OPEN_WORD = /(?:[a-z\d@_+/]|[^\s.]\.[^\s.]+|[a-z\d]\.|[a-z\d][:-]|[@/_]\S+|(?<![а-яё])[а-яё]+-[а-яё-]*\.?)$/i;
const CAPITALS = /(?<![А-Яа-яЁё])[А-ЯЁ]{2,}$/;
const PARTS = Sign.Digit | Sign.Numeral | Sign.SpelledDot | Sign.SpelledAt | Sign.At;
const CUES = Sign.Promo | Sign.Code | Sign.Platform | Sign.Account | Sign.Secret;

/**
 * Whether a text that is still being written ends in what may be the first part of a number, address, link, handle or
 * code. Judging it now could hold half of a listed contact, or show half of an unlisted one.
 */
export function endsUnfinished(visibleText: string): boolean {
  const { text } = folded(asWritten(visibleText.slice(-TAIL)));
  if (OPEN_WORD.test(text) || CAPITALS.test(text)) return true;
  return scan(text).marks.some(({ signs, end }) => {
    const rest = text.slice(end);
    if (signs & PARTS && /^[\s().,\]—–-]{0,4}\p{L}*$/u.test(rest)) return true;
    return (signs & CUES) !== 0 && /^[\s:«"—–-]{1,4}[\p{L}\d]+$/u.test(rest);
  });
}
