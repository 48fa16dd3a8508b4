import { IN_ZONE, isDisguisedHost } from "../addresses/disguises.js";
import { DOT_WORD, labelsBefore, SPELLED_UNDERSCORE, THEN, tailEnd, typed } from "../addresses/extent.js";
import { settleIfMailed, settleLink } from "../addresses/settle-host.js";
import { isZone, mimicsZone } from "../addresses/zones.js";
import type { Detector, Page } from "../page.js";
import { matchAt, standsAt } from "../scan/context.js";
import { type Mark, Sign } from "../scan/signs.js";
import { SPOKEN_ZONES } from "../words/hosts.js";

const AFTER_DOT = String.raw`${THEN}[\s,\])}>"»*_-]{0,4}`;
const ZONE_AFTER = new RegExp(
  String.raw`(?:\.|${DOT_WORD})${AFTER_DOT}(эр эф|эс ю|эр ю|р[ .-][фу]|r[ .-]u|c[ .-]o[ .-]m|n[ .-]e[ .-]t|o[ .-]r[ .-]g|[a-zа-яё]{2,12})(?![a-zа-яё\d])`,
  "iy",
);
const DOT_BEFORE = new RegExp(
  String.raw`(?<=[a-zа-яё\d](»?${THEN}[\s,[({<"«*_-]{0,4}(?:\.|${DOT_WORD}|${IN_ZONE})${AFTER_DOT}|[^a-zа-яё\d\n]{1,5}))`,
  "iy",
);
const SPELLED_PATH = new RegExp(
  String.raw`(?: ?(?:\/|[[(]?(?:сл[эе]ш|slash|дробь|косая черта)[\])]?) ?[\w+@-]+(?:${SPELLED_UNDERSCORE}\w+)*)+`,
  "iy",
);
const SCHEME_BEFORE = /(?<=(h[tx]{2}ps? ?\[?:\]? ?\/ ?\/ ?))/iy;
const GOES_ON = /[._-]\w| ?\d/y;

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
  if (joint !== "." && !isDisguisedHost(text, { start, end: zoneEnd, name, joint, zone, written })) return;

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
    // "manual_ru.pdf" and "ru-RU" go on.
    page.each(Sign.Zone, (_, mark) => standsAt(GOES_ON, page.text, mark.end) || read(page, mark));
  },
};
