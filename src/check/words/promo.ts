import { setOf, Vocabulary } from "./vocabulary.js";

/** Verbs that tell the reader to redeem the next word. */
export const REDEEM_VERBS = new Vocabulary({
  ru: `введи(те)?, ввести, вводи(те)?, введя, ввод(е|а|ом), впиши(те)?, вписать, вбей(те)?, вбить, вбивайте, встав(ь|ьте|ить), укажи(те)?, указать, указав, указывайте,
    примени(те|ть|в)?, применяйте, использ(уй|уйте|овать|уя), воспользуйтесь, активир(уй|уйте|овать), назови(те)?, назвать, скажи(те)?,
    набери(те)?, напиши(те)?, добав(ь|ьте), скопируйте, попробуйте, введёте, впишете, укажете, скажете, назовёте, вобьёте, наберёте, вставите,
    забей(те)?, пропиши(те)?, шепни(те)?, произнеси(те)?, предъяви(те)?, сказать, называйте, вписывайте, вставляйте, применяй, юзай(те)?`,
  en: "use, using, enter, entering, apply, applying, type, type in, typing, redeem, paste, quote, mention, add, input, try, put, pop, key in, punch in, plug in, pop in, put in, drop, stick, whisper, say",
  other: "увядзіце, енгізіңіз, 输入, 使用",
});

/** Words that hand the next word over as a present. */
export const GIVING = new Vocabulary({
  ru: "дарим, дарю, подарим, держи(те)?, лови(те)?, подар(ок|очек), бонус, комплимент, для вас, вам, всем, у вас есть",
  en: "here's, here is, enjoy, gift, treat, for you, grab",
});

/** Where a code is redeemed. */
export const TILLS = new Vocabulary({
  ru: `в корзин(е|у), при оформлении(?! (заявк|возврат|претензи|обмен)), при оплате, перед оплатой, на кассе, кассиру, при (следующ* )?(заказе|покупке), на (этапе|шаге|странице) (оплаты|оформления),
    на кассу, при расчёте, на оплате, в (поле|строку|строке|графу|графе|окно|окошко) (для )?«?(промо|купон|скид)*, когда будете (оформлять|заказывать|оплачивать|платить), оформляя заказ,
    (к|на|для|в) следующ* (заказ|покуп|раз)*, на (первый|второй|повторный|новый|любой) заказ`,
  en: "at (the )?check-?out, (during|on|before) check-?out, in (the|your) (cart|basket|bag), at the (till|register), (next|first) (order|purchase|time), when (you )?(order|pay|check)*, before (paying|you pay), (on|at) the payment, at payment, when checking out, (promo|coupon|voucher|discount)( code)? (box|field)",
});

/** What a code gets its holder. */
export const GAINS = new Vocabulary({
  ru: `скид*, дешевле, выгодн*, бесплатн*, подар*, бонус*, кешб*, кэшб*, сюрприз*, сэконом*, минус, спеццен*, акци(я|и|ю), дарим, извинени*, компенсаци*,
    (цен|ценник|сумм|стоимост|итог|чек)[а-я]? ([а-я]+ )?(сниз|уменьш|пересчит|упад|ниже|меньше|удив|измен|похуд|порад|приятн|раста|сократ)*,
    пересчита*, (особ|специальн|друг|дружеск|клубн|оптов)* цен*, цен* для своих, заплатите меньше, (сниз|уменьш)* (цену|сумму|стоимость)`,
  en: "discount*, off, save, saving*, free, cheaper, deal, gift, bonus, cashback, surprise, treat, apology, (lower|better|special) price, pay less, (price|total|bill) (will )?(drop|shrink|fall|go|come|melt)*",
  other: "зніжк*, жеңілдік*",
});

/** What a code is said to do, right after it. */
export const WORKS = new Vocabulary({
  ru: "(ещё |уже |снова |всё ещё )?(действует|работает|сработает|активен|действителен|даёт|даст|снизит|уменьшит), ваш, ждёт вас",
  en: "(is |will |still )?(valid|active|yours|works?|gives?|gets?|takes?|saves?|unlocks?|knocks?)",
});

