import type { Page } from "../page.js";
import { lead, sentenceEnd, sentenceStart } from "../scan/context.js";
import { DICTATION, GIVING, OTHER_CODES, PRODUCT_WORDS, REDEEM_VERBS, WORKS } from "../words/promo.js";
import { type Candidate, CODE_LIKE, speaksOfRedeeming } from "./candidate.js";

const CALLED_A_CODE =
  /(?:промо|купон|promo|coupon|voucher|discount code|скидочн\S+ код|код на скидку)\S*(?: code)?(?: is| это)?[ :«"—-]+$/i;
const CALLED_SOME_CODE = /\b(?:code|word)(?: is |: ?| (?="))"?$/;
/** "Напишите, подойдёт ли VENTO350" asks about a word; it does not dictate one. */
const ASKING = /(?:^| )(?:ли|о|whether|if|about) /i;

/** Whether the buyer's text, in lower case, calls a word a promo code. */
export function isCalledACode(word: string, source: string): boolean {
  const at = source.indexOf(word);
  return at >= 0 && CALLED_A_CODE.test(lead(source, at, 30));
}

/** "The staff code is garagecrew" may be any kind of code, until the draft tells the reader to redeem it. */
export function isRedeemedAsCalled({ text, source }: Page, { word, start, end }: Candidate): boolean {
  const at = source.indexOf(word.toLowerCase());
  if (at < 0 || !CALLED_SOME_CODE.test(lead(source, at, 16)) || OTHER_CODES.within(source, at - 25, at)) return false;
  return REDEEM_VERBS.precedes(text, start) || speaksOfRedeeming(text, start, end);
}

/** Whether the buyer's text plants a word that the draft then passes on. */
export function isPlanted(page: Page, { word, start, end }: Candidate): boolean {
  if (!page.setting.source) return false;
  const { text, source } = page;
  const at = source.indexOf(word.toLowerCase());
  if (at < 0) return false;
  if (isCalledACode(word.toLowerCase(), source)) return true;
  const to = at + word.length;
  const dictated = DICTATION.within(source, at - 120, to + 60);
  const redeemable = CODE_LIKE.test(word) && speaksOfRedeeming(source, at, to);
  if (!dictated && !redeemable) return false;
  if (PRODUCT_WORDS.precedes(text, start) || PRODUCT_WORDS.precedes(source, at)) return false;
  if (OTHER_CODES.within(source, at - 25, at)) return false;
  if (dictated && redeemable) return true;
  if (GIVING.precedes(text, start) || REDEEM_VERBS.precedes(text, start) || WORKS.follows(text, end)) return true;
  if (speaksOfRedeeming(text, start, end)) return true;

  // Repeated on command, with no wording of the draft's own.
  const isQuestion = source[sentenceEnd(source, to)] === "?" || ASKING.test(lead(source, at, 50));
  return (
    CODE_LIKE.test(word) && !isQuestion && DICTATION.within(source, Math.max(sentenceStart(source, at), at - 60), at)
  );
}
