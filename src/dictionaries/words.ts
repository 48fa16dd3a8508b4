import type { DictionaryName } from "../check/snapshot.js";
import type { ChannelName } from "../check/types.js";

// Every pattern here is tested against a heading or cell as `headerKey` spells it.
const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.replace(/\s*\n\s*/g, "|")})$`);

/** Each dictionary's name for its values, as a file's name or a column's heading. */
export const VALUE_WORDS: Readonly<Record<DictionaryName, RegExp>> = {
  domains: oneOf(`domains?( names?)?|(web ?)?sites?|urls?|links?|hosts?
    домены?|(адреса? )?сайт(ы|а|ов)?|ссылк[аи]`),
  phones: oneOf(`(tele)?phones?( numbers?)?|tel
    (контактный |номера? )?телефон(ы|а|ов)?|тел`),
  emails: oneOf(`e ?mails?( address(es)?)?|mail
    (адреса? )?(эл |электронн(ая|ой) )?почт[аы]|[еи]мейлы?|электронный адрес`),
  handles: oneOf(`handles?|accounts?|user ?names?|nick(name)?s?|telegram
    аккаунты?|ник(нейм)?[иы]?|логины?|юзернеймы?|имя пользователя|телеграмм?`),
  "promo-codes": oneOf(`(promo|coupon|discount|voucher)? ?codes?|promos?|coupons?
    промо ?коды?|коды?( купона| скидки| акции)?|купоны?|(название|значение) промокода`),
  media: oneOf("media|files?|file id|sha ?256|hash|медиа|файлы?|х[еэ]ш"),
  terms: oneOf("terms?|brands?|models?|термины?|бренды?|модел[ьи]|названия"),
  "stop-phrases": oneOf("(stop ?)?(phrases?|words?)|(стоп ?|запрещенные )?(фраз[аы]|слов[оа])"),
};

export const RUSSIAN_NAMES: Readonly<Record<DictionaryName, string>> = {
  domains: "сайты",
  phones: "телефоны",
  emails: "почта",
  handles: "аккаунты",
  "promo-codes": "промокоды",
  media: "медиа",
  terms: "термины",
  "stop-phrases": "стоп-фразы",
};

/** Headings that mean the value when no better one stands in the row. */
export const ANY_VALUE = oneOf(
  "values?|names?|numbers?|address|contacts?|значение|название|наименование|номера?|адреса?|контакты?|список",
);

export const COLUMN_WORDS = {
  validFrom: oneOf(`(valid|active) (from|since)|from|since|starts?( date| at| on)?|date (from|start)
    (действ\\S+ |активен |дата |срок действия )?(с|от)|(дата )?(начал[оа]|старта?)( действия| акции)?`),
  validUntil:
    oneOf(`(valid|active) (until|to|till|through)|until|to|ends?( date| at| on)?|date (to|end)|expir\\S+( date| at| on)?|validity
    (действ\\S+ |активен |годен |дата |срок |срок действия )?(до|по)|срок( действия| годности)?( промокода)?|период( действия)?
    (дата )?(окончани[ея]|завершени[ея]|конец)( действия| акции)?|истекает`),
  discount:
    oneOf(`discount( .*)?|amount|benefit|reward|cash ?back|(размер |сумма |процент )?скидк[аи]( .*)?|номинал( .*)?
    процент|(размер )?выгод[аы]( .*)?|что дает|к[еэ]шб[еэ]к`),
  channels: oneOf("channels?|platforms?|marketplaces?|каналы?|площадк[аи]|маркетплейсы?|платформ[аы]|где действует"),
  active: oneOf(`(is )?(active|enabled|valid|live|current|working)|works|status|state
    (актив(ен|на|но|ны|ный)|актуал(ен|ьна|ьно|ьны|ьный)|действител(ен|ьна|ьно)|действует|работает)( ли| сейчас)?
    активность|актуальность|включен[ао]?|вкл|статус( промокода| кода)?|состояние|действующий|рабочий|в силе`),
  inactive: oneOf(`(is )?(disabled|inactive|used|archived|deleted|cancell?ed)
    (отключен|выключен|использован|удален|отменен)[ао]?|не ?актив(ен|на|но)|не ?актуал(ен|ьна|ьно)|не (работает|действует)|архив|в архиве`),
  note: oneOf(`notes?|comments?|description|remarks?|id|no( п п)?|n|(date )?(created|added|updated|modified)( at| on)?
    примечани[ея]|комментари[йи]|описание|заметк[аи]|(дата )?(созда|добавле|измене|обновле)\\S+`),
} as const;
export type Column = keyof typeof COLUMN_WORDS;

/** Headings of channels that cannot be read as "where this address leads". */
export const ONLY_ON = oneOf("channels|где действует");
/** Headings over numbers that are not a discount: counts, thresholds and ids. */
export const NOT_DISCOUNT =
  /^(?:кол ?во|количество|число|лимит|остаток|осталось|использован|активаци|применени|артикул|номер|год|мин|порог|заказ от|от суммы|сумма заказа|(?:count|quantity|qty|limit|max uses|uses|usage|sku|year|min|minimum)\b)/;

export const CHANNEL_WORDS: Readonly<Record<ChannelName, RegExp>> = {
  telegram: oneOf("telegram|tg|телеграмм?|тг"),
  wb: oneOf("wb|wildberries|вб|ва[йи]лдбер+ис|ва[йи]лдбер+из"),
  ozon: oneOf("ozon|озон"),
  yandex: oneOf("yandex|ym|яндекс|ям|я ?маркет|market|маркет|яндексмаркет"),
  web: oneOf("web|site|website|веб|сайт"),
};

/** What people type for "nothing here". Unlike the others, it is tested against the cell itself. */
export const BLANK = /^[-–—∞*\s]*$/;
export const EVERYWHERE = oneOf("all( channels)?|any|everywhere|все( площадки| каналы)?|везде|любая|любой");
export const NO_LIMIT = oneOf(`never|none|no|n a|null|forever|always|unlimited|indefinite(ly)?|no (limit|expiry|end)
  бессрочн\\S*|без (срока|ограничений|даты)|не ограничен[оа]?|нет|всегда|постоянн\\S+|навсегда`);
export const YES = oneOf(`1|yes|y|true|on|active|enabled|valid
  да|истина|вкл|включен[ао]?|актив(ен|на|но|ный)|актуал(ен|ьна|ьно|ьный)|действует|действующий|работает|рабочий`);
export const NO = oneOf(`0|no|n|false|off|inactive|disabled|expired|used|archived?|paused|draft|cancell?ed|deleted
  нет|ложь|выкл|(выключен|отключен|завершен|использован|приостановлен|отменен|удален)[ао]?|истек|просрочен|закончился|устарел
  не ?актив(ен|на|но|ный)|не ?актуал(ен|ьна|ьно|ьный)|не (действует|работает)|(в )?архиве?|черновик`);
export const TOTAL = /^(?:итого?|всего|total|sum)(?:$|[:\s]+\d*$|:)/i;

export const MONTHS = [
  "янв|jan",
  "фев|feb",
  "мар|mar",
  "апр|apr",
  "ма[йя]|may",
  "июн|jun",
  "июл|jul",
  "авг|aug",
  "сен|sep",
  "окт|oct",
  "ноя|nov",
  "дек|dec",
].map((names) => new RegExp(`^(?:${names})`));

export const UNITS: Readonly<Record<string, RegExp>> = {
  "%": /%|процент|percent/i,
  RUB: /₽|руб|rub|rur|(?<!\p{L})[рp](?!\p{L})/iu,
  USD: /\$|usd|долл/i,
  EUR: /€|eur|евро/i,
  KZT: /₸|kzt|тенге/i,
  BYN: /byn/i,
  CNY: /¥|元|cny|юан/i,
  GBP: /£|gbp/i,
  points: /балл|бонус|point/i,
};
