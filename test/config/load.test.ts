import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/load.js";
import { scratchFolder } from "../support/service.js";

const SHOP = "shops:\n  lumera:\n    dictionaries: lists\n";
const variable = (name) => `$\{${name}}`;

function load(content, env = {}, dotEnv = "") {
  const folder = scratchFolder();
  writeFileSync(join(folder, "replywall.yaml"), content);
  writeFileSync(join(folder, ".env"), dotEnv);
  return Object.assign(loadConfig(join(folder, "replywall.yaml"), env), { folder });
}

test("the defaults are loopback, SQLite and limits, with paths relative to the file", async () => {
  const loading = load(SHOP);
  expect(await loading).toMatchObject({
    listen: { host: "127.0.0.1", port: 8080 },
    database: join(loading.folder, "data/replywall.db"),
    shops: { lumera: { dictionaries: join(loading.folder, "lists"), limits: { sendsPerHour: 2_000 }, watch: [] } },
  });
});

test.each([
  ["9000", "127.0.0.1", 9000],
  ["0.0.0.0:80", "0.0.0.0", 80],
  ['"[::1]:81"', "::1", 81],
])("listen: %s", async (listen, host, port) => {
  expect((await load(`listen: ${listen}\n${SHOP}`)).listen).toEqual({ host, port });
});

test("a variable's value stays one value, and the environment outranks .env", async () => {
  const content = `${SHOP}    wb: { token: "${variable("A")}" }\n    ozon: { clientId: "1", apiKey: "${variable("B")}" }\n`;
  const { shops } = await load(content, { A: 'x"}:#y' }, "\uFEFFA=other\r\nB=from-file\r\n");
  expect([shops.lumera.wb.token, shops.lumera.ozon.apiKey]).toEqual(['x"}:#y', "from-file"]);
});

test.each(["utf8", "utf16le", "win1251"])("a file saved by Notepad as %s reads the same", async (encoding) => {
  const saved = iconv.encode(SHOP.replace("lumera", "магазин").replaceAll("\n", "\r\n"), encoding, { addBOM: true });
  expect(Object.keys((await load(saved)).shops)).toEqual(["магазин"]);
});

test.each([
  ["a misspelt key", `${SHOP}    telegarm: {}\n`, /line 4: shops\.lumera\.telegarm: there is no such setting/],
  ["a missing key", "shops:\n  lumera:\n    watch: []\n", /line 2: shops\.lumera\.dictionaries: is required/],
  ["an unset variable", `${SHOP}    wb: { token: "${variable("NOPE")}" }\n`, /line 4: the variable NOPE is not set/],
  ["an empty variable", `${SHOP}    wb: { token: "${variable("EMPTY")}" }\n`, /line 4: the variable EMPTY/],
  ["a channel with no credentials in it", `${SHOP}    wb:\n`, /line 4: shops\.lumera\.wb/],
  ["a line indented too far", `${SHOP}     wb:\n      token: x\n`, /line 4: this is not valid YAML/],
  ["the same after comments", `${SHOP}\n    # Tokens\n     wb:\n      token: x\n`, /line 6: this is not valid YAML/],
  ["a line indented too little", `${SHOP}   watch: []\n`, /line 4: this is not valid YAML/],
  ["a block at the wrong level", `${SHOP}wb:\n  token: x\n`, /line 4: wb: there is no such setting/],
  ["a tab", "shops:\n\tlumera: {}\n", /line 2: this is not valid YAML/],
  ["a repeated key", `${SHOP}${SHOP}`, /line 4: this is not valid YAML \(duplicate key\)/],
  ["a bad address", `listen: everywhere\n${SHOP}`, /line 1: listen: expected HOST:PORT/],
  ["a bad zone", `${SHOP}    timeZone: Moscow\n`, /line 4: shops\.lumera\.timeZone/],
  ["an empty file", "", /shops: is required/],
  [
    "a rule on no parameter",
    `${SHOP}    scenarios: { s: { refund: { cap: { amuont: paid } } } }\n`,
    /"amuont" is not one of/,
  ],
  [
    "a schema that cannot be closed",
    `${SHOP}    scenarios: { s: { t: { params: { allOf: [] } } } }\n`,
    /"allOf" is not supported/,
  ],
  [
    "a misspelt schema",
    `${SHOP}    scenarios: { s: { t: { params: { requird: [a] } } } }\n`,
    /s\.t\.params: .*requird/,
  ],
])("%s is an error that says where", async (_, content, expected) => {
  await expect(load(content, { EMPTY: " " })).rejects.toThrow(expected);
});

test("an error never quotes a value", async () => {
  const error = await load(`${SHOP}    wb: { token: "very-private" oops\n`).catch((caught) => caught);
  expect(error.message).toMatch(/line \d/);
  expect(error.message).not.toContain("very-private");
});

test.each(["en", "ru"])("every commented setting of the %s template is valid", async (language) => {
  const template = readFileSync(new URL(`../../templates/replywall.${language}.yaml`, import.meta.url), "utf8");
  const uncommented = template.replace(/^( *)# ( *[a-z]\w+:(?: |$))/gm, "$1$2");
  const env = Object.fromEntries(
    [...template.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [
      name,
      name.endsWith("_ID") ? "1" : `1:${"a".repeat(35)}`,
    ]),
  );
  expect(Object.keys((await load(uncommented, env)).shops["my-shop"])).toEqual(
    expect.arrayContaining(["telegram", "wb", "ozon", "yandex"]),
  );
});

test.each([
  `${SHOP}    telegarm: {}\n`,
  `${SHOP}    timeZone: Moscow\n`,
  `${SHOP}    wb: { token: "${variable("NOPE")}" }\n`,
  `retentionDays: -1\n${SHOP}`,
  `listen: everywhere\npublicUrl: here\n${SHOP}`,
  "shops:\n\tlumera: {}\n",
  "shops:\n  my shop: {}\n",
  "shops: {}\n",
  "",
])("%j is explained in Russian too", async (content) => {
  const { wording } = await load(content).catch((error) => error);
  for (const line of wording.ru.split("\n")) expect(line).toMatch(/строка \d+: .*[а-я]{4}/);
});

test("an unset variable points to .env, and to one that Notepad has misnamed", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "replywall.yaml"), `${SHOP}    wb: { token: "${variable("A")}" }\n`);
  writeFileSync(join(folder, ".env.txt"), "A=1\n");
  await expect(loadConfig(join(folder, "replywall.yaml"), {})).rejects.toThrow(/A=value in a \.env .*\.env\.txt/);
});
