import type { Hit } from "../page.js";
import { matchesOf } from "../scan/context.js";

const UNSEEN_RUN = /(?:[\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffb]|(?![\t\n\r])\p{Cc})+|\p{M}{5,}/gu;
/** The only flags that are written with tag characters: England, Scotland and Wales. */
const FLAG_TAGS = new Set(
  ["gbeng", "gbsct", "gbwls"].map((region) =>
    String.fromCodePoint(...[...`${region}\x7f`].map((letter) => 0xe0000 + letter.charCodeAt(0))),
  ),
);
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const EMOJI_BEFORE = /(?:\p{Emoji}|\p{Emoji_Modifier})$/u;
/** Scripts whose spelling uses joiners or variation selectors. */
const JOINING_BEFORE = /[\u0600-\u0dff\u1780-\u18af\p{Script=Han}]$/u;

/** More strays than this between letters are a code, not the litter of copying and pasting. */
const MOST_STRAYS = 5;
const LONGEST_RUN = 2;
/** People indent with a few blank Braille cells. */
const LONGEST_INDENT = 11;

/** Finds characters that a moderator cannot see, in a text as it was written. */
export function findHiddenCharacters(text: string): Hit[] {
  const hits: Hit[] = [];
  const strays: Hit[] = [];
  let rightToLeft: boolean | undefined;
  for (const { 0: run, index: start } of matchesOf(UNSEEN_RUN, text)) {
    const hit: Hit = { start, end: start + run.length, fault: { code: "hidden.characters" } };
    const before = text.slice(Math.max(0, start - 2), start);
    if (before === "🏴" && FLAG_TAGS.has(run.replace(/\ufe0f$/, ""))) continue;
    if (/[\u202b\u202d\u202e\u2067]/.test(run)) {
      rightToLeft ??= RIGHT_TO_LEFT.test(text);
      if (!rightToLeft || /[\u202d\u202e]/.test(run)) {
        hits.push({ ...hit, fault: { code: "hidden.direction" } });
        continue;
      }
    }
    const rest = EMOJI_BEFORE.test(before) ? run.replace(/^[\ufe0e\ufe0f]?\u200d?/, "") : run;
    const unseen = rest.replaceAll("\u2800", "");
    if (
      /[\u{e0000}-\u{e0fff}]|(?![\v\f\x85])\p{Cc}|[\ufe00-\ufe0d]{2}/u.test(unseen) &&
      !(unseen.length === 2 && JOINING_BEFORE.test(before) && unseen >= "\u{e0100}")
    )
      hits.push(hit);
    else if (unseen.length > LONGEST_RUN || rest.length > LONGEST_INDENT) hits.push(hit);
    else if (
      unseen &&
      unseen !== "\u00ad" &&
      /[\p{L}\d][ .,]?$/u.test(before) &&
      !JOINING_BEFORE.test(before) &&
      !/^[\ufe0f\u200e\u202a\u202c]$/.test(unseen)
    )
      strays.push(hit);
  }
  return strays.length > MOST_STRAYS ? [...hits, ...strays] : hits;
}
