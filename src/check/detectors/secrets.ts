import type { Detector, Page } from "../page.js";
import { isAt, matchesOf, widen } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import { KEY_SHAPES } from "../words/key-shapes.js";
import { THING_LABELS } from "../words/numbers.js";

const WALLET =
  /^(?=.*\d)(?=.*[a-z])(?:bc1[a-z\d]{25,60}|0x[\da-fA-F]{40}|T[1-9A-Za-z]{33}|[13][1-9A-Za-z]{25,34}|[UE]Q[\w-]{46})$/;
const SHORTEST_KEY = 32;
const MIXED = Sign.Digit | Sign.Upper | Sign.Lower;

/** Mixed case that changes every few characters, with digits. A checksum in one case is not. */
const isRandom = (word: string): boolean =>
  /\d/.test(word) && /[a-z]/.test(word) && (word.match(/[a-z\d][A-Z]/g)?.length ?? 0) >= word.length / 10;

/** Dashes and underscores can cut a key into short words, but not all of them will read as words. */
const mayHaveKey = ({ signs, marks }: Page): boolean =>
  (signs & (Sign.Long | Sign.Secret)) !== 0 ||
  ((signs & Sign.At) !== 0 && (signs & Sign.Scheme) !== 0) ||
  marks.some((mark) => (mark.signs & MIXED) === MIXED);

/** A long word may be a wallet, a key of no known issuer, or part of one of the shop's own. Returns where it ends. */
function readLong(page: Page, mark: Mark): number {
  const { text } = page;
  const { start, end } = widen(text, mark.start, mark.end, "_-+/");
  const part = text.slice(mark.start, mark.end);
  const word = text.slice(start, end);
  if (page.setting.policy.secrets.some((secret) => secret.includes(part))) {
    page.settle(start, end, { code: "secret.own" });
  } else if (isAt(text, start - 1, "/.=?#") || /^\.\w/.test(text.slice(end, end + 2))) {
    // Part of an address or a file name, which the link detectors judge.
    return end;
  } else if (word.length < 100 && WALLET.test(word)) {
    page.settle(start, end, { code: "card.account" });
  } else if (word.length >= SHORTEST_KEY && isRandom(word) && !THING_LABELS.precedes(text, start)) {
    page.settle(start, end, { code: "secret.key" });
  }
  return end;
}

/** Keys by their issuers' shapes, and random strings. */
export const secrets: Detector = {
  wakesOn: Sign.Long | Sign.Secret | Sign.Token | Sign.At,
  find(page) {
    if (!mayHaveKey(page)) return;
    for (const { 0: key, index } of matchesOf(KEY_SHAPES, page.text)) {
      // "sk-shaped-but-only-words" is no key.
      if (/\d|[A-Z]{2}/.test(key) || key.length > 40) page.settle(index, index + key.length, { code: "secret.key" });
    }
    page.each(Sign.Long, readLong);
  },
};
