import type { Code } from "../messages.js";
import type { Page } from "../page.js";
import { lead, matchAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";
import { INN_CUES, NATIONAL_ID_CUES, PASSPORT_CUES, PRODUCT_PASSPORTS, SNILS_CUES } from "../words/numbers.js";
import { isChineseId, isPersonalInn, isSnils } from "./checksums.js";
import { digitCount, type Run, type Stretch, stretchOf } from "./runs.js";
import { isFigures, isQuantity, presentedAs } from "./wording.js";

const SERIES_BEFORE =
  /(?<=((?:сери[яи]|series)?[: ]*\d\d ?\d\d[,;]? (?:и |and )?(?:№|N|no\.?|номер(?:ом)?|number)[: ]*))/iy;
const SERIES_AFTER = /,? (?:сери[яи]|series)[: ]+\d\d ?\d\d/iy;

function isPassport(text: string, start: number): boolean {
  return presentedAs(text, start, PASSPORT_CUES) === "cued" && !PRODUCT_PASSPORTS.within(text, start - 80, start);
}

function kindOf(page: Page, stretch: Stretch): Code | undefined {
  const { text } = page;
  const { digits, layout, start, end } = stretch;
  if (digits.length >= 17) {
    const id = digits + (/x/i.test(text.charAt(end)) ? "X" : "");
    const cued = id.length === 18 && NATIONAL_ID_CUES.within(text, start - 60, start);
    return cued || isChineseId(id) ? "id.national" : undefined;
  }
  if (digits.length === 11 && (layout === "3 3 3 2" || page.signs & Sign.Document)) {
    if (SNILS_CUES.within(text, start - 50, end + 25) && presentedAs(text, start, SNILS_CUES) !== "labelled")
      return "id.snils";
    if (layout === "3 3 3 2" && (isSnils(digits) || /^\d+-\d+-\d+ \d+$/.test(text.slice(start, end))))
      return "id.snils";
  }
  if (digits.length === 12 && (page.signs & Sign.Document || isPersonalInn(digits))) {
    const wording = presentedAs(text, start, INN_CUES);
    if (
      wording === "cued" ||
      (isPersonalInn(digits) &&
        ((!wording && layout === "12" && text[start - 1] !== "+") || INN_CUES.within(text, start - 70, start)))
    )
      return "id.inn";
  }
  if (!page.shows(Sign.Document, start - 80, end + 20)) return undefined;
  if (isFigures(text, stretch) || isQuantity(text, stretch)) return undefined;
  if (
    digits.length >= 9 &&
    presentedAs(text, start, NATIONAL_ID_CUES) === "cued" &&
    !/личн/i.test(lead(text, start, 80))
  )
    return "id.national";
  if (digits.length > 10) return undefined;
  // "Обложка на паспорт 184302957" is an article.
  if (/(?:обложк|чехол|чехл)/i.test(lead(text, start, 40))) return undefined;
  const spaced = /^(?:4|2 2) 6$/.test(layout);
  const issued =
    spaced && (/^,? выдан/i.test(text.slice(end, end + 8)) || PASSPORT_CUES.within(text, start - 80, end + 20));
  return (issued && !PRODUCT_PASSPORTS.within(text, start - 80, start)) || isPassport(text, start)
    ? "id.passport"
    : undefined;
}

/** Settles a run that is the number of a personal document. */
export function idIn(page: Page, run: Run): boolean {
  const { text } = page;
  // A date of issue may follow.
  const stretch = [digitCount(run), 12, 11, 10]
    .map((length) => (length <= 18 ? stretchOf(run, 0, length) : undefined))
    .find(Boolean);
  if (!stretch || stretch.digits.length < 6) return false;
  const series =
    stretch.digits.length === 6 ? matchAt(SERIES_BEFORE, text, stretch.start)?.[1]?.trimStart() : undefined;
  const trailing = stretch.digits.length === 6 ? matchAt(SERIES_AFTER, text, stretch.end)?.[0] : undefined;
  let start = stretch.start - (series?.length ?? 0);
  let end = stretch.end + (trailing?.length ?? 0);
  let code: Code | undefined;
  if (
    series ||
    trailing ||
    (stretch.digits.length === 10 && /^\d\d ?\d\d,? номер/.test(text.slice(start, start + 14)))
  ) {
    const named = /сери|series/i.test(text.slice(Math.max(0, start - 8), end));
    const isProduct =
      PRODUCT_PASSPORTS.within(text, start - 80, start) ||
      /парти|издели|сертификат|талон|бланк/i.test(lead(text, start, 40));
    if (!isProduct && (named || PASSPORT_CUES.within(text, start - 80, end + 20))) code = "id.passport";
  } else {
    code = kindOf(page, stretch);
  }
  if (!code) return false;
  while (/[A-ZА-Я]/.test(text.charAt(start - 1))) start--;
  if (/x/i.test(text.charAt(end))) end++;
  page.settle(start, end, { code });
  return true;
}
