import type { WordTable } from "./vocabulary.js";

// The single words that the scan itself notices, whichever alphabet their look-alike letters are typed in.
// Every hit wakes a detector, so everyday words belong in the detectors' own vocabularies instead.

export const DOT_WORDS: WordTable = {
  ru: "точка, точку, точечка, тчк, дот, точкару, точкаком",
  en: "dot, tochka, period, point",
  other: "кропка, крапка, нүкте",
};

/** Endings of "уютдомточкару". They all begin with one letter. */
export const GLUED_DOT_WORDS: WordTable = { ru: "точкару, точкаru, точкарф, точкаком, точкаcom, точкаnet, точкаorg" };

/** Zones that give an address away with any separator, or none but a space. */
export const ZONE_WORDS: WordTable = { ru: "ру, рф, ком", en: "ru, com, org, net, su, kz, me" };

export const AT_WORDS: WordTable = {
  ru: "собака, собачка, собаку, собачку, гав, эт, улитка, песик",
  en: "sobaka",
};

/** Places where people have accounts, and the slang for them. */
export const PLATFORMS: WordTable = {
  ru: `телегр*, втелег*, телега, телеге, телегу, телеги, тележк*, тг, тгк, тлг, тлгрм, самолетик*, ватсап*, вотсап*, вацап*,
    воцап*, ватс, вотс, уотсап*, вайбер*, вибер*, инстаг*, инста, инсте, инсту, инсты, инст, нельзягр*, запрещеногр*,
    запретгр*, запрещенной, запрещенке, вк, вконтакт*, контакте, одноклассник*, скайп*, вичат*, дискорд*, тикток*, ютуб*, ютьюб*, рутуб*, дзен*,
    фейсбук*, фб, твиттер*, пинтерест*, авито, максе, мессенджер*, соцсет*, директ, директе, личку, личке, лс`,
  en: `telegram*, telega, tg, tlg, whatsap*, watsap*, wa, viber, instagram*, insta, inst, ig, vk, vkontakte, skype, wechat,
    weixin, discord, signal, tiktok, youtube, rutube, facebook, fb, messenger, twitter, threads, snapchat, snap,
    pinterest, linkedin, reddit, avito, dm, max, kik, imo`,
  other: "тэлеграм*, 微信, 电报, 抖音",
};

export const ACCOUNT_WORDS: WordTable = {
  ru: "ник, ника, нику, ником, никнейм*, юзернейм*, юзер, логин, логину, логином, аккаунт*, акк, айди, паблик*, канал, канале, бот, боту, боте, профиль, профиле",
  en: "username, nickname, nick, handle",
};

export const MAIL_WORDS: WordTable = {
  ru: "гмейл*, гмэйл*, гмаил*, гмайл*, джимейл*, джимэйл*, яндексе, мейле, мэйле, майле, рамблер*, почта, почту, почте, ящик, ящика",
  en: "gmail, hotmail, outlook, yahoo, icloud, protonmail, mailbox",
};

export const PROMO_WORDS: WordTable = {
  ru: "промокод*, промо, промик*, промокд*, промакод*, прамокод*, купон*, ваучер*",
  en: "promo, promos, promocode*, promokod*, coupon*, voucher*",
  other: "прамакод*, 优惠, 折扣, 促销, 兑换",
};

/** Words that introduce a promo code only when the sentence is about redeeming. */
export const CODE_WORDS: WordTable = {
  ru: "код, кода, коду, кодом, коды, кодик*, слово, слове, словом, слову, словечко, фразу, фраза, фразе, комбинаци*, шифр, сертификат*, введите, впишите, вбейте, примените, укажите",
  en: "code, codes, word, keyword, phrase, enter, redeem",
};

