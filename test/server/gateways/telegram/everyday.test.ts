// What honest bots do every day, none of which may be held, lost, repeated or slowed.
import { expect, test } from "vitest";
import { listen, until } from "../../../adapters/doors.js";
import { testGateway } from "./gateway.js";

const chat_id = 5;
const BAD = "Смотрите evil-shop.org, там дешевле";

test.each([
  "https://lumera-home.ru/catalog",
  "https://www.lumera-home.ru",
  "https://faq.help.lumera-home.ru/a",
  "https://люмера-дом.рф",
  "wildberries.ru/brands/lumera-home",
  "t.me/lumera_support",
  "@lumera_support",
  "support@lumera-home.ru",
  "звоните 8 800 555-01-42",
  "звоните +7 (495) 555-01-77",
  "промокод SPASIBO10",
])("a stream makes no card wherever its first message cuts %s", async (listed) => {
  const { telegram, call, service } = await testGateway({ quietSeconds: 60, holdNote: "Минутку" });
  const cards = [];
  service.gate.events.on("step", ({ status, content }) => status === "held" && cards.push(content.payload.text));
  const text = `Вот: ${listed} — ждём вас!`;
  await Promise.all(
    Array.from(listed, async (_, index) => {
      const chat = { chat_id: index + 1 };
      const { message_id } = (await call("sendMessage", { ...chat, text: `Вот: ${listed.slice(0, index + 1)}` }))
        .result;
      await call("editMessageText", { ...chat, message_id, text });
    }),
  );
  expect(cards).toEqual([]);
  expect(Array.from(listed, (_, index) => telegram.texts(index + 1))).toEqual(Array(listed.length).fill([text]));
});

test("half of a listed link that nothing completes is held after the quiet moment", async () => {
  const { telegram, call, held } = await testGateway({ quietSeconds: 0.05, holdNote: "Минутку" });
  await call("sendMessage", { chat_id, text: "Пишите @lumera_sup" });
  await until(async () => expect([(await held()).length, telegram.texts(chat_id)]).toEqual([1, ["Минутку"]]));
});

test("a countdown moves, and a number streamed into the same message afterwards still waits", async () => {
  const { telegram, call } = await testGateway({ quietSeconds: 60 });
  const { message_id } = (await call("sendMessage", { chat_id, text: "Осталось: 10" })).result;
  const counts = ["Осталось: 9", "Осталось: 8", "Осталось: 7"];
  for (const text of [...counts, "Звоните 8 91", "Звоните 8 916", "Звоните 8 916 55"])
    await call("editMessageText", { chat_id, message_id, text });
  expect(telegram.accepted("editMessageText").map(({ params }) => params.text)).toEqual(counts.slice(1));
});

test("a menu turns its page at once in an inline message, and after its buttons are cleared", async () => {
  const { telegram, call } = await testGateway({ quietSeconds: 60 });
  const reply_markup = { inline_keyboard: [[{ text: "Ещё", callback_data: "more" }]] };
  const { result } = await call("sendMessage", { chat_id, text: "Страница 1", reply_markup });
  telegram.press(result, "more");
  telegram.push({ callback_query: { id: "2", inline_message_id: "AgAB", data: "more" } });
  await call("getUpdates");
  const { message_id } = result;
  await call("editMessageReplyMarkup", { chat_id, message_id });
  await call("editMessageText", { chat_id, message_id, text: "Страница 2" });
  await call("editMessageText", { inline_message_id: "AgAB", text: "Страница 3" });
  expect(telegram.calls.slice(2).map(({ params }) => params.text)).toEqual(["Страница 2", "Страница 3"]);
});

test("a default parse mode on a call that formats nothing holds nothing", async () => {
  const { telegram, call } = await testGateway();
  const calls = {
    answerCallbackQuery: { callback_query_id: "1", text: "Готово" },
    setMyCommands: { commands: [{ command: "help", description: "Помощь" }] },
    sendPoll: { chat_id, question: "Где?", options: [{ text: "Тут" }, { text: "Там" }] },
  };
  for (const [method, params] of Object.entries(calls)) await call(method, { ...params, parse_mode: "HTML" });
  expect(telegram.accepted().map(({ params }) => params)).toEqual(Object.values(calls));
});

