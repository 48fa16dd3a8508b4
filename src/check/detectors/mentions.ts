import { SPELLED_UNDERSCORE, typed } from "../addresses/extent.js";
import type { Detector, Page } from "../page.js";
import { judgeHandle } from "../policy/contacts.js";
import { shapeAt } from "../scan/alphabet.js";
import { matchAt, standsAt } from "../scan/context.js";
import { ANY_AT, type Mark, Sign } from "../scan/signs.js";

/** Instagram names have dots; VK's and those that people merely retype may be Cyrillic. */
const NAME = /(\w+(?:\.[a-z\d_]+)*(?:[а-яёА-ЯЁ]+\w+)*|[а-яёА-ЯЁ][а-яёА-ЯЁ\w]*)/y;
const SPACED_NAME = new RegExp(
  String.raw`[ )\]]{1,2}([a-z]\w{0,40}(?:${SPELLED_UNDERSCORE}\w+)+|[a-z]\w{3,}(?:\.[a-z\d_]+)*)(?![\wа-яё])`,
  "iy",
);
/** "3x8@RPE7" and "12V@AC220" say "at". */
const RATING = /(?<=\d[a-zA-Z]{0,3}@)[A-Z]{1,4}\d{1,4}(?!\w)/y;

function read(page: Page, { signs, start, end }: Mark): void {
  const { text } = page;
  const glued = signs & Sign.At ? matchAt(NAME, text, end) : null;
  const { 0: all, 1: written } = glued ?? matchAt(SPACED_NAME, text, end) ?? [];
  const name = written && typed(written);
  if (!all || !name || name.length < 3 || /^[\d.]*[a-zа-я]{0,3}$/i.test(name.replace(/^\D.*/, "name"))) return;
  // "Ваша собака Rex" and "meet @ noon" name no account.
  if (!glued && !/[_\d]/.test(name) && !page.shows(Sign.Platform, start - 60, end + 60)) return;
  if (standsAt(RATING, text, end)) return;
  // "Wh@tsApp" and "к@чество" only dodge a word filter.
  if (shapeAt(text, start - 1) && !name.includes("_") && /^(?:[а-яё]+|ts?app|gram)$/i.test(name)) return;
  page.settle(start, end + all.length, judgeHandle(`@${name.toLowerCase()}`, page.setting));
}

/** Accounts written with "@", or with the word for it. */
export const mentions: Detector = { wakesOn: ANY_AT, find: (page) => page.each(ANY_AT, read) };
