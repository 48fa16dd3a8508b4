import { isIPv6 } from "node:net";

// Facts from TDLib: LinkManager::check_link, and parse_url in tdutils.
const APP_SCHEME = /^(tg|ton|tonsite):(?:\/\/)?/i;
const PARTS = /^(?:([^:/?#@[\]]*):\/\/)?([^/?#]*)(.*)$/s;
const WEB_HOST = /^(?:[-a-z0-9._!$,~*'();&+=\u0080-\uffff]|%[0-9a-f]{2})+$/;
const APP_HOST = /^[-a-z0-9_]+$/;
const TON_SITE_HOST = /^[-a-z0-9_.]+$/;
const USUAL = /^https?:\/\/[-a-z0-9]+\.[-a-z0-9.]+\/[!-\uffff]*$/;

interface Address {
  scheme: string | undefined;
  userinfo: string;
  host: string;
  port: number | undefined;
  path: string;
}

/** TDLib counts NUL and the vertical tab as spaces, and not the form feed. Past the end reads as NUL. */
export function isSpaceAt(text: string, offset: number): boolean {
  const code = text.charCodeAt(offset) || 0;
  return code === 32 || code === 0 || code === 13 || (code >= 9 && code <= 11);
}

export function lowerAscii(text: string): string {
  return /[A-Z]/.test(text) ? text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : text;
}

/** The address that Telegram opens for an explicit target, or nothing where it leaves only the label. */
export function telegramLink(target: string): string | undefined {
  if (USUAL.test(target)) return target;
  const app = APP_SCHEME.exec(target);
  const address = parseAddress(app ? target.slice(app[0].length) : target);
  if (!address) return undefined;
  const { scheme, userinfo, host, port, path } = address;
  if (app) {
    const name = (app[1] as string).toLowerCase();
    if (scheme || userinfo || port || !(name === "tonsite" ? TON_SITE_HOST : APP_HOST).test(host)) return undefined;
    return `${name}://${host}${path[1] === "?" ? path.slice(1) : path}`;
  }
  if (!host.includes(".") && host[0] !== "[") return undefined;
  return `${scheme ?? "http"}://${userinfo && `${userinfo}@`}${host}${port ? `:${port}` : ""}${path}`;
}

function parseAddress(text: string): Address | undefined {
  const [, written, authority = "", rest = ""] = PARTS.exec(text) ?? [];
  const scheme = written === undefined ? undefined : lowerAscii(written);
  if (scheme !== undefined && scheme !== "http" && scheme !== "https") return undefined;

  const at = authority.lastIndexOf("@");
  const colon = authority.lastIndexOf(":");
  let port: number | undefined;
  if (colon > Math.max(0, at, authority.lastIndexOf("]"))) {
    const digits = authority.slice(colon + 1);
    port = /^\d+$/.test(digits) ? Number(digits) : 0;
    if (port < 1 || port > 65_535) return undefined;
  }
  const host = lowerAscii(authority.slice(at + 1, port ? colon : undefined));
  const bracketed = host.startsWith("[") && host.endsWith("]");
  if (bracketed ? host.includes("%") || !isIPv6(host.slice(1, -1)) : host === "." || !WEB_HOST.test(host)) {
    return undefined;
  }

  let end = rest.length;
  while (end > 0 && isSpaceAt(rest, end - 1)) end--;
  const path = rest.slice(0, end).replace(/[\0- ]/g, encodeURIComponent);
  return {
    scheme,
    userinfo: authority.slice(0, Math.max(0, at)),
    host,
    port,
    path: path[0] === "/" ? path : `/${path}`,
  };
}
