import { Vocabulary } from "./vocabulary.js";

/** Wording that presents a number as one to dial or write to. */
export const CALL_CUES = new Vocabulary({
  ru: `тел, тлф, телефон(у|ы|чик)?, номер(у|а)? телефона, моб, мобильн*, сотов*, городской, (по|пере|до|со)?звон(и|ите|ить|иться|ок|ка|ки|ков|ку), (по|пере)звоним, набер(и|ите), набирайте,
    набрать, звякн*, дозвон*, свяжитесь, связаться, связ(и|ь), горяч* лини*, лини(я|ю|и), факс, трубк*, плюсик*, контакт, контакты, контактн*, (на)?пишите,
    смс, цифры, циферки, номерок, ватсап*, вотсап*, вацап*, вайбер*, телеграм*, телег(а|е|у), тг, диспетчер*, оператор*,
    (наш|мой|его|её|прямой|личный|рабочий|городской|короткий|бесплатный) номер, номер (менеджера|мастера|курьера|склада|поддержки|магазина|офиса|руководителя|директора),
    по номеру, на номер, сбп`,
  en: `tel, ph, phone*, telephone, mobile, cell, call*, ring, dial*, text, txt, sms, hotline, helpline, line, fax, reach*, contact,
    whats ?app, viber, telegram, signal, (our|my|his|her|direct|this) number`,
  other: "тэлефан*, нумар*, хабарлас*, нөмір*, қоңырау*, дзвон*, 电话, 拨打, 手机, 致电, 热线, 微信",
});

/** The verbs among them, which no label can explain away. */
export const DIAL_VERBS = new Vocabulary({
  ru: "(по|пере)?звони(те|ть)?, звонк*, трубк*, набер(и|ите), набирайте, звякн*, дозвон*, ватсап*, вотсап*, вацап*, вайбер*",
  en: "call, ring, dial, text, whats ?app, viber",
});

/** Wording that says a number or token names a thing. */
export const THING_LABELS = new Vocabulary({
  ru: `арт, артикул*, sku, код* товар*, номенклатур*, заказ*, отправлени*, посылк*, трек*, накладн*, штрих*, баркод*, шк, серийн*, парти(я|и|ю),
    модел*, обращени*, заявк*, тикет*, чек(а|е|у)?, счёт*, договор*, операци*, транзакци*, платеж*, задани*, поставк*, возврат*, претензи*,
    инн, кпп, огрн*, окпо, бик, унп, бин, тн вэд, гост, сертификат*, деклараци*, лицензи*, индекс*, идентификатор*, талон*, акт(а|у)?,
    в поиск*, поиск(е|а|у|ов*), карточк(а|е|и|у), позици*, ошибк*, верси*, маркировк*, доб, добавочн*, формате`,
  en: `art, article*, sku*, item*, product*, order*, tracking, track, parcel, shipment, waybill, awb, barcode, ean, upc, gtin, isbn, asin, imei,
    serial, s/n, sn, batch, lot, model*, part, ticket, case, reference, ref, invoice, receipt, transaction, rma, id, ext, extension, error, version, search*`,
  other: "артикул*, замов*, тапсырыс*, 订单号?, 单号, 货号, 编号",
});

export const ORDER_LABELS = new Vocabulary({
  ru: "заказ(а|у|е)?, отправлени*, посылк*, трек(-номер*)?, накладн*, серийн* номер*, обращени*, заявк*, операци*, задани*",
  en: "order( number| no)?, tracking( number)?, waybill, serial( number)?, ticket, reference",
});

export const MEASURE_LABELS = new Vocabulary({
  ru: `размер*, рост*, ширин*, длин*, высот*, глубин*, диаметр*, обхват*, габарит*, параметр*, объём*, вес, цен(а|ы|е|у), сто(ит|ят|имость), сумм*, итого,
    координат*, интервал*, сетк*, тираж*`,
  en: "size*, width*, length*, height*, dimension*, price*, cost*, total, amount, coordinates, slots",
});

export const UNITS = new Vocabulary({
  ru: `₽, р, руб*, коп*, тыс*, млн, тенге, сум, сом, доллар*, евро, %, мм, см, м, км, кг, г, гр, мл, л, шт*, вт, квт, гц, лм, мач, гб, мб, об, размер*, пар,
    дн(я|ей), час(а|ов)?, минут*, секунд*, лет, год(а|у)?, раз(а)?, балл*, бонус*, покупател*, отзыв(ов|а), клиент(ов|а), заказ(ов|а), товар(ов|а), цикл*`,
  en: "€, usd, eur, rub, byn, kzt, dollars, euros?, roubles, rubles, mm, cm, gb, kg, ml, pcs, units, inch*, days, hours, minutes, times, points, customers, am, pm",
  other: "₸, теңге, 元",
});

/** Words that join the parts of a dictated number. */
export const FILLERS = new Vocabulary({
  ru: `потом, затем, далее, дальше, после, а, и, в, конце, ещё, снова, опять, тире, дефис, чёрточка, пробел, точка, скобка, скобках, скобки,
    код, номер, наконец, плюс`,
  en: "then, and, next, followed, by, dash, hyphen, space, dot, finally",
});

export const EMERGENCY_NUMBERS = /^(?:112|911|999|10[1-4])$/;

export const CARD_CUES = new Vocabulary({
  ru: "карт(а|у|е|ы|ой|очку), перев(од*|еди*|ести), сбер*, тинько*, т-банк*, реквизит*, скиньте, оплатите",
  en: "card, visa, mastercard, maestro, amex, diners, transfer",
  other: "картаға, 卡号, 银行卡",
});

export const NOT_BANK_CARDS = new Vocabulary({
  ru: "лояльности, бонусн*, подарочн*, дисконтн*, клубн*, сим",
  en: "loyalty, gift, membership, sim",
});

export const PASSPORT_CUES = new Vocabulary({
  ru: "паспорт*, загранпаспорт*, загран, удостоверени*, водительск*",
  en: "passport*, driver's licen[sc]e, driving licen[sc]e",
  other: "пашпарт*, 护照",
});

export const PRODUCT_PASSPORTS = new Vocabulary({
  ru: "паспорт* (издели|товар|прибор|качеств|безопасност|устройств|модел)*, техническ* паспорт*, обложк*, чех(ол|л)*",
  en: "product passport, passport (cover|holder|wallet)",
});

export const SNILS_CUES = new Vocabulary({ ru: "снилс*, страхов* (номер*|свидетельств*), пенсионн*", en: "snils" });
export const INN_CUES = new Vocabulary({
  ru: "инн, налогов* номер*, налогоплательщик*",
  en: "inn, tin, tax (id|number), taxpayer",
});
export const NATIONAL_ID_CUES = new Vocabulary({
  ru: "иин, пинфл, полис* омс",
  en: "ssn, social security, resident id*, national id*, id card, identity (card|number)",
  other: "жсн, 身份证",
});
