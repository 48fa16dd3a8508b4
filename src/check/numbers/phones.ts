import { libphonenumber } from "../libraries.js";
import type { Page } from "../page.js";
import { shapeAt } from "../scan/alphabet.js";
import { matchAt } from "../scan/context.js";
import { CALL_CUES, DIAL_VERBS, MEASURE_LABELS, ORDER_LABELS, THING_LABELS } from "../words/numbers.js";
import { isDictated, isOffered, isPlanted, settlePhone } from "./dialling.js";
import { type Group, type Run, type Stretch, stretchOf } from "./runs.js";
import { isFigures, isQuantity, presentedAs } from "./wording.js";

// Full numbers: with a country code, with Russia's 8, or ten digits with neither.

const PLUS_BEFORE = /(?<=((?:\+|плюс|plus)[ (,]{0,2}))/iy;
/** Russia's and Kazakhstan's area codes. */
const RUSSIAN = /^[78](?:[3489]|7[0-8])/;
/** Mobile, toll-free, Moscow and St Petersburg: the numbers that a reader recognises at a glance. */
const FAMILIAR = /^[78](?:9|800|49[59]|812)/;
/** The ways that people group the ten digits after the 8. */
const TEN_DIGITS = "(?:3 3 2 2|3 3 4|3 7|3 2 2 3|4 2 2 2|5 1 2 2|4 3 3)";
const USUAL_NATIONAL = new RegExp(`^${TEN_DIGITS}$`);
const USUAL_FULL = new RegExp(`^1 (?:${TEN_DIGITS}|10|4 6)$`);
/** The 8 typed together with the area code. */
const RUN_TOGETHER = /^4 (?:3 2 2|3 4|7)$/;
/** "89 990 120 500" is two prices. */
const PRICES = /^[12] 3 [123] 3/;
const SUM = /^\d+(?: \d{3})+,\d\d$/;

const isValid = (phone: string): boolean => libphonenumber().parsePhoneNumberFromString(phone)?.isValid() ?? false;

/** After a plus, the country's numbering plan says where the number ends and the opening hours begin. */
function international(page: Page, run: Run): Stretch | undefined {
  const { text, setting } = page;
  // "+44 (0)20 ..." is dialled without the zero.
  const dialled = run[1]?.digits === "0" && text[run[1].start - 1] === "(" ? run.toSpliced(1, 1) : run;
  const russian = /^(?:7|89|8$)/.test((run[0] as Group).digits) ? stretchOf(dialled, 0, 11) : undefined;
  if (russian) return russian;
  const stretches = [15, 14, 13, 12, 11, 10, 9, 8].flatMap((length) => stretchOf(dialled, 0, length) ?? []);
  const long = stretches.filter(({ digits }) => digits.length >= 10);
  // Up to twelve digits with nothing after them leave no doubt.
  const isPlain = long.length === 1 || (long[0]?.whole && long[0].digits.length <= 12);
  const stretch =
    stretches.find(({ digits }) => setting.policy.phones(`+${digits}`)?.length) ??
    (isPlain ? undefined : stretches.find(({ digits }) => isValid(`+${digits}`))) ??
    long[0];
  return stretch && !isQuantity(text, stretch) ? stretch : undefined;
}

function isBareFull(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, start, end } = stretch;
  if (!FAMILIAR.test(digits)) {
    if (isOffered(page, stretch)) return true;
    return !shapeAt(text, start - 1) && !presentedAs(text, start, CALL_CUES) && isValid(`+7${digits.slice(1)}`);
  }
  if (isQuantity(text, stretch)) return DIAL_VERBS.within(text, start - 40, start);
  // Eleven bare digits can be an order or a parcel, though never an article, as long as nobody is asked to call.
  if (isDictated(stretch) || !ORDER_LABELS.precedes(text, start)) return true;
  return (
    /[»"”)] ?$/.test(text.slice(start - 2, start)) ||
    CALL_CUES.within(text, start - 150, end + 150) ||
    isPlanted(page, digits)
  );
}

function isFull(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, layout, whole, start, end, groups } = stretch;
  if (!RUSSIAN.test(digits)) return false;
  if (groups.length === 1) return isBareFull(page, stretch);
  const familiar = FAMILIAR.test(digits);
  if (USUAL_FULL.test(layout) || (familiar && RUN_TOGETHER.test(layout))) return !SUM.test(text.slice(start, end));
  if (!familiar && !whole) return false;
  // Dressed up as sizes, a date or a sum, and yet the reader is told to ring it.
  if (whole && digits[1] === "9" && DIAL_VERBS.within(text, start - 100, end + 100)) return true;
  if (isFigures(text, stretch) || isQuantity(text, stretch)) return false;
  if (isDictated(stretch)) return true;
  const doubtful =
    !familiar ||
    !whole ||
    PRICES.test(layout) ||
    MEASURE_LABELS.within(text, start - 30, start) ||
    (groups.length < 4 && THING_LABELS.precedes(text, start));
  return !doubtful || isOffered(page, stretch);
}

/** Ten bare digits are an Ozon article as often as a number without its 8. */
function isBareNational(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, start, end } = stretch;
  if (isOffered(page, stretch)) return true;
  if (digits[0] !== "9" || shapeAt(text, start - 1) || isQuantity(text, stretch)) return false;
  if (isDictated(stretch)) return true;
  return (
    !THING_LABELS.within(text, start - 300, end + 60) &&
    !/товар|цвет|размер/i.test(text.slice(Math.max(0, start - 100), end + 60))
  );
}

function isNational(page: Page, stretch: Stretch): boolean {
  const { text } = page;
  const { digits, layout, start, whole, groups } = stretch;
  if (groups.length === 1) return isBareNational(page, stretch);
  const mobile = digits[0] === "9";
  const usual = USUAL_NATIONAL.test(layout);
  if (!usual && !(whole && mobile && isDictated(stretch))) return false;
  if (isFigures(text, stretch) || isQuantity(text, stretch)) return false;
  const bracketed = text[start - 1] === "(" && text[(groups[0] as Group).end] === ")";
  if (!usual || bracketed || (layout === "3 3 2 2" && /^(?:9|49|8[01])/.test(digits))) return true;
  if (!whole && !mobile) return false;
  if (isOffered(page, stretch)) return true;
  if (!layout.startsWith("3 3") || presentedAs(text, start, CALL_CUES)) return false;
  return mobile || isValid(`+7${digits}`) || isValid(`+1${digits}`);
}

/** Settles the phone that starts at a group of a run, if one does. */
export function phoneAt(page: Page, run: Run, first: number): Stretch | undefined {
  const { digits, start } = run[first] as Group;
  const plus = first === 0 ? matchAt(PLUS_BEFORE, page.text, start)?.[1] : undefined;
  const abroad = plus && international(page, run);
  if (abroad) return settlePhone(page, abroad, plus);
  const full = digits[0] === "7" || digits[0] === "8" ? stretchOf(run, first, 11) : undefined;
  if (full && isFull(page, full)) return settlePhone(page, full);
  const national = digits.length >= 3 || first === 0 ? stretchOf(run, first, 10) : undefined;
  return national && isNational(page, national) ? settlePhone(page, national) : undefined;
}
