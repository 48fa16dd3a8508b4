import { domainToASCII } from "node:url";
import { tldts } from "../libraries.js";
import { skeleton } from "../scan/alphabet.js";
import { COMMON_ZONES, TELEGRAM_ONLY_ZONES } from "../words/hosts.js";

const verdicts = new Map<string, boolean>();

/** Whether a label, in any case, is a top-level domain. */
export function isZone(label: string): boolean {
  const zone = label.toLowerCase();
  if (COMMON_ZONES.has(zone) || TELEGRAM_ONLY_ZONES.has(zone) || zone.startsWith("xn--")) return true;
  // No Cyrillic zone is longer than "католик".
  if (zone.length < 2 || zone.length > 24 || /[\d_-]|[а-яё]{8}/.test(zone)) return false;
  let known = verdicts.get(zone);
  if (known === undefined) {
    if (verdicts.size > 5000) verdicts.clear();
    const ascii = domainToASCII(zone);
    known = ascii !== "" && tldts().parse(`a.b.${ascii}`).isIcann === true;
    verdicts.set(zone, known);
  }
  return known;
}

/** Whether a label only looks like a common zone, as "cоm" with a Cyrillic letter or a zero does. */
export function mimicsZone(label: string): boolean {
  if (label.length > 6) return false;
  const looks = skeleton(label).replaceAll("0", "o");
  return COMMON_ZONES.has(looks) || /^[rг][uиy]$|^p[uф]$/.test(looks);
}
