import type { Format, Kind } from "../../check/types.js";
import {
  CHANNEL_NAMES,
  DICTIONARY_NAMES,
  type DictionaryName,
  type Draft,
  type Identity,
  KIND_NAMES,
  OPERATION_NAMES,
  STATUS_NAMES,
} from "../../client/index.js";
import { language, t } from "./language.js";

export const channelName = (channel: Draft["channel"]): string => CHANNEL_NAMES[channel][language.value];
export const kindName = (kind: Kind): string => KIND_NAMES[kind][language.value];
export const statusName = (status: Draft["status"]): string => STATUS_NAMES[status][language.value];
export const dictionaryName = (name: DictionaryName): string => DICTIONARY_NAMES[name][language.value];

export const roleName = (role: Identity["role"]): string =>
  ({ agent: t("агент", "agent"), moderator: t("модератор", "moderator"), owner: t("владелец", "owner") })[role];

export const formatName = (format: Format): string =>
  ({
    plain: t("Обычный текст", "Plain text"),
    "telegram-html": "Telegram HTML",
    "telegram-markdown-v2": "Telegram MarkdownV2",
    "telegram-markdown": "Telegram Markdown",
    markdown: "Markdown",
    html: "HTML",
  })[format];

type Phrases = readonly (readonly [pattern: RegExp, ru: string, en: string])[];

function phraseFor(phrases: Phrases, name: string): string | undefined {
  const phrase = phrases.find(([pattern]) => pattern.test(name));
  return phrase && t(phrase[1], phrase[2]);
}

const BOT_METHODS: Phrases = [
  [/^sendPhoto$/, "Фото в чат", "Photo to a chat"],
  [/^send(Video|VideoNote|Animation)$/, "Видео в чат", "Video to a chat"],
  [/^send(Audio|Voice)$/, "Аудио в чат", "Audio to a chat"],
  [/^sendDocument$/, "Файл в чат", "File to a chat"],
  [/^sendSticker$/, "Стикер в чат", "Sticker to a chat"],
  [/^send(MediaGroup|PaidMedia)$/, "Альбом в чат", "Album to a chat"],
  [/^sendContact$/, "Контакт в чат", "Contact to a chat"],
  [/^send(Location|Venue)$/, "Место на карте", "Place on a map"],
  [/^sendPoll$/, "Опрос", "Poll"],
  [/^(sendInvoice|createInvoiceLink)$/, "Счёт на оплату", "Invoice"],
  [/^send\w*Draft$/, "Набираемое сообщение", "Message being typed"],
  [/^editMessage/, "Правка отправленного сообщения", "Edit of a sent message"],
  [/^(forward|copy)Messages?$/, "Пересылка сообщения", "Forwarded message"],
  [/^answerCallbackQuery$/, "Ответ на нажатие кнопки", "Answer to a button press"],
  [/^answerInlineQuery$/, "Ответ на inline-запрос", "Answer to an inline query"],
  [/^setMy/, "Изменение профиля бота", "Change to the bot's profile"],
  [/^setChat/, "Изменение чата", "Change to a chat"],
];

export function operationName({ channel, operation }: Pick<Draft, "channel" | "operation">): string {
  if (channel === "action") return t(`Вызов «${operation}»`, `Tool call “${operation}”`);
  return OPERATION_NAMES.get(operation)?.[language.value] ?? phraseFor(BOT_METHODS, operation) ?? operation;
}

const TARGETS: Phrases = [
  [/^chatId$/, "чат", "chat"],
  [/^reviewId$/, "отзыв", "review"],
  [/^questionId$/, "вопрос", "question"],
  [/^messageId$/, "сообщение", "message"],
  [/^commentId$/, "комментарий", "comment"],
];

export const recipientOf = ({ target }: Draft): string =>
  Object.entries(target)
    .map(([name, id]) => `${phraseFor(TARGETS, name) ?? name}\u00a0${id}`)
    .join(", ");

const FIELDS: Phrases = [
  [/keyboard.*\.text$/, "Надпись кнопки", "Button label"],
  [/keyboard.*url$/, "Ссылка кнопки", "Button link"],
  [/entities.*url$/, "Ссылка под текстом", "Link behind the text"],
  [/^link_preview_options/, "Превью ссылки", "Link preview"],
  [/(^|\.)caption$/, "Подпись", "Caption"],
  [/(^|\.)title$/, "Заголовок", "Title"],
  [/(^|\.)description$/, "Описание", "Description"],
  [/^question$/, "Вопрос", "Question"],
  [/^options\./, "Вариант ответа", "Option"],
  [/(^|\.)phone_number$/, "Телефон", "Phone"],
  [/(^|\.)(first|last)_name$/, "Имя", "Name"],
  [/(^|\.)(text|message|message_text)$/, "Текст", "Text"],
];

export function fieldName({ name, type }: Draft["fields"][number]): string {
  const phrase = type === "media" ? t("Вложение", "Attachment") : phraseFor(FIELDS, name);
  const place = name.match(/(?<=\.)\d+(?=\.|$)/g)?.map((index) => Number(index) + 1);
  return phrase === undefined ? name : [phrase, place?.join(".")].filter(Boolean).join(" ");
}

const STEPS: Phrases = [
  [/^submit$/, "Получен и проверен", "Received and checked"],
  [/^supersede$/, "Заменён новым черновиком", "Replaced by a newer draft"],
  [/^approve$/, "Одобрен", "Approved"],
  [/^reject$/, "Отклонён", "Rejected"],
  [/^confirm$/, "Доставка подтверждена вручную", "Delivery confirmed by hand"],
  [/^resend$/, "Поставлен на повторную отправку", "Queued to be sent again"],
  [/^reopen$/, "Возвращён на правку", "Reopened for editing"],
  [/^withdraw$/, "Отозван автором", "Withdrawn by its author"],
  [/^clear$/, "Прошёл после изменения словаря", "Passed after a dictionary change"],
  [/^recheck$/, "Проверен по новым словарям", "Checked against new dictionaries"],
  [/^hold$/, "Задержан перед отправкой", "Held just before sending"],
  [/^claim$/, "Отправка началась", "Sending began"],
  [/^outcome$/, "Получен итог отправки", "The outcome came"],
  [/^late-outcome$/, "Итог отправки пришёл с опозданием", "The outcome came late"],
  [/^lease-expired$/, "Итог отправки не пришёл", "No outcome came"],
  [/^read-back$/, "Сверен с площадкой", "Looked up on the platform"],
  [/^expire$/, "Срок истёк", "The deadline passed"],
];

export const stepName = (action: string): string => phraseFor(STEPS, action) ?? action;
