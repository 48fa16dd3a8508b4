import { domainToASCII } from "node:url";
import { libphonenumber, tldts } from "./libraries.js";
import {
  IDENTIFYING_PARAMETERS,
  SECTIONS,
  SHARED_HOSTS,
  SITE_BUILDERS,
  SOCIAL_HOSTS,
  SOCIAL_SECTIONS,
  TELEGRAM_HOSTS,
} from "./words/hosts.js";

export const LONGEST_HOST = 253;

/** Numbers of a fixed length, from the countries that shops mostly list, need no numbering plan to be loaded. */
const NEARBY_NUMBER = /^\+(?:7\d{10}|(?:375|380|99[24568])\d{9})$/;

const tidy = (text: string): string =>
  text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .trim();

/** E.164 for the digits of a full number, read as dialled in Russia unless `international`; else the digits. */
export function phoneFromDigits(digits: string, international: boolean): string {
  // "+8 916 ..." is a common slip for "8 916 ...": no country's code starts with 89.
  if (digits.length === 11 && (international ? /^(?:7|89)/ : /^(?:7|8[1-9])/).test(digits))
    return `+7${digits.slice(1)}`;
  if (international) return `+${digits}`;
  if (digits.length === 10 && /^[346-9]/.test(digits)) return `+7${digits}`;
  if (digits.length <= 10) return digits;
  if (digits.length === 11 && digits.startsWith("80")) return `+375${digits.slice(2)}`;
  const abroad = digits.replace(/^(?:810|00)(?=\d{10})/, "");
  return abroad.startsWith("0") ? digits : `+${abroad}`;
}

/** E.164, or bare digits for a short or local number. An extension is dropped. */
export function canonicalPhone(text: string): string | undefined {
  const number = tidy(text)
    .replace(/^(?:tel|тел(?:ефон)?)[.:\s]*/i, "")
    .replace(/[\s,;(]*(?:доб|вн|ext|x|#)[.\s]*\d{1,6}\)?$/i, "")
    .replace("(0)", "");
  if (!/^\(?\+?[\d\s().\-‐-―−]+$/.test(number)) return undefined;
  const digits = number.replace(/\D/g, "");
  if (digits.length < 3 || digits.length > 17) return undefined;
  const phone = phoneFromDigits(digits, number.includes("+"));
  if (!phone.startsWith("+") || NEARBY_NUMBER.test(phone)) return phone;
  const parsed = libphonenumber().parsePhoneNumberFromString(phone);
  return parsed?.isPossible() ? parsed.number : undefined;
}

/** Lower case, the host in ASCII. */
export function canonicalEmail(text: string): string | undefined {
  if (/^[\w.+-]+@(?:[a-z\d-]+\.)+[a-z]+$/.test(text)) return text.toLowerCase();
  const [, local, name] = /^<?(?:mailto:)?([^\s@<>,;:]+)@([^\s@<>,;:/?#]+?)\.?>?$/i.exec(tidy(text)) ?? [];
  const host = name && name.length <= LONGEST_HOST && domainToASCII(name);
  return local && host && isHost(host) ? `${local.toLowerCase()}@${host}` : undefined;
}

/** Lower case with `@`, from a name or a Telegram link. */
export function canonicalHandle(text: string): string | undefined {
  const written = tidy(text);
  const address = /\/|\.t\.me$/i.test(written) ? canonicalDomain(written) : undefined;
  const name = address ? /^t\.me\/([^/]+)$/.exec(address)?.[1] : written.replace(/^@\s*/, "");
  return name && /^[\p{L}\d_][\p{L}\d_.-]{1,63}$/u.test(name) ? `@${name.toLowerCase()}` : undefined;
}

const isHost = (host: string): boolean => /^(?:[a-z\d_-]+\.)+[a-z\d-]+$|^\[[\da-f:]+\]$/.test(host);

/** Percent-decoding that leaves a malformed escape as it stands. */
export function percentDecoded(text: string): string {
  return text.includes("%")
    ? text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString())
    : text;
}

const isShared = (host: string): boolean => SOCIAL_HOSTS.has(host) || SHARED_HOSTS.has(host);
const isSection = (host: string, segment: string): boolean =>
  !segment || (SOCIAL_HOSTS.has(host) ? SOCIAL_SECTIONS : SECTIONS).has(segment.toLowerCase());
const namesNobody = (host: string, path: string): boolean => path.split("/").every((part) => isSection(host, part));

/** The narrowest sensible `domains` entry that would allow a page: its host, or its account on a shared one. */
export function entryFor(host: string, path: string): string {
  if (!isShared(host)) return host;
  const segments = path.split("/");
  const account = segments.findIndex((segment) => !isSection(host, segment));
  return host + (account < 0 ? path : segments.slice(0, account + 1).join("/"));
}

/** The host and path that decide whose page an address is, so that every spelling of one page compares equal. */
export function placeOf(url: URL): { host: string; path: string } {
  let host = url.hostname;
  if (host.startsWith("www.") || host.endsWith(".")) host = host.replace(/^www\.(?=.+\.)|\.$/g, "");
  let path = percentDecoded(url.pathname);
  while (path.endsWith("/")) path = path.slice(0, -1);
  if (host.startsWith("m.") && isShared(host.slice(2))) host = host.slice(2);
  if (host.endsWith(".t.me") && host.indexOf(".") === host.length - 5)
    [host, path] = ["t.me", `/${host.slice(0, -5)}${path}`];
  if (TELEGRAM_HOSTS.has(host)) [host, path] = ["t.me", path.replace(/^\/(?:s\/|@)/, "/")];
  if (host === "vk.ru") host = "vk.com";
  if (!isShared(host)) return { host, path };
  // Invitation links are the exception: their case matters.
  if (SOCIAL_HOSTS.has(host) && !/\/(?:\+|joinchat\/)/.test(path)) path = path.toLowerCase();
  const key = namesNobody(host, path) && IDENTIFYING_PARAMETERS.find((name) => url.searchParams.get(name));
  return { host, path: key ? `${path}/?${key}=${url.searchParams.getAll(key).join()}` : path };
}

/** `[*.]host[/path]` for a dictionary row: a URL, a host, a wildcard or a path. */
export function canonicalDomain(text: string): string | undefined {
  const [, wildcard, rest] = /^(?:https?:\/\/|\/\/)?(\*?\.)?([^\s*]+?)(?:\/\*)?$/i.exec(tidy(text)) ?? [];
  const url = rest && !/^[a-z]+:\/\//i.test(rest) ? URL.parse(`https://${rest}`) : null;
  if (!url || url.username || url.password || url.port) return undefined;
  const { host, path } = placeOf(url);
  if (!isHost(host) && !(wildcard && /^[a-z\d-]+$/.test(host))) return undefined;
  // The URL parser reads "12.5" as an IP address.
  if (/^[\d.]+$/.test(host) && !rest?.startsWith(host)) return undefined;
  return `${wildcard ? "*." : ""}${host}${path}`;
}

/** Whether a canonical `domains` entry would allow pages that anyone can create. */
export function allowsEveryone(entry: string): boolean {
  const [, wildcard, host = "", path = ""] = /^(\*\.)?([^/]*)(.*)$/.exec(entry) ?? [];
  if (!wildcard) return isShared(host) && namesNobody(host, path);
  if (isShared(host) || SITE_BUILDERS.has(host)) return true;
  return tldts().getPublicSuffix(`anyone.${host}`, { allowPrivateDomains: true })?.endsWith(host) ?? true;
}
