import type { Page } from "../page.js";
import { amidCyrillic, standsAt } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import type { Span } from "../types.js";
import {
  ACCOUNT_NOUNS,
  EVERYDAY_PLACES,
  FILE_EXTENSIONS,
  INVITATIONS,
  NAMING,
  NOT_ACCOUNTS,
  TECHNICAL_CUES,
} from "../words/accounts.js";
import { MAIL_CUES } from "../words/addresses.js";
import { THING_LABELS } from "../words/numbers.js";

// Whether a Latin word near a messenger's name is an account there.

export const PLACES = Sign.Platform | Sign.Account | Sign.Mail;
/** "USB_Audio_Device" and "FLAT_EQ" are settings. */
export const SETTING = /^[A-Z]{2,}_|_[A-Z]{2,}(?:_|$)/;

/** Shapes that no ordinary word has: "uyut24", "uyut.dom", "id123". */
const MADE_UP = /^[a-z]{3,}(?:[.-][a-z]{2,})*[.-]?\d+[a-z]*$|^[a-z]{2,}\.[a-z.\d]{2,}$|^id\d+$/;
const ENGLISH_ENDING = /(?:able|ible|ed|ing|ly|ive|ful|ous|ent|ant|tion|one|thing|self|[^s]s)$/i;
const CLAUSE_END = /[»"”']?(?:[.,;!?)\n]| [—–(-]| (?:and|for|or|to|if|on|in)\b| ?$| ?[\ud800-\udfff])/y;
const ON_THE_PLACE = /^(?:[»"]|#\d{4})? (?:в|во|на|on|in|via) $|^ \($/;

interface Sighting extends Span {
  text: string;
  name: string;
  place: Mark;
  /** What stands between the place and a name that follows it. */
  gap: string;
  /** The place's word also means something else, so it needs an invitation. */
  everyday: boolean;
  isTerm: boolean;
}

/** Whether only punctuation and words like "канал" stand between a messenger and what follows. */
export function leadsTo(gap: string): boolean {
  const words = gap.split(/[^a-zа-яё]+/i).filter(Boolean);
  return words.length <= 3 && !/[.!?,/]/.test(gap) && words.every((word) => ACCOUNT_NOUNS.has(word));
}

const isInvited = ({ text, place, start }: Sighting): boolean =>
  (place.signs & Sign.Mail ? MAIL_CUES : INVITATIONS).within(text, Math.min(start, place.start) - 50, start);

const isNamed = ({ text, place, start }: Sighting): boolean =>
  NAMING.precedes(text, start) && !TECHNICAL_CUES.within(text, place.end, start);

function isMadeUpAccount(sighting: Sighting): boolean {
  const { text, place, start, gap, everyday } = sighting;
  if (TECHNICAL_CUES.within(text, Math.max(place.end, start - 25), start)) return false;
  return !everyday || isInvited(sighting) || ((place.signs & Sign.Account) !== 0 && gap !== "" && leadsTo(gap));
}

/** "Пишите uyutdom в телеграм", "message uyutdom on Telegram". */
function isAccountBefore({ text, name, place, start, end, isTerm }: Sighting): boolean {
  if (isTerm || !ON_THE_PLACE.test(text.slice(end, place.start))) return false;
  const standsOut = amidCyrillic(text, start, end);
  if (!INVITATIONS.precedes(text, start) && !NAMING.precedes(text, start))
    return standsOut && name === name.toLowerCase();
  return standsOut || (name.length >= 7 && !ENGLISH_ENDING.test(name));
}

/** Among Russian words, a Latin one is already a name of something. */
function isAccountInRussian(sighting: Sighting): boolean {
  const { text, name, end, gap, everyday, isTerm } = sighting;
  const ends = standsAt(CLAUSE_END, text, end);
  const placed = !everyday || isInvited(sighting);
  if (isNamed(sighting) && (placed || /[:«"]/.test(gap))) return !isTerm || ends;
  if (leadsTo(gap)) return placed && (!isTerm || (ends && /[:—–]/.test(gap)));
  return !isTerm && !everyday && isInvited(sighting) && (name === name.toLowerCase() || /[:—–] ?$/.test(gap));
}

/** Among English words, it has to end its clause and not look like one of them: "Telegram is unavailable". */
function isAccountInEnglish(sighting: Sighting, source: string): boolean {
  const { text, name, place, end, gap, everyday } = sighting;
  if (!standsAt(CLAUSE_END, text, end) || ENGLISH_ENDING.test(name)) return false;
  const placed = !everyday || isInvited(sighting);
  const isAccountWord = (place.signs & Sign.Account) !== 0;
  if (isAccountWord && !placed) return false;
  if (name.length >= 9 && (source.includes(name) || (isAccountWord && gap.endsWith(" is ")))) return true;
  if (placed && isNamed(sighting)) return name.length >= 9 || !/(?:as|are|re) $/.test(gap);
  if (!leadsTo(gap)) return false;
  return /[:"“]/.test(gap) || (name.length >= 7 && !everyday && /\b(?:is|at)\b|[—–\ud800-\udfff-]/.test(gap));
}

function isSomethingElse(page: Page, name: string, start: number, end: number): boolean {
  const { text, setting } = page;
  if (name.length < 4 || page.isClaimed(start, end) || NOT_ACCOUNTS.has(name.toLowerCase())) return true;
  if (FILE_EXTENSIONS.test(name) || setting.policy.codes.rows(name)) return true;
  if (page.shows(PLACES | Sign.Promo, start, end) && !/[_.\d]/.test(name)) return true;
  if (SETTING.test(name) && !INVITATIONS.within(text, start - 50, start)) return true;
  return (TECHNICAL_CUES.precedes(text, start) || THING_LABELS.precedes(text, start)) && !NAMING.precedes(text, start);
}

export function isAccountName(page: Page, place: Mark, name: string, start: number): boolean {
  const { text, setting } = page;
  const end = start + name.length;
  if (isSomethingElse(page, name, start, end)) return false;
  // The space is that of a spelled underscore.
  if (/[_ ]/.test(name)) return true;
  const everyday = EVERYDAY_PLACES.has(text.slice(place.start, place.end));
  const isTerm = setting.policy.terms.has(name);
  const sighting = { text, name, place, start, end, gap: text.slice(place.end, start), everyday, isTerm };
  if (!isTerm && MADE_UP.test(name)) return isMadeUpAccount(sighting);
  if (start < place.start) return isAccountBefore(sighting);
  return amidCyrillic(text, start, end) ? isAccountInRussian(sighting) : isAccountInEnglish(sighting, setting.source);
}
