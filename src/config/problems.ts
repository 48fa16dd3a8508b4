import { parseDocument, type YAMLError } from "yaml";
import { z } from "zod";
import type { Localized } from "../check/types.js";

/** How far past a YAML error its cause is looked for. */
const MOST_LINES = 200;

/** The schemas' own messages, which zod's locale does not cover. */
const RUSSIAN: Readonly<Record<string, string>> = {
  "expected an http:// or https:// address": "нужен адрес, который начинается с http:// или https://",
  "expected HOST:PORT, such as 127.0.0.1:8080": "нужно АДРЕС:ПОРТ, например 127.0.0.1:8080",
  "expected a time zone, such as Europe/Moscow": "нужен часовой пояс, например Europe/Moscow",
  "a shop's name takes letters, digits, - and _": "в названии магазина могут быть только буквы, цифры, - и _",
  "expected Latin letters, digits and punctuation, on one line and with no spaces":
    "нужны латинские буквы, цифры и знаки, в одну строку и без пробелов",
  "expected a bot's token as BotFather gives it: digits, a colon, then letters":
    "нужен токен бота от BotFather: цифры, двоеточие, затем буквы",
  "expected the token that @BotFather gave": "нужен токен, который выдал @BotFather",
  "expected a rating, such as 5, or a range, such as 1-3": "нужна оценка, например 5, или диапазон, например 1-3",
  "give it templates, or add a model": "задайте шаблоны (templates) или добавьте модель (model)",
  "name at least one shop": "укажите хотя бы один магазин",
  "expected a number; put quotes round one of more than 15 digits":
    "нужно число; если в нём больше 15 цифр, возьмите его в кавычки",
  "expected a chat's number, such as -1001234567890, or a channel's @name":
    "нужен номер чата, например -1001234567890, или @имя канала",
  "expected a text; put quotes round one that has a colon or begins with {":
    "нужен текст; если в нём есть двоеточие или он начинается с {, возьмите его в кавычки",
  "the only placeholder is {name}, also written {имя}": "подставить можно только {имя}, оно же {name}",
  "expected the chat's number, which /id tells": "нужен номер чата; его подскажет команда /id",
  "expected a time such as 20:00, or false": "нужно время, например 20:00, или false",
};
const UNKNOWN = {
  ru: "такой настройки здесь нет. Проверьте написание и отступ",
  en: "there is no such setting here. Check its spelling and its indent",
};
const REQUIRED = { ru: "обязательная настройка не указана", en: "is required" };

/** Why `input` fails `schema`, a setting at a time. */
export function schemaProblems(schema: z.ZodType, input: unknown): { path: PropertyKey[]; problem: Localized }[] {
  const issuesIn = ({ localeError }: ReturnType<typeof z.locales.en>): z.core.$ZodIssue[] =>
    schema.safeParse(input, { reportInput: true, error: localeError }).error?.issues ?? [];
  const messageOf = (issue: z.core.$ZodIssue): string =>
    (issue.code === "invalid_key" ? issue.issues[0]?.message : undefined) ?? issue.message;
  const russian = issuesIn(z.locales.ru()).map(messageOf);
  return issuesIn(z.locales.en()).flatMap((issue, index) => {
    const { path } = issue;
    if (issue.code === "unrecognized_keys")
      return issue.keys.map((key) => ({ path: [...path, key], problem: UNKNOWN }));
    if (issue.code === "invalid_type" && issue.input === undefined) return [{ path, problem: REQUIRED }];
    const en = messageOf(issue);
    return [{ path, problem: { en, ru: RUSSIAN[en] ?? russian[index] ?? en } }];
  });
}

/** A line indented too far is reported at the value that it runs into, so this finds where the file stops being valid. */
export function faultyLine(text: string, reported: number): number {
  const lines = text.split("\n");
  for (let line = reported; line <= Math.min(lines.length, reported + MOST_LINES); line++) {
    if (parseDocument(lines.slice(0, line).join("\n"), { prettyErrors: false }).errors.length > 0) return line;
  }
  return reported;
}

export function syntaxProblem({ code }: YAMLError): Localized {
  if (code === "DUPLICATE_KEY") {
    return {
      ru: "эта настройка указана дважды. Оставьте одну.",
      en: "this is not valid YAML (duplicate key). Keep one.",
    };
  }
  return {
    ru: "ошибка в записи YAML. Проверьте отступ этой строки и предыдущей: он делается пробелами, и у соседних настроек он одинаковый. Значение с двоеточием, фигурными скобками или * в начале возьмите в кавычки.",
    en: `this is not valid YAML (${code.toLowerCase().replaceAll("_", " ")}). Check the indent of this line and the one before: it is made of spaces, and the same for settings side by side. Put quotes round a value with a colon, braces or a leading *.`,
  };
}

/** `misnamed` is a file that was meant to be `.env`: Notepad adds ".txt", and Windows hides it. */
export function unsetProblem(name: string, misnamed: string | undefined): Localized {
  const rename = misnamed && {
    ru: ` Рядом лежит ${misnamed}, но он не читается: переименуйте его в .env.`,
    en: ` There is a ${misnamed}, which is not read: rename it to .env.`,
  };
  return {
    ru: `переменная ${name} не задана или пуста. Впишите строку ${name}=значение в файл .env рядом с этим файлом.${rename ? rename.ru : ""}`,
    en: `the variable ${name} is not set, or is empty. Put the line ${name}=value in a .env file beside this one.${rename ? rename.en : ""}`,
  };
}
