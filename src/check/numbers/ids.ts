import type { Code } from "../messages.js";
import type { Page } from "../page.js";
import { lead, matchAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";
import type { Span } from "../types.js";
import { INN_CUES, NATIONAL_ID_CUES, PASSPORT_CUES, PRODUCT_PASSPORTS, SNILS_CUES } from "../words/numbers.js";
import { isChineseId, isPersonalInn, isSnils } from "./checksums.js";
import { digitCount, type Run, type Stretch, stretchOf } from "./runs.js";
import { isFigures, isQuantity, presentedAs } from "./wording.js";

const SERIES_BEFORE =
  /(?<=((?:сери[яи]|series)?[: ]*\d\d ?\d\d[,;]? (?:и |and )?(?:№|N|no\.?|номер(?:ом)?|number)[: ]*))/iy;
const SERIES_AFTER = /,? (?:сери[яи]|series)[: ]+\d\d ?\d\d/iy;
const SERIES_AND_NUMBER = /^\d\d ?\d\d,? номер/;
const LONGEST_ID = 18;

function readsAsSnils(text: string, { digits, layout, start, end }: Stretch): boolean {
  if (layout === "3 3 3 2" && (isSnils(digits) || /^\d+-\d+-\d+ \d+$/.test(text.slice(start, end)))) return true;
  return SNILS_CUES.within(text, start - 50, end + 25) && presentedAs(text, start, SNILS_CUES) !== "labelled";
}

/** One twelve-digit order number in a hundred has an INN's checksum, so a label excuses it. */
function readsAsInn(text: string, { digits, groups, start }: Stretch, named: boolean): boolean {
  if (!isPersonalInn(digits)) return named && presentedAs(text, start, INN_CUES) === "cued";
  if (INN_CUES.within(text, start - 70, start)) return true;
  return groups.length === 1 && text[start - 1] !== "+" && !presentedAs(text, start, INN_CUES);
}

function readsAsPassport(text: string, { layout, start, end }: Stretch): boolean {
  if (PRODUCT_PASSPORTS.within(text, start - 80, start)) return false;
  if (presentedAs(text, start, PASSPORT_CUES) === "cued") return true;
  if (!/^(?:4|2 2) 6$/.test(layout)) return false;
  return /^,? выдан/i.test(text.slice(end, end + 8)) || PASSPORT_CUES.within(text, start - 80, end + 20);
}

function kindOf(page: Page, stretch: Stretch): Code | undefined {
  const { text } = page;
  const { digits, start, end } = stretch;
  const named = page.shows(Sign.Document, start - 80, end + 25);
  if (digits.length >= 17 && isChineseId(digits + (/x/i.test(text.charAt(end)) ? "X" : ""))) return "id.national";
  if (digits.length === 11 && readsAsSnils(text, stretch)) return "id.snils";
  if (digits.length === 12 && readsAsInn(text, stretch, named)) return "id.inn";
  if (!named || isFigures(text, stretch) || isQuantity(text, stretch)) return undefined;
  if (digits.length >= 9 && presentedAs(text, start, NATIONAL_ID_CUES) === "cued") return "id.national";
  return digits.length <= 10 && readsAsPassport(text, stretch) ? "id.passport" : undefined;
}

/** A passport's series and number with words between them, in either order. */
function seriesAndNumber(text: string, { digits, start, end }: Stretch): Span | undefined {
  if (digits.length === 10) return SERIES_AND_NUMBER.test(text.slice(start, end)) ? { start, end } : undefined;
  if (digits.length !== 6) return undefined;
  const before = matchAt(SERIES_BEFORE, text, start)?.[1]?.trimStart() ?? "";
  const after = matchAt(SERIES_AFTER, text, end)?.[0] ?? "";
  return before || after ? { start: start - before.length, end: end + after.length } : undefined;
}

function isPersonal(text: string, { start, end }: Span): boolean {
  if (
    PRODUCT_PASSPORTS.within(text, start - 80, start) ||
    /парти|издели|сертификат|талон|бланк/i.test(lead(text, start, 40))
  )
    return false;
  return /сери|series/i.test(lead(text, end, end - start + 8)) || PASSPORT_CUES.within(text, start - 80, end + 20);
}

/** Settles a run that is the number of a personal document. */
export function idIn(page: Page, run: Run): boolean {
  const length = digitCount(run);
  // A date of issue may follow.
  const lengths = length > 12 && page.signs & Sign.Document ? [length, 12, 11, 10] : [length];
  return lengths.some((digits) => digits <= LONGEST_ID && settleId(page, stretchOf(run, 0, digits)));
}

function settleId(page: Page, stretch: Stretch | undefined): boolean {
  const { text } = page;
  if (!stretch) return false;
  const split = seriesAndNumber(text, stretch);
  const code = split ? isPersonal(text, split) && "id.passport" : kindOf(page, stretch);
  if (!code) return false;
  // A foreign passport starts with letters, and a Chinese ID may end in one.
  const { start, end } = split ?? stretch;
  const letters = /[A-ZА-Я]*$/.exec(lead(text, start, 3))?.[0].length ?? 0;
  page.settle(start - letters, end + Number(/x/i.test(text.charAt(end))), { code });
  return true;
}
