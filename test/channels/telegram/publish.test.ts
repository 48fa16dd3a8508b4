import { expect, test } from "vitest";
import { until } from "../../adapters/doors.js";
import { botToken } from "../../fakes/telegram.js";
import { testGateway } from "../../server/gateways/telegram/gateway.js";

const draft = (more) => ({ channel: "telegram", target: { chatId: "5" }, text: "Спасибо", ...more });

test.each([
  [{}, "sendMessage", { text: "Спасибо" }],
  [{ text: "<b>Да</b>", format: "telegram-html" }, "sendMessage", { text: "<b>Да</b>", parse_mode: "HTML" }],
  [{ text: "**Да**", format: "markdown" }, "sendRichMessage", { rich_message: { markdown: "**Да**" } }],
  [
    { target: { chatId: "5", threadId: "7", messageId: "9" } },
    "sendMessage",
    { text: "Спасибо", message_thread_id: 7, reply_parameters: { message_id: 9, allow_sending_without_reply: true } },
  ],
  [
    { operation: "sendPhoto", payload: { photo: "https://lumera-home.ru/a.png" } },
    "sendPhoto",
    { caption: "Спасибо", photo: "https://lumera-home.ru/a.png" },
  ],
])("the API publishes %j", async (more, method, params) => {
  const { telegram, service } = await testGateway();
  const { id } = await service.agent.submit(draft(more));
  await until(async () => expect(await service.agent.draft(id)).toMatchObject({ status: "sent", remoteId: "1" }));
  expect(telegram.calls.map((call) => [call.method, call.params])).toEqual([[method, { chat_id: 5, ...params }]]);
});

test("a bad draft is refused by the name of its field", async () => {
  const { service } = await testGateway({ allow: ["sendGift"] });
  const cases = [
    [{ target: {} }, "target.chatId"],
    [{ target: { chatId: "five" } }, "target.chatId"],
    [{ target: { reviewId: "5" } }, "target.reviewId"],
    [{ text: undefined }, "text"],
    [{ operation: "sendDice" }, "text"],
    [{ operation: "sendGift" }, "operation"],
    [{ operation: "getUpdates" }, "operation"],
    [{ payload: { chat_id: 6 } }, "payload.chat_id"],
    [{ payload: { text: "Другое" } }, "text"],
    [{ payload: { reply_markup: "{" } }, "payload.reply_markup"],
  ];
  for (const [more, field] of cases)
    await expect(service.agent.submit(draft(more))).rejects.toMatchObject({ status: 400, field });
});

test.each([
  [{ status: 429, retryAfter: 1 }, "sent", 2],
  [{ status: 403, description: "Forbidden: bot was blocked by the user" }, "refused", 1],
  [{ status: 502 }, "unknown", 1],
  [{ drop: "after" }, "unknown", 1],
])("after %j a queued message is %s", async (fault, status, tries) => {
  const { telegram, service } = await testGateway();
  telegram.fail(fault);
  const { id } = await service.agent.submit(draft());
  await until(async () => expect((await service.agent.draft(id)).status).toBe(status));
  expect(telegram.calls).toHaveLength(tries);
});

test("a moderator removes a button and rewrites the text in one approval", async () => {
  const { telegram, service } = await testGateway();
  const kept = { text: "Ещё", callback_data: "more" };
  const reply_markup = { inline_keyboard: [[{ text: "Скидка", url: "https://evil.example.org" }, kept]] };
  const { id, version } = await service.agent.submit(draft({ payload: { reply_markup } }));
  const fields = { "reply_markup.inline_keyboard.0.0.url": "", "reply_markup.inline_keyboard.0.0.text": "" };
  await service.moderator.approve(id, { version, text: "Пожалуйста", fields });
  await until(() =>
    expect(telegram.messages(5)).toMatchObject([{ text: "Пожалуйста", reply_markup: { inline_keyboard: [[kept]] } }]),
  );
});

test("a diagnosis names the bot or the fault, and never the token", async () => {
  const diagnose = async ({ service }) => {
    const { works, remarks } = await service.gate.shops.get("lumera").connections.get("telegram").diagnose();
    return [works, ...remarks.map(({ level, wording }) => `${level}: ${wording.en}`)];
  };
  const gateway = await testGateway({ staff: [-9] });
  const { telegram } = gateway;
  expect(await diagnose(gateway)).toEqual([true, "ok: The token belongs to @lumera_helper_bot."]);
  await fetch(`${telegram.url}/bot${telegram.token}/setWebhook?url=${telegram.url}/direct`);
  telegram.fail({ method: "getChat", status: 400 });
  expect((await diagnose(gateway)).slice(2)).toEqual([
    expect.stringContaining("bypasses replywall"),
    expect.stringContaining("chat -9"),
  ]);
  telegram.fail({ drop: "before" });
  expect(await diagnose(gateway)).toEqual([
    false,
    "error: Telegram does not answer (502). Check the network and apiRoot.",
  ]);
  expect(await diagnose(await testGateway({ token: botToken() }))).toEqual([
    false,
    expect.stringContaining("@BotFather"),
  ]);
});
