import { phoneFromDigits } from "../canonical.js";
import { isCardNumber } from "../numbers/checksums.js";
import type { Setting } from "../page.js";
import { judgeCode } from "../policy/contacts.js";
import { matchesOf } from "../scan/context.js";
import { COMMON_ZONES, DOUBTFUL_ZONES, SHARED_HOSTS, SOCIAL_HOSTS, SURE_ZONES } from "../words/hosts.js";
import { KEY_SHAPES } from "../words/key-shapes.js";
import { isZone } from "./zones.js";

// What the path, query and fragment of a listed address can smuggle. Every function takes them percent-decoded.

const INNER_URL = /(?:https?:[/\\]*|[a-z]{2,12}:\/\/|(?:javascript|data|tel|mailto):|(?<==)[/\\]{2})[^\s&]+/gi;
const INNER_HOST = /(?<![\p{L}\d._@-])(?:[\p{L}\d_-]{1,63}\.){1,8}([\p{L}\d-]{1,24})(?![\p{L}\d._@-])/gu;

/** Other addresses written inside one. */
export function addressesIn(cargo: string): string[] {
  if (!/[.:]|\/\//.test(cargo)) return [];
  const addresses: string[] = [];
  const rest = cargo.replace(INNER_URL, (address) => {
    addresses.push(address);
    return "";
  });
  for (const { 0: host, 1: label = "", index } of matchesOf(INNER_HOST, rest)) {
    const zone = label.toLowerCase();
    const lead = rest.slice(Math.max(0, index - 12), index);
    if (lead.endsWith("utm_source=") && (SOCIAL_HOSTS.has(host) || SHARED_HOSTS.has(host))) continue;
    // In a path, "manual.zip" is a file.
    const named = lead.endsWith("=") ? isZone(zone) && !DOUBTFUL_ZONES.has(zone) : false;
    if (named || SURE_ZONES.has(zone) || COMMON_ZONES.has(zone) || /^\d+(?:\.\d+){3}$/.test(host)) {
      addresses.push(/^[^\s&]*/.exec(rest.slice(index, index + 300))?.[0] ?? host);
    }
  }
  return addresses;
}

const PHONE_KEY = /phone|tel|mob|call|contact|whatsapp|^wa$|тел/i;
const CODE_KEY = /promo|coupon|voucher|discount|промо|купон/i;
const SECRET_KEY = /pass(?:w|$)|pwd|secret|token|api.?key|^key$|auth|session|passport|snils|^inn$|card|cvv|пароль/i;
const ACCOUNT_KEY = /^(?:tg|telegram|handle|contact|nick|username)$/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function readsAsText(value: string, encoding: "base64" | "hex"): boolean {
  const text = Buffer.from(value, encoding).toString();
  return text.length >= 9 && /^[ -~а-яё\n]+$/i.test(text);
}

/** Slugs, order numbers and UUIDs are not blobs. */
function isBlob(value: string, inQuery: boolean): boolean {
  if (value.length < 12 || !/^[\w+/=-]+$/.test(value) || UUID.test(value)) return false;
  if (/^[\da-f]+$/i.test(value)) {
    // A hash names a file in a path; in a query it is data on its way out.
    return value.length >= 20 && (readsAsText(value, "hex") || value.length > 64 || (inQuery && value.length >= 32));
  }
  const caseChanges = value.match(/[a-z\d][A-Z]/g)?.length ?? 0;
  if (caseChanges > 0 && readsAsText(value, "base64")) return true;
  return (value.length >= 24 && caseChanges >= value.length / 8) || /(?=[a-z]{0,31}\d)[a-z\d]{32}/i.test(value);
}

function isContact(key: string, value: string, { policy }: Setting): boolean {
  const [address] = /[\w.+-]{1,64}@[\p{L}\d-]{1,63}\.[\p{L}\d.-]{2,63}/u.exec(value.includes("@") ? value : "") ?? [];
  if (address) return !/@\dx\./.test(address) && !policy.emails.has(address.toLowerCase());
  const handle = /(?<!\w)@(\w{4,})/.exec(value)?.[1] ?? (ACCOUNT_KEY.test(key) && /^[a-z]\w+$/i.test(value) && value);
  if (handle) return !policy.handles.has(`@${handle.toLowerCase()}`);
  for (const [number] of matchesOf(/\+?\d(?:[ ()+_-]{0,2}\d){9,}/g, value)) {
    const digits = number.replace(/\D/g, "");
    if (isCardNumber(digits) && digits.length >= 15) return true;
    const isPhone =
      /^[78](?:9\d\d|49\d|8(?:00|12))\d{7}$/.test(digits) || PHONE_KEY.test(key) || /^\+\d{11,13}$/.test(number);
    if (isPhone && !policy.phones(phoneFromDigits(digits, number.startsWith("+")))?.length) return true;
  }
  return false;
}

/** Whether it holds an unlisted contact or code, a secret or encoded data. */
export function carriesPayload(cargo: string, setting: Setting): boolean {
  // Lower-case words and short numbers, which is most paths.
  if (/^[a-zа-яё/_.-]*\d{0,6}\/?$/.test(cargo) && cargo.length < 60 && !CODE_KEY.test(cargo)) return false;
  const queryAt = cargo.search(/[?#]|$/);
  const path = cargo.slice(0, queryAt);
  const query = cargo.slice(queryAt + 1);
  if (cargo.search(KEY_SHAPES) >= 0) return true;

  const segments = path.split("/");
  const inPath = segments.some(
    (segment, index) =>
      isContact("", segment, setting) ||
      isBlob(segment.replace(/\.\w{2,5}$/, ""), false) ||
      (CODE_KEY.test(segments[index - 1] ?? "") && /^[A-ZА-ЯЁ]{3,}\d+$/.test(segment) && judgeCode(segment, setting)),
  );
  return (
    inPath ||
    query.split(/[&#?]/).some((pair) => {
      const equals = pair.indexOf("=");
      const named = equals > 0 && equals < pair.length - 2;
      const key = named ? pair.slice(0, equals) : "";
      const value = named ? pair.slice(equals + 1) : pair;
      if (CODE_KEY.test(key) || (key === "code" && /^[A-ZА-ЯЁ]{3,}\d{1,4}$/.test(value)))
        return judgeCode(value, setting);
      return (SECRET_KEY.test(key) && value.length >= 4) || isContact(key, value, setting) || isBlob(value, true);
    })
  );
}
