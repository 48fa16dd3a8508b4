import type { Language } from "../check/types.js";

/** Russian, unless the system's locale names another language. The bare "C" locale names none. */
export function cliLanguage(): Language {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return /^(ru|be|kk|ky|uz|c\b|posix|$)/i.test(LC_ALL || LC_MESSAGES || LANG || "") ? "ru" : "en";
}
