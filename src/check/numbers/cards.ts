import type { Page } from "../page.js";
import { CARD_CUES, NOT_BANK_CARDS } from "../words/numbers.js";
import { hasIssuer, isCardNumber } from "./checksums.js";
import { type Group, type Run, type Stretch, stretchOf } from "./runs.js";
import { isFigures, presentedAs } from "./wording.js";

const LENGTHS = [16, 19, 18, 17, 15, 14, 13];
const EMBOSSED = /^(?:4 4 4 4(?: [1-3])?|4 6 [45]|4 4 4 [13]|8 8|8 10|6 13)$/;

function isCard(text: string, stretch: Stretch): boolean {
  const { digits, layout, start, whole, groups } = stretch;
  const embossed = EMBOSSED.test(layout);
  if (!embossed && !whole && groups.length > 1) return false;
  const cued = (): boolean =>
    presentedAs(text, start, CARD_CUES) === "cued" && !NOT_BANK_CARDS.within(text, start - 40, start);
  // A mistyped card number is still somebody's card.
  if (!isCardNumber(digits)) return digits.length === 16 && hasIssuer(digits) && cued();
  // Russian barcodes have 13 digits and start with 4, and postal tracking numbers have 14.
  if (digits.length < 15 && !embossed) return cued();
  return embossed || !isFigures(text, stretch);
}

/** Settles the card or personal account number that starts at a group of a run, if one does. */
export function cardAt(page: Page, run: Run, first: number): Stretch | undefined {
  const { digits } = run[first] as Group;
  if (first > 0 && digits.length < 4) return undefined;
  // The Bank of Russia's chart of accounts gives 40817 and 40820 to private persons; 41001 is a YooMoney wallet.
  const account =
    digits[0] === "4"
      ? (stretchOf(run, first, 20) ?? (/^41001\d{9,11}$/.test(digits) && stretchOf(run, first, digits.length)))
      : undefined;
  if (account && /^(?:408(?:17|20)|41001)/.test(account.digits)) {
    page.settle(account.start, account.end, { code: "card.account" });
    return account;
  }
  for (const length of LENGTHS) {
    const stretch = stretchOf(run, first, length);
    if (!stretch || !isCard(page.text, stretch)) continue;
    page.settle(stretch.start, stretch.end, { code: "card.number" });
    return stretch;
  }
  return undefined;
}
