import { amidCyrillic } from "../scan/context.js";
import type { Span } from "../types.js";
import { NOT_NAMES, SITE_CUES } from "../words/addresses.js";
import { COMMON_ZONES, MAIL_SERVICES, SURE_ZONES } from "../words/hosts.js";
import { DOT_WORD } from "./extent.js";

/** Wording that introduces a zone without naming the dot. */
export const IN_ZONE = "в зоне|в домене|с окончанием|окончание|(?:на|в) конце|ending in|ends in";

const NAMES_THE_ZONE = new RegExp(IN_ZONE, "i");
const NAMES_THE_DOT = new RegExp(DOT_WORD, "i");
const BRACKETED_DOT = /[[({<].*[.a-zа-я].*[\])}>]/i;
const SPACED_DOT = /^ +\. *$/;
const EXPLAINED = /вместо \S+ точк|замените.{0,20}точк|(?:replace|swap).{0,30}dot/i;
const SIZE_OR_LANGUAGE = /^(?:size|eu|us|uk|xx+[ls]|en|eng)$/;

/** A name and a zone with something other than a plain dot between them. */
export interface SplitHost extends Span {
  name: string;
  joint: string;
  /** The zone in its usual spelling, and as it was written. */
  zone: string;
  written: string;
}

/** What speaks for the last label being a site's name. */
interface Evidence {
  label: string;
  latin: boolean;
  /** It is no ordinary word of the sentence. */
  standsOut: boolean;
  /** The wording calls it a site. */
  presented: boolean;
}

function withDotWord(text: string, host: SplitHost, { label, latin, standsOut }: Evidence): boolean {
  const { name, joint, zone, written, start } = host;
  if (/period|point/i.test(joint)) return zone === "com" || zone === "ru";
  if (SURE_ZONES.has(zone) || written === "net" || name === "t" || (latin && name.includes("."))) return true;
  // "The polka dot top".
  if (COMMON_ZONES.has(zone)) return standsOut || label.length > 9 || SITE_CUES.precedes(text, start);
  return standsOut && /^[a-z]/.test(written);
}

function withSpacedDot({ joint, zone, written }: SplitHost, { label, latin, standsOut, presented }: Evidence): boolean {
  if (SURE_ZONES.has(zone)) return latin || presented || written === written.toLowerCase();
  return latin && /^[a-z]+$/.test(written) && (standsOut || presented || label.length < 3 || joint === " . ");
}

function withNoDot(text: string, host: SplitHost, { label, latin, standsOut, presented }: Evidence): boolean {
  const { joint, zone, written, end } = host;
  if (written === "me" || label.length < 3) return /^(?:t|wa|vk|ok)$/.test(label) && text[end] === "/";
  if (EXPLAINED.test(text.slice(end, end + 50))) return true;
  if (joint === "-") return false;
  if (MAIL_SERVICES.has(label)) return SURE_ZONES.has(zone);
  const afterFullStop = joint === ". " && presented;
  if (written !== written.toLowerCase()) return afterFullStop && latin && SURE_ZONES.has(zone);
  if (written === "ру") return true;
  // "Доставка по всей рф", "не в ком".
  if (!latin) return written === "рф" && afterFullStop;
  if (SIZE_OR_LANGUAGE.test(label) || /[/(]/.test(joint)) return false;
  return zone === "ru" || zone === "com" || (standsOut && (presented || joint !== " "));
}

/** The plainer the disguise, the less the rest of the address has to prove. */
export function isDisguisedHost(text: string, host: SplitHost): boolean {
  const { name, joint, zone, written, start } = host;
  if (BRACKETED_DOT.test(joint)) return true;
  const label = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  if (NOT_NAMES.has(label) || !/[a-zа-яё]/.test(label)) return false;
  const latin = /^[\w-]+$/.test(label);
  const standsOut = latin && (/[-\d]/.test(label) || amidCyrillic(text, start, start));
  const evidence = { label, latin, standsOut, presented: SITE_CUES.within(text, start - 30, start) };
  if (NAMES_THE_DOT.test(joint)) return withDotWord(text, host, evidence);
  if (NAMES_THE_ZONE.test(joint)) return latin && SURE_ZONES.has(zone) && written !== "РФ";
  return SPACED_DOT.test(joint) ? withSpacedDot(host, evidence) : withNoDot(text, host, evidence);
}
