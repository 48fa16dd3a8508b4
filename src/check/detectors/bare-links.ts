import { hostEnd, hostStart, tailEnd, withoutGluedWords } from "../addresses/extent.js";
import { settleIfMailed, settleLink } from "../addresses/settle-host.js";
import { isZone, mimicsZone } from "../addresses/zones.js";
import { linkify } from "../libraries.js";
import type { Detector, Page } from "../page.js";
import { shapeAt } from "../scan/alphabet.js";
import { amidCyrillic, matchAt } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import { EDITIONS, NOT_NAMES, SITE_CUES, VERSION_CUES } from "../words/addresses.js";
import { COMMON_ZONES, DOUBTFUL_ZONES, SURE_ZONES } from "../words/hosts.js";

const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.|$)){4}$/;
const CAPITALISED = /^[A-ZА-ЯЁ][a-zа-яё]+$/;
const RUN_ON_RF = /^(?!.на ).{3} [а-яё]+(?:[еиую]|[аяоы][мхй])\.РФ [а-яё]/;
const FILE_ZONES = /^(?:zip|mov|md|py|sh|rs|pl|ps|ai|so|cab|java)$/;
const CHINESE_HOST = /(?<=([\u4e00-\u9fff]{1,8}))\.(?:com|cn|net|org|中国)/y;

/** How many of the labels make up a host; the rest are the next sentence. */
function hostLength(labels: readonly string[]): number {
  for (let count = labels.length; count >= 2; count--) {
    const zone = labels[count - 1] as string;
    const previous = labels[count - 2] as string;
    if (count > 2 && CAPITALISED.test(zone) && SURE_ZONES.has(previous) && !SURE_ZONES.has(zone.toLowerCase()))
      continue;
    if (isZone(zone) || (/[a-z]{2}|^т$/i.test(previous) && mimicsZone(zone))) return count;
  }
  return 0;
}

/** Tells "lamps.shop" from "thanks.it works" and "г.Москва" by what a reader would make of it. */
function readsAsAddress(page: Page, labels: readonly string[], start: number, end: number): boolean {
  const { text, setting } = page;
  const written = labels.at(-1) as string;
  const zone = written.toLowerCase();
  const name = (labels.at(-2) as string).toLowerCase();
  // "По всей стране.РФ покрываем целиком": a word with a case ending, then a sentence about the country.
  if (written === "РФ" && RUN_ON_RF.test(text.slice(start - 4, end + 3))) return SITE_CUES.precedes(text, start);
  if (SURE_ZONES.has(zone)) return name.length > 1 || /^[a-z]/.test(name) || written === "ru" || written === "com";
  if (labels[0]?.toLowerCase() === "www" || /^\/[\w@+]/.test(text.slice(end, end + 2)) || !isZone(zone)) return true;
  if (labels.length > 2 && /^(?:t\.me|(?:co|com|org|net)\.[a-z]{2})$/.test(`${name}.${zone}`)) return true;
  if (name.length < 2 || !/\D/.test(name) || NOT_NAMES.has(name)) return false;
  const host = labels.join(".");
  if (setting.policy.terms.has(host) && !COMMON_ZONES.has(zone)) return false;
  if (name.length > 3 && SITE_CUES.precedes(text, start)) return true;
  if (FILE_ZONES.test(zone)) return false;
  if (page.source.includes(host.toLowerCase())) return true;
  const latin = /^[\w-]+$/.test(name);
  if (CAPITALISED.test(written)) {
    if (EDITIONS.test(labels.at(-2) as string)) return false;
    return latin && name.length > 2 && COMMON_ZONES.has(zone) && /[a-z]/.test(zone) && amidCyrillic(text, start, end);
  }
  if (/[а-яё]/.test(zone)) return latin || /[а-яё]{3}-[а-яё]{3}|\d/.test(name);
  if (!latin) return COMMON_ZONES.has(zone) && written === zone && !DOUBTFUL_ZONES.has(zone);
  if (DOUBTFUL_ZONES.has(zone) || (written !== zone && !COMMON_ZONES.has(zone))) {
    if (!/[-\d]/.test(name) && name.length < 11 && !amidCyrillic(text, start, end) && zone !== "net") return false;
  }
  // Beyond the zones that everybody knows, an address is what chat widgets turn into a link.
  return COMMON_ZONES.has(zone) || /^(?:onion|ton|xn--.+)$/.test(zone) || linkify().test(`name.${zone}`, "url");
}

/** Reads the run of host characters around a dot, and returns where it ends. */
function read(page: Page, { start: dot }: Mark): number {
  const { text } = page;
  const chinese = shapeAt(text, dot - 1) ? undefined : matchAt(CHINESE_HOST, text, dot)?.[1];
  const start = chinese ? dot - chinese.length : hostStart(text, dot);
  const runEnd = hostEnd(text, dot);
  if (start === dot || runEnd <= dot + 1) return dot;
  const run = withoutGluedWords(text.slice(start, runEnd));
  let host = run;
  if (shapeAt(text, start) & Sign.Digit && IPV4.test(run)) {
    const hasTail = tailEnd(text, runEnd) > runEnd;
    if (
      !hasTail &&
      (VERSION_CUES.within(text, start - 30, start) || /^\d{1,2}(?:\.\d{1,2}){3}$/.test(run)) &&
      !SITE_CUES.precedes(text, start)
    )
      return runEnd;
  } else {
    const labels = run.replace(/(?<=\.(?:ru|com))[_-][^.]*$/i, "").split(".");
    labels.length = hostLength(labels);
    if (labels.length === 0) return runEnd;
    host = labels.join(".");
    if (settleIfMailed(page, start, start + host.length, host)) return runEnd;
    // "@my.shop" is an account.
    if (text[start - 1] === "@" && !SURE_ZONES.has(labels.at(-1) as string) && text[runEnd] !== "/") return runEnd;
    if (!readsAsAddress(page, labels, start, start + host.length)) return runEnd;
  }
  const end = tailEnd(text, start + host.length);
  settleLink(page, start, end, text.slice(start, end));
  return runEnd;
}

/** Addresses written with no scheme. */
export const bareLinks: Detector = { wakesOn: Sign.Dot, find: (page) => page.each(Sign.Dot, read) };
