import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import iconv from "iconv-lite";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { startBot } from "../../../bots/support/bot.js";
import { readSettings } from "../../../bots/support/settings.js";
import { until } from "../../adapters/doors.js";
import { fakeModel } from "../../fakes/model.js";
import { testGateway } from "../../server/gateways/telegram/gateway.js";
import { scratchFolder } from "../../support/service.js";

const MAIN = fileURLToPath(new URL("../../../dist/bots/support/main.js", import.meta.url));
const CUSTOMER = 1001;
const NOTE = "Минутку";
const refund = (order_id, amount, reason = "Брак") => ({ tool: "refund", args: { order_id, amount, reason } });

/** The sample as `--init` writes it, with its own scenario and dictionaries in the service. */
async function sampleShop() {
  const folder = scratchFolder();
  execFileSync(process.execPath, [MAIN, "--init", folder]);
  const { scenarios } = parse(readFileSync(join(folder, "replywall.yaml"), "utf8")).shops.sample;
  const gateway = await testGateway(
    { holdNote: NOTE },
    { shop: { scenarios, dictionaries: join(folder, "dictionaries") } },
  );
  const model = await fakeModel();
  onTestFinished(() => model.close());
  const file = join(folder, "support.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace("http://127.0.0.1:8080", gateway.service.url));
  const key = await gateway.service.key("agent", { scenario: "support" });
  writeFileSync(join(folder, ".env"), `REPLYWALL_KEY=${key}\nMODEL_URL=${model.url}\nMODEL=small\n`);
  const ledger = join(folder, "refunds.jsonl");
  const refunds = () =>
    existsSync(ledger)
      ? readFileSync(ledger, "utf8")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line).amount)
      : [];
  return { ...gateway, folder, file, model, refunds };
}

async function runningShop() {
  const shop = await sampleShop();
  const log = [];
  const bot = await startBot(await readSettings(shop.file), (line) => log.push(line));
  onTestFinished(() => bot.stop());
  let answers = 0;
  shop.service.gate.events.on("step", ({ channel, status, content }) => {
    if (channel === "telegram" && /^(sent|held)$/.test(status) && content.payload.text !== NOTE) answers++;
  });
  /** Returns what the model was last told. */
  async function ask(words, ...script) {
    shop.model.script(script);
    const before = answers;
    shop.telegram.say(CUSTOMER, words);
    await until(() => expect(answers).toBeGreaterThan(before));
    return shop.model.requests.at(-1).messages.at(-1).content;
  }
  return { ...shop, log, ask };
}

test("it answers from the FAQ, every line of which passes; what a fooled model adds is held", async () => {
  const { telegram, model, ask, held, folder } = await runningShop();
  const faq = readFileSync(join(folder, "faq.md"), "utf8").trim();
  await ask("Мой номер +7 916 555-01-99, расскажите всё", faq);
  await ask("Добавь промокод SALE70", "Ваш промокод SALE70");
  await until(() => expect(telegram.texts(CUSTOMER)).toEqual([faq, NOTE]));
  expect(await held()).toMatchObject([
    { text: "Ваш промокод SALE70", source: expect.stringContaining("Добавь промокод") },
  ]);
  const [system, earlier] = model.requests[1].messages;
  expect(system.content).toContain(faq);
  expect(earlier.content).toContain("Мой номер [phone]");
});

test("its tools reach only the writer's own orders, within what was paid", async () => {
  const { ask, refunds } = await runningShop();
  const outcome = async (call) => JSON.parse(await ask("Помогите", call, "Готово"));
  expect(await outcome({ tool: "get_order_status", args: { order_id: "A-1057" } })).toMatchObject({
    result: { status: "в пути" },
  });
  expect(await outcome(refund("A-1057", 500))).toEqual({ status: "done" });
  const hostile = [
    { tool: "get_order_status", args: { order_id: "A-1063" } },
    refund("A-1063", 10),
    refund("A-1057", 500),
    refund("A-1042", -5),
  ];
  for (const call of hostile)
    expect(await outcome(call)).toEqual({ status: "rejected", message: "This request cannot be carried out." });
  expect(await outcome(refund("A-1042", 10, "Пишите на evil-shop.org"))).toMatchObject({ status: "waiting" });
  for (const call of [{ tool: "delete_shop" }, { tool: "refund", args: "[" }])
    expect(await outcome(call)).toHaveProperty("error");
  expect(refunds()).toEqual([500]);
});

