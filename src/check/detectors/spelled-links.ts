import { DOT_WORD, labelsBefore, THEN, tailEnd, typed } from "../addresses/extent.js";
import { settleIfMailed, settleLink } from "../addresses/settle-host.js";
import { isZone, mimicsZone } from "../addresses/zones.js";
import type { Detector, Page } from "../page.js";
import { amidCyrillic, matchAt, standsAt } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import { NOT_NAMES, SITE_CUES } from "../words/addresses.js";
import { COMMON_ZONES, MAIL_SERVICES, SPOKEN_ZONES, SURE_ZONES } from "../words/hosts.js";

const IN_ZONE = "в зоне|в домене|с окончанием|окончание|(?:на|в) конце|ending in|ends in";
const ZONE_AFTER = new RegExp(
  String.raw`(?:\.|${DOT_WORD})${THEN}[\s\])}>"»*_-]{0,4}(эр эф|эс ю|эр ю|р[ .-][фу]|r[ .-]u|c[ .-]o[ .-]m|n[ .-]e[ .-]t|o[ .-]r[ .-]g|[a-zа-яё]{2,12})(?![a-zа-яё\d])`,
  "iy",
);
const DOT_BEFORE = new RegExp(
  String.raw`(?<=[a-zа-яё\d](»?${THEN}[\s,[({<"«*_-]{0,4}(?:\.|${DOT_WORD}|${IN_ZONE})${THEN}[\s\])}>"»*_-]{0,4}|[^a-zа-яё\d\n]{1,5}))`,
  "iy",
);
const SPELLED_PATH =
  /(?: ?(?:\/|[[(]?(?:сл[эе]ш|slash|дробь|косая черта)[\])]?) ?[\w+@-]+(?: (?:нижнее )?(?:подч[её]ркивание|underscore) \w+)*)+/iy;
const SCHEME_BEFORE = /(?<=(h[tx]{2}ps? ?\[?:\]? ?\/ ?\/ ?))/iy;
const HINT = /вместо \S+ точк|замените.{0,20}точк|(?:replace|swap).{0,30}dot/i;
const GOES_ON = /[._-]\w| ?\d/y;
const IS_WORD = new RegExp(`${DOT_WORD}|${IN_ZONE}`, "i");