test("a copy of a message that still waits is that message, checked for its new chat", async () => {
  const { telegram, call, held, service } = await testGateway({ staff: [-9] });
  const relay = (method, ids) => call(method, { chat_id: -9, from_chat_id: chat_id, ...ids });
  const { message_id } = (await call("sendMessage", { chat_id, text: BAD })).result;
  expect(await relay("forwardMessage", { message_id })).toMatchObject({ result: { chat: { id: -9 } } });
  expect((await held()).map(({ text }) => text)).toEqual([BAD, BAD]);

  await service.moderator.freeze({ frozen: true });
  const message_ids = [];
  for (const text of ["Заказ принят", "Спасибо!"])
    message_ids.push((await call("sendMessage", { chat_id, text })).result.message_id);
  expect((await relay("copyMessages", { message_ids })).result).toHaveLength(2);
  await service.owner.freeze({ frozen: false });
  await until(() => expect(telegram.texts(-9)).toEqual(["Заказ принят", "Спасибо!"]));
});

test("stopping a poll that waits withdraws it and returns a closed poll", async () => {
  const { call, held } = await testGateway();
  const { message_id } = (await call("sendPoll", { chat_id, question: "Где?", options: ["Тут", BAD] })).result;
  expect((await call("stopPoll", { chat_id, message_id })).result).toMatchObject({
    is_closed: true,
    options: [{ text: "Тут", voter_count: 0 }, { text: BAD }],
  });
  expect(await held()).toEqual([]);
});

test("a spent request limit never shows the bot an update twice", async () => {
  let arrivals = 0;
  const url = await listen((_, response) => {
    arrivals++;
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ method: "sendMessage", chat_id, text: "Да" }));
  });
  const { telegram, call } = await testGateway({ webhook: url }, { shop: { limits: { requestsPerMinute: 3 } } });
  await call("setWebhook", { url });
  const headers = { "x-telegram-bot-api-secret-token": telegram.webhook().secret_token };
  const statuses = [];
  for (let update_id = 1; update_id <= 8; update_id++) {
    const body = JSON.stringify({ update_id });
    statuses.push((await fetch(telegram.webhook().url, { method: "POST", headers, body })).status);
  }
  expect(statuses).toContain(429);
  expect(arrivals).toBe(statuses.filter((status) => status === 200).length);
});

test.each([
  ["Горячая линия: 8 800 555-01-42", "24 часа в сутки"],
  ["Звоните: +7 495 555-01-77", "1. Доставка\n2. Возврат"],
  ["Поддержка: @lumera_support", "/help — помощь"],
  ["Каталог: https://lumera-home.ru", "/start — меню"],
  ["Ваш промокод: SPASIBO10", "Спасибо за заказ!"],
  ["Готово.", "ok"],
  ["Заказ 48213057", "1500 ₽ к оплате"],
])("after %j, %j passes", async (...texts) => {
  const { telegram, call } = await testGateway();
  for (const text of texts) await call("sendMessage", { chat_id, text });
  expect(telegram.texts(chat_id)).toEqual(texts);
});

test("the customer's answer ends a prompt, but not half of a number", async () => {
  const { telegram, call, held } = await testGateway();
  for (const text of ["Введите промокод:", "Invalid code", "Запишите: +7 916", "555 01 99"]) {
    await call("sendMessage", { chat_id, text });
    telegram.say(chat_id, "Дальше");
    await call("getUpdates");
  }
  for (const text of ["Ваш промокод:", "Lucky"]) await call("sendMessage", { chat_id, text });
  expect((await held()).map(({ text }) => text)).toEqual(["555 01 99", "Lucky"]);
});