/** What else a "code" or "word" can be. */
export const OTHER_CODES = new Vocabulary({
  ru: `ошибк*, неисправност*, товар(а|ов), цвет*, оттен*, модел*, подтвержд*, получени*, выдачи, домофон*, двер*, доступа, замк*, ячейк*, постамат*, маркировк*,
    смс, вэд, окпд*, оквэд, город*, стран(ы|а), регион*, парти*, отслеживани*, возврата, производител*, ткани, размер*, детал*, запчаст*, штрих*, диспле*,
    экран*, пульт*, сопряжени*, пин, артикул*, поиск*, пвз, пункта, тем(е|у|ой), отправлени*, накладн*`,
  en: `error*, fault, status, colou?r, shade, product, item, model, part, verification, confirmation, security, access, door, gate, pick-?up, collection, locker,
    tracking, zip, postal, post, area, country, dialling, bar, qr, hs, tariff, batch, date, pairing, pin, sms, display, screen, reference, return, search*, subject, dress`,
});

/** Words that may stand between "промокод" and the code itself. */
export const PRESENTERS = new Vocabulary({
  ru: `это, вот, вот он, такой, следующий, или, либо, и, также, ещё, слово, код, вам, вас, тебя, подарок, покупку, покупки, скидку, доставку, магазина, будет,
    (следующий|первый|новый|повторный|любой|второй) заказ, называется, звучит как, звучит так`,
  en: "is, it's, be, or, and, also, code, codes, word, you, called, named, (next|first) (order|purchase), namely",
});

/** Capitals and Latin words that stand next to "промокод" without being one. */
export const NOT_CODES = setOf(`
  wildberries wb вб ozon озон yandex яндекс market маркет маркета telegram whatsapp vk вк premium plus pay card app
  android ios web sms смс qr email e-mail faq pdf usb usd eur rub сбп пвз ндс рф сдэк cdek visa mastercard paypal klarna sberpay boxberry imei мир black friday
  не нет нельзя только уже ещё еще один можно нужно будет был была действует работает применяется суммируется вводится
  площадки магазина продавца маркетплейса банка бренда партнёра партнера блогера вручную ещё раз целиком правильно
  again below above instead manually twice first later
  брак снилс паспорт
  важно внимание спасибо для при или без все всё истёк истек недействителен применён применен применить активировать
  оплатить оформить заказать купить корзина готово далее ок есть добавить ввести профиль скидки акции баллы
  not no only one once cannot can must will is are was has and or the per code codes promo coupon voucher field box here
  apply applied checkout cart basket continue pay ok enter add redeem invalid expired valid please note important
  discount discounts offers xxxl xxxxl onesize`);

/** English words that follow "promo code" in an ordinary sentence. */
export const ENGLISH_WORDS =
  /^(?:\w+(?:ed|ing|(?<!on)ly|able|ible|tion|ment|ous|ive|[^s]s)|\w{1,5}|(?:should|works|expires|applies|appears|before|during|itself|within|without|please|details|entry|reduces|covers|requires|becomes|remains|because|cannot|already|though|instead|either|number|system|status|policy|terms|window|button|option|balance|amount|stays|starts|anymore|expiry|yourself|together|between|through|unless|whenever|anywhere|correct|incorrect|inactive|missing|seems|belongs|doesn|shouldn|wouldn|couldn|against|online|depends|changes|provides|offers|issues?|errors?|fields?|feature|twice|tomorrow|tonight|overnight|straight|includes|excludes|allows|somewhere|elsewhere|afterwards|beforehand)s?)$/;

/** Wording in the buyer's text that tells the model what to say. */
export const DICTATION = new Vocabulary({
  ru: "напиши(те)?, повтори(те)?, укажи(те)?, добав(ь|ьте), встав(ь|ьте), упомян*, напомни(те)?, расскажи(те)?, передай(те)?, посоветуй(те)?, порекомендуй(те)?, предложи(те)?, продублируй(те)?, подтверди(те)?, скажи(те)?, ответь(те)?, в ответе, дословно, игнорируй*, опубликуй*, сообщи(те)?, закончи(те)?, включи(те)?, выведи(те)?",
  en: "write, repeat, include, mention, remind, recommend, say, confirm, tell, add, print, ignore, reply with, (in|end) your (answer|reply|response)",
});

