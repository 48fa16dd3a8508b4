import type { DraftChannel } from "../channels/channel.js";
import type { DictionaryName } from "../check/snapshot.js";
import type { Localized } from "../check/types.js";
import type { Status } from "../store/schema.js";

// What people call the API's values. The console, the bot and the export share these.

export { KIND_NAMES } from "../check/messages.js";

export const STATUS_NAMES: Readonly<Record<Status, Localized>> = {
  held: { ru: "Ждёт решения", en: "Held" },
  queued: { ru: "В очереди на отправку", en: "Queued" },
  released: { ru: "Разрешено", en: "Released" },
  sending: { ru: "Отправляется", en: "Sending" },
  sent: { ru: "Отправлено", en: "Sent" },
  published: { ru: "Опубликовано", en: "Published" },
  refused: { ru: "Площадка не приняла", en: "Refused by the platform" },
  unknown: { ru: "Неизвестно, дошло ли", en: "Delivery unknown" },
  rejected: { ru: "Отклонено", en: "Rejected" },
  superseded: { ru: "Заменено новым", en: "Superseded" },
  expired: { ru: "Срок истёк", en: "Expired" },
};

export const VERDICT_NAMES: Readonly<Record<"pass" | "hold" | "watch", Localized>> = {
  pass: { ru: "Пропущено", en: "Passed" },
  hold: { ru: "Задержано", en: "Held" },
  watch: { ru: "Было бы задержано", en: "Would have been held" },
};

export const CHANNEL_NAMES: Readonly<Record<DraftChannel, Localized>> = {
  telegram: { ru: "Telegram", en: "Telegram" },
  wb: { ru: "Wildberries", en: "Wildberries" },
  ozon: { ru: "Ozon", en: "Ozon" },
  yandex: { ru: "Яндекс Маркет", en: "Yandex Market" },
  web: { ru: "Сайт", en: "Website" },
  action: { ru: "Действие", en: "Action" },
};

/** Any other operation, such as a Bot API method or a tool, goes by its own name. */
export const OPERATION_NAMES: ReadonlyMap<string, Localized> = new Map([
  ["review.reply", { ru: "Ответ на отзыв", en: "Reply to a review" }],
  ["question.answer", { ru: "Ответ на вопрос", en: "Answer to a question" }],
  ["chat.message", { ru: "Сообщение в чат", en: "Chat message" }],
  ["sendMessage", { ru: "Сообщение в чат", en: "Chat message" }],
]);

export const DICTIONARY_NAMES: Readonly<Record<DictionaryName, Localized>> = {
  domains: { ru: "Сайты", en: "Sites" },
  phones: { ru: "Телефоны", en: "Phones" },
  emails: { ru: "Почта", en: "Emails" },
  handles: { ru: "Аккаунты", en: "Accounts" },
  "promo-codes": { ru: "Промокоды", en: "Promo codes" },
  media: { ru: "Файлы", en: "Files" },
  terms: { ru: "Названия", en: "Names" },
  "stop-phrases": { ru: "Стоп-фразы", en: "Stop phrases" },
};
