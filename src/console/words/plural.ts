import type { Language } from "../../check/types.js";

export interface Noun {
  ru: readonly [one: string, few: string, many: string];
  en: readonly [one: string, other: string];
}

export function plural(count: number, noun: Noun, language: Language): string {
  const form = new Intl.PluralRules(language).select(count);
  const word =
    form === "one" ? noun[language][0] : language === "en" || form !== "many" ? noun[language][1] : noun.ru[2];
  return `${count.toLocaleString(language)}\u00a0${word}`;
}
