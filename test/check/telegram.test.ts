import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { marks, readLines, shop, shopWith } from "./shop.js";

const passes = (text, firewall = shop) => firewall.check({ channel: "telegram", text }).action === "pass";

test.each([
  ["файл main.py", "main.py"],
  ["версия 2.4.1.15", "2.4.1.15"],
  ["lumera-ho\u200bme.ru", "me.ru"],
  ["evil\r.com", "evil\r.com"],
  ["👉lumera-home.ru", "👉lumera-home.ru"],
  ["цена 40 @2100", "@2100"],
])("%j is held only where Telegram links it", (text, marked) => {
  expect(marks(text, { channel: "telegram" }).map(([, found]) => found)).toContain(marked);
  if (!text.includes("\r")) expect(marks(text)).toEqual([]);
});

const reference = process.env.REPLYWALL_REFERENCE;
describe.skipIf(!reference)("TDLib's own test data", () => {
  const empty = shopWith({});

  test.each(["urls", "emails", "mentions", "tg-urls"])("everything in %s that Telegram links is held", (name) => {
    const linked = readLines(`${reference}/reference/telegram-vectors/${name}.jsonl`).filter(
      (row) => (row.oracle ?? row.expected).length,
    );
    expect(linked.length).toBeGreaterThan(5);
    expect(linked.filter(({ text }) => passes(text, empty))).toEqual([]);
  });

  test("every zone that Telegram links is known", () => {
    const zones = readFileSync(`${reference}/reference/telegram-vectors/tlds.txt`, "utf8").trim().split("\n");
    expect(zones.filter((zone) => passes(`a.${zone}`, empty))).toEqual([]);
  });
});

// REPLYWALL_TDLIB names a folder where `npm install tdl prebuilt-tdlib` was run. TDLib is only called offline.
const tdlib = process.env.REPLYWALL_TDLIB;
test.skipIf(!tdlib)("whatever TDLib links to an unlisted place is held", async () => {
  const require = createRequire(`${tdlib}/`);
  const tdl = require("tdl");
  tdl.configure({ tdjson: require("prebuilt-tdlib").getTdjson(), verbosityLevel: 0 });

  const pieces = [
    ..."lumera-home.ru t.me/lumera_news support@lumera-home.ru @lumera_news evil .com .ru .рф .москва .MD .zip .ton".split(
      " ",
    ),
    ..."https:// http:// tg:// ton: ftp:// .. :80 1.2.3.4 %2e".split(" "),
    ..."..@/?#:-_~  \n,()[]«»\"'👉яa1—。é中\\+=!*`\u200b\u00ad\u200d\r\u202c\u030a\u00a0\u2028",
  ];
  const listed =
    /^(?:[^/]*support@lumera-home\.ru|@lumera_news|(?:https?:\/\/)?(?:lumera-home\.ru。?(?::80)?(?:[/?#].*)?|t\.me\/lumera_news(?:[\\/?#].*)?))$/is;
  const texts = await fc.sample(fc.array(fc.constantFrom(...pieces), { minLength: 2, maxLength: 6 }), {
    seed: 1,
    numRuns: 100_000,
  });
  const foreign = texts
    .map((parts) => parts.join(""))
    .filter((text) => {
      const clean = text.replace(/[\u030a\r\u2028-\u202e]/g, "");
      return tdl
        .execute({ _: "getTextEntities", text: clean })
        .entities.some(
          ({ type, offset, length }) =>
            /Url|Email|Mention/.test(type._) && !listed.test(clean.slice(offset, offset + length)),
        );
    });
  expect(foreign.length).toBeGreaterThan(5000);
  expect(foreign.filter((text) => passes(text))).toEqual([]);
});
