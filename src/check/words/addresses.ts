import { setOf, Vocabulary } from "./vocabulary.js";

/** Wording that presents the next thing as a website. */
export const SITE_CUES = new Vocabulary({
  ru: `сайт, сайт(е|а|у|ик), ссылк*, адрес, адресу, домен*, страниц(а|е|у), портал*, зеркало, в браузере, в адресной строке,
    (за|пере)(ходи|йди)(те)? (к нам )?на, загля(ните|дывайте) (к нам )?на, посетите, магазин`,
  en: "site, website, link, url, address, domain, visit, go to, head to, browse to, (site|website|link|address|url) is, (site|page|online|us|store|shop) at",
  other: "сайтында, сайце",
});

/** Words that are never the name in a doubtful address. */
export const NOT_NAMES = setOf(`
  the a an this that each every one small little red blue green black white polka our your of on in at to and or is
  site website page account app store shop link address order us it you
  эта это наша ваша та одна красная торговая ближайшая по в на и с из для о сайт сайте магазин адрес ссылке`);

/** Words that end a model's name, and so a sentence that may run on into the next. */
export const EDITIONS = /^(?:Pro|Max|Mini|Plus|Lite|Ultra|Standar[dt])$/;

export const VERSION_CUES = new Vocabulary({
  ru: "верси*, прошивк*, сборк(а|и|е|у), обновлени*, пункт*, п, раздел*, окпд2?, оквэд, ту, артикул*, арт, размер*",
  en: "v, ver, version*, firmware, build, release, update, section, clause",
});

export const MAIL_CUES = new Vocabulary({
  ru: "почт(а|у|е|ы|ой), ящик*, имейл*, емейл*, мыло, письм*, пишите, напишите, пришлите, отправьте",
  en: "e-?mail*, mail*, inbox, write, send, drop, contact, reach, message, forward",
});

/** English words that stand before "at" in a sentence, not in an address. */
export const BEFORE_AT = setOf(`
  us me him her them it you online available found are is live look here there shop store site website page team form
  order directly photo photos message request now today chat or and more details one ticket`);
