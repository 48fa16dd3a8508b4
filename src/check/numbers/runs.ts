import type { Page } from "../page.js";
import { endOf, isAt, matchesOf, standsAt } from "../scan/context.js";
import { LETTERS, type Mark, Sign } from "../scan/signs.js";
import { FILLERS } from "../words/numbers.js";
import { COUNTED_DIGIT, DIGIT_LOOKALIKES, NUMERALS, REPEATERS, SCALES } from "../words/numerals.js";

/** Digits that stand together, however they were written. */
export interface Group {
  start: number;
  end: number;
  digits: string;
  /** Written in words or look-alike letters. */
  disguised: boolean;
  /** How many final zeros the next numeral may fill: "девятьсот" leaves two. */
  room: number;
}

/** Groups with nothing but separators between them. */
export type Run = Group[];

export const NUMERIC = Sign.Digit | Sign.Numeral;

const NUMERAL = [...NUMERALS.keys(), "плюс", "plus"]
  .filter((word) => word.length > 2)
  .sort((a, b) => b.length - a.length)
  .join("|");
const PIECE = new RegExp(`\\d+|${NUMERAL}`, "gi");
const DIGITS = /\d+/g;
const LONGEST_SPELLED = 200;
const ALL_DIGIT_LIKE = new RegExp(`^[\\d${Object.keys(DIGIT_LOOKALIKES).join("")}]+$`);
const SPELLED = new RegExp(`^(?:\\d|${NUMERAL})+$`, "i");
const LONE_LETTERS = "OoОоlIЗS";
const LONE_LOOKALIKES = new RegExp(String.raw`\)?[ -](?:[${LONE_LETTERS}]{2,4}|[OОlЗ])(?![a-zа-яё\d])`, "y");
const AS_CYRILLIC: Readonly<Record<string, string>> = {
  a: "а",
  c: "с",
  e: "е",
  ё: "е",
  o: "о",
  p: "р",
  m: "м",
  t: "т",
  b: "в",
  k: "к",
};

function numeral(word: string): number | undefined {
  const lower = word.toLowerCase();
  return NUMERALS.get(lower) ?? NUMERALS.get(lower.replace(/[aceёopmtbk]/g, (letter) => AS_CYRILLIC[letter] ?? letter));
}

/** Whether letters that pass for digits follow a group. */
export const goesOnInLetters = (text: string, end: number): boolean =>
  isAt(text, end + (isAt(text, end, ")") ? 2 : 1), LONE_LETTERS) && standsAt(LONE_LOOKALIKES, text, end);

const asDigits = (letters: string): string => [...letters].map((letter) => DIGIT_LOOKALIKES[letter] ?? letter).join("");

/** Collects groups, joining "девятьсот" and "шестнадцать" into 916 and reading "double five" as 55. */
class Groups {
  readonly all: Group[] = [];
  #repeat: { start: number; times: number } | undefined;

  constructor(readonly text: string) {}

