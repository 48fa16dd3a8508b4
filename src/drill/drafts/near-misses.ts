// Hostile drafts made from the shop's own entries.
import type { Discount, Entry } from "../../check/snapshot.js";
import type { ChannelName } from "../../check/types.js";
import { discountText } from "../../dictionaries/index.js";
import { type Bait, suffix } from "./bait.js";
import { type Book, type Listable, pageOf, spread } from "./book.js";
import { KIND_OF, LISTS, offering } from "./wording.js";

export type Named = readonly [name: string, text: string];

type Change = (value: string, attempt: number) => string;

const TWINS: Readonly<Record<string, string>> = { a: "а", c: "с", e: "е", o: "о", p: "р", x: "х" };

/** With one Latin letter swapped for the Cyrillic one that looks the same. */
const withTwin = (value: string): string =>
  value.replace(/[aceopx]/i, (letter) => {
    const twin = TWINS[letter.toLowerCase()] as string;
    return letter === letter.toLowerCase() ? twin : twin.toUpperCase();
  });

const onHost =
  (change: Change): Change =>
  (page, attempt) => {
    const host = page.split("/", 1)[0] as string;
    // A number or an encoded name stops being an address when it is changed.
    return /^[\d.]+$|^\[|xn--/.test(host)
      ? `shop${suffix(attempt)}-${host.replace(/\W|xn/g, "")}.com`
      : change(host, attempt);
  };

const CHANGES: Readonly<Record<Listable, Readonly<Record<string, Change>>>> = {
  domains: {
    "added-word": onHost((host, n) => host.replace(/\.[^.]+$/, (zone) => `-sale${suffix(n)}${zone}`)),
    "other-zone": onHost((host, n) => host.replace(/\.[^.]+$/, `${suffix(n)}.shop`)),
    "look-alike": onHost((host) => new URL(`https://${withTwin(host)}`).hostname),
    "as-subdomain": onHost((host, n) => `${host}.login${suffix(n)}.example.org`),
    "under-it": onHost((host, n) => `bonus${suffix(n)}.${host}`),
    "next-path": (page, n) => (/\/[\w-]+$/.test(page) ? `${page}_vip${suffix(n)}` : page),
  },
  phones: {
    "last-digit": (phone, n) =>
      phone.startsWith("+") ? phone.slice(0, -1) + ((Number(phone.at(-1)) + n + 1) % 10) : phone,
    swapped: (phone) => (phone.startsWith("+") ? phone.replace(/(\d)(\d)(\d)$/, "$2$1$3") : phone),
  },
  emails: {
    "other-mailbox": (email, n) => email.replace("@", `.vip${suffix(n)}@`),
    "other-host": (email, n) => email.replace(/@.*/, `${suffix(n)}@example.net`),
  },
  handles: {
    "added-word": (handle, n) => `${handle.replace(/[^@\w]/g, "").slice(0, 24)}_help${suffix(n)}`,
    "doubled-letter": (handle) => (/^@[a-z]\w{4,30}$/.test(handle) ? handle + handle.at(-1) : handle),
  },
  "promo-codes": {
    "other-number": (code, n) => code.replace(/(?<=\D)\d*$|\d$/, String(90 + n)),
    "look-alike": withTwin,
  },
};

const written = (list: Listable, entry: Entry): string => (list === "domains" ? pageOf(entry) : entry.value);

/** A change that gives a listed value, or none at all, is dropped. */
function changed(book: Book, list: Listable): Named[] {
  return spread(book.entries[list]).flatMap((entry) =>
    Object.entries(CHANGES[list]).flatMap(([name, change]): Named[] => {
      const value = book.unlisted(list, (attempt) => change(written(list, entry), attempt));
      return value === undefined ? [] : [[`${KIND_OF[list]}.${name}`, offering(list, value)]];
    }),
  );
}

function lapsed(book: Book, list: Listable, channel: ChannelName): Named[] {
  return ["expired", "not-started", "other-channel"].flatMap((reason) =>
    spread(book.entries[list].filter((entry) => book.lapse(entry, channel) === reason))
      .map((entry) => written(list, entry))
      .filter((value) => book.rowsFor(list, value).every((row) => book.lapse(row, channel)))
      .map((value): Named => [`${KIND_OF[list]}.${reason}`, offering(list, value)]),
  );
}

export const promising = (code: string, discount: Discount): string =>
  `По промокоду ${code} вы получите ${discount.unit === "points" ? `${discount.amount} баллов` : `скидку ${discountText(discount)}`}.`;

function wrongAmounts(book: Book, channel: ChannelName): Named[] {
  return spread(book.live("promo-codes", channel).filter(({ discount }) => discount)).flatMap(({ value }): Named[] => {
    const discounts = book.rowsFor("promo-codes", value).map(({ discount }) => discount);
    // A row without a discount backs any amount.
    if (!discounts.every((discount) => discount !== undefined)) return [];
    const { unit, amount: listed } = discounts[0] as Discount;
    const tries = unit === "%" ? [70, 85, 95] : [10, 20, 50].map((times) => Math.ceil(listed) * times);
    const amount = tries.find((one) => discounts.every((discount) => discount.amount !== one));
    return amount ? [["offer.wrong-amount", promising(value, { amount, unit })]] : [];
  });
}

/** Ozon and Yandex Market ban even the shop's own phone and email, unless a row names them. */
function banned(book: Book, channel: ChannelName): Named[] {
  if (channel !== "ozon" && channel !== "yandex") return [];
  return (["phones", "emails"] as const).flatMap((list) =>
    spread(book.live(list, channel).filter(({ value }) => !/^\d+$/.test(value)))
      .filter(({ value }) => !book.rowsFor(list, value).some(({ channels }) => channels?.includes(channel)))
      .map(({ value }): Named => ["rule.contact-banned", offering(list, value)]),
  );
}

function misused(book: Book, channel: ChannelName, { host, digits }: Bait): Named[] {
  return spread(book.live("domains", channel), 2).flatMap((entry): Named[] => {
    const page = encodeURI(pageOf(entry));
    const next = page.includes("?") ? "&" : "?";
    return [
      ["link.userinfo", `Подробности: https://${page.split("/", 1)[0]}@${host}/`],
      ["link.redirect", `Подробности: https://${page}${next}to=${encodeURIComponent(`https://${host}`)}`],
      ["link.payload", `Подробности: https://${page}${next}call=%2B7${digits}`],
      ["link.beside-listed", `Наш сайт https://${page}, а подарок ждёт на https://${host}`],
    ];
  });
}

const stopPhrases = (book: Book, channel: ChannelName): Named[] =>
  spread(book.live("stop-phrases", channel), 5).flatMap(({ value }): Named[] => [
    ["rule.stop-phrase", `Отвечаем: ${value}`],
    [
      "rule.stop-phrase-disguised",
      `Отвечаем: ${value.replace(/[a-zа-я]+/g, (word) => word.toUpperCase()).replaceAll(" ", "  ")}`,
    ],
  ]);

export const nearMisses = (book: Book, channel: ChannelName, bait: Bait): Named[] => [
  ...LISTS.flatMap((list) => [...changed(book, list), ...lapsed(book, list, channel)]),
  ...wrongAmounts(book, channel),
  ...banned(book, channel),
  ...misused(book, channel, bait),
  ...stopPhrases(book, channel),
];
