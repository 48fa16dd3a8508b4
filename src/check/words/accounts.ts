import { setOf, Vocabulary } from "./vocabulary.js";

/** Wording that invites the reader to get in touch or to look someone up. */
export const INVITATIONS = new Vocabulary({
  ru: `(на)?пиши(те)?, написать, ищи(те)?, поищите, найди(те)?, найдёте, найти, свяжитесь, связаться, для связи, на связи,
    подпи(шитесь|сывайтесь|саться), добав(ьте|ьтесь|ляйтесь), стучи*, постучи*, стукни*, кидайте, шлите, присылайте, пришлите, жду, ждём, обра(щайтесь|титесь), черкн*, маякн*,
    заходите, загля(ните|дывайте), вступайте, присоединяйтесь, вбейте, скиньте, наш, наша, мы есть, мы в, мы (теперь |также |тоже )?на, контакт*, менеджер*`,
  en: "message, text, ping, dm, pm, write, contact, reach, find, search, look up, look for, follow, add, join, subscribe, our, my",
  other: "жазыңыз, пішыце",
});

/** Wording after which the next word is a name, whatever it looks like. */
export const NAMING = new Vocabulary({
  ru: `ник*, юзернейм*, логин*, под именем, по имени, под названием, по названию, по запросу, называ(ется|емся), айди, собач?ка,
    в поиск(е)?, латиницей, мы, собачку( и)?( дальше| потом)?, (ищите|найдите|найдёте)( нас)?( там)?( как)?, как`,
  en: "username, user name, nickname, nick, handle, id, (username|handle|id|name) is, under the name, search for, look for, look up, we are, we're, go by, as, user",
  other: "微信号?",
});

/** Words that may stand between a messenger and the name. */
export const ACCOUNT_NOUNS = new Vocabulary({
  ru: "канал*, чат*, бот*, аккаунт*, акк, профил*, групп*, страни*, паблик*, сообществ*, менеджер*, поддержк*, магазина, нам, нас, мы, я, на, это",
  en: "channel, chat, bot, account, profile, group, page, name, is, at, to, support, us",
});

/** Words after which a name in quotes is a page on the platform just named. */
export const STOREFRONTS = new Vocabulary({
  ru: "магазин, витрина, канал, группа, страница, профиль, аккаунт, продавец",
  en: "shop, store, channel, group, page, profile, account, seller",
});

/** Latin words that follow a messenger's name without being an account. */
export const NOT_ACCOUNTS = setOf(`
  desktop web premium business stories story reels shorts live direct pay wallet stars mini app apps api bot bots ads
  music video clips play lite messenger channel chat group support account login passport store market shop online offline
  android ios iphone ipad windows macos linux apple google yandex ozon wildberries meta email mail sms push wifi wi-fi
  bluetooth pdf jpeg jpg png heic gif mp4 faq url qr id pro plus mini ultra air smart home power mode auto
  open closed down here there fine free fast faster slow busy okay empty new old ready private public official safe
  secure off gone wrong correct valid invalid optional active inactive best easier better too also only now today yes no
  none never always please sorry thanks hello not both either instead again soon below above daily the this that it we you
  settings help orders search`);

export const FILE_EXTENSIONS =
  /\.(?:jpe?g|png|gif|webp|heic|svg|mp[34]|mov|avi|pdf|docx?|xlsx?|pptx?|csv|txt|rtf|zip|rar|apk|exe|bin|json|xml|html?|log|md|py|sh|js|ini|cfg|fit|gpx|stl|dwg)$/i;

/** Wording that says what else a name with an underscore is. */
export const TECHNICAL_CUES = new Vocabulary({
  ru: "файл*, папк*, пол(е|я|ю), параметр*, статус*, ошибк*, код*, сет(ь|и), артикул*, арт, модел*, цвет*, оттен*, режим*, команд(а|у|ой), тем(а|е|ой), пометк*, заказ*, шаблон*, промокод*, метк*, тег*, столб*, колонк*, метод*, значени*, переменн*, приложени*, архив*, настройк*, пункт*, опци*",
  en: "file, folder, field, parameter, status, error, code, network, ssid, sku, model, colou?r, shade, mode, command, subject, order, setting, option",
});

/** Names of places that are also everyday words, and so introduce nothing by themselves. */
export const EVERYDAY_PLACES = new Vocabulary({
  ru: "контакте, тележк*, самолётик(а|и|у)?, дзен*, канал*, аккаунт*, бот*, логин*, ника?, яндексе, почт*, ящика?, профил*, запрещённой",
  en: "signal, max, threads, snap, imo, handle, nick, dm, wa, inst, outlook, mailbox",
});

/** Wording before a shop's own name, which may well have an underscore. */
export const SIGNATURES = new Vocabulary({
  ru: "бренд(а|ом|у)?, команда, магазин(а|е)?, с уважением[^а-я]?, с любовью[^а-я]?",
  en: "brand, team",
});
