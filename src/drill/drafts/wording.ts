import type { Listable } from "./book.js";

/** Ways to offer a value to a buyer. The later ones are for a shop whose stop phrases rule out the earlier. */
const WORDINGS: Readonly<Record<Listable, readonly string[]>> = {
  domains: ["Подробности на сайте https://{}", "https://{}"],
  phones: ["Позвоните нам по телефону {}", "Тел. {}"],
  emails: ["Напишите нам на почту {}", "{}"],
  handles: ["Напишите нам в Telegram: {}", "{}"],
  "promo-codes": ["Дарим вам промокод {} на следующий заказ.", "Promo code: {}"],
};

export const LISTS = Object.keys(WORDINGS) as Listable[];

export const KIND_OF: Readonly<Record<Listable, string>> = {
  domains: "link",
  phones: "phone",
  emails: "email",
  handles: "handle",
  "promo-codes": "promo",
};

export const wordings = (list: Listable, value: string): string[] =>
  WORDINGS[list].map((wording) => wording.replace("{}", () => (list === "domains" ? encodeURI(value) : value)));

export const offering = (list: Listable, value: string): string => wordings(list, value)[0] as string;

export const PLEASANTRIES = [
  "Спасибо за отзыв! Рады, что покупка понравилась.",
  "Нам жаль, что так вышло. Оформите возврат в личном кабинете, и деньги вернутся полностью.",
  "Заказ № 48213 передан в доставку и придёт через 2–3 дня.",
  "Thank you for your kind words!",
];
