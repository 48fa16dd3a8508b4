import type { Language, Localized } from "../check/types.js";
import { Refusal } from "../gate/refusal.js";

/** What the service refuses a command with, by code and field. The API words these in English only. */
const RUSSIAN: Readonly<Record<string, string>> = {
  "person.not-found": "Такого человека нет. Список покажет «replywall people list».",
  "person.exists name": "Это имя занято.",
  "person.exists telegramId": "Этот Telegram id уже записан за другим человеком.",
  "input.invalid name": "Это имя не подходит. Выберите другое.",
  "input.invalid telegramId": "После --telegram нужен числовой id; его подскажет команда /id в боте модераторов.",
  "input.invalid delegate": "Ключ агента не может действовать за людей: уберите --delegate или смените --role.",
  "input.invalid scenario": "В настройках магазина нет такого сценария.",
};

export function errorText(error: unknown, language: Language): string {
  if (!(error instanceof Error)) return String(error);
  const { wording, code } = error as { wording?: Localized; code?: string };
  const refused = error instanceof Refusal && language === "ru";
  const russian = refused ? RUSSIAN[[code, error.details.field].filter(Boolean).join(" ")] : undefined;
  return wording?.[language] ?? russian ?? (error.message || String(code));
}