export const BENEFIT_WORDS: WordTable = {
  ru: `скид*, скин*, кешб*, кэшб*, кешьб*, бонус*, балл, балла, баллов, баллы, баллами, дешевле, подар*, дарим, дарю, начисл*,
    зачисл*, компенс*, возмест*, вернем, вернет*, верну, переведем, переведу, перечислим, выплат*, заплатим, пополним, закинем,
    сэконом*, эконом*, выгод*, минус, сниз*, сниж*, уменьш*, уступ*, сброс*, сброшу, среж*, скост*, отминус*, накин*, закину, кину, кинем, подкин*, спишу, перечислю, заплачу, положу, вычт*, спишем, вознагражд*, сертификат*,
    распродаж*, акци*, дисконт*, получите, положим, отправим, пришлем, полцены, сюрприз*, спеццен*`,
  en: `discount*, off, cashback, cash, bonus*, points, credit*, reward*, rebate*, save, saving*, gift*, cheaper, compensat*,
    goodwill, sale, knock*, shave, reduc*, back, less, review, deduct*, deal, surprise, earn, award*`,
  other: "зніжк*, знижк*, жеңілдік*, 折, 返现, 红包, 积分, 立减",
};

/** Units that may follow an amount in words. */
export const UNIT_WORDS: WordTable = {
  ru: "процент*, пятипроцент*, десятипроцент*, пятнадцатипроцент*, двадцатипроцент*, тридцатипроцент*, пятидесятипроцент*, рубл*, руб, рэ, целковых, баллов, бонус*, тенге, доллар*, евро",
  en: "percent, cent, dollar*, bucks, euro*, pounds, quid, rubles, roubles, points",
};

/** Words of offers that state their size without an amount. */
export const BARGAIN_WORDS: WordTable = {
  ru: "полцены, пол, вдвое, втрое, половин*, треть, четверть, десятую, пятую, двадцатую, цене, раза, бесплатн*, даром, вместо, второй, вторую, третий, третью, акция",
  en: "half, bogo, bogof, price, free, third, quarter, fifth, tenth, next",
};

/** What a program prints for a value that it does not have. */
export const BLANK_WORDS: WordTable = { en: "undefined, null" };

export const TILL_WORDS: WordTable = {
  ru: "корзине, корзину, оформлении, оформления, оплат*, оплач*, удивит, своих, любой, действует, кассе, кассиру, заказе, покупке, следующ*, повторный, первый, цена, цену, цене, ценник, итог*, пересчита*, оформля*, заказывать, меньше, сумма, сумму, стоимость",
  en: "checkout, cart, basket, bag, till, register, next, first, pay, paying, payment, order, ordering, total, bill, checking, until, step",
};

/** Without one of these nearby, a short or foreign number is just digits. */
export const CALL_WORDS: WordTable = {
  ru: `тел, тлф, телефон*, моб, городской, мобильн*, сотов*, звон*, позвон*, перезвон*, дозвон*, созвон*, набер*, набира*, набрать, звякн*, свяжитесь,
    связаться, связи, связь, линия, линию, линии, факс, контакт*, номер*, цифр*, цифер*, смс, диспетчер*, оператор*, сбп, трубк*`,
  en: "tel, ph, phone*, telephone, mobile, cell, call*, ring, dial*, text, txt, sms, hotline, helpline, line, fax, reach*, contact, number",
  other: "тэлефан*, нумар*, хабарлас*, нөмір*, қоңырау*, дзвон*, 电话, 拨打, 手机, 致电, 热线",
};

export const DOCUMENT_WORDS: WordTable = {
  ru: "паспорт*, загран*, удостоверен*, водительск*, серия, серии, выдан*, снилс*, инн, иин, пинфл, омс, страхов*, пенсионн*, налогов*, налогоплательщик*",
  en: "passport*, licence, license, series, ssn, social, id, identity, snils, inn, taxpayer",
  other: "пашпарт*, жсн, 护照, 身份",
};

export const SECRET_WORDS: WordTable = {
  ru: "пароль, пароля, паролем, пароли, паролик, парольчик, пасс, пассворд, пасворд, ключ, ключа, ключом, токен*, секрет, пин, пинкод*, смс, сид",
  en: `password*, passwd, pass, pwd, passcode, passphrase, key, apikey, token*, secret*, bearer, basic, authorization, pin,
    cvv*, cvc*, otp, sms, seed, verification, sk, glpat, xoxb, xoxp`,
  other: "密码, 密钥",
};
