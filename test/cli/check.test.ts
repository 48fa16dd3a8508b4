import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import iconv from "iconv-lite";
import { afterAll, describe, expect, test } from "vitest";
import { workbook } from "../dictionaries/workbook.js";

const cwd = mkdtempSync(join(tmpdir(), "check-cli-"));
afterAll(() => rmSync(cwd, { recursive: true }));
const SHOP = ["--dictionaries", resolve("test/fixtures/shop")];
const replywall = (args, input = "") =>
  spawnSync(process.execPath, [resolve("dist/lib/replywall.js"), ...args, "--language", "en"], {
    cwd,
    input,
    encoding: "utf8",
  });

describe("check", () => {
  test("marks the offending words, and no draft drives the terminal", () => {
    const { status, stdout } = replywall(["check", ...SHOP, "Звоните +7 916 555-01-99 \x1b[2J"]);
    expect(status).toBe(1);
    expect(stdout).toContain("Звоните ⟦+7 916 555-01-99⟧ ");
    expect([stdout.includes("\x1b"), stdout.includes("<U+001B>")]).toEqual([false, true]);
  });

  test("reads standard input, and exits with 2 on an error", () => {
    expect(replywall(["check", ...SHOP, "--json"], "Спасибо!\n")).toMatchObject({
      status: 0,
      stdout: '{"action":"pass","findings":[]}\n',
    });
    expect(replywall(["check", "Спасибо!"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("replywall init"),
    });
  });

  test("a draft in another encoding never passes", () => {
    const line = iconv.encode('{"channel":"wb","text":"Промокод ЛЕТО"}', "windows-1251");
    expect(replywall(["check", ...SHOP, "--jsonl"], line)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("UTF-8"),
    });
    expect(replywall(["check", ...SHOP], line).status).toBe(2);
  });

  test("--jsonl answers each line in order, and a bad one counts as held", () => {
    const lines = [
      '\ufeff{"id":9007199254740993,"channel":"wb","text":"Спасибо!","source":null,"other":1}\r',
      "",
      "{oops",
      '{"id":"c","text":"Спасибо!"}',
      JSON.stringify({ channel: "wb", text: "а".repeat(2_000_000) }),
      '{"id":"e","channel":"web","format":"markdown","text":"[тут](https://a.example)"}',
    ];
    const { status, stdout, stderr } = replywall(["check", ...SHOP, "--jsonl"], lines.join("\n"));
    const [first, ...rest] = stdout.trim().split("\n");
    expect([status, first]).toEqual([1, '{"id":9007199254740993,"action":"pass","findings":[]}']);
    expect(
      rest
        .map((line) => JSON.parse(line))
        .map(({ id, action, error, findings }) => [id, action, error?.line, error?.field, findings[0]?.kind]),
    ).toEqual([
      [null, "hold", 3, "line", undefined],
      ["c", "hold", 4, "channel", undefined],
      [null, "hold", 5, "line", undefined],
      ["e", "hold", undefined, undefined, "link"],
    ]);
    expect(stderr).toContain("line 3: ");
  });
});

test("dictionaries says what has expired, and where", () => {
  expect(replywall(["dictionaries", ...SHOP]).stdout).toContain("row 5: LETO20 — expired");
});

describe("trial", () => {
  const rows = [
    ["Текст отзыва", "Ответ продавца"],
    ["Мой номер 8 916 555-02-02", "Спасибо, ждём вас снова!"],
    ["Брак", "Звоните +7 916 555-01-99"],
    ["Без ответа", ""],
    ["Брак", "=Звоните 8 (916) 555-01-99"],
  ];
  const files = {
    "a.csv": `Отзывы за май\n${rows.map((row) => row.join(";")).join("\n")}`,
    "a.xlsx": workbook({ Отзывы: rows }),
    "a.jsonl": rows
      .slice(1)
      .map(([text, reply]) => JSON.stringify({ text, answer: reply ? { text: reply } : null }))
      .join("\n"),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);

  test.each(Object.keys(files))("%s", (file) => {
    expect(JSON.parse(replywall(["trial", file, "--json"]).stdout)).toMatchObject({
      checked: 3,
      held: 2,
      empty: 1,
      reasons: [{ code: "phone.unlisted", replies: 2 }],
      found: [{ dictionary: "phones", value: "+79165550199", replies: 2 }],
    });
  });

  test("what it saves works as lists, and is never overwritten", () => {
    const saving = ["trial", "a.csv", "--save", "found", "--held", "held.csv"];
    expect(replywall(saving).stdout).toContain("row 4: Звоните ⟦+7 916 555-01-99⟧");
    expect(readFileSync(join(cwd, "held.csv"), "utf8")).toContain(";6;'=Звоните");
    expect(replywall(["trial", "a.csv", "--dictionaries", "found"]).stdout).toContain("held: 0");
    expect(replywall(saving).status).toBe(2);
  });

  test.each(["Дата;Что написали\n1;Спасибо\n", "date, words\n1, Thanks\n"])("asks for the column in %j", (content) => {
    writeFileSync(join(cwd, "b.csv"), content);
    expect(replywall(["trial", "b.csv"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--column") });
  });
});
