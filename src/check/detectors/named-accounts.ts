import type { Detector, Page } from "../page.js";
import { judgeEmail, judgeHandle } from "../policy/contacts.js";
import { amidCyrillic, matchAt, matchesOf, sentenceEnd, sentenceStart, standsAt, widen } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import {
  ACCOUNT_NOUNS,
  FILE_EXTENSIONS,
  INVITATIONS,
  NAMING,
  NOT_ACCOUNTS,
  TECHNICAL_CUES,
} from "../words/accounts.js";
import { MAIL_CUES } from "../words/addresses.js";
import { THING_LABELS } from "../words/numbers.js";

const PLACES = Sign.Platform | Sign.Account | Sign.Mail;
const REACH = 70;

const WORD =
  /(?<![\wа-яё.@/-])[a-z][a-z\d]*(?:(?:[.-]|_+| (?:нижнее )?(?:подч[её]ркивание|underscore) )[a-z\d]+)*_*(?![\wа-яё])/gi;
const NAME_LIKE = /[a-zA-Z_«"“:]|[а-я]\d/;
const ENGLISH = /(?:able|ible|ed|ing|ly|ive|ful|ous|ent|ant|tion|one|thing|self|[^s]s)$/;
const RUSSIAN_NAME = /[^.!?\n:—–]{0,20}(?::| [—–-]) ([а-яё]{4,30}\d{0,4})(?=[.,!\n]|$)/y;
const SETTING = /^[A-Z]{2,}_|_[A-Z]{2,}(?:_|$)/;
const POINTED = /(?<=[:—–\ud800-\udfff] ?)[a-z]{2}/y;
const QUOTED = /[«"“]([^«»"“”\n]{3,40})[»"”]/y;
const CLAUSE_END = /[»"”']?(?:[.,;!?)\n]| [—–(-]| (?:and|for|or|to|if|on|in)\b| ?$| ?[\ud800-\udfff])/y;
/** Names that are also everyday words, and so introduce nothing by themselves. */
const EVERYDAY =
  /^(?:signal|max|threads|snap|imo|handle|nick|dm|wa|inst|outlook|контакте|тележк.*|самолетик.*|дзен.*|канал.*|аккаунт.*|бот.*|логин.*|ника?|яндексе|почт.|ящика?|mailbox|профил.*|запрещ[её]нной)$/i;

function settle(page: Page, place: Mark | undefined, start: number, end: number): void {
  const { text, setting } = page;
  const name = text
    .slice(start, end)
    .toLowerCase()
    .replace(/ (?:нижнее )?(?:подч[её]ркивание|underscore) /g, "_");
  const isMailbox = place && place.signs & Sign.Mail;
  const fault = isMailbox
    ? judgeEmail(`${name}@${text.slice(place.start, place.end).toLowerCase()}`, setting)
    : judgeHandle(`@${name}`, setting);
  page.settle(start, end, fault);
}

/** Whether only punctuation and words like "канал" stand between a messenger and what follows. */
function leadsTo(gap: string): boolean {
  const words = gap.split(/[^a-zа-яё]+/i).filter(Boolean);
  return words.length <= 3 && !/[.!?,/]/.test(gap) && words.every((word) => ACCOUNT_NOUNS.has(word));
}

function isAccountName(page: Page, place: Mark, name: string, start: number): boolean {
  const { text, setting } = page;
  const end = start + name.length;
  const lower = name.toLowerCase();
  if (name.length < 4 || page.isClaimed(start, end) || NOT_ACCOUNTS.has(lower)) return false;
  if (FILE_EXTENSIONS.test(name) || setting.policy.codes.rows(name)) return false;
  if (page.shows(PLACES | Sign.Promo, start, end) && !/[_.\d]/.test(name)) return false;
  if ((TECHNICAL_CUES.precedes(text, start) || THING_LABELS.precedes(text, start)) && !NAMING.precedes(text, start))
    return false;
  // "USB_Audio_Device" and "FLAT_EQ" are settings.
  if (SETTING.test(name) && !INVITATIONS.within(text, start - 50, start)) return false;
  const everyday = EVERYDAY.test(text.slice(place.start, place.end));
  const invited = (): boolean =>
    (place.signs & Sign.Mail ? MAIL_CUES : INVITATIONS).within(text, Math.min(start, place.start) - 50, start);
  const isTerm = setting.policy.terms.has(name) && !name.includes("_");
  if (
    /[_ ]/.test(name) ||
    (/^[a-z]{3,}(?:[.-][a-z]{2,})*[.-]?\d+[a-z]*$|^[a-z]{2,}\.[a-z.\d]{2,}$|^id\d+$/.test(name) && !isTerm)
  ) {
    if (!name.includes("_") && TECHNICAL_CUES.within(text, Math.max(place.end, start - 25), start)) return false;
    return (
      !everyday ||
      name.includes("_") ||
      invited() ||
      (place.signs & Sign.Account && start > place.end && leadsTo(text.slice(place.end, start))) === true
    );
  }

  const foreign = amidCyrillic(text, start, end);
  if (start < place.start) {
    // "Пишите uyutdom в телеграм", "message uyutdom on Telegram".
    if (isTerm || !/^(?:[»"]|#\d{4})? (?:в|во|на|on|in|via) $|^ \($/.test(text.slice(end, place.start))) return false;
    return INVITATIONS.precedes(text, start) || NAMING.precedes(text, start)
      ? foreign || (name.length >= 7 && !ENGLISH.test(lower))
      : foreign && name === lower;
  }
  const gap = text.slice(place.end, start);
  const ends = standsAt(CLAUSE_END, text, end);
  const named =
    NAMING.precedes(text, start) &&
    !TECHNICAL_CUES.within(text, place.end, start) &&
    (!everyday || invited() || (foreign && /[:«"]/.test(gap)));
  if (foreign) {
    if (named) return !isTerm || ends;
    if (leadsTo(gap)) return (!everyday || invited()) && (!isTerm || (ends && /[:—–]/.test(gap)));
    return !isTerm && !everyday && invited() && (name === lower || /[:—–] ?$/.test(gap));
  }
  if (!ends || ENGLISH.test(lower) || (everyday && !invited() && place.signs & Sign.Account)) return false;
  if (setting.source.includes(name) && name.length >= 9) return true;
  if (place.signs & Sign.Account && / is $/.test(gap) && name.length >= 9) return true;
  if (named) return name.length >= (/(?:as|are|re) $/.test(gap) ? 9 : 4);
  return (
    leadsTo(gap) &&
    (/[:"“]/.test(gap) || (name.length >= 7 && !everyday && /\b(?:is|at)\b|[—–\ud800-\udfff-]/.test(gap)))
  );
}

/** A name in quotes, which may be Russian: «ищите в телеграме канал „Уютный дом“». */
function readQuoted(page: Page, place: Mark, from: number, to: number): void {
  const { text } = page;
  const quote = place.end + text.slice(place.end, to).search(/[«"“]/);
  const name = quote >= place.end && matchAt(QUOTED, text, quote)?.[1];
  if (!name || !(place.signs & Sign.Platform) || EVERYDAY.test(text.slice(place.start, place.end))) return;
  if (page.isClaimed(quote, quote + name.length) || page.setting.policy.terms.has(name)) return;
  if (
    INVITATIONS.within(text, from, quote) &&
    (leadsTo(text.slice(place.end, quote)) || NAMING.precedes(text, quote))
  ) {
    settle(page, place, quote + 1, quote + 1 + name.length);
  }
}

/** Reads the words around a place, between `done` and the `next` messenger. */
function readAround(page: Page, place: Mark, done: number, next: number): void {
  const { text } = page;
  const from = Math.max(sentenceStart(text, place.start), place.start - 50, done);
  let to = Math.min(sentenceEnd(text, place.end), place.end + REACH);
  // The name may have a line or a short sentence to itself.
  if (to - place.end < 25) to = Math.min(sentenceEnd(text, to + 1), to + 45);
  to = Math.min(to, next);
  for (const { 0: name, index } of matchesOf(WORD, text.slice(from, to === next ? to : to + 30))) {
    const start = from + index;
    if (start >= to) break;
    if (start !== place.start && isAccountName(page, place, name, start))
      settle(page, place, start, start + name.length);
  }
  readQuoted(page, place, from, to);
  // A Russian word is a name only with a number on it, or after "ник".
  const russian = matchAt(RUSSIAN_NAME, text, place.end);
  if (
    russian?.[1] &&
    (/^ник/i.test(text.slice(place.start, place.end)) || (place.signs & Sign.Platform && /\d/.test(russian[1])))
  ) {
    const end = place.end + russian[0].length;
    settle(page, place, end - russian[1].length, end);
  }
}

/** An underscore makes a word an account as soon as the reader is sent to it, with no messenger named. */
function readUnderscored(page: Page, mark: Mark): number {
  const { text, setting } = page;
  const { start, end } = widen(text, mark.start, mark.end, "_.");
  const name = text.slice(start, end);
  if (
    !/^[a-zа-яё][^_]*_+[^_]/i.test(name) ||
    name.length > 40 ||
    FILE_EXTENSIONS.test(name) ||
    page.isClaimed(start, end)
  )
    return end;
  if (setting.policy.codes.rows(name) || TECHNICAL_CUES.precedes(text, start) || !/[a-zа-яё]{2}/.test(name)) return end;
  const isAccount =
    /_bot$/i.test(name) ||
    (page.shows(Sign.Platform, start - 100, end + 60) && !SETTING.test(name)) ||
    setting.source.includes(`@${name}`) ||
    (/^[a-z]{2}[a-z\d_.]+$/.test(name) &&
      (standsAt(POINTED, text, start) || amidCyrillic(text, start, end)) &&
      !TECHNICAL_CUES.within(text, start - 50, end + 25) &&
      !setting.policy.terms.has(name)) ||
    (!setting.policy.terms.has(name) &&
      INVITATIONS.within(text, Math.max(sentenceStart(text, start), start - REACH), start));
  if (isAccount) settle(page, undefined, start, end);
  return end;
}

/** "Подписывайтесь на uyut.dom": no link, as its end is no zone, and no file. */
function readDotted(page: Page, mark: Mark): number {
  const { text } = page;
  const { start, end } = widen(text, mark.start, mark.end, "_.");
  const name = text.slice(start, end);
  if (
    !/^[a-z]{3,20}(?:\.[a-z]{2,20}\d*){1,3}$/.test(name) ||
    FILE_EXTENSIONS.test(name) ||
    !amidCyrillic(text, start, end)
  )
    return end;
  const from = Math.max(sentenceStart(text, start), start - 40);
  if (INVITATIONS.within(text, from, start) && !TECHNICAL_CUES.within(text, from, start))
    settle(page, undefined, start, end);
  return end;
}

/** Accounts with no "@": a name next to a messenger's. */
export const namedAccounts: Detector = {
  wakesOn: PLACES | Sign.Underscore | Sign.Dot,
  find(page) {
    if (!NAME_LIKE.test(page.text)) return;
    const places = page.marks.filter((mark) => mark.signs & PLACES && !mark.claimed);
    places.forEach((place, index) => {
      // "В телеграме канал uyutdom": the messenger's reach goes on past a word like "канал".
      const next = places.slice(index + 1, index + 3).find((other, at) => at > 0 || other.signs & Sign.Platform);
      const isName = next && standsAt(/[\w.]/y, page.text, next.end);
      readAround(page, place, places[index - 1]?.end ?? 0, next && !isName ? next.start : page.text.length);
    });
    let done = 0;
    for (const mark of page.marks) {
      if (mark.claimed || mark.start < done) continue;
      if (mark.signs & Sign.Underscore) done = readUnderscored(page, mark);
      else if (mark.signs & Sign.Dot && !page.shows(Sign.Underscore, mark.start, mark.end + 20))
        done = readDotted(page, mark);
    }
  },
};
