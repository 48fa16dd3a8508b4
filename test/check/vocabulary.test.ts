import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Vocabulary } from "../../src/check/words/vocabulary.js";

// Entries are regrouped for speed, and read in one direction or the other. One plain pattern says what they mean.
const vocabulary = new Vocabulary({ ru: "скид*, с нас, (по)?звони(те)?, о?дин, счёт, за отзыв*, с", en: "e-?mail" });
const PLAIN =
  "(?<![a-zа-яё])(?:скид[a-zа-яё]{0,12}|с нас|(?:по)?звони(?:те)?|о?дин|сч[её]т|за отзыв[a-zа-яё]{0,12}|с|e-?mail)(?![a-zа-яё])";
const WORDS = "скид СКИДКА с нас по звони позвоните один дин счет счёт за отзывы email e-mail mail а".split(" ");
const texts = fc
  .array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(" ", " ", ": ", "")), { maxLength: 3 })
  .map((parts) => parts.flat().join(""));

test.each([
  ["within", (text) => vocabulary.within(text, 0, text.length), PLAIN],
  ["precedes", (text) => vocabulary.precedes(text, text.length), `${PLAIN}[ :]*$`],
  ["follows", (text) => vocabulary.follows(text, 0), `^${PLAIN}`],
  ["has", (text) => vocabulary.has(text), `^${PLAIN}$`],
])("%s finds what a plain pattern finds", async (_, finds, source) => {
  const answers = new Set();
  const agrees = (text) => {
    answers.add(finds(text));
    expect(finds(text)).toBe(new RegExp(source, "i").test(text));
  };
  await fc.assert(fc.property(texts, agrees), { seed: 1, numRuns: 3000 });
  expect(answers.size).toBe(2);
});
