import type { Span } from "../../check/types.js";
import { type Cut, cutSentence, sentenceAround } from "./sentence.js";
import * as words from "./words.js";

/** `sure` when what is left is certain to read well. */
export interface Removal {
  cuts: Cut[];
  sure: boolean;
}

const QUOTES = ["«»", '""', "“”", "''"];
const STARTS_LIKE_CONTACT = /^[«"]?(?:[+@]?\d|@|[\p{L}\d-]+[.@]\p{L}|\p{Lu}{2,}[\d-]*(?!\p{Ll}))/u;
const ENDS_LIKE_CONTACT = /(?:\d|[.@/][\w-]+), $/;
/** No lead-in is longer than this. */
const LEAD_IN_LENGTH = 80;
const FEWEST_WORDS = 3;

/** Removes a span, and gives the sentence back its capital if that was its beginning. */
function without(text: string, sentence: Span, start: number, end: number): Cut[] {
  const opens = !words.HAS_WORDS.test(text.slice(sentence.start, start)) && !/^\p{Ll}/u.test(text.slice(start, end));
  const next = text.slice(end, end + 40);
  if (!opens || !/^\p{Ll}/u.test(next) || STARTS_LIKE_CONTACT.test(next)) return [{ start, end }];
  return [
    { start, end },
    { start: end, end: end + 1, insert: next.charAt(0).toUpperCase() },
  ];
}

/** The clause that holds the span, if the rest of the sentence stands without it. */
function cutClause(text: string, sentence: Span, span: Span): Cut[] | undefined {
  const breaks = [...text.slice(sentence.start, sentence.end).matchAll(words.CLAUSE_BREAK)].map(
    ({ 0: joint, index }) => ({
      start: sentence.start + index,
      end: sentence.start + index + joint.length,
      alternative: /или|либо|or/.test(joint),
    }),
  );
  const before = breaks.findLast(({ end }) => end <= span.start);
  const after = breaks.find(({ start }) => start >= span.end);
  if (after?.alternative) return without(text, sentence, before?.end ?? sentence.start, after.end);
  const stop = sentence.start + text.slice(sentence.start, sentence.end).search(/[^\p{L}\d%₽/»")]*$/u);
  // Fewer words than this are a name or half a phrase.
  if (!before || text.slice(sentence.start, before.start).split(/\s+/).length < FEWEST_WORDS) return undefined;
  if (before.alternative) return [{ start: before.start, end: after?.start ?? Math.max(span.end, stop) }];
  const opening = text.slice(before.end, span.start);
  if (after || (opening !== "" && words.NEEDS_OBJECT.exec(opening)?.index !== 0)) return undefined;
  const previous = breaks.findLast(({ end }) => end < before.end)?.end ?? sentence.start;
  const leaning = [sentence.start, previous].some((at) => words.IS_SUBORDINATE.test(text.slice(at, before.start)));
  const needed =
    words.IS_SUBORDINATE.test(text.slice(before.end)) && words.NEEDS_OBJECT.test(text.slice(previous, before.start));
  return leaning || needed ? undefined : [{ start: before.start, end: Math.max(span.end, stop) }];
}

/** Removes as little as leaves a whole sentence: the value, the words that present it, its clause, or else all of it. */
export function cutFragment(text: string, found: Span): Removal {
  const sentence = sentenceAround(text, found);
  const quoted = QUOTES.includes(text.charAt(found.start - 1) + text.charAt(found.end)) ? 1 : 0;
  const [own, end] = [found.start - quoted, found.end + quoted];
  const leadIn = words.LEAD_IN.exec(text.slice(Math.max(sentence.start, own - LEAD_IN_LENGTH), own))?.[0] ?? "";
  const start = own - leadIn.length;
  const [left, right] = [text.slice(sentence.start, start), text.slice(end, sentence.end)];
  const sure = (from: number, to: number): Removal => ({ cuts: without(text, sentence, from, to), sure: true });

  const following = words.STARTS_WITH_CONJUNCTION.exec(right)?.[0] ?? "";
  const neighbour = right.slice(following.length);
  // One of several: "call A or B" keeps its lead-in, and "by phone A or by email B" loses it.
  if (following && STARTS_LIKE_CONTACT.test(neighbour)) return sure(own, end + following.length);
  if (/\p{L}/u.test(following) && words.STARTS_WITH_PREPOSITION.test(neighbour))
    return sure(start, end + following.length);
  const preceding = words.ENDS_IN_CONJUNCTION.exec(left)?.[0] ?? (!leadIn && ENDS_LIKE_CONTACT.test(left) ? ", " : "");
  if (preceding && /^(?:[,.!?;)]|\s*$)/.test(right)) return sure(start - preceding.length, end);

  const [opening, closing] = [/ ?\([^()]*$/.exec(left), /^[^()]*\)/.exec(right)];
  const outside = left.slice(0, opening?.index);
  if (opening && closing && words.HAS_WORDS.test(outside))
    return sure(start - opening[0].length, end + closing[0].length);

  const [opens, closes] = [!words.HAS_WORDS.test(left), !words.HAS_WORDS.test(right)];
  if (!leadIn && !(opens && closes)) {
    // It stands apart, as a name does in "Hello, {name}!".
    if (opens && following === ", ") return sure(start, end + following.length);
    const bare = !words.NEEDS_OBJECT.test(left);
    if (bare && left.endsWith(", ") && (closes || right.startsWith(","))) return sure(start - ", ".length, end);
    // A number is always part of a phrase, but an address or an account may only have been tacked on.
    const tackedOn = bare && closes && /\p{L} $/u.test(left) && !/^[+\d]/.test(text.slice(start, end));
    if (tackedOn) return { cuts: [{ start: start - 1, end }], sure: false };
  }
  const clause = cutClause(text, sentence, { start, end });
  return { cuts: clause ?? cutSentence(text, found), sure: !clause };
}
