import { setOf } from "./vocabulary.js";

export const TELEGRAM_HOSTS = setOf("t.me telegram.me telegram.dog");

/** Messengers and social networks. Their account names ignore case. */
export const SOCIAL_HOSTS = setOf(`
  t.me telegram.me telegram.dog wa.me whatsapp.com api.whatsapp.com chat.whatsapp.com viber.com invite.viber.com
  viber.click max.ru signal.me line.me m.me ig.me discord.gg discord.com join.skype.com vk.com vk.ru vk.me vkvideo.ru
  ok.ru instagram.com facebook.com fb.com fb.me x.com twitter.com threads.net threads.com tiktok.com pinterest.com
  ru.pinterest.com linkedin.com reddit.com snapchat.com twitch.tv weibo.com`);

/** Hosts where anyone can publish, sell or redirect. */
export const SHARED_HOSTS = setOf(`
  wildberries.ru wb.ru wildberries.by wildberries.kz global.wildberries.ru ozon.ru ozon.by ozon.kz ozon.com
  market.yandex.ru megamarket.ru avito.ru youla.ru aliexpress.ru aliexpress.com lamoda.ru livemaster.ru kaspi.kz
  amazon.com ebay.com etsy.com taobao.com
  youtube.com youtu.be rutube.ru vimeo.com dzen.ru pikabu.ru vc.ru habr.com medium.com boosty.to patreon.com
  telegra.ph teletype.in github.com gitlab.com gist.github.com raw.githubusercontent.com pastebin.com
  google.com google.ru docs.google.com drive.google.com sites.google.com play.google.com script.google.com forms.gle
  storage.googleapis.com s3.amazonaws.com storage.yandexcloud.net apps.apple.com rustore.ru
  yandex.ru ya.ru disk.yandex.ru forms.yandex.ru yadi.sk cloud.mail.ru dropbox.com notion.so 2gis.ru
  imgur.com i.imgur.com ibb.co i.ibb.co postimg.cc cdn.discordapp.com
  taplink.cc taplink.ru linktr.ee mssg.me hipolink.me vk.link
  yoomoney.ru paypal.me qr.nspk.ru pay.cloudtips.ru
  bit.ly bitly.com clck.ru vk.cc goo.gl goo.su tinyurl.com t.co t.ly is.gd v.gd cutt.ly ow.ly rb.gy u.to s.id
  rebrand.ly shorturl.at tiny.cc buff.ly lnkd.in clc.to surl.li amzn.to pin.it maps.app.goo.gl
  away.vk.com l.facebook.com l.instagram.com href.li web.archive.org translate.google.com`);

/** Site builders and hosting that give anyone a subdomain, beyond those in the Public Suffix List. */
export const SITE_BUILDERS = setOf(`
  tilda.ws tilda.cc wordpress.com livejournal.com tumblr.com substack.com weebly.com wixsite.com ucoz.ru ucoz.net
  narod.ru nethouse.ru myinsales.ru bitrix24.ru bitrix24.site bitrix24.shop taplink.ws tb.ru clients.site turbo.site
  flexbe.ru creatium.site umi.ru jimdosite.com getcourse.ru amazonaws.com yandexcloud.net googleusercontent.com`);

/** Path segments of a messenger or social network that are nobody's account. Elsewhere "shop" is such a segment too. */
export const SOCIAL_SECTIONS = setOf(`
  s c joinchat addlist addstickers share iv proxy send away away.php l.php r u i p in invite channel user group groups
  pages company profile profile.php search explore reel reels stories video watch`);

/** Path segments of the other shared hosts that name a section of the site. */
export const SECTIONS = setOf(`
  s c share url away.php redirect clck l.php amp r u t cc d i p
  catalog category product products card item itm dp brand brands seller sellers shop shops store stores business
  search channel user users profile profile.php people groups group pages company in invite watch playlist shorts
  embed video videos reel reels stories explore maps org firm document spreadsheets presentation forms file drive
  folders view public e to apps app details ru en us`);

/** Query parameters that say whose page it is, where the path does not. */
export const IDENTIFYING_PARAMETERS = ["v", "list", "id", "phone"] as const;

/** The hosts that do not take a buyer away from each channel. */
export const MARKETPLACE_HOSTS: Readonly<Record<string, ReadonlySet<string>>> = {
  yandex: setOf("market.yandex.ru"),
  ozon: setOf("ozon.ru ozon.by ozon.kz ozon.com"),
};

/** Telegram links these without a scheme, though the Public Suffix List has no rule for them alone. */
export const TELEGRAM_ONLY_ZONES = setOf(`
  ton onion za bentley dabur dunlop goo helsinki juniper kerrylogistics lancaster lipsy pramerica redstone
  wolterskluwer xihuan`);

/** Zones that are no word in any reply: a name under one is an address however it is capitalised. */
export const SURE_ZONES = setOf("ru com org рф su kz ua uz cn xyz biz io ру");

/** Zones that a reader recognises even when the dot is spelled out. */
export const COMMON_ZONES = setOf(`
  ru com org рф su kz ua uz cn xyz biz io ру net by me cc co ly gg uk de eu us am kg tv ws pw app dev info pro top shop
  store online site club space website tech life link click market moscow fun live help vip рус бел ком орг сайт онлайн`);

/** How zones are said or spelled in Cyrillic. */
export const SPOKEN_ZONES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ру: "ru",
    ком: "com",
    нет: "net",
    нэт: "net",
    орг: "org",
    су: "su",
    эрэф: "рф",
    rf: "рф",
    эсю: "su",
    эрю: "ru",
    бай: "by",
    кз: "kz",
    ми: "me",
    ме: "me",
    инфо: "info",
    биз: "biz",
    шоп: "shop",
    стор: "store",
    про: "pro",
    топ: "top",
    клаб: "club",
  }),
);

/** Zones that are likelier a file's extension, a unit, or the first word after a missing space. */
export const DOUBTFUL_ZONES = setOf(`
  zip mov md py sh rs pl ps ai so cab java ml cm mm kg gr ms sm st pm am mg
  it in is to as at be by do no my me us im id you now how here new one next today call open read save buy free best
  play plus fast final love wow like got hot off run top help care style data name page email phone delivery review`);

/** Mail services that people name without a zone. */
export const MAIL_SERVICES = setOf(`
  gmail yandex ya mail inbox bk list rambler outlook hotmail yahoo icloud proton protonmail qq
  гмейл гмэйл гмаил гмайл джимейл джимэйл яндекс мейл мэйл маил майл рамблер`);
