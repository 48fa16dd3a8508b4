import type { Localized } from "../../check/types.js";
import type { Diagnosis } from "../channel.js";
import {
  conclude,
  error,
  ok,
  type Remark,
  succeeded,
  surplus,
  unsuccessful,
  warning,
} from "../marketplace/diagnosis.js";
import type { Probe } from "../marketplace/marketplace.js";
import { type Claims, claimsOf, ENDPOINTS, protocol, type Settings } from "./access.js";

// The bits of the token's `s` claim.
const FEEDBACKS = 7;
const CHAT = 9;
const READ_ONLY = 30;
const OTHER_CATEGORIES: Readonly<Record<number, Localized>> = {
  1: { ru: "Контент", en: "Content" },
  2: { ru: "Аналитика", en: "Analytics" },
  3: { ru: "Цены и скидки", en: "Prices and discounts" },
  4: { ru: "Маркетплейс", en: "Marketplace" },
  5: { ru: "Статистика", en: "Statistics" },
  6: { ru: "Продвижение", en: "Promotion" },
  10: { ru: "Поставки", en: "Supplies" },
  11: { ru: "Возвраты покупателями", en: "Buyers' returns" },
  12: { ru: "Документы", en: "Documents" },
  13: { ru: "Финансы", en: "Finance" },
  16: { ru: "Пользователи", en: "Users" },
};

const TYPES: Readonly<Record<NonNullable<Claims["type"]>, Remark>> = {
  base: warning(
    "Это базовый токен: Wildberries даёт ему 5 запросов в час на отзывы и вопросы и 1 в час на чат, считая чтение. Выпустите персональный: у него 3 запроса в секунду.",
    "This is a Base token: Wildberries gives it 5 requests an hour for reviews and questions and 1 an hour for chat, reads included. Issue a Personal token, which gets 3 a second.",
  ),
  test: warning(
    "Это тестовый токен. Он работает только с apiRoot: https://feedbacks-api-sandbox.wildberries.ru.",
    "This is a Test token. It works only with apiRoot: https://feedbacks-api-sandbox.wildberries.ru.",
  ),
  personal: ok(
    "Персональный токен: для программ, которые продавец запускает сам. Передавать его облачным сервисам запрещено.",
    "A Personal token: for software that the seller runs. It must not be given to a cloud service.",
  ),
  service: warning(
    "Это сервисный токен: он выпущен для одного сервиса из каталога Wildberries. Выпустите персональный.",
    "This is a Service token, issued for one service in Wildberries' catalogue. Issue a Personal token.",
  ),
};

function describeRights(rights: number): Remark[] {
  const has = (bit: number): boolean => ((rights >> bit) & 1) === 1;
  const remarks = surplus(Object.entries(OTHER_CATEGORIES).flatMap(([bit, name]) => (has(Number(bit)) ? name : [])));
  if (!has(CHAT)) {
    remarks.unshift(
      warning(
        "Нет категории «Чат с покупателями»: сообщения в чат не уйдут.",
        'It lacks the category "Buyers\' chat": no chat message can be sent.',
      ),
    );
  }
  if (!has(FEEDBACKS))
    remarks.unshift(error("Нет категории «Вопросы и отзывы».", 'It lacks the category "Feedbacks and questions".'));
  if (has(READ_ONLY))
    remarks.unshift(error("Токен только на чтение: отвечать он не может.", "The token is read-only: it cannot reply."));
  return remarks;
}

export async function diagnose({ token }: Settings, probe: Probe): Promise<Diagnosis> {
  const { type, rights, expiresAt } = claimsOf(token);
  // It checks the token and its category without spending the budget for feedbacks.
  const ping = await probe({ endpoint: ENDPOINTS.ping });
  const refusal = { ru: "Wildberries не принимает токен.", en: "Wildberries does not accept the token." };
  const unreadable = warning(
    "Токен не в формате JWT, поэтому его тип, права и срок неизвестны.",
    "The token is not a JWT, so its type, rights and expiry are unknown.",
  );
  return conclude(
    [
      succeeded(ping)
        ? ok("Токен принят для отзывов и вопросов.", "The token is accepted for reviews and questions.")
        : unsuccessful(protocol, ping, "error", refusal),
      ...(type ? [TYPES[type]] : []),
      ...(rights === undefined ? [unreadable] : describeRights(rights)),
    ],
    expiresAt,
  );
}
