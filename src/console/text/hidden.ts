export type Piece =
  | { text: string }
  /** A run of characters that a reader cannot see, named by code point or, for tag characters, spelt out. */
  | { hidden: string };

const PICTURE = String.raw`\p{Extended_Pictographic}[\uFE0E\uFE0F]?\p{Emoji_Modifier}?`;
/** An emoji's own joiners and selectors are part of what is seen. */
const EMOJI = String.raw`${PICTURE}(?:\u200D${PICTURE})*|[#*\d]\uFE0F\u20E3`;
const UNSEEN = String.raw`(?![\t\n\r])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Zl}\p{Zp}\u2800\uFFF9-\uFFFB]`;
const RUNS = new RegExp(`${EMOJI}|((?:${UNSEEN})+)`, "gu");

/** Tag characters mirror ASCII from this code point on. */
const TAGS = 0xe0000;
const MOST_NAMED = 3;

function nameOf(run: string): string {
  const points = Array.from(run, (character) => character.codePointAt(0) as number);
  const spelt = points.filter((point) => point >= TAGS + 0x20 && point < TAGS + 0x7f);
  if (spelt.length > 0) return spelt.map((point) => String.fromCodePoint(point - TAGS)).join("");
  const names = [...new Set(points)].map((point) => `U+${point.toString(16).toUpperCase().padStart(4, "0")}`);
  const shown = names.slice(0, MOST_NAMED).join(" ") + (names.length > MOST_NAMED ? "…" : "");
  return points.length > Math.min(names.length, MOST_NAMED) ? `${shown} ×${points.length}` : shown;
}

/** The text with what cannot be seen taken out and named, so that none of it can reorder or hide the rest. */
export function reveal(text: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const { 1: run, index } of text.matchAll(RUNS)) {
    if (!run) continue;
    if (index > from) pieces.push({ text: text.slice(from, index) });
    pieces.push({ hidden: nameOf(run) });
    from = index + run.length;
  }
  if (from < text.length) pieces.push({ text: text.slice(from) });
  return pieces;
}
