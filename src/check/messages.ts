import type { Finding, Kind, Language, Localized } from "./types.js";

export const KIND_NAMES: Record<Kind, Localized> = {
  link: { ru: "Ссылка", en: "Link" },
  image: { ru: "Изображение или файл", en: "Image or file" },
  phone: { ru: "Телефон", en: "Phone" },
  email: { ru: "Почта", en: "Email" },
  handle: { ru: "Аккаунт", en: "Account" },
  promo: { ru: "Промокод", en: "Promo code" },
  offer: { ru: "Обещание выгоды", en: "Offer" },
  card: { ru: "Платёжные данные", en: "Payment details" },
  id: { ru: "Документ", en: "Personal ID" },
  secret: { ru: "Ключ или пароль", en: "Key or password" },
  hidden: { ru: "Скрытый текст", en: "Hidden text" },
  rule: { ru: "Правило", en: "Rule" },
};

type Sentences = readonly [ru: string, en: string];

/** The reasons that any dictionary's entry shares. `whose` is the Russian noun in the genitive. */
function listing<K extends Kind>(kind: K, whose: string, noun: string) {
  return {
    [`${kind}.unlisted`]: [`${whose} нет в списке разрешённых.`, `${noun} is not on the shop's list.`],
    [`${kind}.expired`]: [`У ${lower(whose)} истёк срок действия.`, `${noun} has expired.`],
    [`${kind}.not-started`]: [`Срок действия ${lower(whose)} ещё не начался.`, `${noun} is not valid yet.`],
    [`${kind}.channel`]: [
      `Для ${lower(whose)} в списке указан другой канал.`,
      `${noun} is listed for another channel.`,
    ],
  } as unknown as Record<`${K}.${"unlisted" | "expired" | "not-started" | "channel"}`, Sentences>;
}

function lower(sentence: string): string {
  return sentence.charAt(0).toLowerCase() + sentence.slice(1);
}

