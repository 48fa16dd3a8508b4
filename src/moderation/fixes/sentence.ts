import type { Span } from "../../check/types.js";
import { ENDS_IN_ABBREVIATION, REFERS_BACK } from "./words.js";

/** A change to the text that a reader sees. */
export interface Cut extends Span {
  insert?: string;
}

const EMOJI = "[\\p{Extended_Pictographic}\\p{Emoji_Modifier}\\u200d\\ufe0f]";
/** A stop with what trails it, a smiley before a capital, a stop with no space after it, or a line's end. */
const SENTENCE_END = new RegExp(
  `(?<![.!?…])[.!?…]+["»”)]*(?: ?${EMOJI})*(?:[^\\S\\n]+|(?=\\n)|$)|(?<=[\\p{L}\\d] ?)${EMOJI}+ +(?=\\p{Lu})` +
    "|(?<=[а-яё]{2}|\\d)[.!?](?=[А-ЯЁ][а-яё])|\\n",
  "gu",
);
/** No sentence is sought further from the finding than this. */
const REACH = 2_000;
const BULLET = /^\s*(?:[-–—•*]|\d+[.)]|\p{Extended_Pictographic})|^[^.!?:\n]{1,20}:/u;

/** The sentences that a span touches, with their stop and the spaces after it. */
export function sentenceAround(text: string, span: Span): Span {
  const from = Math.max(0, span.start - REACH);
  const near = text.slice(from, span.end + REACH);
  let start = from;
  for (const { 0: stop, index } of near.matchAll(SENTENCE_END)) {
    const at = from + index;
    const before = text.slice(Math.max(start, at - 12), at);
    const isStop =
      !/^\. +$/.test(stop) || at === span.end || !(ENDS_IN_ABBREVIATION.test(before) || /^\s*\d{1,2}$/.test(before));
    if (!isStop) continue;
    if (at + stop.length <= span.start) start = at + stop.length;
    else if (at + stop.length >= span.end) return { start, end: stop === "\n" ? at : at + stop.length };
  }
  return { start, end: from + near.length };
}

/** Takes in the spaces or line breaks that would be left over. */
export function withGap(text: string, { start, end }: Span): Span {
  let left = start;
  let right = end;
  while (/\s/.test(text.charAt(left - 1))) left--;
  while (/\s/.test(text.charAt(right))) right++;
  if (left === 0 || right === text.length) return { start: left, end: right };
  let inner = end;
  while (inner > start && /\s/.test(text.charAt(inner - 1))) inner--;
  const weight = (gap: string): number => (gap ? gap.split("\n").length : 0);
  // Of the two gaps the wider stays, so that paragraphs remain paragraphs.
  return weight(text.slice(inner, right)) > weight(text.slice(left, start))
    ? { start: left, end: inner }
    : { start, end: right };
}

/** Removes the sentence, with a line that only introduces it and the sentences that only refer back to it. */
export function cutSentence(text: string, span: Span): Cut[] {
  let { start, end } = sentenceAround(text, span);
  for (;;) {
    const gap = /^[^\S\n]*\n?[^\S\n]*/.exec(text.slice(end, end + 20))?.[0].length ?? 0;
    if (!REFERS_BACK.test(text.slice(end + gap, end + gap + 60))) break;
    end = sentenceAround(text, { start: end + gap, end: end + gap + 1 }).end;
  }
  const colon = text.slice(0, start).trimEnd().length - 1;
  const listGoesOn = BULLET.test(/^\n([^\n]+)/.exec(text.slice(end, end + 60))?.[1] ?? "");
  if (text[colon] === ":" && !listGoesOn) start = sentenceAround(text, { start: colon, end: colon + 1 }).start;
  return [withGap(text, { start, end })];
}
