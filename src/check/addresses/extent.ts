import { shapeAt } from "../scan/alphabet.js";
import { endOf, isAt, matchAt } from "../scan/context.js";
import { Sign } from "../scan/signs.js";

// Where an address begins and ends, as a reader sees it.

/** Brackets belong to a path only in pairs. */
const TAIL =
  /(?::\d{1,5}(?!\d))?(?:(?:[/#]|\?(?=\w))(?:[^\s<>"«»“”()[\]{}\x60…\u2600-\u27bf\u3000-\u9fff\ud800-\udfff]|\([^\s()]{0,200}\)|\[[^\s[\]]{0,200}\])*)?/y;

export function withoutPunctuation(text: string, start: number, end: number): number {
  let to = end;
  while (to > start && isAt(text, to - 1, ".,:;!?'’*—–")) to--;
  return to;
}

/** The end of the port, path, query and fragment that follow a host. */
export const tailEnd = (text: string, hostEnd: number): number =>
  isAt(text, hostEnd, "/:?#") ? withoutPunctuation(text, hostEnd, endOf(TAIL, text, hostEnd)) : hostEnd;

function inHost(text: string, at: number, step: 1 | -1): boolean {
  if (shapeAt(text, at)) return true;
  // An ellipsis ends a host. U+2010 and U+2011 look like its hyphen, and make it another host.
  return isAt(text, at, ".") ? !isAt(text, at + step, ".") : isAt(text, at, "-_\u2010\u2011");
}

export function hostStart(text: string, from: number): number {
  let start = from;
  while (inHost(text, start - 1, -1)) start--;
  while (start < from && !shapeAt(text, start)) start++;
  return start;
}

export function hostEnd(text: string, from: number): number {
  let end = from;
  while (inHost(text, end, 1)) end++;
  while (end > from && !shapeAt(text, end - 1)) end--;
  return end;
}

/** The next sentence, typed straight after a Latin address: "shop.ruСпасибо", "shop.ru.Спасибо", "shop.ru-там". */
const GLUED = /(?<=\.[a-z]{2,24})(?:[._-]?[а-яё]{3}|[._-][а-яё])[а-яё\d._-]*$/i;

export function withoutGluedWords(host: string): string {
  if (!(shapeAt(host, host.length - 1) & Sign.Cyrillic) || host.length > 300) return host;
  return /\.(?:рф|рус|бел)$/i.test(host) ? host : host.replace(GLUED, "");
}

const NEXT_SENTENCE = /(?<=\.(?:ru|com|рф))\.[A-ZА-ЯЁ][a-zа-яё]+$/;

/** The host that starts at an offset, after a scheme or an "@". */
export const hostAt = (text: string, from: number): string =>
  withoutGluedWords(text.slice(from, hostEnd(text, from))).replace(NEXT_SENTENCE, "");

/** How people move on to the next part when they dictate an address. */
export const THEN =
  "(?:,? (?:а )?(?:потом|затем|дальше|далее|после|и|плюс|в конце|на конце|(?:and )?then|and|plus|followed by))?";

const SPELLED_AT = String.raw`@|[[({<] ?(?:@|at|a|а|собака|собачка|эт) ?[\])}>]|(?<![a-zа-яё])(?:(?:знак |значок )?собач?к[аиу]|гав|эт|улитка|п[её]сик|sobaka|at(?: sign)?)(?![a-zа-яё])|🐶|🐕|\(\)`;
export const AT_BEFORE = new RegExp(`(?<=(${THEN}[ ,_-]{0,2}(${SPELLED_AT})${THEN}[ _-]{0,2}))`, "iy");

export const DOT_WORD = "точк[ау]|точечка|тчк|дот|dot|tochka|period|point|кропка|крапка|нүкте";
export const SPELLED_UNDERSCORE = " (?:нижнее )?(?:подч[её]ркивание|underscore) ";
const JOINT = String.raw` ?(?:[[({<] ?(?:\.|${DOT_WORD}) ?[\])}>]|,? (?:\.|${DOT_WORD}),? ) ?|${SPELLED_UNDERSCORE}| (?:дефис|тире|dash|hyphen) `;
const LOCAL_BEFORE = new RegExp(
  String.raw`(?<=((?:[\p{L}\d._%+'-]{1,64}(?:${JOINT})){0,4}[\p{L}\d._%+'-]{1,64}))`,
  "iuy",
);
const JOINTS = new RegExp(JOINT, "gi");

const signOf = (joint: string): string =>
  /подч|under/i.test(joint) ? "_" : /дефис|тире|dash|hyphen/i.test(joint) ? "-" : ".";

/** "ivan точка petrov" as it would be typed. */
export const typed = (spelled: string): string => spelled.replace(JOINTS, signOf);

const PLAIN_LOCAL = /(?<=(?:^|[^\w.%+'\u00c0-\u1fff -]|(?:^|[^.\])}>аекtde]) )([a-z\d][\w.%+'-]{0,63}))/iy;

/** The part of an email address that ends at an offset. */
export function localBefore(text: string, end: number): { start: number; local: string } | undefined {
  let written = (matchAt(PLAIN_LOCAL, text, end) ?? matchAt(LOCAL_BEFORE, text, end))?.[1];
  // Chinese is written with no space before an address.
  written = written?.replace(/^.*[\u3040-\u9fff](?=\w)|^[.'_-]+/, "");
  return written ? { start: end - written.length, local: typed(written) } : undefined;
}

const NAME_BEFORE = new RegExp(
  String.raw`(?<=((?:[a-zа-яё\d._-]{1,63}(?:${JOINT})){0,5}[a-zа-яё\d._-]{0,80}[a-zа-яё\d]))`,
  "iy",
);

/** The labels of a host, however they are joined, that end at an offset. */
export const labelsBefore = (text: string, end: number): string | undefined =>
  matchAt(NAME_BEFORE, text, end)?.[1]?.replace(/^[._-]+/, "");
