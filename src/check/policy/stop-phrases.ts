import type { Entry } from "../snapshot.js";

/** The phrases that share their dates and channels, as one pattern. */
export interface StopPhrases {
  readonly pattern: RegExp;
  readonly row: Entry;
}

const TWINS = ["aа", "bв", "cс", "eеё", "hн", "kк", "mм", "oо0", "pр", "tт", "xх", "yу"];
const RUSSIAN_ENDING = "(?:[аеёиоуыьюяй]|[аяоеыи]м|[ая](?:ми|х|я)|[ое][вйею]|[ыи](?:[йех]|ми)|[ое](?:го|му)|ую|ью)";
const ENDS_IN_ENDING = new RegExp(`(?<=[а-яё]{4})${RUSSIAN_ENDING}$`);
const BETWEEN_WORDS = "[^a-zа-яё\\d]{0,5}";

function wordPattern(word: string): string {
  const stem = word.replace(ENDS_IN_ENDING, "");
  const letters = [...stem].map((letter) => `[${TWINS.find((twins) => twins.includes(letter)) ?? letter}]`).join("");
  return /[а-яё]{4}$/.test(stem) ? `${letters}${RUSSIAN_ENDING}?` : letters;
}

function phrasePattern({ value }: Entry): string {
  const words = value
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\d]+/gu);
  return words?.map(wordPattern).join(BETWEEN_WORDS) ?? RegExp.escape(value);
}

/** A phrase matches in any case, spacing or punctuation, with look-alike letters, and in any Russian case ending. */
export function compileStopPhrases(rows: readonly Entry[]): StopPhrases[] {
  const groups = Map.groupBy(rows, ({ channels, validFrom, validUntil }) => `${channels} ${validFrom} ${validUntil}`);
  return [...groups.values()].map((group) => ({
    pattern: new RegExp(`(?<![a-zа-яё\\d])(?:${group.map(phrasePattern).join("|")})(?![a-zа-яё\\d])`, "gi"),
    row: group[0] as Entry,
  }));
}