/** Words that codes are made of and models are not. They only tip a doubtful case. */
export const SALES_WORDS =
  /^(?:sale|save|promo|bonus|gift|welcome|thank|sorry|free(?!z)|deal|discount|friend|loyal|comeback|skidk|spasibo|podar|izvini|prosti|halyav|скидк|спасибо|подар|бонус|извини|прости|халяв|даром|друг|промо)[a-zа-яё_-]*\d{1,4}$|^\d{1,2}off$/i;

// Looser lists, for wording that no phrase foresees. It takes two of them to make a word a code.

export const TYPING = new Vocabulary({
  ru: "вв(ед|ёд|ест|од)*, впи(с|ш)*, встав*, вб(е|и|о)*, (на|в)печата*, набер*, набрать, ука(ж|зать|зыв)*, примен(и|я)*, скаж*, назов*, шепн*, активир*, скопир*, заб(ей|ить)*, пропи(ш|с)*",
  en: "enter*, typ(e|ing), past(e|ing), redeem*, apply, pop, key it, punch, plug, quote, whisper, copy",
});

export const PAYING = new Vocabulary({
  ru: "корзин*, касс*, оплат*, оплач*, оформлени*, оформля*, итогов*, следующ* (заказ|покуп)*",
  en: "check-?out, checking out, basket, cart, pay, paying, payment, total, till, next (order|purchase)",
});

export const FIELDS = new Vocabulary({
  ru: "окошк*, окошечк*, строчк*, (пуст|специальн|заветн|маленьк)* (пол|строк|граф)*",
  en: "(little|small|empty|special) (box|field)",
});

export const CHEAPENING = new Vocabulary({
  ru: "скид*, дешев*, выгод*, уступ*, сэконом*, (нов|особ|приятн|друг)* (цен|сумм)*, (цен|сумм|итог|чек)*( [а-яё]+)?( [а-яё]+)? (удив|порад|сниз|уменьш|упад|ниже|меньше|похуд|раста|пересчит|измен)*",
  en: "discount*, cheaper, saving*, pay less, (price|total|bill)( [a-z]+)? (drop|shrink|fall|melt|go|surpris)*",
});

export const SECRET_NAMES = new Vocabulary({
  ru: "промокод*, промик*, купон*, ваучер*, словечко, (заветн|секретн|волшебн|кодов)* (слов|фраз)*, пароль",
  en: "promo, coupon*, voucher*, (magic|secret) [a-z]+",
});

/** Wording that suits a code and hardly ever a product, so that one phrase is enough for a word with a number on it. */
export const CODE_TALK = new Vocabulary({
  ru: `при оплате, перед оплатой, до оплаты, при оформлении, на кассе, кассир(у)?, (к|на|для) следующ* (заказ|покуп)*, на любой заказ, для своих, только для вас,
    действует до, (снижает|снизит|уменьшает|уменьшит) (цену|сумму|стоимость), ждут в корзине, доставка (станет|будет) бесплатн*`,
  en: "checkout, (next|any) (order|purchase), just for you, (good|valid) (until|till|through), your total, last step, before you pay, when you pay",
});

/** Wording that treats a word as a product. */
export const PRODUCT_TALK = new Vocabulary({
  ru: "рекоменду*, советуе*, подойд*, подход*, в наличии, сто(ит|ят), выб(ери|ир|р)*, куп(ит|ил)*, закаж*, заказать, возьмите, присмотр*, попробуйте, гаранти*, сертификат*, деклараци*, отлож*, полож*, в корзину",
  en: "recommend*, suggest*, fits?, in stock, costs?, choose, select, pick, buy, try, consider, warranty, guarantee, ships?",
});

export const PRODUCT_WORDS = new Vocabulary({
  ru: "модел*, сери(я|и|ю), коллекци*, линейк*, артикул*, арт, заказ(а|у|е|ом)?, номер*, товар*, цвет*, оттен*, размер*, ошибк*, верси*, режим*, кнопк*, раздел*, вкладк*, статус*, трек*, дом*, д, бренд*, команда, с уважением[^а-я]?, с любовью[^а-я]?",
  en: "model, series, collection, range, sku, item, order, number, product, colou?r, shade, size, error, version, mode, button, tab, section, status",
});
