import { expect, test } from "vitest";
import { following, hold } from "../../src/console/queue/rows.js";
import { reveal } from "../../src/console/text/hidden.js";
import { segments } from "../../src/console/text/segments.js";
import { plural } from "../../src/console/words/plural.js";

const tags = (text) => Array.from(text, (letter) => String.fromCodePoint(0xe0000 + letter.codePointAt(0))).join("");

test.each([
  ["plain text and line breaks", "Да,\r\n\tспасибо", "Да,\r\n\tспасибо"],
  ["emoji with joiners, selectors and tones", "❤️ 👩🏽‍💻 1️⃣", "❤️ 👩🏽‍💻 1️⃣"],
  ["one zero-width space", "a\u200bb", "a[U+200B]b"],
  ["a run", "a\u200b\u200c\u200b\u200c", "a[U+200B U+200C ×4]"],
  ["a bidi override", "\u202egnp.exe", "[U+202E]gnp.exe"],
  ["tag characters", `ok${tags("call me")}`, "ok[call me]"],
  ["selectors piled on an emoji", "❤\ufe0f\ufe00\ufe01", "❤\ufe0f[U+FE00 U+FE01]"],
  ["blank letters", "a\u3164b\u2800", "a[U+3164]b[U+2800]"],
])("hidden characters: %s", (_, text, shown) => {
  expect(
    reveal(text)
      .map((piece) => piece.text ?? `[${piece.hidden}]`)
      .join(""),
  ).toBe(shown);
});

test.each([
  ["apart, given out of order", "4-5 0-2", "[ab]cd[e]f"],
  ["overlapping", "1-3 2-5", "a[bcde]f"],
  ["nested", "0-6 2-3", "[abcdef]"],
  ["empty", "2-2", "abcdef"],
])("marks: %s", (_, spans, shown) => {
  const marks = spans.split(" ").map((span) => ({ start: Number(span[0]), end: Number(span[2]) }));
  expect(
    segments("abcdef", marks)
      .map(({ text, marks }) => (marks.length ? `[${text}]` : text))
      .join(""),
  ).toBe(shown);
});

test.each([
  [0, "дней", "days"],
  [1, "день", "day"],
  [3, "дня", "days"],
  [11, "дней", "days"],
  [21, "день", "days"],
  [112, "дней", "days"],
])("plurals: %i", (count, ru, en) => {
  const noun = { ru: ["день", "дня", "дней"], en: ["day", "days"] };
  expect([plural(count, noun, "ru"), plural(count, noun, "en")]).toEqual([
    `${count}\u00a0${ru}`,
    `${count}\u00a0${en}`,
  ]);
});

/** `b:g` is draft b standing for group g. */
const items = (list) =>
  list
    .split(" ")
    .filter(Boolean)
    .map((item) => ({ draft: { id: item[0], group: item[2], channel: "wb" }, size: 1 }));
const ids = (rows) => rows.map(({ draft, gone }) => (gone ? `(${draft.id})` : draft.id)).join(" ");

test.each([
  ["an empty list fills", "", "a b", "a b", ""],
  ["an urgent arrival waits", "a b", "x a b", "a b", "x"],
  ["a late arrival joins the end", "a b", "a b x", "a b x", ""],
  ["a row that left keeps its place", "a b c", "a c", "a (b) c", ""],
  ["a new order moves nothing", "a b", "b a", "a b", ""],
  ["a group keeps its row", "a:g b", "b x:g", "x b", ""],
  ["a draft that changes group keeps its row", "a:g b", "a:h b", "a b", ""],
])("rows: %s", (_, shown, latest, expected, waiting) => {
  const held = hold(items(shown), items(latest));
  expect([ids(held.rows), ids(held.waiting)]).toEqual([expected, waiting]);
});

test.each([
  ["the next one down", "a b c", "a c", "c"],
  ["a more urgent arrival", "a b c", "x a c", "x"],
  ["the rest of its group", "a b:g c", "a x:g c", "x"],
  ["the top, after the last", "a b", "a", "a"],
  ["not itself, while it awaits a second approver", "b c", "b c", "c"],
  ["nothing", "b", "", undefined],
])("after deciding b comes %s", (_, shown, latest, expected) => {
  expect(following(items(shown), items(latest), "b")?.draft.id).toBe(expected);
});
