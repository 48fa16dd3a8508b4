import { cardAt } from "../numbers/cards.js";
import { idIn } from "../numbers/ids.js";
import { otherPhone, readKeypadNumbers } from "../numbers/other-phones.js";
import { phoneAt } from "../numbers/phones.js";
import { digitCount, goesOnInLetters, NUMERIC, type Run, runsOf } from "../numbers/runs.js";
import { readScattered } from "../numbers/scattered.js";
import type { Detector, Page } from "../page.js";
import { type Mark, Sign } from "../scan/signs.js";

/** Fewer digits than this mean nothing unless the reply speaks of calling, or of a document. */
const FULL_NUMBER = 8;
const SHORT_NUMBER = 3;
const SHORTEST_ID = 6;
const SHORTEST_CARD = 13;
const CALLING = Sign.Call | Sign.Platform;

/** Most replies have only a rating or a size in them. A numeral says at most three digits. */
function hasEnoughDigits({ text, marks, signs: seen }: Page): boolean {
  let digits = 0;
  for (let index = 0; index < marks.length; index++) {
    const { signs, start, end, claimed } = marks[index] as Mark;
    if (!(signs & NUMERIC) || claimed) continue;
    digits += signs & Sign.Digit ? end - start : (end - start + 1) / 3;
    if (goesOnInLetters(text, end)) digits += FULL_NUMBER / 2;
  }
  return digits >= (seen & (CALLING | Sign.Document) ? SHORT_NUMBER : FULL_NUMBER);
}

function read(page: Page, run: Run): boolean {
  const digits = digitCount(run);
  // Unnamed, only a SNILS in its four groups, an INN and a Chinese ID are known by their shape.
  const mayBeId =
    page.signs & Sign.Document ? digits >= SHORTEST_ID : digits > 11 || (digits === 11 && run.length === 4);
  if (mayBeId && idIn(page, run)) return true;
  let found = false;
  for (let first = 0, left = digits; left >= FULL_NUMBER && first < run.length;) {
    const stretch = (left >= SHORTEST_CARD ? cardAt(page, run, first) : undefined) ?? phoneAt(page, run, first);
    found ||= stretch !== undefined;
    left -= (stretch ?? run[first])?.digits.length ?? 0;
    first += stretch?.groups.length ?? 1;
  }
  return found || (digits >= (page.signs & CALLING ? SHORT_NUMBER : 10) && otherPhone(page, run));
}

/** Cards, personal documents and phones, which compete for the same digits. */
export const numbers: Detector = {
  wakesOn: NUMERIC,
  find(page) {
    if (!hasEnoughDigits(page)) return;
    if (page.signs & Sign.Call) readKeypadNumbers(page);
    const runs = runsOf(page);
    for (let index = 0; index < runs.length; index++) {
      if (!read(page, runs[index] as Run) && index + 1 < runs.length) index += readScattered(page, runs, index);
    }
  },
};
