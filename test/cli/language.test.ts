import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { replywall, scratchFolder } from "../support/service.js";

const SHOPS = "shops:\n  lumera: { dictionaries: lists }\n  dom: { dictionaries: lists }\n";

function shop(config = `language: ru\n${SHOPS}`) {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "lists"));
  writeFileSync(join(cwd, "replywall.yaml"), config);
  return cwd;
}

test.each([
  ["freeze --shop lumera", 0, /Отправка остановлена .*lumera, все площадки/],
  ["freeze --shop nope", 2, /«nope».*lumera, dom/],
  ["keys add bot", 2, /один магазин.*lumera, dom/],
  ["people link nobody", 2, /Такого человека нет/],
  ["backup copy.db", 0, /Копия записана/],
  ["audit verify", 0, /Журнал цел/],
])("%s speaks the config's language under an English locale", async (line, code, expected) => {
  const { stdout, stderr, ...result } = await replywall(line.split(" "), { cwd: shop() });
  expect([result.code, stdout + stderr]).toEqual([code, expect.stringMatching(expected)]);
});

test.each([
  ["freeze", /В этой папке нет replywall\.yaml/],
  ["check Спасибо за отзыв", /в кавычки/],
])("%s follows the locale where there is no config", async (line, expected) => {
  const result = await replywall(line.split(" "), { cwd: scratchFolder(), env: { LC_ALL: "ru_RU.UTF-8" } });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(expected) });
});

test("a broken config still gives its language", async () => {
  const { stderr } = await replywall(["serve"], { cwd: shop(`language: ru\n${SHOPS}\tx: 1\n`) });
  expect(stderr).toContain("строка 5: ошибка в записи YAML");
});

test("a port in use", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address();
  expect((await replywall(["serve", "--listen", `${port}`], { cwd: shop() })).stderr).toContain(`Порт ${port} занят`);
});

test("a trial's heading quotes no single row", async () => {
  const cwd = shop();
  writeFileSync(join(cwd, "a.csv"), "Ответ\nДарим скидку 30%\nДарим скидку 50%\n");
  const lines = (await replywall(["trial", "a.csv", "-d", "lists"], { cwd })).stdout.split("\n");
  expect(lines.find((line) => line.includes("[offer.unbacked]"))).not.toContain("%");
  expect(lines.filter((line) => line.includes("promises"))).toEqual([
    expect.stringContaining("30%"),
    expect.stringContaining("50%"),
  ]);
});
