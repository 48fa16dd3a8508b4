import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { render } from "../../../src/check/render/index.js";
import { telegramLink } from "../../../src/check/render/telegram/link.js";

const { REPLYWALL_REFERENCE, REPLYWALL_TDLIB, REPLYWALL_RUNS = "10000" } = process.env;
const HTML = "telegram-html";
const V2 = "telegram-markdown-v2";
const LEGACY = "telegram-markdown";

test.each([
  [HTML, "shop<b>.</b>example &#46; &nbsp; &lt3", "shop.example . &nbsp; <3", []],
  [HTML, '<a href="a.example" href="B.example?x=1&amp;y">тут</a>', "тут", ["http://b.example/?x=1&y"]],
  [HTML, "<a>shop.example</a>", "shop.example", ["http://shop.example/"]],
  [HTML, '<a href="tel:+79165550199">звонок</a>', "звонок", ["tel:+79165550199"]],
  [HTML, '<a href="mailto:a@b.example">x</a>', "x", ["http://mailto:a@b.example/"]],
  [HTML, '<tg-emoji emoji-id="5368324170671202286">👍</tg-emoji>', "👍", ["tg://emoji?id=5368324170671202286"]],
  [HTML, "sh\rop.exa\u202emple\tx", "shop.example x", []],
  [V2, "*8*\\-||916|| [a](https://b.example/\\))", "8-916 a", ["https://b.example/)"]],
  [V2, "**>раз\n>два||\nтри", "раз\nдва\nтри", []],
  [V2, "[shop\\.example] [1]", "shop.example 1", ["http://shop.example/"]],
  [LEGACY, "shop**.example \\_ ![a](b.example", "shop.example _ !a", ["http://b.example/"]],
  [LEGACY, "[example.com]", "example.com", ["http://xample.comm/"]],
  [LEGACY, "см. [важно]", "см. важно", []],
] as const)("%s: %j", (format, draft, text, urls) => {
  const rendered = render(draft, format);
  expect(rendered.error).toBeUndefined();
  expect([rendered.text, rendered.targets.map(({ url }) => url)]).toEqual([text, urls]);
});

test.each([
  [HTML, "да<br>", 'Unsupported start tag "br" at byte offset 4', "<br>"],
  [HTML, "<b><i>x</b>", 'Unmatched end tag at byte offset 7, expected "</i>", found "</b>"', "</b>"],
  [V2, "Да.", "Character '.' is reserved and must be escaped with the preceding '\\'", "."],
  [V2, "я *да", "Can't find end of Bold entity at byte offset 3", "*"],
  [LEGACY, "a_b", "Can't find end of the entity starting at byte offset 1", "_"],
] as const)("%s refuses %j", (format, draft, reason, marked) => {
  const { error, text } = render(draft, format);
  expect([error?.reason, draft.slice(error?.span.start, error?.span.end), text]).toEqual([reason, marked, draft]);
});

test("a label's offsets follow the cleaned text", () => {
  const { text, targets } = render('\r\r<a href="a.example">т\rут</a>!', HTML);
  expect(text.slice(targets[0].label.start, targets[0].label.end)).toBe("тут");
});

const cleaned = (text) =>
  [...text.replace(/[\u030a\u0333\u033f\r\u2028-\u202e]/g, "")].map((c) => (c < " " && c !== "\n" ? " " : c)).join("");

describe.skipIf(!REPLYWALL_REFERENCE)("TDLib's own test data", () => {
  test.each([
    ["html", HTML],
    ["markdown-v2", V2],
  ] as const)("%s", (name, format) => {
    const file = join(REPLYWALL_REFERENCE, "reference/telegram-vectors", `${name}.jsonl`);
    const rows = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(rows.length).toBeGreaterThan(80);
    for (const { text, plain, entities = [], error = false } of rows) {
      const rendered = render(text, format);
      expect.soft(Boolean(rendered.error), text).toBe(error);
      if (!error) expect.soft(rendered.text, text).toBe(cleaned(plain));
      for (const { url } of entities)
        if (url)
          expect
            .soft(
              rendered.targets.map((t) => t.url),
              text,
            )
            .toContain(url);
    }
  });
});

const pieces = (list, maxLength) => fc.array(fc.constantFrom(...list), { maxLength }).map((parts) => parts.join(""));
const TEXT = ["a", "я", "👍", " ", "\n", "\r", "\t", "shop", "1", ":", "/", "@"];
const address = fc
  .tuple(
    fc.constantFrom(
      "",
      "",
      "http://",
      "HTTPS://",
      "tg:",
      "tg://",
      "ton:",
      "tonsite://",
      "ftp://",
      "mailto:",
      "//",
      " ",
    ),
    pieces(["a", "B", "я", "shop.ru", "t.me", ".", "-", "_", "@", ":", ":80", ":0", "%41", "%", "[::1]", "\\", " "], 3),
    pieces(["/", "?", "#", "a=b", "Я", " ", "\t", "@", "://", "/../"], 3),
  )
  .map((parts) => parts.join(""));
