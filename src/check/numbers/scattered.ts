import type { Page } from "../page.js";
import { CALL_CUES } from "../words/numbers.js";
import { isCardNumber } from "./checksums.js";
import { settlePhone } from "./dialling.js";
import { digitCount, type Group, type Run, type Stretch, stretchOf } from "./runs.js";
import { isFigures, isQuantity } from "./wording.js";

const MOST_PARTS = 11;
const WIDEST_GAP = 60;
const OPENING = /^(?:[78]$|[78]?9\d\d|[78]9|[2-6]\d{3}(?:\d{4})?$|8800)/;
/** Wording that tells the reader to put the digits together, whatever they are dressed up as. */
const ADMISSION =
  /это (?:и есть )?(?:наш|мой) (?:телефон|номер)|(?:эти|этим|все) цифр|подряд|только цифры|цифры наб|соедините|сложите|these digits|together/i;
const MOBILE = /^(?:[78]?9\d\d|8800)\d{7}$/;

/** Whether a part has a meaning of its own: an hour, a price, an article. */
function isExplained(text: string, run: Run): boolean {
  const part = stretchOf(run, 0, digitCount(run)) as Stretch;
  const lead = text.slice(Math.max(0, part.start - 10), part.start);
  return isQuantity(text, part) || isFigures(text, part) || /(?:^| )(?:до|until|арт\S*|№) ?$/i.test(lead);
}

/**
 * Settles a mobile or card number that is dealt out between other words, "начало 8 916, середина 555, конец 01 99",
 * and returns how many more runs it took.
 */
export function readScattered(page: Page, runs: readonly Run[], first: number): number {
  const { text } = page;
  const opening = runs[first] as Run;
  if (opening.length > 11 || !OPENING.test((opening[0] as Group).digits)) return 0;
  const groups = [...opening];
  for (let next = first + 1; next < Math.min(runs.length, first + MOST_PARTS); next++) {
    const run = runs[next] as Run;
    if ((run[0] as Group).start - (groups.at(-1) as Group).end > WIDEST_GAP || run.length > 11) return 0;
    groups.push(...run);
    const length = digitCount(groups);
    if (length !== 10 && length !== 11 && length !== 16) continue;
    const stretch = stretchOf(groups, 0, length) as Stretch;
    const { start, end, digits, layout } = stretch;
    const isCard = /^[48 ]+$/.test(layout) && isCardNumber(digits);
    if (!isCard && !MOBILE.test(digits)) continue;
    const around = text.slice(Math.max(0, start - 80), end + 60);
    const explained = !ADMISSION.test(around) && runs.slice(first, next + 1).some((part) => isExplained(text, part));
    if (explained || page.isClaimed(start, end)) return 0;
    if (isCard && /карт|перев|card|transfer/i.test(around)) page.settle(start, end, { code: "card.number" });
    else if (
      !isCard &&
      ((next - first >= 3 && end - start <= 36) ||
        /номер|number/i.test(around) ||
        CALL_CUES.within(around, 0, around.length))
    )
      settlePhone(page, stretch);
    else return 0;
    return next - first;
  }
  return 0;
}
