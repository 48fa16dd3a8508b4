const BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;

let units = new Uint16Array(0);
let bytes = Buffer.alloc(0);

/**
 * A text's UTF-16 units, followed by two spaces, in a buffer that the next call reuses. `charCodeAt` works out how
 * the string is stored on every call, which costs more than this copy.
 */
export function unitsOf(text: string): Uint16Array {
  if (units.length < text.length + 2) {
    units = new Uint16Array(Math.max(8192, 2 * text.length));
    bytes = Buffer.from(units.buffer);
  }
  const written = bytes.write(text, "utf16le");
  if (BIG_ENDIAN) bytes.subarray(0, written).swap16();
  units[text.length] = 32;
  units[text.length + 1] = 32;
  return units;
}
