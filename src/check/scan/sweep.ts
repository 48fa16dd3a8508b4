import { CHARACTERS, entryOf, LETTER, LETTER_BITS, LETTER_SHIFT, SORT_BITS, SORT_SHIFT } from "./alphabet.js";
import { AFTER_TRIGGER, ROOT, STEPS } from "./lexicon.js";
import { Found, RHYTHM, STATE } from "./rhythm.js";
import { Sign } from "./signs.js";

// The only code that touches every character. It is kept apart from the rare cases, so that the engine optimises it
// once and never has to start again.

const BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;

let buffer = new Uint16Array(0);
let bytes = Buffer.alloc(0);

/** A text's UTF-16 units and a space. `charCodeAt` works out how the string is stored on every call; a copy costs less. */
function unitsOf(text: string): Uint16Array {
  if (buffer.length <= text.length) {
    buffer = new Uint16Array(Math.max(8192, 2 * text.length));
    bytes = Buffer.from(buffer.buffer);
  }
  const written = bytes.write(text, "utf16le");
  if (BIG_ENDIAN) bytes.subarray(0, written).swap16();
  buffer[text.length] = 32;
  return buffer;
}

/**
 * Adds to `places` an offset inside every word and symbol that may deserve a mark, in order, and returns the signs
 * that leave no mark. The loop does not branch where ordinary words end, which a processor cannot predict.
 */
export function sweep(text: string, places: number[]): number {
  const { length } = text;
  const units = unitsOf(text);
  let state = ROOT;
  let rhythm = 0;
  let shapes = 0;
  let found = 0;
  for (let at = 0; at <= length; at++) {
    const entry = CHARACTERS[units[at] as number] as number;
    state = STEPS[(state << LETTER_BITS) | ((entry & LETTER) >> LETTER_SHIFT)] as number;
    rhythm = RHYTHM[(rhythm << SORT_BITS) | (entry >> SORT_SHIFT)] as number;
    shapes |= entry;
    if (rhythm <= STATE && state !== AFTER_TRIGGER) continue;
    if (state === AFTER_TRIGGER || rhythm & Found.Before) places.push(at - 1);
    if (rhythm & Found.Here) places.push(at);
    found |= rhythm;
    rhythm &= STATE;
  }
  if (!(found & Found.Unclassified)) return (shapes & Sign.Latin) | (found & Found.Spaced ? Sign.Spaced : 0);
  // Meeting a new character in the loop would slow it for all the others.
  for (let at = 0; at <= length; at++) entryOf(units[at] as number);
  places.length = 0;
  return sweep(text, places);
}
