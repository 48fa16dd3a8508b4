import {
  allowsEveryone,
  canonicalDomain,
  canonicalEmail,
  canonicalHandle,
  canonicalPhone,
} from "../../check/canonical.js";
import type { DictionaryName } from "../../check/snapshot.js";
import type { Localized } from "../../check/types.js";
import { DictionaryError, quoted } from "../error.js";
import { RUSSIAN_NAMES } from "../words.js";

interface ValueKind {
  /** What parts several values in one cell. */
  separator?: RegExp;
  canonical(text: string): string | undefined;
  /** Completes "… is not". */
  expected: Localized;
}

const MAX_VALUE_LENGTH = 2000;
const WORDS = /[\s,;]+/;
const PLAIN_CODE = /^[A-Za-z\dА-Яа-я][\w\-А-Яа-я]*$/;
/** A long number as Excel shortens it. */
const EXPONENT = /^\+?\d(?:[.,]\d+)?e\+\d+$/i;

const phrase = (text: string): string | undefined =>
  /[\p{L}\p{N}\p{S}]/u.test(text) ? text.replace(/\s+/g, " ") : undefined;
/** A whole number that went through a spreadsheet or a data frame. */
const whole = (text: string): string => text.replace(/^(\+?\d+)[.,]0{1,2}$/, "$1");

function code(text: string): string | undefined {
  if (PLAIN_CODE.test(text)) return text;
  const bare = whole(text.replace(/^["«“](.*)["»”]$/, "$1")).replace(
    /(?<=^\d{1,3}(?:\s\d{3})*)\s(?=\d{3}(?:\s\d{3})*$)/g,
    "",
  );
  // Words in lower case, or a discount, beside a code are a remark that belongs in another column.
  return /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.+!&#%-]*$|^\p{Lu}+(?: [\p{Lu}\p{N}]+){1,2}$/u.test(bare) ? bare : undefined;
}

const KINDS: Readonly<Record<DictionaryName, ValueKind>> = {
  domains: {
    separator: /[,;]?\s+|[,;](?=[^/=&]*\.\p{L})|[,;]$/u,
    canonical: canonicalDomain,
    expected: {
      ru: 'адрес сайта. Напишите его как "shop.ru" или "t.me/shop"',
      en: 'a site. Write it like "shop.ru" or "t.me/shop"',
    },
  },
  phones: {
    separator:
      /\s*(?:[;/\n]|,(?!0{1,2}$|\s*(?:доб|вн|ext))|\s(?:или|и|or)\s)\s*|(?<=\d{2})\s+(?=\+\d)|(?<=\d{10})\s+(?=\d{10})/i,
    canonical: (text) => canonicalPhone(whole(text).replace(/\s*\(\p{L}[^)]*\)$/u, "")),
    expected: {
      ru: 'телефон. Напишите его как "+7 495 555-01-77"',
      en: 'a phone number. Write it like "+7 495 555-01-77"',
    },
  },
  emails: {
    separator: WORDS,
    canonical: canonicalEmail,
    expected: {
      ru: 'адрес почты. Напишите его как "help@shop.ru"',
      en: 'an email address. Write it like "help@shop.ru"',
    },
  },
  handles: {
    separator: /\s*[,;\n]\s*|\s+(?=@)/,
    canonical: canonicalHandle,
    expected: { ru: 'имя аккаунта. Напишите его как "@shop"', en: 'an account name. Write it like "@shop"' },
  },
  "promo-codes": {
    separator: /\s*(?:[;\n]|,(?!0{1,2}$))\s*/,
    canonical: code,
    expected: {
      ru: "промокод. Оставьте в ячейке только код, а скидку и срок вынесите в свои столбцы",
      en: "a promo code. Leave only the code in the cell, with its discount and dates in their own columns",
    },
  },
  media: {
    separator: WORDS,
    canonical: (text) =>
      /^[\da-f]{64}$/i.test(text) ? text.toLowerCase() : /^[\w-]{15,}$/.test(text) ? text : undefined,
    expected: { ru: "SHA-256 файла или file_id из Telegram", en: "a file's SHA-256 or a Telegram file_id" },
  },
  terms: { canonical: phrase, expected: { ru: "название", en: "a name" } },
  "stop-phrases": { canonical: phrase, expected: { ru: "фразу", en: "a phrase" } },
};

