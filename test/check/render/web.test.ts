import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { render } from "../../../src/check/render/index.js";
import { parseMarkdown } from "../../../src/check/render/web/markdown.js";
import { renderSimpleMarkdown } from "../../../src/check/render/web/markdown-simple.js";
import { FORMATS } from "../../../src/check/types.js";

const cut = (text, { start, end }) => text.slice(start, end);

describe("visible text", () => {
  test.each([
    ["html", "<b>8</b>916<wbr><i>555</i>01<span>99</span>", "89165550199"],
    ["html", "<table><tr><td>8916</td><td>555</td></tr></table><p>a<br>b", "8916\n555\na\nb"],
    ["html", "shop&period;example&#x2f;a &amp b", "shop.example/a & b"],
    ["html", "8   916\n\n <b> 555</b>", "8 916 555"],
    ["html", '<div style="display:inline">89</div><div style="display:inline">16</div>', "8916"],
    ["html", "<!DOCTYPE html><title>t</title><style>p{color:red}</style>a < b", "a < b"],
    ["html", "89<span hidden>x<span>y</span></span>16", "8916"],
    ["markdown", "sh**op**.ex`am`~~ple~~ a_b_c 2 * 3", "shop.example a_b_c 2 * 3"],
    ["markdown", "> 8 916\r\n> 555\r\n\r\n# Итог #", "8 916\n555\nИтог"],
    ["markdown", "1. **раз**\n2. два\n\n- три", "1. раз\n2. два\nтри"],
    ["markdown", "| a | b |\n|---|---|\n| 89 | 16\\|1 | лишнее |", "a\nb\n89\n16|1\nлишнее |"],
    ["markdown", "```js\n*a*\n```", "js\n*a*"],
    ["markdown", "shop&#46;example \\* ||89||==16==", "shop.example * 8916"],
    ["markdown", `${">".repeat(300)} shop&#46;example`, "shop.example"],
  ] as const)("%s: %j", (format, draft, text) => expect(render(draft, format).text).toBe(text));
});

describe("targets", () => {
  const A = "https://a.example/";
  test.each([
    ["html", `<A HREF=${A}>x</A>`, [["link", A, A]]],
    ["html", '<a href="&#104;ttps://a.exa&#10;mple/">x</a>', [["link", A, "&#104;ttps://a.exa&#10;mple/"]]],
    [
      "html",
      '<img srcset="//a 1x,//b,c 2x, //d">',
      [
        ["image", "//a", "//a"],
        ["image", "//b,c", "//b,c"],
        ["image", "//d", "//d"],
      ],
    ],
    [
      "html",
      `<video poster='${A}'><form action="/go">`,
      [
        ["image", A, A],
        ["link", "/go", "/go"],
      ],
    ],
    ["html", `<meta content="0; URL='${A}'" http-equiv=Refresh>`, [["image", A, `0; URL='${A}'`]]],
    ["html", '<p style="background:u\\72l(//a)">', [["image", "//a", "background:u\\72l(//a)"]]],
    ["html", "<style>@import '//a';</style>", [["image", "//a", "@import '//a';"]]],
    ["html", `<tg-button url="${A}">x</tg-button><img src="tg://photo?id=p1"><a href="#top">`, [["link", A, A]]],
    [
      "markdown",
      `[x](${A} "t") [y](<//b c>)`,
      [
        ["link", A, A],
        ["link", "//b c", "//b c"],
      ],
    ],
    ["markdown", "[x](javascript:go\\(\\))", [["link", "javascript:go()", "javascript:go\\(\\)"]]],
    [
      "markdown",
      `[![i](//b)](${A})`,
      [
        ["link", A, A],
        ["image", "//b", "//b"],
      ],
    ],
    [
      "markdown",
      `![i][1]\n\n> [1]:\n> ${A}\n\n[2]: //b`,
      [
        ["image", A, A],
        ["link", "//b", "//b"],
      ],
    ],
    [
      "markdown",
      `<${A}> <a@b.example>`,
      [
        ["link", A, A],
        ["link", "mailto:a@b.example", "a@b.example"],
      ],
    ],
    ["markdown", `- a\n  <img\n  src="${A}">`, [["image", A, A]]],
    ["markdown", "https://a.example<b>.shop.example</b>", [["link", "https://a.example", "https://a.example"]]],
    ["markdown", `**${A}**. \`[x](//b)\``, []],
  ] as const)("%s: %j", (format, draft, expected) => {
    expect(render(draft, format).targets.map(({ kind, url, span }) => [kind, url, cut(draft, span)])).toEqual(expected);
  });

  test.each([
    ["html", 'см. <a href="//a"> наш <b>сайт</b> </a> тут'],
    ["markdown", "см. [наш **сайт**](//a) тут"],
  ] as const)("%s labels", (format, draft) => {
    const { text, targets } = render(draft, format);
    expect(cut(text, targets[0].label)).toBe("наш сайт");
  });
});

