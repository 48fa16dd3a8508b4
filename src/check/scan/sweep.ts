import * as alphabet from "./alphabet.js";
import * as lexicon from "./lexicon.js";
import { Sign } from "./signs.js";

// The only code that touches every character. It is kept apart from the rare cases, so that the engine optimises it
// once and never has to start again.

const BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;
/** A word this long is worth a look: one bit for each of its letters. */
const LONG_WORD = 0xffff;

let buffer = new Uint16Array(0);
let bytes = Buffer.alloc(0);

/** A text's UTF-16 units and two spaces. `charCodeAt` works out how the string is stored on every call; a copy costs less. */
function unitsOf(text: string): Uint16Array {
  if (buffer.length < text.length + 2) {
    buffer = new Uint16Array(Math.max(8192, 2 * text.length));
    bytes = Buffer.from(buffer.buffer);
  }
  const written = bytes.write(text, "utf16le");
  if (BIG_ENDIAN) bytes.subarray(0, written).swap16();
  buffer[text.length] = 32;
  buffer[text.length + 1] = 32;
  return buffer;
}

/**
 * Adds to `places` an offset inside every word and symbol that may deserve a mark, in order, and returns the signs
 * that leave no mark. The loop does not branch where ordinary words end, which a processor cannot predict.
 */
export function sweep(text: string, places: number[]): number {
  const { CHARACTERS, entryOf, LETTER, LETTER_BITS, LETTER_SHIFT, UNCLASSIFIED } = alphabet;
  const { AFTER_TRIGGER, ROOT, STEPS } = lexicon;
  const notable = Sign.Digit | alphabet.SYMBOL | alphabet.ODD | alphabet.SURROGATE | alphabet.IDEOGRAPH;
  const { Latin, Spaced, Upper } = Sign;
  const { length } = text;
  const units = unitsOf(text);
  let state = ROOT;
  let previous = 0;
  let shapes = 0;
  let spaced = 0;
  // One bit for each recent character, set for a letter or digit.
  let recent = 0;
  for (let at = 0; at <= length; at++) {
    const unit = units[at] as number;
    let entry = CHARACTERS[unit] as number;
    if (entry === UNCLASSIFIED) entry = entryOf(unit);
    const letter = (entry & LETTER) >> LETTER_SHIFT;
    state = STEPS[(state << LETTER_BITS) | letter] as number;
    recent = ((recent << 1) | (-letter >>> 31)) & LONG_WORD;
    shapes |= entry;
    if ((recent & (recent >> 1) & 0xff) === 0) {
      // Clears three of the letters that stand alone, to see whether a fourth is left.
      let alone = recent & ~(recent << 1) & ~(recent >> 1) & 0x7ffe;
      for (let count = 0; count < 3; count++) alone &= alone - 1;
      spaced |= alone;
    }
    if (state === AFTER_TRIGGER) places.push(at - 1);
    if (entry & (notable | (previous & Upper)) || recent === LONG_WORD) {
      const endsSentence = unit === 46 && recent & 2 && units[at + 1] === 32;
      if (!endsSentence) places.push(at);
    }
    previous = entry;
  }
  return (shapes & Latin) | (spaced ? Spaced : 0);
}
