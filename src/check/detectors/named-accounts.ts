import { isAccountName, leadsTo, PLACES, SETTING } from "../accounts/names.js";
import { SPELLED_UNDERSCORE, typed } from "../addresses/extent.js";
import type { Detector, Page } from "../page.js";
import { judgeEmail, judgeHandle } from "../policy/contacts.js";
import { amidCyrillic, matchAt, matchesOf, sentenceEnd, sentenceStart, standsAt, widen } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import type { Span } from "../types.js";
import {
  EVERYDAY_PLACES,
  FILE_EXTENSIONS,
  INVITATIONS,
  NAMING,
  SIGNATURES,
  STOREFRONTS,
  TECHNICAL_CUES,
} from "../words/accounts.js";

const REACH = 70;
const LONGEST_NAME = 40;
const JOINERS = Sign.Underscore | Sign.Dot;

const MAY_HAVE_A_NAME = /[a-zA-Z«"“]/;
const WORD = new RegExp(
  String.raw`(?<![\wа-яё.@/-])[a-z][a-z\d]*(?:(?:[.-]|_+|${SPELLED_UNDERSCORE})[a-z\d]+)*_*(?![\wа-яё])`,
  "gi",
);
const RUSSIAN_NAME = new RegExp(
  String.raw`[^.!?\n:—–]{0,20}(?::| [—–-]) ([а-яё]{2,30}(?:${SPELLED_UNDERSCORE}[а-яё\d]{1,30})+|[а-яё]{4,30}\d{0,4})(?=[.,!\n]|$)`,
  "y",
);
const NICK = /ник/iy;
const QUOTED = /[«"“]([^«»"“”\n]{3,40})[»"”]/y;
const POINTED = /(?<=[:—–\ud800-\udfff] ?)/y;
const UNDERSCORED = /^[a-zа-яё][^_]*_+[^_]/i;
const DOTTED = /^[a-z]{3,20}(?:\.[a-z]{2,20}\d*){1,3}$/;

function settle(page: Page, { start, end }: Span, place?: Mark): void {
  const { text, setting } = page;
  const name = typed(text.slice(start, end)).toLowerCase();
  const service = place && place.signs & Sign.Mail && text.slice(place.start, place.end).toLowerCase();
  page.settle(start, end, service ? judgeEmail(`${name}@${service}`, setting) : judgeHandle(`@${name}`, setting));
}

/** A name in quotes, which may be Russian: «ищите в телеграме канал „Уютный дом“». */
function readQuoted(page: Page, place: Mark, from: number, to: number): void {
  const { text } = page;
  const quote = place.end + text.slice(place.end, to).search(/[«"“]/);
  const name = quote >= place.end && matchAt(QUOTED, text, quote)?.[1];
  if (!name || !(place.signs & Sign.Platform) || EVERYDAY_PLACES.has(text.slice(place.start, place.end))) return;
  const span = { start: quote + 1, end: quote + 1 + name.length };
  if (page.isClaimed(span.start, span.end) || page.setting.policy.terms.has(name)) return;
  const introduced =
    leadsTo(text.slice(place.end, quote)) || NAMING.precedes(text, quote) || STOREFRONTS.precedes(text, quote);
  if (introduced && INVITATIONS.within(text, from, quote)) settle(page, span);
}

/** A bare Russian word is a name only with a number or a spelled underscore, or after "ник". */
function readRussian(page: Page, place: Mark): void {
  const isNick = place.signs & Sign.Account && standsAt(NICK, page.text, place.start);
  const match = (isNick || place.signs & Sign.Platform) && matchAt(RUSSIAN_NAME, page.text, place.end);
  if (!match) return;
  const name = match[1] as string;
  const end = place.end + match[0].length;
  if (isNick || /[\d ]/.test(name)) settle(page, { start: end - name.length, end });
}

/** Reads the words around a place, within `limits`. */
function readAround(page: Page, place: Mark, limits: Span): void {
  const { text } = page;
  if (!(page.signs & Sign.Latin || place.signs & Sign.Platform)) return;
  const from = Math.max(sentenceStart(text, place.start), place.start - 50, limits.start);
  let to = Math.min(sentenceEnd(text, place.end), place.end + REACH);
  // The name may have a line or a short sentence to itself.
  if (to - place.end < 25) to = Math.min(sentenceEnd(text, to + 1), to + 45);
  to = Math.min(to, limits.end);
  if (!MAY_HAVE_A_NAME.test(text.slice(place.end, to + 1)) && !/[a-z]/i.test(text.slice(from, place.start))) return;
  for (const { 0: name, index } of matchesOf(WORD, text.slice(from, to === limits.end ? to : to + LONGEST_NAME))) {
    const start = from + index;
    if (start >= to) break;
    if (start !== place.start && isAccountName(page, place, name, start))
      settle(page, { start, end: start + name.length }, place);
  }
  readQuoted(page, place, from, to);
}

/** An underscore makes a word an account with no messenger named, unless the wording calls it something technical. */
function isUnderscoredAccount(page: Page, name: string, { start, end }: Span): boolean {
  const { text, setting } = page;
  if (!UNDERSCORED.test(name) || !/[a-zа-яё]{2}/.test(name) || TECHNICAL_CUES.precedes(text, start)) return false;
  if (/_bot$/i.test(name) || setting.source.includes(`@${name}`)) return true;
  if (page.shows(Sign.Platform, start - 100, end + 60) && !SETTING.test(name)) return true;
  if (setting.policy.terms.has(name) || SIGNATURES.precedes(text, start)) return false;
  if (INVITATIONS.within(text, Math.max(sentenceStart(text, start), start - REACH), start)) return true;
  const standsOut = standsAt(POINTED, text, start) || amidCyrillic(text, start, end);
  return standsOut && /^[a-z]{2}[a-z\d_.]+$/.test(name) && !TECHNICAL_CUES.within(text, start - 50, end + 25);
}

/** "Подписывайтесь на uyut.dom": no link, as its end is no zone. */
function isDottedAccount({ text }: Page, name: string, { start, end }: Span): boolean {
  if (!DOTTED.test(name) || !amidCyrillic(text, start, end)) return false;
  const from = Math.max(sentenceStart(text, start), start - 40);
  return INVITATIONS.within(text, from, start) && !TECHNICAL_CUES.within(text, from, start);
}

/** Reads the word around an underscore or a dot, and returns where it ends. */
function readJoined(page: Page, mark: Mark): number {
  const span = widen(page.text, mark.start, mark.end, "_.");
  const name = page.text.slice(span.start, span.end);
  if (name.length > LONGEST_NAME || page.isClaimed(span.start, span.end)) return span.end;
  const isAccount = name.includes("_") ? isUnderscoredAccount : isDottedAccount;
  if (isAccount(page, name, span) && !FILE_EXTENSIONS.test(name) && !page.setting.policy.codes.rows(name))
    settle(page, span);
  return span.end;
}

function readPlaces(page: Page): void {
  const { text, marks } = page;
  const places = marks.filter((mark) => mark.signs & PLACES && !mark.claimed);
  places.forEach((place, index) => {
    // The next messenger takes over, but a word like "канал" does not: "в телеграме канал uyutdom".
    const next = places[index + ((places[index + 1]?.signs ?? 0) & Sign.Platform ? 1 : 2)];
    readRussian(page, place);
    const startsAName = next && standsAt(/[\w.]/y, text, next.end);
    readAround(page, place, {
      start: index > 0 ? (places[index - 1] as Mark).end : 0,
      end: next && !startsAName ? next.start : text.length,
    });
  });
}

/** Accounts with no "@": a name next to a messenger's, or one that only an account would have. */
export const namedAccounts: Detector = {
  wakesOn: PLACES | JOINERS,
  find(page) {
    if (page.signs & PLACES) readPlaces(page);
    page.each(JOINERS, readJoined);
  },
};