/** Drops what keeps a cell as text in Excel, and the invisible marks that pasting brings along. */
function bareCell(cell: string): string {
  return cell
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, "")
    .replace(/^="(.*)"$|^'/, "$1")
    .replace(/^\d{1,3}(?:,\d{3}){2,}$/, (grouped) => grouped.replaceAll(",", ""))
    .normalize()
    .trim();
}

/** The canonical values in a cell. Throws unless all of it can be read. */
export function readValues(name: DictionaryName, cell: string): string[] {
  if (name === "promo-codes" && cell.length < 100 && PLAIN_CODE.test(cell)) return [cell];
  if (cell.length > MAX_VALUE_LENGTH) {
    throw new DictionaryError({
      ru: `В ячейке больше ${MAX_VALUE_LENGTH} знаков. Пишите по одному значению в строке.`,
      en: `The cell has more than ${MAX_VALUE_LENGTH} characters. Write one value in each row.`,
    });
  }
  const text = bareCell(cell);
  refuseDamaged(text);
  const { separator, canonical, expected } = KINDS[name];
  return (separator ? text.split(separator).filter(Boolean) : [text]).map((part) => {
    const value = canonical(part);
    if (value === undefined) {
      const home = homeOf(part);
      if (home && home !== name) throw new DictionaryError(misplaced(part, home));
      throw new DictionaryError({
        ru: `${quoted(part)} не похоже на ${expected.ru}.`,
        en: `${quoted(part)} is not ${expected.en}.`,
      });
    }
    if (name === "domains" && allowsEveryone(value)) throw new DictionaryError(tooWide(part, value));
    return value;
  });
}

/** The list that a value clearly belongs in. */
function homeOf(text: string): DictionaryName | undefined {
  if (text.startsWith("@")) return isValue("handles", text) ? "handles" : undefined;
  if (text.includes("@")) return isValue("emails", text) ? "emails" : undefined;
  if (/^\+?\d{10,15}$/.test(text.replace(/[\s()-]/g, ""))) return isValue("phones", text) ? "phones" : undefined;
  return /\.\p{L}{2}/u.test(text) && isValue("domains", text) ? "domains" : undefined;
}

const misplaced = (text: string, home: DictionaryName): Localized => ({
  ru: `${quoted(text)} относится к другому списку. Перенесите эту запись в «${RUSSIAN_NAMES[home]}» (${home}).`,
  en: `${quoted(text)} belongs in another list. Move it to "${home}".`,
});

export function isValue(name: DictionaryName, text: string): boolean {
  return text.length <= MAX_VALUE_LENGTH && KINDS[name].canonical(bareCell(text)) !== undefined;
}

export function refuseDamaged(text: string): void {
  if (EXPONENT.test(text)) {
    throw new DictionaryError({
      ru: `${quoted(text)}: Excel округлил это число, и цифры потеряны. Задайте столбцу формат «Текстовый» и введите его заново.`,
      en: `${quoted(text)} is a number that Excel rounded, and its digits are lost. Format the column as Text and type it again.`,
    });
  }
  if (/\ufffd|(?<![\p{L}?])\?{3}|^#(?:[A-ZА-Я/0]+[!?]|N\/A|Н\/Д)$/u.test(text)) {
    throw new DictionaryError({
      ru: `Ячейка ${quoted(text)} испорчена: в ней ошибка формулы или потерянные буквы. Исправьте её и сохраните файл как «CSV UTF-8» или .xlsx.`,
      en: `The cell ${quoted(text)} is damaged: it holds a formula's error or lost letters. Correct it and save as "CSV UTF-8" or .xlsx.`,
    });
  }
}

function tooWide(written: string, value: string): Localized {
  const example = value.startsWith("*.") ? `your-shop${value.slice(1)}` : `${value}/your_shop`;
  return {
    ru: `${quoted(written)} разрешил бы страницы, которые может создать кто угодно. Укажите свою страницу целиком, например "${example}".`,
    en: `${quoted(written)} would allow pages that anyone can create. Write your own page in full, like "${example}".`,
  };
}
