import {
  canonicalEmail,
  canonicalHandle,
  canonicalPhone,
  entryFor,
  LONGEST_HOST,
  percentDecoded,
  placeOf,
} from "../canonical.js";
import type { Code } from "../messages.js";
import type { Fault, Setting } from "../page.js";
import { judgeEmail, judgePhone, judgeRows } from "../policy/contacts.js";
import { MARKETPLACE_HOSTS, SOCIAL_HOSTS } from "../words/hosts.js";
import { addressesIn, carriesPayload } from "./cargo.js";

/** A redirect inside a redirect inside a redirect is held unread. */
const DEEPEST = 2;
/** Punycode takes quadratic time, so an impossible host is not given to the URL parser. */
const OVERLONG_HOST = new RegExp(`^(?:https?:[/\\\\]*)?[^/?#]{${2 * LONGEST_HOST}}`, "i");

function judgeWeb(url: URL, setting: Setting, depth: number): Fault | undefined {
  const { policy, channel } = setting;
  const { host, path } = placeOf(url);
  const target = url.href;
  const value = entryFor(host, path);
  const fault = (code: Code): Fault => ({ code, value, target });
  if (url.username || url.password) return fault("link.userinfo");
  if (host.length > LONGEST_HOST) return fault("link.malformed");

  const rows = policy.places(host, path);
  if (url.hostname === `www.${host}`) rows.push(...policy.places(url.hostname, path));
  // Ozon excepts the seller's own site, but not messengers; Yandex Market takes no link that leaves it.
  const bannable =
    channel === "yandex" || setting.noOutsideLinks ? !MARKETPLACE_HOSTS[channel]?.has(host) : SOCIAL_HOSTS.has(host);
  const listing = judgeRows("link", value, rows, setting, bannable);
  if (listing) listing.target = target;
  if (listing && listing.code !== "rule.contact-banned") return listing;
  if (url.port) return fault("link.port");

  const tail = url.pathname + url.search + url.hash;
  if (tail.length > 1) {
    const cargo = percentDecoded(percentDecoded(percentDecoded(tail)));
    // The URL parser has resolved "/../"; what is left was encoded to get past it.
    if (/(?:^|[/\\])\.\.(?:[/\\;]|$)/.test(cargo)) return fault("link.malformed");
    // What the shop wrote down itself, such as "vk.com/my.shop", is no cargo.
    const listed = Math.max(...rows.map(({ value }) => value.length - `${value}/`.indexOf("/")));
    const isAsListed = cargo.slice(0, listed).toLowerCase() === path.slice(0, listed).toLowerCase();
    const rest = isAsListed ? cargo.slice(listed) : cargo;
    for (const inner of addressesIn(rest)) {
      if (depth >= DEEPEST || judgeUrl(inner, setting, depth + 1)) return fault("link.redirect");
    }
    if (carriesPayload(rest, setting)) return fault("link.payload");
  }
  return listing;
}

/** `mailto:`, `tel:` and Telegram's own scheme name a contact, which may be listed. */
function judgeOther(url: URL, setting: Setting): Fault | undefined {
  const target = url.href;
  const body = percentDecoded(url.pathname);
  const only = (...allowed: string[]): boolean => [...url.searchParams.keys()].every((key) => allowed.includes(key));
  let fault: Fault | undefined = { code: "link.scheme" };
  if (url.protocol === "mailto:") {
    const email = canonicalEmail(body);
    if (email) fault = judgeEmail(email, setting);
    if (!fault && (!only("subject") || carriesPayload(percentDecoded(url.search), setting)))
      fault = { code: "link.payload" };
  } else if (/^(?:tel|sms|callto):$/.test(url.protocol)) {
    const phone = canonicalPhone(body);
    if (phone && only()) fault = judgePhone(phone, setting);
  } else if (url.protocol === "tg:" && (url.hostname || body) === "resolve" && url.searchParams.size === 1) {
    const handle = canonicalHandle(url.searchParams.get("domain") ?? "");
    if (handle) fault = judgeUrl(`https://t.me/${handle.slice(1)}`, setting);
  }
  return fault && { ...fault, target };
}

/** A name and a port look like a scheme and a path. */
const HAS_SCHEME = /^[a-z][a-z\d+-]*:(?!\d{1,5}(?:[/?#]|$))|^[a-z][a-z\d+.-]*:\/\/|^(?:tel|sms):/i;

/** Judges an address in any scheme, or in none. */
export function judgeUrl(address: string, setting: Setting, depth = 0): Fault | undefined {
  const url =
    address.length > LONGEST_HOST && OVERLONG_HOST.test(address)
      ? null
      : URL.parse(HAS_SCHEME.test(address) ? address : `https://${address}`);
  if (!url) return { code: "link.malformed", target: address };
  return url.protocol === "https:" || url.protocol === "http:"
    ? judgeWeb(url, setting, depth)
    : judgeOther(url, setting);
}