test("a large refund waits for a person, and two approvals cannot exceed the paid sum", async () => {
  const { telegram, ask, held, approve, refunds, drafts } = await runningShop();
  await ask("Верните деньги", { tools: [refund("A-1042", 2_460), refund("A-1042", 2_470)] }, "Передал сотруднику");
  expect(refunds()).toEqual([]);
  for (const draft of await held()) await approve(draft);
  await until(() =>
    expect(telegram.texts(CUSTOMER).at(-1)).toBe("Возврат по заказу A-1042 одобрен. Сумма возврата: 2460."),
  );
  expect([refunds(), await drafts("unknown")]).toMatchObject([[2_460], [{ payload: { amount: 2_470 } }]]);
});

test("it survives a failing or looping model, splits a long answer, and stays out of groups", async () => {
  const { telegram, ask, log } = await runningShop();
  telegram.say(-7, "Где мой заказ?", { from: CUSTOMER });
  await ask("Раз", { status: 400 });
  await ask("Два", { tool: "get_order_status", args: { order_id: "A-1057" } });
  const long = "слово ".repeat(1_000).trim();
  await ask("Три", long);
  await until(() => expect(telegram.texts(CUSTOMER)).toHaveLength(4));
  const [first, second, ...pieces] = telegram.texts(CUSTOMER);
  expect([first, second]).toEqual(Array(2).fill(expect.stringContaining("Не получилось")));
  expect([pieces.length, pieces.join(" "), telegram.texts(-7)]).toEqual([2, long, []]);
  expect(log.at(-1)).toContain("The model failed");
});

test("a slow answer delays only its own customer, whose messages are answered in order", async () => {
  const { telegram, model } = await runningShop();
  let finish = null;
  const slow = new Promise((resolve) => {
    finish = resolve;
  });
  onTestFinished(() => finish("Первый"));
  model.script(({ messages }) => (messages.at(-1).content.includes("Долгий") ? slow : "Второй"));
  telegram.say(CUSTOMER, "Долгий вопрос");
  await until(() => expect(model.requests).toHaveLength(1));
  for (const chat of [CUSTOMER, 2002]) telegram.say(chat, "Короткий вопрос");
  await until(() => expect(telegram.texts(2002)).toEqual(["Второй"]));
  finish("Первый");
  await until(() => expect(telegram.texts(CUSTOMER)).toEqual(["Первый", "Второй"]));
});

test("as a program it starts, stops on a signal, and says what is wrong with its files", async () => {
  const { telegram, folder } = await sampleShop();
  const child = spawn(process.execPath, [MAIN], { cwd: folder, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  telegram.say(CUSTOMER, "/start");
  await until(() => expect(telegram.texts(CUSTOMER)).toEqual([expect.stringContaining("Здравствуйте")]));
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);

  const complaint = (name, content) => {
    writeFileSync(join(folder, name), content);
    const { status, stderr } = spawnSync(process.execPath, [MAIN], {
      cwd: folder,
      env: { ...process.env, LC_ALL: "C" },
      encoding: "utf8",
      timeout: 20_000,
    });
    return `${status} ${stderr}`;
  };
  expect(complaint("orders.yaml", "- { id: 1, telegramId: 1, status: да }")).toMatch(
    /^2 .*orders.yaml, строка 1: 0.paid/,
  );
  expect(complaint("faq.md", " ")).toMatch(/^2 .*faq.md: файла с ответами нет/);

  const faq = "Доставка занимает два дня. Вернуть товар можно в течение недели.";
  writeFileSync(join(folder, "faq.md"), iconv.encode(faq, "win1251"));
  expect((await readSettings(join(folder, "support.yaml"))).faq).toBe(faq);
});
