import type { DictionaryName } from "../../client/index.js";
import { t } from "../words/language.js";

export const aboutDictionary = (name: DictionaryName): string =>
  ({
    domains: t(
      "Куда можно ссылаться: shop.example — сайт и его www, *.shop.example — поддомены, t.me/shop — только этот путь.",
      "Where links may lead: shop.example is the site and its www, *.shop.example its subdomains, t.me/shop only that path.",
    ),
    phones: t(
      "Телефоны, которые можно называть, в любом написании.",
      "The phones that replies may give, in any spelling.",
    ),
    emails: t("Адреса почты, которые можно называть.", "The email addresses that replies may give."),
    handles: t(
      "Аккаунты магазина: @shop и t.me/shop — одно и то же.",
      "The shop's accounts: @shop and t.me/shop are the same one.",
    ),
    "promo-codes": t(
      "Коды, которые можно предлагать, с их скидкой и сроком.",
      "The codes that replies may offer, with their discount and dates.",
    ),
    media: t(
      "Файлы, которые можно отправлять: SHA-256 или file_id из Telegram.",
      "The files that may be sent, by SHA-256 or Telegram file_id.",
    ),
    terms: t(
      "Бренды и модели, чтобы их не принимали за промокоды.",
      "Brand and model names, so that they are not taken for codes.",
    ),
    "stop-phrases": t("Фразы, с которыми ответ всегда задерживается.", "Phrases that always hold a reply."),
  })[name];
