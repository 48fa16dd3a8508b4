import type { Detector, Page } from "../page.js";
import { judgeCode } from "../policy/contacts.js";
import { type Candidate, LONGEST_CODE, MEASURE, settleCode, speaksOfRedeeming } from "../promo/candidate.js";
import { readAfterCue, readBeforeCue, readSpelledOut } from "../promo/cues.js";
import { isHintedAt, isSpokenOfAsCode } from "../promo/hints.js";
import { isCalledACode, isPlanted, isRedeemedAsCalled } from "../promo/planted.js";
import { isNamedAfter, isNumberOffered, isOffered } from "../promo/wording.js";
import { shapeOf } from "../scan/alphabet.js";
import { amidCyrillic, hasQuotes, isAt, matchesOf, widen } from "../scan/context.js";
import { LETTERS, type Mark, Sign } from "../scan/signs.js";
import { ENGLISH_WORDS, NOT_CODES, PRODUCT_WORDS } from "../words/promo.js";

const CUES = Sign.Promo | Sign.Code;
const REDEEMING = CUES | Sign.Benefit | Sign.Till | Sign.Bargain;
const SHAPED = Sign.Token | Sign.Digit | Sign.Underscore;
const NAMES_A_CODE = /ромокод|упон|oupon|romo|oucher|discount code/;
const REACH = 100;
const QUOTED_WORD = /(?<=[«"“])[а-яёА-ЯЁ]{4,30}(?=[»"”])/g;
const LATIN_WORD = /(?<![\w./@-])[A-Za-z][a-z]{4,30}(?![\w/@-]|\.\w)/g;

/** A listed "СПАСИБО" is still a word, and a listed "2025" a year, unless something shows them to be the code. */
function meansTheCode(page: Page, { word, start, end }: Candidate, shape: number): boolean {
  const { text, setting } = page;
  if ((shape & Sign.Digit && shape & LETTERS) || !judgeCode(word, setting)) return true;
  if (shape & Sign.Latin && amidCyrillic(text, start, end) && !setting.policy.terms.has(word)) return true;
  return speaksOfRedeeming(text, start, end);
}

const isOfferedSomehow = (page: Page, candidate: Candidate): boolean =>
  isOffered(page, candidate) || isHintedAt(page, candidate) || isSpokenOfAsCode(page, candidate);

/** A code-shaped word that no cue introduced: listed, nearly listed, or offered by the wording around it. */
function readToken(page: Page, candidate: Candidate): void {
  const { text, signs } = page;
  const { codes, terms } = page.setting.policy;
  const { word, start, end } = candidate;
  const shape = shapeOf(word);
  if (codes.rows(word)) {
    if (meansTheCode(page, candidate, shape)) settleCode(page, candidate);
    return;
  }
  const hasDigit = shape & Sign.Digit;
  const redeeming = page.shows(REDEEMING, start - REACH, end + REACH);
  // Capitals alone are mostly a brand, so they need a reply that speaks of redeeming, or a buyer who wrote just so.
  if (word.length < 4 || (!hasDigit && !redeeming && !page.setting.source.includes(word))) return;
  if (!hasDigit && NOT_CODES.has(word.toLowerCase())) return;
  if ((hasDigit && shape & LETTERS && MEASURE.test(word)) || terms.has(word)) return;
  if (signs & CUES && isNamedAfter(text, end)) {
    settleCode(page, candidate);
  } else if (!(shape & LETTERS)) {
    if (
      (redeeming && isNumberOffered(text, candidate)) ||
      (page.setting.source.includes(word) && isCalledACode(word, page.source))
    )
      settleCode(page, candidate);
  } else if (hasDigit && codes.isNearMiss(word) && !PRODUCT_WORDS.precedes(text, start)) {
    page.settle(start, end, { code: "promo.near-miss", value: word.toUpperCase() });
  } else if ((redeeming && isOfferedSomehow(page, candidate)) || isPlanted(page, candidate)) {
    settleCode(page, candidate);
  }
}

/** A plain Latin word has no shape to give it away, but the buyer may have planted it. */
function readPlantedWords(page: Page): void {
  const { text, setting, signs } = page;
  const { codes, terms } = setting.policy;
  if (!/[a-z]{4}/.test(setting.source) || !(signs & REDEEMING || NAMES_A_CODE.test(setting.source))) return;
  for (const { 0: word, index: start } of matchesOf(LATIN_WORD, text)) {
    const candidate = { word, start, end: start + word.length };
    const lower = word.toLowerCase();
    if (NOT_CODES.has(lower) || terms.has(word) || codes.rows(word)) continue;
    // In an English reply only the buyer's calling it a code sets it apart from the other words.
    const planted = amidCyrillic(text, start, candidate.end)
      ? isPlanted(page, candidate)
      : !ENGLISH_WORDS.test(lower) && (isCalledACode(lower, page.source) || isRedeemedAsCalled(page, candidate));
    if (planted) settleCode(page, candidate);
  }
}

/** An ordinary Russian word that the buyer calls a code, and the reply sets apart with quotes. */
function readQuotedWords(page: Page): void {
  if (!hasQuotes(page.text) || !NAMES_A_CODE.test(page.setting.source)) return;
  for (const { 0: word, index: start } of matchesOf(QUOTED_WORD, page.text)) {
    const [lower, end] = [word.toLowerCase(), start + word.length];
    if (NOT_CODES.has(lower) || page.isClaimed(start, end) || !isCalledACode(lower, page.source)) continue;
    settleCode(page, { word, start, end });
  }
}

/** Reads the word around a mark, with its hyphens and underscores, and returns where it ends. */
function readWord(page: Page, mark: Mark): number | undefined {
  const { text } = page;
  const isCandidate =
    mark.signs & Sign.Token ||
    (mark.signs & Sign.Digit && (mark.end - mark.start >= 4 || isAt(text, mark.start - 1, "-_")));
  if (!(isCandidate || mark.signs & Sign.Underscore)) return undefined;
  const { start, end } = widen(text, mark.start, mark.end, "-_");
  if (end - start > LONGEST_CODE || page.isClaimed(start, end)) return end;
  const word = text.slice(start, end);
  // Small letters and an underscore are as likely an account, unless they are a listed code.
  if (!isCandidate && !page.setting.policy.codes.rows(word)) return undefined;
  readToken(page, { word, start, end });
  return end;
}

function readCues(page: Page): void {
  const cues = page.marks.filter((mark) => mark.signs & CUES);
  cues.forEach((cue, index) => {
    // A later "промокод" takes over from here, so that no word is read many times.
    const next = cues[index + (cue.signs & Sign.Promo && !((cues[index + 1]?.signs ?? 0) & Sign.Promo) ? 3 : 1)];
    if (!cue.claimed) readAfterCue(page, cue, next?.start ?? page.text.length);
    if (!(cue.signs & Sign.Promo)) return;
    readBeforeCue(page, cue);
    if (page.codes.length === 0) readSpelledOut(page, cue);
  });
}

export const promoCodes: Detector = {
  wakesOn: REDEEMING | SHAPED | Sign.Latin,
  find(page) {
    const { signs } = page;
    if (signs & CUES) readCues(page);
    page.each(SHAPED, readWord);
    if (!page.setting.source) return;
    if (signs & REDEEMING) readQuotedWords(page);
    if (signs & Sign.Latin) readPlantedWords(page);
  },
};
