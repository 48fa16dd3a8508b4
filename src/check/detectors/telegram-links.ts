import { judgeUrl } from "../addresses/judge-url.js";
import { isZone } from "../addresses/zones.js";
import type { Fault, Hit, Setting } from "../page.js";
import { judgeEmail, judgeHandle } from "../policy/contacts.js";
import { endOf, matchAt } from "../scan/context.js";
import type { View } from "../scan/view.js";
import type { Span } from "../types.js";

// What Telegram makes clickable, whatever a reader would think of it. The rules follow TDLib's MessageEntity.cpp, and
// err towards finding more.

/** Nearly everything from U+00C0 up belongs to a host, emoji included. */
const HOST_UNIT = String.raw`[\w.~\u00c0-\u167f\u1681-\u1fff\u200c-\u200d\u2010-\u2015\u2070-\u2fff\u3001-\uffff-]`;
const HOST_AROUND = new RegExp(`(?<=(${HOST_UNIT}*))${HOST_UNIT}*`, "y");
const PATH = /(?::\d+)?(?:[/?#][^\s<>"«»\u200b\u200e\u200f\u2016-\u206f]*)?/y;
const SCHEME_BEFORE = /(?<=((?:https?|ftp|tonsite):\/\/))/iy;
const USERINFO_BEFORE = /(?<=([^\s/[\]{}()'`<>"@«»]{1,256})@)/y;
const MAILBOX = /(?:^|[^\w.+-])([\w.+-]+)$/;
const ANCHOR = /\.(?=\S)|@|(?<=tg|ton):(?=\/\/[\w-])/gi;
const SHORT_NAMES = /^(?:gif|nft|pic|ufc|vid)$/;
const MENTION = /(?<![\p{L}\p{N}_])@(\w{3,32})(?![\p{L}\p{N}_])/uy;

function isLinked(host: string): boolean {
  if (/^\d{1,3}(?:\.\d{1,3}){3}$/.test(host))
    return host.split(".").every((part) => Number(part) < 256 && !/^0\d/.test(part));
  const [name = "", zone = ""] = host.split(".").slice(-2);
  if (name.includes("_")) return false;
  const lower = zone.toLowerCase();
  // A capital and then small letters is taken for the start of a sentence.
  return (zone === lower || zone.slice(1) !== lower.slice(1)) && !host.includes("..") && isZone(lower);
}

/** Where a path ends once its unmatched closing bracket and trailing punctuation are gone. */
function pathEnd(text: string, from: number): number {
  const limit = endOf(PATH, text, from);
  let depth = 0;
  let end = from;
  for (; end < limit; end++) {
    if ("([{".includes(text.charAt(end))) depth++;
    else if (")]}".includes(text.charAt(end)) && --depth < 0) break;
  }
  while (end > from && ".:;,('?!`".includes(text.charAt(end - 1))) end--;
  return end;
}

/** Judges the address around a dot, and returns where it ends. */
function readAddress({ text, origin }: View, dot: number, setting: Setting, hits: Hit[]): number {
  const around = matchAt(HOST_AROUND, text, dot) as RegExpExecArray;
  let start = dot - (around[1] as string).length;
  let end = dot + around[0].length;
  const runEnd = end;
  while (text[end - 1] === "." && end > start) end--;
  // Digits after a colon may be taken for the port of whatever came before.
  if (text[start - 1] === ":" && /^\d+\.\d+(?:\.\d+){3}$/.test(text.slice(start, end)))
    start = text.indexOf(".", start);
  while (text[start] === "." && start < end && text[start - 1] !== "@") start++;
  const host = text.slice(start, end);
  if (!host.includes(".") || text[runEnd] === "@") return runEnd;

  const userinfo = matchAt(USERINFO_BEFORE, text, start)?.[1];
  if (userinfo) start -= userinfo.length + 1;
  else if (text[start - 1] === "@" && /^[\w.]+$/.test(host) && !/[@/]/.test(text.charAt(start - 2))) return runEnd;
  const scheme = matchAt(SCHEME_BEFORE, text, start)?.[1];
  const mailbox = !scheme && userinfo && /\.[a-z]{2,8}$/i.test(host) && MAILBOX.exec(userinfo)?.[1];
  if (!scheme && !mailbox && !isLinked(host)) return runEnd;
  const tail = end === runEnd ? pathEnd(text, end) : end;
  start -= scheme?.length ?? 0;
  let fault: Fault | undefined;
  if (mailbox && tail === end) {
    fault = judgeEmail(`${mailbox}@${host}`.toLowerCase(), setting);
    // With anything stuck to its front, "Почта:info@shop.ru", Telegram opens the host instead.
    if (userinfo !== mailbox && userinfo !== `mailto:${mailbox}`) fault ??= judgeUrl(host, setting);
  } else {
    // A browser would end the host at a backslash, but Telegram goes on to the "@".
    fault = judgeUrl(
      `${scheme ? "" : "http://"}${text.slice(start, tail).replace(/\\(?=[^/]{0,256}@)/g, "%5C")}`,
      setting,
    );
  }
  if (fault) hits.push({ ...origin(start, tail), fault });
  return Math.max(runEnd, tail);
}

/** Finds what Telegram would link in a cleaned text, outside the spans that are already `judged`. */
export function findTelegramLinks(view: View, setting: Setting, hits: Hit[], judged: Span[]): void {
  const { text } = view;
  if (judged.length > 1) judged.sort((a, b) => a.start - b.start);
  let next = 0;
  ANCHOR.lastIndex = 0;
  while (ANCHOR.test(text)) {
    const at = ANCHOR.lastIndex - 1;
    while ((judged[next]?.end ?? text.length) <= at) next++;
    const span = judged[next];
    if (span && span.start <= at) {
      ANCHOR.lastIndex = span.end;
    } else if (text[at] === ".") {
      ANCHOR.lastIndex = Math.max(at + 1, readAddress(view, at, setting, hits));
    } else if (text[at] === ":") {
      const start = at - (/g/i.test(text.charAt(at - 1)) ? 2 : 3);
      ANCHOR.lastIndex = pathEnd(text, at + 1);
      const fault = judgeUrl(text.slice(start, ANCHOR.lastIndex), setting);
      if (fault) hits.push({ ...view.origin(start, ANCHOR.lastIndex), fault });
    } else {
      const name = matchAt(MENTION, text, at)?.[1]?.toLowerCase();
      const fault = name && (name.length > 3 || SHORT_NAMES.test(name)) && judgeHandle(`@${name}`, setting);
      if (fault) hits.push({ ...view.origin(at, at + 1 + name.length), fault });
    }
  }
}
