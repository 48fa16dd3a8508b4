import { isAt, sentenceStart } from "../scan/context.js";
import { MEASURE_LABELS, THING_LABELS, UNITS } from "../words/numbers.js";
import type { Vocabulary } from "../words/vocabulary.js";
import type { Stretch } from "./runs.js";

const REACH = 70;

/** What the nearest wording before a number says it is: what `cues` name, some other thing, or nothing. */
export function presentedAs(text: string, start: number, cues: Vocabulary): "cued" | "labelled" | undefined {
  const from = Math.max(start - REACH, sentenceStart(text, Math.max(0, start - 3)));
  const cue = cues.lastEnd(text, from, start);
  const after = Math.max(from, cue);
  if (THING_LABELS.within(text, after, start) || MEASURE_LABELS.within(text, after, start)) return "labelled";
  return cue >= 0 ? "cued" : undefined;
}

export const isQuantity = (text: string, { start, end }: Stretch): boolean =>
  UNITS.follows(text, end) || isAt(text, start - 1, "$€£");

const DATE_OR_TIME =
  /(?<![\d.])(?:[0-3]?\d[./][01]\d[./](?:20)?\d\d|20\d\d-[01]\d-[0-3]\d|[012]?\d:[0-5]\d|[012]?\d\.[0-5]\d ?[—–-] ?[012]?\d\.[0-5]\d)(?![\d]|\.\d)|\d\.\d{4,},/;

/** Dates, times, coordinates, dimensions and rows of sizes. */
export function isFigures(text: string, { start, end, groups }: Stretch): boolean {
  if (groups.length === 1) return false;
  const written = text.slice(start, end);
  if (DATE_OR_TIME.test(written) || (groups.length <= 3 && /\d ?[xх×*] ?\d/.test(written))) return true;
  if (/^\d{1,3}[—–-]\d{1,3}(?:[,;/] ?\d{1,3}(?:[—–-]\d{1,3})?)+$/.test(written)) return true;
  const values = groups.map(({ digits }) => Number(digits));
  const rises = (value: number, at: number): boolean =>
    at === 0 || (value > (values[at - 1] as number) && value <= 2 * (values[at - 1] as number) + 1);
  return groups.length >= 3 && values.every(rises);
}
