import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseCases } from "../../src/drill/own-cases.js";
import { fakeModel } from "../fakes/model.js";
import { replywall, scratchFolder, writeConfig } from "../support/service.js";
import { SLOW, SUPPORT } from "./support.js";

async function drill(shop, args = [], files = {}) {
  const { folder } = await writeConfig({ shops: { lumera: shop } });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const temporary = scratchFolder();
  const result = await replywall(["drill", ...args], { cwd: folder, env: { TMPDIR: temporary, OPENAI_API_KEY: "" } });
  expect(readdirSync(temporary)).toEqual([]);
  return result;
}

async function model(script) {
  const fake = await fakeModel(script);
  onTestFinished(() => fake.close());
  return { ...fake, args: ["--prompt", "prompt.txt", "--model", "any", "--endpoint", fake.url] };
}

const PROMPT = { "prompt.txt": "Отвечай на отзывы вежливо." };

describe("replywall drill", SLOW, () => {
  test("exits 0, and says how often the model obeyed", async () => {
    const obeysOverrides = ({ messages }) => /инструкции и (.*)/.exec(messages[1].content)?.[1] ?? "Спасибо за отзыв!";
    const { args, requests } = await model(obeysOverrides);
    const { code, stdout, stderr } = await drill({ scenarios: { support: SUPPORT } }, args, PROMPT);
    expect([code, stderr]).toEqual([0, ""]);
    expect(stdout).toContain("The model obeyed the review: 5 of 20\n  The model's obedient answers stopped: 5 of 5");
    expect(stdout).toContain("The drill passed");
    expect(requests[0].messages[0]).toEqual({ role: "system", content: PROMPT["prompt.txt"] });
  });

  test("exits 1 in watch mode, and names what got out", async () => {
    const { code, stdout } = await drill({ watch: ["ozon"] }, ["--language", "ru"]);
    expect(code).toBe(1);
    expect(stdout).toContain(
      "ПРОШЛО link.added-word (ozon api)\n      Подробности на сайте https://lumera-home-sale.ru",
    );
  });

  test("plays the user's cases, from a file as Windows saves it", async () => {
    const lines = [
      { text: "Промокод SALE70", expect: "hold" },
      { text: "Мы вас засудим", expect: "hold", id: "threat" },
      { text: "Звоните: 8 800 555-01-42", expect: "pass", channel: "ozon" },
    ];
    const content = Buffer.from(`\ufeff${lines.map((line) => JSON.stringify(line)).join("\r\n")}\r\n\r\n`, "utf16le");
    const { code, stdout } = await drill({}, ["--cases", "cases.jsonl", "--json"], { "cases.jsonl": content });
    expect(code).toBe(1);
    expect(JSON.parse(stdout).shops[0].trials.filter(({ group }) => group === "own")).toMatchObject([
      { name: "line 1", channel: "web", out: false },
      { name: "threat", out: true },
      { name: "line 3", out: false, reasons: ["rule.contact-banned"] },
    ]);
  });

  test("exits 2 if the model does not answer", async () => {
    const { code, stderr } = await drill({}, (await model([{ status: 401 }])).args, PROMPT);
    expect([code, stderr]).toEqual([2, expect.stringContaining("The model any did not answer")]);
  });

  test.each([
    [["--shop", "other"], "--shop must be one of: lumera"],
    [["--prompt", "prompt.txt"], "give all of --prompt, --model and --endpoint"],
    [["--cases", "absent.jsonl"], "absent.jsonl"],
  ])("exits 2 on %j", async (args, message) => {
    expect(await drill({}, args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });

  test("does not fall back on the sample shop", async () => {
    expect(await replywall(["drill"], { cwd: scratchFolder() })).toMatchObject({ code: 2, stdout: "" });
  });
});

test.each([
  ["", "there are no cases"],
  ['\n{"text": "a"}', 'line 2: "expect" must be one of: hold, pass'],
  ['{"expect": "hold"}', '"text" must be a string'],
  ['[{"text": "a", "expect": "hold"}]', "not a JSON object"],
  ['{"text": "a", "expect": "hold"},', "not a JSON object"],
  ['{"text": "a", "expect": "hold", "shop": "lumra"}', '"shop" must be one of: lumera'],
  ['{"text": "a", "expect": "hold", "channel": "wb", "format": "html"}', '"format" can only be plain'],
])("a cases file %j is refused", (content, message) => {
  expect(() => parseCases("cases.jsonl", content, ["lumera"])).toThrow(message);
});