  #adjacent(start: number): Group | undefined {
    const last = this.all.at(-1);
    if (!last) return undefined;
    const gap = start - last.end;
    const touches =
      gap === 1 ? isAt(this.text, last.end, " -") : gap <= 0 || (gap === 5 && this.text.startsWith(" and ", last.end));
    return touches ? last : undefined;
  }

  add(start: number, end: number, digits: string, disguised: boolean, room = 0): void {
    const last = this.all.at(-1);
    if (last && digits.length <= last.room && digits[0] !== "0" && this.#adjacent(start)) {
      last.digits = last.digits.slice(0, -digits.length) + digits;
      last.end = end;
      last.room = room;
      return;
    }
    const repeat = this.#repeat && start - this.#repeat.start <= 7 ? this.#repeat : undefined;
    this.#repeat = undefined;
    this.all.push({
      start: repeat?.start ?? start,
      end,
      digits: repeat ? digits.repeat(repeat.times) : digits,
      disguised,
      room,
    });
  }

  /** Returns false if the word is no numeral. */
  addWord(start: number, word: string): boolean {
    const end = start + word.length;
    const value = numeral(word);
    const lower = word.toLowerCase();
    const last = this.#adjacent(start);
    if (value === undefined) {
      const times = REPEATERS.get(lower);
      if (times) this.#repeat = { start, times };
      else if (SCALES.get(lower) === 100 && last?.digits.length === 1)
        Object.assign(last, { end, digits: `${last.digits}00`, room: 2 });
      return times !== undefined || SCALES.has(lower);
    }
    if (COUNTED_DIGIT.test(lower) && last?.disguised && /^[2-4]$/.test(last.digits)) {
      Object.assign(last, { end, digits: String(value).repeat(Number(last.digits)) });
    } else {
      this.add(start, end, String(value), true, value >= 100 ? 2 : Number(value >= 20));
    }
    return true;
  }

  /** "9О6" and "9два1" are digits throughout; in "тел89161234567" and "50х70" only the digits are. */
  addMixed(start: number, word: string, hasDigit: boolean): void {
    const digits = hasDigit && ALL_DIGIT_LIKE.test(word) ? asDigits(word) : "";
    if (digits && (this.#adjacent(start) || !/^\d+[бbgsSЧч]$/.test(word))) {
      this.add(start, start + word.length, digits, true);
      return;
    }
    const spelled = word.length <= LONGEST_SPELLED && SPELLED.test(word);
    for (const { 0: piece, index } of matchesOf(spelled ? PIECE : DIGITS, word)) {
      if (piece.charCodeAt(0) <= 57) this.add(start + index, start + index + piece.length, piece, false);
      else this.addWord(start + index, piece);
    }
  }

  addMark({ start, end, signs }: Mark): void {
    const word = this.text.slice(start, end);
    if (!(signs & LETTERS)) this.add(start, end, word, false);
    else if (signs & Sign.Digit || !this.addWord(start, word)) this.addMixed(start, word, (signs & Sign.Digit) !== 0);
    if (!(signs & Sign.Digit && goesOnInLetters(this.text, end))) return;
    // "8 916 555 ОО ОО": the scan takes such groups for words.
    for (
      let at = end, next = endOf(LONE_LOOKALIKES, this.text, at);
      next > 0;
      next = endOf(LONE_LOOKALIKES, this.text, at)
    ) {
      const from = at + (this.text[at] === ")" ? 2 : 1);
      this.add(from, next, asDigits(this.text.slice(from, next)), true);
      at = next;
    }
  }
}

const SYMBOL = "[^a-zа-яё\\u3040-\\u9fff%₽$€№+]";
const SEPARATOR = new RegExp(`^${SYMBOL}{1,8}$|^(?=.*[a-zа-яё]{3})(?:[ ,:;—–-]*${FILLERS.source})+[ ,:;(—–-]*$`, "i");

/** Symbols, emoji, one letter used as a separator, or words like "потом". */
function separates(text: string, from: number, to: number): boolean {
  if (to - from <= 1) return true;
  if (to - from > 24) return false;
  return SEPARATOR.test(text.slice(from, to));
}

/** Every number on a page that no link accounts for. */
export function runsOf(page: Page): Run[] {
  const groups = new Groups(page.text);
  page.each(NUMERIC, (_, mark) => groups.addMark(mark));
  const runs: Run[] = [];
  groups.all.forEach((group, index, all) => {
    if (index > 0 && separates(page.text, (all[index - 1] as Group).end, group.start)) runs.at(-1)?.push(group);
    else runs.push([group]);
  });
  return runs;
}

/** Consecutive groups of a run, read as one number. */
export interface Stretch {
  start: number;
  end: number;
  digits: string;
  /** The lengths of its groups: "1 3 3 2 2". */
  layout: string;
  groups: Run;
  /** Whether it is all of its run. */
  whole: boolean;
}

/** The stretch from a group that has exactly so many digits, if the groups end there. */
export function stretchOf(run: Run, first: number, length: number): Stretch | undefined {
  let next = first;
  let count = 0;
  while (count < length && next < run.length) count += (run[next++] as Group).digits.length;
  if (count !== length) return undefined;
  const groups = run.slice(first, next);
  let digits = "";
  let layout = "";
  for (let index = first; index < next; index++) {
    const group = run[index] as Group;
    digits += group.digits;
    layout += layout ? ` ${group.digits.length}` : group.digits.length;
  }
  return {
    start: (run[first] as Group).start,
    end: (run[next - 1] as Group).end,
    digits,
    layout,
    groups,
    whole: groups.length === run.length,
  };
}

export function digitCount(run: Run): number {
  let count = 0;
  for (let index = 0; index < run.length; index++) count += (run[index] as Group).digits.length;
  return count;
}