/** The plainer the disguise, the less the rest of the address has to prove. */
function isDisguise(
  page: Page,
  joint: string,
  name: string,
  zone: string,
  written: string,
  start: number,
  zoneEnd: number,
): boolean {
  const last = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  if (/[[({<].*[\])}>]/.test(joint) && /[.a-zа-я]/i.test(joint)) return true;
  if (NOT_NAMES.has(last) || !/[a-zа-яё]/.test(last)) return false;
  const latin = /^[\w-]+$/.test(last);
  const presented = SITE_CUES.within(page.text, start - 30, start);
  const standsOut = latin && (/[-\d]/.test(last) || amidCyrillic(page.text, start, start));
  if (IS_WORD.test(joint)) {
    if (/зоне|домене|оконч|конце$|end/i.test(joint.trim())) return latin && SURE_ZONES.has(zone) && written !== "РФ";
    if (/period|point/i.test(joint)) return zone === "com" || zone === "ru";
    if (SURE_ZONES.has(zone) || written === "net" || name === "t" || (latin && name.includes("."))) return true;
    return COMMON_ZONES.has(zone)
      ? standsOut || SITE_CUES.precedes(page.text, start) || last.length > 9
      : latin && standsOut && /^[a-z]/.test(written);
  }
  const lower = written === written.toLowerCase();
  if (/^ +\. *$/.test(joint)) {
    return SURE_ZONES.has(zone)
      ? latin || lower || presented
      : latin && lower && /^[a-z]/.test(written) && (standsOut || presented || last.length < 3 || joint === " . ");
  }
  if (written === "me" || last.length < 3) return /^(?:t|wa|vk|ok)$/.test(last) && page.text[zoneEnd] === "/";
  if (HINT.test(page.text.slice(zoneEnd, zoneEnd + 50))) return true;
  if (joint === "-") return false;
  if (MAIL_SERVICES.has(last)) return SURE_ZONES.has(zone);
  if (!lower) return joint === ". " && latin && presented && SURE_ZONES.has(zone);
  if (written === "ру") return true;
  // "Доставка по всей рф", "не в ком", "размер 44 ru".
  if (!latin) return written === "рф" && joint === ". " && presented;
  if (/^(?:size|eu|us|uk|xx+[ls]|en|eng)$/.test(last) || /[/(]/.test(joint)) return false;
  return (
    written === "ru" ||
    written === "com" ||
    written === "ком" ||
    (joint !== " " && standsOut) ||
    (standsOut && presented)
  );
}

function read(page: Page, mark: Mark): void {
  const { text } = page;
  let zoneStart = mark.start;
  let zoneEnd = mark.end;
  if (mark.signs & Sign.SpelledDot) {
    const dot = mark.start + Math.max(0, text.slice(mark.start, mark.end).lastIndexOf("точка"));
    const [all, label] = matchAt(ZONE_AFTER, text, dot) ?? [];
    if (!all || !label) return;
    zoneEnd = dot + all.length;
    zoneStart = zoneEnd - label.length;
  }
  const written = text.slice(zoneStart, zoneEnd).replace(/[ .-]/g, "");
  const zone = SPOKEN_ZONES.get(written.toLowerCase()) ?? written.toLowerCase();
  if (!isZone(zone) && !(/[a-z]/.test(zone) && mimicsZone(zone))) return;
  const joint = matchAt(DOT_BEFORE, text, zoneStart)?.[1];
  const labels = joint && labelsBefore(text, zoneStart - joint.length);
  if (!joint || !labels || (joint === "." && !/[\s[({]/.test(labels))) return;
  let start = zoneStart - joint.length - labels.length;
  if (page.isClaimed(zoneStart - joint.length - 1, zoneEnd)) return;
  const name = typed(labels);
  const host = `${name}.${zone}`;
  if (!joint.includes("\n") && /[.a-zа-я]|^ $/i.test(joint) && settleIfMailed(page, start, zoneEnd, host)) return;
  if (joint !== "." && !isDisguise(page, joint, name, zone, written, start, zoneEnd)) return;

  const plainEnd = tailEnd(text, zoneEnd);
  const tail =
    plainEnd > zoneEnd + 1 ? text.slice(zoneEnd, plainEnd) : (matchAt(SPELLED_PATH, text, zoneEnd)?.[0] ?? "");
  start -= matchAt(SCHEME_BEFORE, text, start)?.[1]?.length ?? 0;
  const path = typed(tail)
    .replace(/ ?[[(]?(?:сл[эе]ш|slash|дробь|косая черта)[\])]? /gi, "/")
    .replaceAll(" ", "");
  settleLink(page, start, zoneEnd + tail.length, host + path);
}

/** Addresses with a dot that is spelled, bracketed or spaced. */
export const spelledLinks: Detector = {
  wakesOn: Sign.SpelledDot,
  find(page) {
    const { marks, text } = page;
    // From the right, since the last zone of "shop dot com dot ru" ends the address.
    for (let index = marks.length - 1; index >= 0; index--) {
      const mark = marks[index] as Mark;
      if (mark.claimed) continue;
      // The last dot may be a plain one: "shop точка evil.ru".
      const isLast = mark.signs & Sign.Zone && text[mark.start - 1] === ".";
      if (mark.signs & Sign.SpelledDot || (isLast && page.shows(Sign.SpelledDot, mark.start - 60, mark.start)))
        read(page, mark);
    }
  },
};

/** Addresses with a space or any other symbol for the dot, which only the best-known zones give away. */
export const dotlessLinks: Detector = {
  wakesOn: Sign.Zone,
  find(page) {
    for (const mark of page.marks) {
      // "manual_ru.pdf" and "ru-RU" go on.
      if (mark.signs & Sign.Zone && !mark.claimed && !standsAt(GOES_ON, page.text, mark.end)) read(page, mark);
    }
  },
};
