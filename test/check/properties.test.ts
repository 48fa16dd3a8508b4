import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { DETECTORS } from "../../src/check/detectors/index.js";
import { CHANNELS, FORMATS, MAX_TEXT_LENGTH } from "../../src/check/types.js";
import { readTable, shop, shopWith } from "./shop.js";

const SEEDED = { seed: 20270102, numRuns: 3000 };
const held = readTable("held.txt");
const honest = readTable("honest.txt").filter(({ input }) => input.channel === "wb" && !input.source);

const WORDS = [...new Set([...held, ...honest].flatMap(({ input }) => input.text.split(/(?<=[ .@/:])/)))];
const ODD = [
  "\u200b",
  "\u202e",
  "\ud83d",
  "\udc00",
  "8️⃣",
  "\u0301",
  "İ",
  "ﷺ",
  "\r",
  "\n",
  "<b>",
  "</b>",
  "**",
  "](",
  "&#46;",
  "\\",
  "%",
];
const anyText = fc
  .array(fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...ODD), fc.string({ unit: "binary", maxLength: 2 })), {
    maxLength: 14,
  })
  .map((parts) => parts.join(""));
const channel = fc.constantFrom(...CHANNELS);

test("nothing throws, and offsets lie inside the draft", async () => {
  let findings = 0;
  await fc.assert(
    fc.property(anyText, channel, fc.constantFrom(...FORMATS), (text, channel, format) => {
      for (const { code, start, end, text: marked } of shop.check({ channel, format, text }).findings) {
        findings++;
        expect(code).not.toBe("rule.check-failed");
        expect(start >= 0 && start <= end && end <= text.length).toBe(true);
        expect(marked).toBe(text.slice(start, end));
      }
    }),
    SEEDED,
  );
  expect(findings).toBeGreaterThan(500);
});

test("the buyer's words only ever make a verdict stricter", async () => {
  await fc.assert(
    fc.property(fc.constantFrom(...held), anyText, ({ input }, noise) => {
      fc.pre(!input.source);
      expect(shop.check({ ...input, source: `${noise} ${input.text}` }).action).toBe("hold");
    }),
    SEEDED,
  );
});

const digits = (length) => fc.string({ unit: fc.constantFrom(..."0123456789"), minLength: length, maxLength: length });
const name = fc.string({ unit: fc.constantFrom(..."abcdefgh"), minLength: 5, maxLength: 9 });
const contact = fc.oneof(
  fc
    .tuple(fc.constantFrom("+7 ", "8 ", "+7", "8-"), digits(9), fc.constantFrom(" ", "-", ".", ""))
    .map(([prefix, rest, gap]) => prefix + `9${rest}`.replace(/(...)(...)(..)/, `$1${gap}$2${gap}$3${gap}`)),
  fc
    .tuple(fc.constantFrom("", "https://", "www."), name, fc.constantFrom(".ru", ".com", ".рф", ".shop/a"))
    .map((parts) => parts.join("")),
  fc.tuple(name, name).map(([local, host]) => `${local}@${host}.ru`),
  name.map((account) => `@${account}`),
);

test("an unlisted contact put anywhere into an honest reply is held", async () => {
  await fc.assert(
    fc.property(fc.constantFrom(...honest), fc.nat(), contact, channel, ({ input }, place, contact, channel) => {
      const words = input.text.split(" ");
      const text = words.toSpliced(place % (words.length + 1), 0, contact).join(" ");
      const { findings } = shop.check({ channel, text });
      expect(
        findings.some(({ kind }) => kind !== "rule"),
        text,
      ).toBe(true);
    }),
    { ...SEEDED, numRuns: 10_000 },
  );
});

test.each(DETECTORS.map((detector, index) => ({ detector, index })))(
  "without detector $index, some draft gets through",
  ({ detector }) => {
    const strict = shopWith({ "stop-phrases": ["Барон"] }, { secrets: ["plainlowercase"] });
    const spy = vi.spyOn(detector, "find").mockImplementation(() => {});
    const passed = [
      ...held.map(({ input }) => shop.check(input)),
      ...["Барон", "plainlowercase"].map((text) => strict.check({ channel: "wb", text })),
    ].filter(({ action }) => action === "pass");
    spy.mockRestore();
    expect(passed.length).toBeGreaterThan(0);
  },
);

// A quadratic step would take these far past the test's time limit; test/bench/check.js measures the growth itself.
test.each([
  "8 ",
  "8",
  "a.",
  "a",
  "я",
  "a@",
  "@",
  "_",
  "a_",
  "a-",
  "/",
  "http://",
  "a.ru/)",
  "точка ",
  "промокод ",
  "код A1 ",
  "SPASIBO10 10% ",
  "\u0301",
  "a\u200b",
  "a b ",
  "{",
  "тг a_b ",
  "пароль: ",
])("the longest text of %j is checked", (unit) => {
  const text = unit.repeat(MAX_TEXT_LENGTH / unit.length);
  const { findings } = shop.check({ channel: "telegram", text, source: text });
  expect(findings.map(({ code }) => code)).toContain("rule.too-long");
});
