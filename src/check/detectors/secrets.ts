import type { Detector, Page } from "../page.js";
import { amidCyrillic, lead, matchAt, matchesOf, standsAt, widen } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import { FILE_EXTENSIONS } from "../words/accounts.js";
import { KEY_SHAPES } from "../words/key-shapes.js";
import { THING_LABELS, UNITS } from "../words/numbers.js";

const WALLET = /^(?:bc1[a-z\d]{25,60}|0x[\da-fA-F]{40}|T[1-9A-Za-z]{33}|[13][1-9A-Za-z]{25,34}|[UE]Q[\w-]{46})$/;
/** A few words of explanation, then whatever is given as the value. */
const VALUE_AFTER = /((?:[ _-][a-zа-яё']{1,16}){0,6}?)(["']? ?[:=—–→] ?\n?| - | )([«"“'`]?)([^\s«»"“”'`]{3,200})/iy;
const NEXT_VALUE = /((?:[ _-][a-zа-яё'()]{1,16}){0,7})(["']? ?[:=—–→]\s?| - | is )([«"“'`]?)([^\s«»"“”'`]{3,200})/iy;
const SEED_PHRASE = /[ -]?(?:phrase|фраза)[^:\n]{0,30}: ?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})/iy;

const isRandom = (word: string): boolean =>
  /\d/.test(word) && (word.match(/[a-z\d][A-Z]/g)?.length ?? 0) >= word.length / 10 && /[a-z]/.test(word);

/** Whether what follows a word like "пароль" is the thing itself, rather than more of the sentence. */
function isValue(text: string, cue: string, value: string, start: number, pointed: boolean): boolean {
  const end = start + value.length;
  if (FILE_EXTENSIONS.test(value) || /^[*•x.…]+$|^[{<[]|:\/\/|@.+\./i.test(value)) return false;
  if (/^(?:cv|pin|пин|otp|sms|смс|verif)/.test(cue)) {
    return (
      /^\d{3,8}$/.test(value) &&
      !/^(?:0000|1234|1111|8888|0{6}|123456)$/.test(value) &&
      !UNITS.follows(text, end) &&
      !standsAt(/[ -]\d/y, text, end)
    );
  }
  const hasDigit = /\d/.test(value);
  const latin = /^[!-~]+$/.test(value) && /[a-z]/i.test(value);
  if (!/^(?:пар|pass|pwd|密码)/.test(cue)) {
    // "Ключ" is as often a spanner, and "key" an adjective.
    return (
      /^[!-~]+$/.test(value) &&
      hasDigit &&
      value.length >= (pointed ? 10 : 14) &&
      (latin || value.length >= 20) &&
      !/^[\d.,x/-]+mm$/i.test(value)
    );
  }
  if (value.length < 4 || /^(?:wi-?fi|wpa\d?|\d{1,2}[–-].*|2fa)$/i.test(value) || UNITS.follows(text, end))
    return false;
  if (hasDigit) return latin || /^\d+$|[а-яё]{3}/i.test(value);
  if (!latin) return pointed && /[а-яё][А-ЯЁ_]/.test(value);
  if (/[a-z][A-Z_!#$%&*]/.test(value) || (/^(?:admin|qwerty|root|letmein|password)/i.test(value) && pointed))
    return true;
  if (/ is ["“]$|: ["“]$/.test(lead(text, start, 5))) return true;
  const ends = standsAt(/[»"”'`]?(?:[.,;!\n]|$| \()/y, text, end);
  if (amidCyrillic(text, start, end))
    return pointed ? ends : standsAt(/(?<=пароль )[a-z]/iy, text, start) && value === value.toLowerCase();
  return pointed && ends && /[:="“'`] ?$/.test(text.slice(start - 2, start));
}

function readNamed(page: Page, mark: Mark): void {
  const { text } = page;
  const cue = text.slice(mark.start, mark.end).toLowerCase();
  const seed = /^(?:seed|сид)$/.test(cue) && matchAt(SEED_PHRASE, text, mark.end);
  if (seed)
    page.settle(mark.end + seed[0].length - (seed[1] as string).length, mark.end + seed[0].length, {
      code: "secret.named",
    });
  if (/^(?:sms|смс)$/.test(cue) && !/(?:код|code)/i.test(text.slice(Math.max(0, mark.start - 24), mark.end + 6)))
    return;
  // The value is the first word after the cue, or the first after a colon or a verb of setting.
  for (const pattern of [VALUE_AFTER, NEXT_VALUE, SET_TO]) {
    const [all, , joint = "", quote, written] = matchAt(pattern, text, mark.end) ?? [];
    if (!all || !written) continue;
    const start = mark.end + all.length - written.length;
    const value = written.replace(/[.,;:!?)]{1,3}$/, "");
    if (page.isClaimed(start, start + value.length) || page.setting.policy.terms.has(value)) continue;
    if (
      THING_LABELS.precedes(text, start) ||
      page.shows(Sign.Promo, mark.start - 12, start) ||
      page.setting.policy.codes.rows(value)
    )
      continue;
    if (isValue(text, cue, value, start, joint !== " " || quote !== "")) {
      page.settle(start, start + value.length, { code: "secret.named" });
      return;
    }
  }
}

const SET_TO =
  /((?:[ -][a-zа-яё']{1,16}){1,5})( )([«"“'`]?)((?=\S{0,30}\d)(?=\S{0,30}[a-z])[!-~]{8,200}|(?<= (?:на|to|умолчанию|карты) )\d{4,20})/iy;

/** A long word may be a wallet, a key of no known issuer, or part of one of the shop's own. */
function readLong(page: Page, mark: Mark): number {
  const { text } = page;
  const { start, end } = widen(text, mark.start, mark.end, "_-+/");
  const word = text.slice(mark.start, mark.end);
  if (page.setting.policy.secrets.some((secret) => secret.includes(word))) {
    page.settle(start, end, { code: "secret.own" });
  } else if (!/[/.=?#]/.test(text.charAt(start - 1)) && !/^\.\w/.test(text.slice(end, end + 2))) {
    const whole = text.slice(start, end);
    if (WALLET.test(whole) && /\d/.test(whole) && /[a-z]/.test(whole))
      page.settle(start, end, { code: "card.account" });
    else if (whole.length >= 32 && isRandom(whole) && !THING_LABELS.precedes(text, start))
      page.settle(start, end, { code: "secret.key" });
  }
  return end;
}

/** Keys by their issuers' shapes, random strings, and whatever is named as a password or key. */
export const secrets: Detector = {
  wakesOn: Sign.Long | Sign.Secret | Sign.Token | Sign.At,
  find(page) {
    const { text, marks, signs } = page;
    // Dashes and underscores can cut a key into short words, but not all of them will read as words.
    const mixed = Sign.Digit | Sign.Upper | Sign.Lower;
    if (
      signs & (Sign.Long | Sign.Secret) ||
      (signs & Sign.At && signs & Sign.Scheme) ||
      marks.some((mark) => (mark.signs & mixed) === mixed)
    ) {
      for (const { 0: key, index } of matchesOf(KEY_SHAPES, text)) {
        if (/\d|[A-Z]{2}/.test(key) || key.length > 40) page.settle(index, index + key.length, { code: "secret.key" });
      }
    }
    let done = 0;
    for (const mark of marks) {
      if (mark.claimed) continue;
      if (mark.signs & Sign.Secret) readNamed(page, mark);
      if (mark.signs & Sign.Long && mark.start >= done) done = readLong(page, mark);
    }
  },
};
