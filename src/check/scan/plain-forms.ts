const LATIN = "abcdefghijklmnopqrstuvwxyz";

/** Stand-ins that Unicode normalisation leaves alone. */
const STAND_INS = new Map<string, string>(
  (
    [
      ["ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ", LATIN],
      ["❶❷❸❹❺❻❼❽❾⓿", "1234567890"],
      ["➀➁➂➃➄➅➆➇➈🄋", "1234567890"],
      ["➊➋➌➍➎➏➐➑➒🄌", "1234567890"],
      ["⓵⓶⓷⓸⓹⓺⓻⓼⓽", "123456789"],
      ["零〇一幺二三四五六七八九", "001123456789"],
      ["。｡․܁܂⁄∕➕\u2028\u2029", ".....//+\n\n"],
    ] as const
  ).flatMap(([odd, plain]) => [...odd].map((character, index): [string, string] => [character, plain.charAt(index)])),
).set("🔟", "10");

const NEGATIVE_CIRCLED_A = 0x1f150;
const NEGATIVE_SQUARED_A = 0x1f170;

export const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{M}\p{Cf}\p{Cc}]/u;
const DIGIT = /\p{Nd}/u;

/** What a reader takes a character for: a plainer one, itself, or nothing. */
export function plainForm(character: string): string {
  const standIn = STAND_INS.get(character);
  if (standIn) return standIn;
  if (/[\t\n\r№…™℃°´]|\p{Zs}/u.test(character)) return character;
  if (UNSEEN.test(character)) return "";
  const point = character.codePointAt(0) ?? 0;
  for (const first of [NEGATIVE_CIRCLED_A, NEGATIVE_SQUARED_A]) {
    if (point >= first && point < first + 26) return LATIN.charAt(point - first).toUpperCase();
  }
  if (DIGIT.test(character)) {
    // Unicode encodes every script's digits in order from zero, ten at a time.
    let zero = point;
    while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
    return String((point - zero) % 10);
  }
  const compatible = character.normalize("NFKC");
  return /^[!-~]{1,4}$/.test(compatible) ? compatible : character;
}

const known = new Map<number, string>();

/** `plainForm`, remembered. The memory is bounded, as a draft could name every code point. */
export function plainFormAt(point: number): string {
  let form = known.get(point);
  if (form === undefined) {
    if (known.size > 20_000) known.clear();
    form = plainForm(String.fromCodePoint(point));
    known.set(point, form);
  }
  return form;
}
