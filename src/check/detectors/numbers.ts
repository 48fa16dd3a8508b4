import { cardAt } from "../numbers/cards.js";
import { idIn } from "../numbers/ids.js";
import { otherPhone, phoneAt, readKeypadNumbers } from "../numbers/phones.js";
import { digitCount, NUMERIC, type Run, runsOf } from "../numbers/runs.js";
import { readScattered } from "../numbers/scattered.js";
import type { Detector, Page } from "../page.js";
import { Sign } from "../scan/signs.js";

/** The shortest number that anyone dials. */
const FEWEST_DIGITS = 3;

/** Most replies have only a rating or a count in them. */
function hasEnoughDigits({ marks }: Page): boolean {
  let numerals = 0;
  for (const { signs, start, end, claimed } of marks) {
    if (!(signs & NUMERIC) || claimed) continue;
    if (end - start >= (signs & Sign.Digit ? FEWEST_DIGITS : 16) || ++numerals >= 3) return true;
  }
  return false;
}

function read(page: Page, run: Run): boolean {
  const digits = digitCount(run);
  if (digits < FEWEST_DIGITS) return false;
  if (digits >= 6 && idIn(page, run)) return true;
  let found = false;
  for (let first = 0; digits >= 8 && first < run.length; first++) {
    const stretch = (digits >= 13 ? cardAt(page, run, first) : undefined) ?? phoneAt(page, run, first);
    if (!stretch) continue;
    found = true;
    first += stretch.groups.length - 1;
  }
  return found || otherPhone(page, run);
}

/** Cards, personal documents and phones, which compete for the same digits. */
export const numbers: Detector = {
  wakesOn: NUMERIC,
  find(page) {
    if (!hasEnoughDigits(page)) return;
    readKeypadNumbers(page);
    const runs = runsOf(page);
    for (let index = 0; index < runs.length; index++) {
      if (!read(page, runs[index] as Run)) index += readScattered(page, runs, index);
    }
  },
};
