import { type Mark, Sign } from "./signs.js";

const STAND_INS = "aABcCeEHkKmMoOpPTxXy013";
const CYRILLIC = "аАВсСеЕНкКмМоОрРТхХуоиз";
/** A digit stands for a letter only between two letters. */
const STAND_IN = /[a-zA-Z]|(?<=\D)\d(?=\D)/g;

/**
 * A text of the same length in which the Russian words with given signs are spelled plainly: "ск1дкa" as "скидка".
 * Only wording may be read so, as a look-alike letter makes another address or code.
 */
export function respelled(text: string, marks: readonly Mark[], wanted: number): string {
  let plain = "";
  for (let index = 0; index < marks.length; index++) {
    const { start, end, signs } = marks[index] as Mark;
    if (!(signs & wanted && signs & Sign.Cyrillic && signs & (Sign.Latin | Sign.Digit))) continue;
    const word = text.slice(start, end).replace(STAND_IN, (letter) => CYRILLIC[STAND_INS.indexOf(letter)] ?? letter);
    plain += text.slice(plain.length, start) + word;
  }
  return plain + text.slice(plain.length);
}
