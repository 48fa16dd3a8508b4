import { NUMERALS, REPEATERS, SCALES, SLANG_SUMS } from "../words/numerals.js";
import * as triggers from "../words/triggers.js";
import { entriesOf, type WordTable } from "../words/vocabulary.js";
import { entryOf, LETTER, LETTER_COUNT, LETTER_SHIFT, SORT_SHIFT, Sort } from "./alphabet.js";
import { Sign } from "./signs.js";

/** "одинсемь": the start of digits that are dictated without spaces. */
const DIGIT_WORDS = "ноль один два три четыре пять шесть семь восемь девять".split(" ");
const RUN_TOGETHER = DIGIT_WORDS.flatMap((first) => DIGIT_WORDS.map((second) => `${first}${second.slice(0, 3)}*`));

const TABLES: [WordTable, number][] = [
  [triggers.DOT_WORDS, Sign.SpelledDot],
  [triggers.ZONE_WORDS, Sign.Zone],
  [triggers.AT_WORDS, Sign.SpelledAt],
  [triggers.PLATFORMS, Sign.Platform],
  [triggers.ACCOUNT_WORDS, Sign.Account],
  [triggers.MAIL_WORDS, Sign.Mail],
  [triggers.PROMO_WORDS, Sign.Promo],
  [triggers.CODE_WORDS, Sign.Code],
  [triggers.BENEFIT_WORDS, Sign.Benefit],
  [triggers.UNIT_WORDS, Sign.Unit],
  [
    {
      other: Object.keys(SLANG_SUMS)
        .map((stem) => `${stem}*`)
        .join(),
    },
    Sign.Unit,
  ],
  [triggers.BARGAIN_WORDS, Sign.Bargain],
  [triggers.BLANK_WORDS, Sign.Bracket],
  [triggers.CALL_WORDS, Sign.Call],
  [triggers.DOCUMENT_WORDS, Sign.Document],
  [triggers.TILL_WORDS, Sign.Till],
  [triggers.SECRET_WORDS, Sign.Secret],
  [{ other: [...NUMERALS.keys(), ...REPEATERS.keys(), ...SCALES.keys(), ...RUN_TOGETHER].join() }, Sign.Numeral],
];

const MAX_STATES = 4096;

/** A trie of the trigger words, as a table: `STEPS[state * LETTER_COUNT + letter]`. State 0 is "no such word". */
export const STEPS = new Uint16Array(MAX_STATES * LETTER_COUNT);
/** The signs of a word that ends in each state. */
export const ENDINGS = new Int32Array(MAX_STATES);
export const ROOT = 1;
/** Letter 0, which is anything but a letter, leads here from the end of a trigger word, and to `ROOT` from elsewhere. */
export const AFTER_TRIGGER = 2;
/** The root of the triggers that may start anywhere in a word. */
const INSIDE = 3;
/** Chinese has no spaces, so its triggers are one or two characters: the signs by the first unit, then the second or 0. */
export const PAIRS = new Map<number, Map<number, number>>();

let states = INSIDE + 1;
const stems = new Int32Array(MAX_STATES);
const parents = new Uint16Array(MAX_STATES);

const letterOf = (word: string, at: number): number => (entryOf(word.charCodeAt(at)) & LETTER) >> LETTER_SHIFT;

function add(entry: string, sign: number, root: number): void {
  if (entryOf(entry.charCodeAt(0)) >> SORT_SHIFT === Sort.Ideograph) {
    PAIRS.getOrInsert(entry.charCodeAt(0), new Map()).set(entry.charCodeAt(1) || 0, sign);
    return;
  }
  const isStem = entry.endsWith("*");
  let state = root;
  for (let at = 0; at < entry.length - Number(isStem); at++) {
    const step = state * LETTER_COUNT + letterOf(entry, at);
    if (!STEPS[step]) {
      parents[states] = state;
      STEPS[step] = states++;
    }
    state = STEPS[step] ?? 0;
  }
  const signs = isStem ? stems : ENDINGS;
  signs[state] = (signs[state] ?? 0) | sign;
}

/** Past a stem, any letter leads to a state that keeps the stem's signs. */
function closeStems(): void {
  const sinks = new Map<number, number>();
  for (let state = INSIDE + 1, words = states; state < words; state++) {
    const signs = (stems[state] ?? 0) | (stems[parents[state] ?? 0] ?? 0);
    if (!signs) continue;
    stems[state] = signs;
    ENDINGS[state] = (ENDINGS[state] ?? 0) | signs;
    const sink = sinks.get(signs) ?? states++;
    sinks.set(signs, sink);
    ENDINGS[sink] = signs;
    STEPS.fill(sink, sink * LETTER_COUNT, (sink + 1) * LETTER_COUNT);
    for (let step = state * LETTER_COUNT; step < (state + 1) * LETTER_COUNT; step++) STEPS[step] ||= sink;
  }
}

for (const [table, sign] of TABLES) for (const entry of entriesOf(table)) add(entry, sign, ROOT);
for (const entry of entriesOf(triggers.GLUED_DOT_WORDS)) add(entry, Sign.SpelledDot, INSIDE);
closeStems();
const dotLetter = letterOf("т", 0);
for (let state = 0; state < states; state++) {
  STEPS[state * LETTER_COUNT] = ENDINGS[state] ? AFTER_TRIGGER : ROOT;
  STEPS[state * LETTER_COUNT + dotLetter] ||= STEPS[INSIDE * LETTER_COUNT + dotLetter] ?? 0;
}
STEPS.copyWithin(AFTER_TRIGGER * LETTER_COUNT, ROOT * LETTER_COUNT, (ROOT + 1) * LETTER_COUNT);
if (states > MAX_STATES) throw new Error("The trigger words outgrew MAX_STATES.");
