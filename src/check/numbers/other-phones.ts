import type { Page } from "../page.js";
import { shapeAt } from "../scan/alphabet.js";
import { lead, matchAt, matchesOf, standsAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";
import { CALL_CUES, DIAL_VERBS, EMERGENCY_NUMBERS, THING_LABELS } from "../words/numbers.js";
import { isDictated, isOffered, settlePhone } from "./dialling.js";
import { digitCount, type Run, type Stretch, stretchOf } from "./runs.js";
import { isFigures, isQuantity, presentedAs } from "./wording.js";

// Short, local and foreign numbers, which only the wording tells from any other digits.

/** The neighbouring countries' numbers, which are often written with no plus. */
const NEIGHBOUR = /^(?:375|380|99[24568])\d{9}$|^37[34]\d{8}$|^80(?:17|25|29|33|44)\d{7}$|^861[3-9]\d{9}$/;
const LOCAL_LAYOUT = /^(?:3 2 2|2 2 2|1 2 2|3 4)$/;
const SENT_TO_SHORT =
  /(?:(?:звоните|наберите|смс|sms|сообщение)[^.!?\d]{0,25}(?:на|по)(?: коротк[а-я]+)? номеру?|коротк[а-я]+ номеру?|звоните(?: на)?|\b(?:call|dial|text \w+ to))[: ]+$/i;
const PART_OF_A_NAME = /(?<=[a-zа-яё\d]|[a-zа-я]-|[№#] ?)/iy;
const LINKING_WORDS = /(?<=((?: нам| нас| us| me)?(?: на| по| at| on| is)?[ :—–-]{1,3}))/y;
/** These cues also suit an article: "найдите по номеру", "наберите в поиске". */
const WEAK_CUE = /(?:номеру?|наберите|цифры|пишите|line)[ :—–-]+$/i;
const PLAIN_CUE = /звон|тел[.:]|телефон(?:у|:)|call|ring|phone:/i;
const PAUSE = /[,;:\n]|\. | \($/;
const KEYPAD = /[18]-8\d\d-[A-ZА-Я][A-ZА-Я\d-]{4,10}|\*\d{3}(?:\*\d{1,16}){0,3}#/g;

function isShort(text: string, stretch: Stretch): boolean {
  const { digits, start, groups } = stretch;
  if (groups.length > 1 || isDictated(stretch) || EMERGENCY_NUMBERS.test(digits)) return false;
  return SENT_TO_SHORT.test(lead(text, start, 60));
}

function isLocal(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, layout, start, end, groups } = stretch;
  const dictated = groups.length >= 3 && digits.length >= 6 && isDictated(stretch);
  if (dictated || LOCAL_LAYOUT.test(layout)) return isOffered(page, stretch);
  if (/^\d+\/\d+$/.test(text.slice(start, end))) return false;

  // Sums, articles and postcodes look like this, so the cue must stand right before.
  const cueEnd = start - (matchAt(LINKING_WORDS, text, start)?.[1]?.length ?? 0);
  const dialled = digits.length === 7 && DIAL_VERBS.within(text, start - 50, start) && isOffered(page, stretch);
  if (!dialled && !CALL_CUES.precedes(text, cueEnd)) return false;
  if (PLAIN_CUE.test(lead(text, start, 30))) return true;
  // Eight or nine bare digits are a Wildberries article, and nobody's number in Russia.
  if (groups.length === 1 && digits.length >= 8) return false;
  return (
    !WEAK_CUE.test(lead(text, start, 14)) || (digits.length <= 7 && !THING_LABELS.within(text, start - 50, end + 30))
  );
}

function isForeign(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, layout, start, groups } = stretch;
  if (NEIGHBOUR.test(digits) && (groups.length > 2 || presentedAs(text, start, CALL_CUES) !== "labelled")) return true;
  if (layout === "1 3 3 4" && digits[0] === "1" && !THING_LABELS.precedes(text, start)) return true;
  if (digits.length <= 13 && groups.filter(({ disguised }) => disguised).length >= 4) return true;
  return page.shows(Sign.Call | Sign.Platform, start - 80, stretch.end + 50) && isOffered(page, stretch);
}

function isOtherPhone(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, start, end } = stretch;
  if (shapeAt(text, end)) return false;
  let reads: boolean;
  if (digits.length >= 10) reads = isForeign(page, stretch);
  else if (!page.shows(Sign.Call | Sign.Platform, start - 80, end + 50) || standsAt(PART_OF_A_NAME, text, start))
    reads = false;
  else reads = digits.length < 5 ? isShort(text, stretch) : isLocal(page, stretch);
  return reads && !isFigures(text, stretch) && !isQuantity(text, stretch);
}

/** Settles a run in which no full number was found. */
export function otherPhone(page: Page, run: Run): boolean {
  // Opening hours and the like may follow the number.
  const pause = run.findIndex((group, at) => at > 0 && PAUSE.test(page.text.slice(run[at - 1]?.end, group.start)));
  for (const part of pause > 0 ? [run, run.slice(0, pause)] : [run]) {
    const length = digitCount(part);
    const stretch = length >= 3 && length <= 15 ? stretchOf(part, 0, length) : undefined;
    if (stretch && isOtherPhone(page, stretch)) return Boolean(settlePhone(page, stretch));
  }
  return false;
}

/** Numbers with letters in them, and USSD commands. */
export function readKeypadNumbers(page: Page): void {
  const { text } = page;
  if (!text.includes("#") && !text.includes("-8")) return;
  for (const { 0: number, index } of matchesOf(KEYPAD, text)) {
    const end = index + number.length;
    if (shapeAt(text, index - 1) || /^\d[-\dOОIЗ]+$/.test(number) || page.isClaimed(index, end)) continue;
    page.settle(index, end, { code: "phone.unlisted", value: number });
  }
}