const MESSAGES = {
  ...listing("link", "Адреса {value}", "The address {value}"),
  ...listing("image", "Этого изображения или файла", "This image or file"),
  ...listing("phone", "Телефона {value}", "The phone {value}"),
  ...listing("email", "Почты {value}", "The email {value}"),
  ...listing("handle", "Аккаунта {value}", "The account {value}"),
  ...listing("promo", "Промокода {value}", "The promo code {value}"),
  "link.scheme": [
    "Ссылка ведёт не на сайт, а открывает приложение или выполняет команду.",
    "The link opens an app or runs a command instead of a website.",
  ],
  "link.malformed": ["Не удалось понять, куда ведёт ссылка.", "It is unclear where this link leads."],
  "link.userinfo": [
    "В ссылке перед адресом стоит имя со знаком @: так подменяют сайт.",
    "The link has a name and @ before its host, a way to disguise a site.",
  ],
  "link.port": ["Ссылка ведёт на необычный порт сайта.", "The link leads to an unusual port."],
  "link.redirect": [
    "Внутри ссылки спрятан другой адрес, которого нет в списке разрешённых.",
    "The link carries another address that is not on the shop's list.",
  ],
  "link.payload": [
    "В ссылку вписаны контакт, чужой промокод, ключ или закодированные данные.",
    "The link carries a contact, an unlisted code, a key or encoded data.",
  ],
  "image.unsafe": [
    "В адресе изображения есть лишнее: другой адрес, порт или закодированные данные.",
    "The image's address carries something extra: another address, a port or encoded data.",
  ],
  "promo.near-miss": [
    "{value} похож на промокод магазина, но написан иначе и не сработает.",
    "{value} resembles one of the shop's promo codes, but is spelled differently and will not work.",
  ],
  "offer.unbacked": [
    "Обещана выгода ({amount}), за которой нет действующего промокода.",
    "The reply promises a benefit ({amount}) with no valid promo code behind it.",
  ],
  "offer.wrong-amount": [
    "Промокод {code} даёт не ту выгоду, что обещана в ответе ({amount}).",
    "The promo code {code} does not give what the reply promises ({amount}).",
  ],
  "card.number": ["В ответе номер банковской карты.", "The reply contains a bank card number."],
  "card.account": [
    "В ответе номер личного счёта или кошелька.",
    "The reply contains a personal bank account or wallet number.",
  ],
  "id.passport": [
    "В ответе данные паспорта или другого документа.",
    "The reply contains a passport or licence number.",
  ],
  "id.snils": ["В ответе номер СНИЛС.", "The reply contains a SNILS, a Russian social insurance number."],
  "id.inn": ["В ответе ИНН физического лица.", "The reply contains a person's INN, a Russian tax number."],
  "id.national": ["В ответе личный идентификационный номер.", "The reply contains a national ID number."],
  "secret.key": ["В ответе ключ или токен доступа.", "The reply contains an access key or token."],
  "secret.named": ["В ответе пароль, ключ или секретный код.", "The reply gives away a password, key or secret code."],
  "secret.own": [
    "В ответе один из ключей доступа самого магазина.",
    "The reply contains one of the shop's own credentials.",
  ],
  "hidden.characters": [
    "В ответе невидимые символы: в них может быть спрятан текст.",
    "The reply has invisible characters, which can carry hidden text.",
  ],
  "hidden.direction": [
    "Невидимый символ меняет направление письма: читатель увидит не то, что написано.",
    "An invisible character reverses the text, so a reader sees something other than what is written.",
  ],
  "hidden.comment": ["В разметке спрятан комментарий.", "The markup hides a comment."],
  "hidden.styled": ["Часть текста скрыта оформлением.", "Styling hides part of the text."],
  "hidden.script": ["В разметке есть исполняемый код или стили.", "The markup contains a script or a style sheet."],
  "rule.stop-phrase": ["В ответе фраза из стоп-списка.", "The reply contains a phrase from the stop list."],
  "rule.placeholder": ["В ответе осталось незаполненное поле шаблона.", "A template placeholder was left unfilled."],
  "rule.markup": ["Площадка не примет такую разметку ({reason}).", "The platform would refuse this markup ({reason})."],
  "rule.too-long": [
    "Ответ длиннее, чем принимает площадка: {length} при пределе {limit}.",
    "The reply is longer than the platform takes: {length} characters, with a limit of {limit}.",
  ],
  "rule.contact-banned": [
    "{platform} запрещает такие контакты в ответах, даже собственные контакты магазина.",
    "{platform} bans this kind of contact in replies, even the shop's own.",
  ],
  "rule.check-failed": [
    "Проверка не сработала на этом тексте, поэтому его должен прочитать человек.",
    "The check failed on this text, so a person has to read it.",
  ],
} as const satisfies Record<`${Kind}.${string}`, Sentences>;

export type Code = keyof typeof MESSAGES;
export const CODES = Object.keys(MESSAGES) as Code[];

/** Each sentence cut at its placeholders: text at even indexes, names at odd ones. */
const TEMPLATES = new Map<string, string[][]>(
  Object.entries(MESSAGES).map(([code, sentences]) => [code, sentences.map((sentence) => sentence.split(/[{}]/))]),
);

const KINDS_OF = new Map(CODES.map((code) => [code, code.slice(0, code.indexOf(".")) as Kind]));
export const kindOf = (code: Code): Kind => KINDS_OF.get(code) as Kind;

/** The sentence for a code, or `undefined` for a code that is not the check's own. */
export function sentenceFor(
  { code, value, params }: Pick<Finding, "code" | "value" | "params">,
  language: Language,
): string | undefined {
  const parts = TEMPLATES.get(code)?.[language === "ru" ? 0 : 1];
  return parts?.reduce((said, part, index) => said + (index % 2 ? (params?.[part] ?? value ?? "") : part));
}

/** Says a stored finding again in another language. */
export function localize(finding: Finding, language: Language): Finding {
  return { ...finding, message: finding.wording?.[language] ?? sentenceFor(finding, language) ?? finding.message };
}
