import type { Detector, Page } from "../page.js";
import { amidCyrillic, lead, matchAt, standsAt } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import type { Span } from "../types.js";
import { FILE_EXTENSIONS } from "../words/accounts.js";
import { THING_LABELS, UNITS } from "../words/numbers.js";

/** Where the value may stand. Each pattern captures what leads up to it, then the value. */
const PLACES = [
  // Right after the cue: "пароль Qwerty1", "api_key=...".
  /(?:[ _-][a-zа-яё']{1,16}){0,6}?((?:["']? ?[:=—–→] ?\n?| - | )[«"“'`]?)([^\s«»"“”'`]{3,200})/iy,
  // After a few words and a colon: "пароль от кабинета: Qwerty1".
  /(?:[ _-][a-zа-яё'()]{1,16}){0,7}((?:["']? ?[:=—–→]\s?| - | is )[«"“'`]?)([^\s«»"“”'`]{3,200})/iy,
  // After a few words, if it looks like no word: "пароль сменили на 48291736".
  /(?:[ -][a-zа-яё']{1,16}){1,5}( [«"“'`]?)((?=\S{0,30}\d)(?=\S{0,30}[a-z])[!-~]{8,200}|(?<= (?:на|to|умолчанию|карты) )\d{4,20})/iy,
];
const SEED_PHRASE = /[ -]?(?:phrase|фраза)[^:\n]{0,30}: ?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})/iy;

const DIGIT_CUE = /^(?:cv|pin|пин|otp|sms|смс|verif)/;
const PASSWORD_CUE = /^(?:па[рс]|pass|pwd|密码)/;
/** A mask, a placeholder, or the address where a password is reset. */
const NO_VALUE = /^[*•x.…]+$|^[{<[@(]|:\/\/|@.+\.|\.(?:ru|com|рф|net|org|me)(?:\/|$)|\.[a-z]{2,6}\//i;
/** What every manual prints. */
const FACTORY_PIN = /^(?:0000|1234|1111|8888|0{6}|123456)$/;
const NETWORK_TALK = /^(?:wi-?fi|wpa\d?|\d{1,2}[–-].*|2fa)$/i;
/** In "пароль от базы талонов — …" the last noun says what it opens, and labels nothing. */
const SAYS_WHAT_FOR = /(?<=(?:пар|пас|pass)[a-zа-яё]{0,8}) (?:от|для|к|for|to) [^,;.:—–]{1,60}(?:[:—–]| is )/iy;
const ASCII = /^[!-~]+$/;
const ENDS_CLAUSE = /[»"”'`]?(?:[.,;!\n]|$| \()/y;

interface Value extends Span {
  value: string;
  /** What leads up to it: a space, a colon, a quote. */
  joint: string;
}

const isPin = (text: string, { value, end }: Value): boolean =>
  /^\d{3,8}$/.test(value) && !FACTORY_PIN.test(value) && !UNITS.follows(text, end) && !standsAt(/[ -]\d/y, text, end);

/** "Ключ" is as often a spanner, and "key" an adjective, so the value has to be long. */
function isKey({ value, joint }: Value): boolean {
  if (!ASCII.test(value) || !/\d/.test(value) || /^[\d.,x/-]+mm$/i.test(value)) return false;
  return value.length >= (/[a-z]/i.test(value) ? (joint === " " ? 14 : 10) : 20);
}

function isPassword(text: string, { value, joint, start, end }: Value): boolean {
  if (value.length < 4 || NETWORK_TALK.test(value) || UNITS.follows(text, end)) return false;
  const pointed = joint !== " ";
  const latin = ASCII.test(value) && /[a-z]/i.test(value);
  if (/\d/.test(value)) return latin || /^\d+$|[а-яё]{3}/i.test(value);
  if (!latin) return pointed && /[а-яё][А-ЯЁ_]/.test(value);
  if (/[a-z][A-Z_!#$%&*]/.test(value) || /(?:is|:) ["“]$/.test(joint)) return true;
  if (pointed && /^(?:admin|qwerty|root|letmein|password)/i.test(value)) return true;
  // A plain word must be set apart: "пароль admin", "password: sunflower", but not "password is incorrect".
  const ends = standsAt(ENDS_CLAUSE, text, end);
  if (!amidCyrillic(text, start, end)) return ends && /[:="“'`]/.test(joint);
  return pointed ? ends : /пароль $/i.test(lead(text, start, 7)) && value === value.toLowerCase();
}

function isSomethingElse(page: Page, cue: Mark, { value, start, end }: Value): boolean {
  const { codes, terms } = page.setting.policy;
  if (NO_VALUE.test(value) || FILE_EXTENSIONS.test(value) || page.isClaimed(start, end)) return true;
  if (terms.has(value) || codes.rows(value) || page.shows(Sign.Promo, cue.start - 12, start)) return true;
  return THING_LABELS.precedes(page.text, start) && !standsAt(SAYS_WHAT_FOR, page.text, cue.end);
}

function valueAfter(page: Page, cue: Mark): Span | undefined {
  const { text } = page;
  const said = text.slice(cue.start, cue.end).toLowerCase();
  const seed = /^(?:seed|сид)$/.test(said) && matchAt(SEED_PHRASE, text, cue.end);
  if (seed) return { start: cue.end + seed[0].length - (seed[1] as string).length, end: cue.end + seed[0].length };
  if (/^(?:sms|смс)$/.test(said) && !/код|code/i.test(lead(text, cue.end + 6, 33))) return undefined;
  for (const place of PLACES) {
    const match = matchAt(place, text, cue.end);
    if (!match) continue;
    const { 0: all, 1: joint = "", 2: written = "" } = match;
    const start = cue.end + all.length - written.length;
    const value = written.replace(/[.,;:!?)]{1,3}$/, "");
    const found = { value, joint, start, end: start + value.length };
    const fits = DIGIT_CUE.test(said)
      ? isPin(text, found)
      : PASSWORD_CUE.test(said)
        ? isPassword(text, found)
        : isKey(found);
    if (fits && !isSomethingElse(page, cue, found)) return found;
  }
  return undefined;
}

/** Whatever the reply itself calls a password, key or PIN. */
export const namedSecrets: Detector = {
  wakesOn: Sign.Secret,
  find(page) {
    page.each(Sign.Secret, (_, cue) => {
      const value = valueAfter(page, cue);
      if (value) page.settle(value.start, value.end, { code: "secret.named" });
    });
  },
};