describe("asides", () => {
  test.each([
    ["html", "a<!-- тайна -->", [["comment", " тайна "]]],
    ["html", 'a <img src="//a?', [["comment", '<img src="//a?']]],
    [
      "html",
      '<script>go()</script><p onclick="x()">',
      [
        ["script", "go()"],
        ["script", "x()"],
      ],
    ],
    ["html", '<img alt="фото" width=5>', [["attribute", "фото"]]],
    ["html", '<style>p::after{content:"89" "16"}</style>', [["attribute", "8916"]]],
    ["html", '<td bgcolor="navy"><b style="color:#fff;font-size:90%;margin:0 auto">кнопка</b>', []],
    ["markdown", "[//]: # (тайна)", [["comment", "//\n (тайна)\n#"]]],
    [
      "markdown",
      '![фо*то*](//a "подпись")',
      [
        ["attribute", "подпись"],
        ["attribute", "фото"],
      ],
    ],
    ["markdown", "a <textarea> b", [["script", "textarea"]]],
  ] as const)("%s: %j", (format, draft, expected) => {
    expect(render(draft, format).asides.map(({ kind, text }) => [kind, text])).toEqual(expected);
  });

  test.each([
    ...[
      "display:none",
      "DISPLAY : n\\6f ne !important",
      "dis/**/play:none",
      "visibility:hidden",
      "opacity:0",
      "font-size:0",
    ],
    ...[
      "font:1px serif",
      "color:#FFF",
      "color:rgba(0,0,0,0)",
      "color:#111;background:black",
      "height:0;overflow:hidden",
    ],
    ...["position:absolute;left:-9999px", "transform:scale(0)", "clip-path:inset(100%)", "unicode-bidi:bidi-override"],
  ])("%s hides", (style) => {
    const element = `<span style="${style}">тайна</span>`;
    const draft = `a ${element} b`;
    for (const format of ["html", "markdown"] as const) {
      const { asides } = render(draft, format);
      expect(asides.map(({ kind, text, span }) => [kind, text, cut(draft, span)])).toEqual([
        ["styled", "тайна", element],
      ]);
    }
  });
});

const PIECES = [
  ...[
    "*",
    "**",
    "_",
    "~~",
    "`",
    "``",
    "```",
    "[",
    "]",
    "](",
    ")",
    "![",
    "[r]",
    "\n[r]: /u\n",
    "<",
    ">",
    "\\",
    "\\.",
    "|",
    "\\|",
    "||",
  ],
  ...[
    "\n",
    "\n\n",
    "\r\n",
    "\n> ",
    "\n- ",
    "\n1. ",
    "\n# ",
    "\n    ",
    "\n\t",
    "\n|-|-|\n",
    "\n---\n",
    " ",
    "  ",
    "\t",
    "\0",
    "\u00a0",
    "\u2028",
  ],
  ...[
    "<b>",
    "</b>",
    "<div>",
    "</div>",
    '<a href="/u">',
    "</a>",
    "<i hidden>",
    "<!--",
    "-->",
    "<style>",
    '"',
    "&amp;",
    "&",
    "😀",
    "<http://u>",
  ],
];
/** Every word is a different letter that no markup uses, so each shows where it came from. */
const drafts = fc
  .array(fc.constantFrom(...PIECES, ...Array(25).fill("")), { maxLength: 24 })
  .map((parts) => parts.map((part, index) => part || String.fromCharCode(0x430 + index)).join(""));
const runs = { seed: 1, numRuns: Number(process.env.REPLYWALL_RUNS ?? 5000) };

test.each(FORMATS)("%s maps every letter back to itself and keeps every span inside the draft", async (format) => {
  let letters = 0;
  const holds = (draft) => {
    const { text, targets, asides, error, origin } = render(draft, format);
    for (const { 0: letter, index } of text.matchAll(/[а-я]/g)) {
      letters++;
      expect(cut(draft, origin(index, index + 1))).toBe(letter);
    }
    const spans = [...targets, ...asides, ...(error ? [error] : [])].map(({ span }) => span);
    for (const { start, end } of [...spans, origin(0, text.length)]) {
      expect(start >= 0 && start <= end && end <= draft.length).toBe(true);
    }
    for (const { label } of targets) if (label) expect(label.start <= label.end && label.end <= text.length).toBe(true);
  };
  await fc.assert(fc.property(drafts, holds), runs);
  expect(letters).toBeGreaterThan(1000);
});

test("Markdown loses no letter that a stock renderer shows", async () => {
  const stock = new MarkdownIt({ html: true });
  const holds = (draft) => {
    const { text, targets, asides } = render(draft, "markdown");
    if (asides.some(({ kind }) => kind !== "attribute")) return;
    const judged = text + targets.map(({ url }) => url) + asides.map((aside) => aside.text);
    for (const letter of render(stock.render(draft), "html").text.match(/[а-я]/g) ?? [])
      expect(judged).toContain(letter);
  };
  await fc.assert(fc.property(drafts, holds), runs);
});

test("the short way through simple Markdown gives what the parser gives", async () => {
  const simple = [
    "а",
    "б ",
    " ",
    " **в г** ",
    " *д:*",
    " `е`",
    " [ж](//u?a&b_c)",
    "**з**",
    "\n",
    "\n\n",
    "\n- ",
    "\n2. ",
    "\n## ",
    "\n  * ",
  ];
  const rare = [
    "1",
    ".",
    ")",
    "#",
    "!",
    "]",
    "-",
    "=",
    "_",
    "~",
    "&",
    "*",
    "\u00a0",
    "  ",
    ">",
    ":",
    "https://a.b",
    "+ ",
    "😀",
  ];
  const parts = fc.array(fc.constantFrom(...simple, ...simple, ...rare), { maxLength: 10 });
  const facts = ({ text, targets, asides, origin }) => [
    text,
    targets,
    asides,
    [...text.matchAll(/\S/g)].map(({ index }) => origin(index, index + 1)),
  ];
  let taken = 0;
  const agrees = (draft) => {
    const rendered = renderSimpleMarkdown(draft, / {2,}/g);
    if (!rendered) return;
    taken++;
    expect(facts(rendered)).toEqual(facts(parseMarkdown(draft)));
  };
  await fc.assert(
    fc.property(
      parts.map((list) => list.join("")),
      agrees,
    ),
    runs,
  );
  expect(taken).toBeGreaterThan(300);
});
