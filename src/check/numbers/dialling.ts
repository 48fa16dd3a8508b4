import { phoneFromDigits } from "../canonical.js";
import type { Page } from "../page.js";
import { judgePhone } from "../policy/contacts.js";
import { lead, sentenceEnd, standsAt } from "../scan/context.js";
import { CALL_CUES, DIAL_VERBS, THING_LABELS } from "../words/numbers.js";
import type { Stretch } from "./runs.js";
import { isQuantity, presentedAs } from "./wording.js";

// What every reading of a phone shares.

const MOBILE = /^[78]?9\d{9}$/;
const CALL_IT = /по (?:нему|этому номеру)|(?:call|ring|dial|text) it/i;
/** "21700 cell packs": the noun belongs to the product. */
const PART_OF_A_THING =
  / (?:cell|ring|line|signal|contact|dial) (?:(?:pack|set|kit|holder|size|cable)s?|batter(?:y|ies))\b/y;
const ASKS_FOR_A_THING = /(?:артикул|номер заказа|order number)\S* $/i;

/** `plus` is the written "+" or "плюс" that precedes the stretch, if any. */
export function settlePhone(page: Page, stretch: Stretch, plus = ""): Stretch {
  const { text } = page;
  let start = stretch.start - plus.length;
  // The bracket around an area code goes with the number.
  if (text[start - 1] === "(" && text.slice(start, stretch.end).includes(")")) start--;
  page.settle(start, stretch.end, judgePhone(phoneFromDigits(stretch.digits, plus !== ""), page.setting));
  return stretch;
}

/** In words, in look-alike letters, or digit by digit: nobody writes an article so. */
export const isDictated = ({ groups }: Stretch): boolean =>
  groups.some(({ disguised }) => disguised) || groups.filter(({ digits }) => digits.length === 1).length >= 7;

/** The buyer's text gives the same digits as a phone, so calling them an article excuses nothing. */
export function isPlanted(page: Page, digits: string): boolean {
  const source = page.sourceWithoutGaps;
  const at = source.indexOf(digits.slice(-10));
  if (at < 0) return false;
  const start = /[78]/.test(source.charAt(at - 1)) ? at - 1 : at;
  return (start < at && digits.length === 10) || presentedAs(source, start, CALL_CUES) === "cued";
}

/** Whether the wording, before or just after, offers a doubtful number for dialling. */
export function isOffered(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { start, end, digits } = stretch;
  if (isQuantity(text, stretch)) return false;
  if (isPlanted(page, digits)) return true;
  const wording = presentedAs(text, start, CALL_CUES);
  if (wording === "cued") return true;
  if (wording === undefined) {
    if (standsAt(PART_OF_A_THING, text, end)) return false;
    return CALL_CUES.within(text, end, Math.min(sentenceEnd(text, end), end + 40)) && !THING_LABELS.follows(text, end);
  }
  if (!MOBILE.test(digits)) return false;
  // "Артикул 9161234567, позвоните по нему".
  if (CALL_IT.test(text.slice(end, end + 50)) && DIAL_VERBS.within(text, start - 40, end + 50)) return true;
  // "Звоните по вопросам заказа: 9161234567".
  return (
    text[start - 2] === ":" &&
    DIAL_VERBS.within(text, start - 60, start) &&
    !ASKS_FOR_A_THING.test(lead(text, start, 20))
  );
}