const special = fc.constantFrom(
  ...["tg://emoji?id=5", "tg://emoji?a=1&id=05", "TG:emoji/?id=5#x", "tg://time?unix=5", "tg://time?unix=0"],
  ...["tg://time?unix=5&format=wDT", "tg://time?format=rt&unix=5", "tg://time?unix=5&format=x", "tg://user?id=7"],
);
const mix = (markers, wrappers) => {
  const { run } = fc.letrec((tie) => ({
    run: fc.array(tie("part"), { maxLength: 4 }).map((parts) => parts.join("")),
    part: fc.oneof(
      { maxDepth: 3 },
      { weight: 5, arbitrary: fc.constantFrom(...TEXT) },
      { weight: 2, arbitrary: fc.constantFrom(...markers) },
      {
        weight: 4,
        arbitrary: fc
          .tuple(fc.constantFrom(...wrappers), tie("run"), fc.oneof(address, address, special))
          .map(([wrapper, inner, url]) => wrapper.replace(/X|U/g, (slot) => (slot === "X" ? inner : url))),
      },
    ),
  }));
  return run;
};
const DRAFTS = {
  [HTML]: mix(
    [
      "<",
      ">",
      "</>",
      "<b",
      "&",
      "&lt",
      "&amp;",
      "&#46;",
      "&#x2e",
      "&#X2e;",
      "&#0;",
      "&#xd83d;",
      "&#00000046;",
      "=",
      '"',
      ".ru",
    ],
    [
      ...[
        "<b>X</b>",
        "<I >X</ >",
        "<a>X</a>",
        '<a href="U">X</a>',
        "<a href='U' x>X</A>",
        "<a href=U>X</a>",
        "<b X>a</b>",
      ],
      ...[
        "<code class='language-X'>X</code>",
        "<span class=tg-spoiler>X</span>",
        "<span>X</span>",
        "<blockquote expandable>X</>",
      ],
      ...[
        '<tg-emoji emoji-id="X">X</>',
        '<tg-time unix="5" format="X">X</>',
        '<tg-time unix="X" format="wDt">X</>',
        "<tg-time format=q>X</>",
      ],
    ],
  ),
  [V2]: mix(
    [
      "*",
      "_",
      "__",
      "||",
      "|",
      "`",
      "```",
      "[",
      "]",
      "(",
      ">",
      "\n>",
      "**>",
      "\\",
      "\\.",
      "\\\n",
      "\\\r",
      "\\.ru",
      "!",
      "||\n",
    ],
    [
      "*X*",
      "_X_",
      "__X__",
      "~X~",
      "||X||",
      "`X`",
      "```X```",
      "[X]",
      "[X](U)",
      "![X](U)",
      "[a](U)",
      "[a](shop.ru/X)",
      "[shop\\.ru/X]",
      ">X\n",
      "\n>X||",
    ],
  ),
  [LEGACY]: mix(
    ["*", "_", "`", "```", "[", "]", "(", ")", "\\", "\\_", "\\[", ".", "shop.ru"],
    ["*X*", "_X_", "`X`", "```X```", "[X]", "[X](U)", "[X](U", "[U]"],
  ),
};

// REPLYWALL_TDLIB names a folder where `npm install tdl prebuilt-tdlib` was run. Nothing here opens a connection.
describe.skipIf(!REPLYWALL_TDLIB)("against TDLib itself", () => {
  test.each([
    [HTML, { _: "textParseModeHTML" }],
    [V2, { _: "textParseModeMarkdown", version: 2 }],
    [LEGACY, { _: "textParseModeMarkdown", version: 1 }],
  ] as const)("%s", async (format, mode) => {
    const require = createRequire(join(REPLYWALL_TDLIB, "index.js"));
    const tdl = require("tdl");
    if (format === HTML) tdl.configure({ tdjson: require("prebuilt-tdlib").getTdjson(), verbosityLevel: 0 });
    const seen = { refused: 0, links: 0 };
    const agrees = (draft) => {
      const ours = render(draft, format);
      // A lone label garbled in the middle of a letter is not UTF-8, and TDLib aborts rather than return it.
      fc.pre(!ours.targets.some(({ url }) => url.includes("\ufffd")));
      const theirs = tdl.execute({ _: "parseTextEntities", text: draft, parse_mode: mode });
      if (theirs._ === "error") {
        seen.refused++;
        expect(`Can't parse entities: ${ours.error?.reason}`).toBe(theirs.message);
        return;
      }
      expect([ours.error?.reason, ours.text]).toEqual([undefined, cleaned(theirs.text)]);
      for (const { url } of theirs.entities.map((entity) => entity.type).filter((type) => type.url)) {
        seen.links++;
        const sent = url === cleaned(url) ? url : telegramLink(cleaned(url));
        if (sent) expect(ours.targets.map((target) => target.url)).toContain(sent);
      }
    };
    await fc.assert(fc.property(DRAFTS[format], agrees), { seed: 1, numRuns: Number(REPLYWALL_RUNS) });
    expect(Math.min(seen.refused, seen.links)).toBeGreaterThan(50);
  });
});
