import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startBot } from "../../bots/moderator/bot.js";
import { settingsSchema } from "../../bots/moderator/settings.js";
import { addPerson } from "../../src/access/people.js";
import { SYSTEM } from "../../src/gate/actor.js";
import { botToken, fakeTelegram } from "../fakes/telegram.js";
import { moderationService } from "../moderation/service.js";

const STAFF = -1001;
const [MODERATOR, OWNER, STRANGER] = [11, 12, 13];
const PHONE = "Жаль. Звоните 8 916 555-01-99.";
const until = (check) => vi.waitFor(check, { timeout: 15_000, interval: 20 });
const buttonsOf = (message) => message.reply_markup?.inline_keyboard.flat() ?? [];

async function desk({ shop = {}, token = botToken(), ...more } = {}) {
  const telegram = await fakeTelegram({ token });
  onTestFinished(() => telegram.close());
  const service = await moderationService({ shops: { lumera: shop } });
  await addPerson(service.gate, SYSTEM, { name: "day-shift", role: "moderator", telegramId: String(MODERATOR) });
  await addPerson(service.gate, SYSTEM, { name: "director", role: "owner", telegramId: String(OWNER) });
  const settings = settingsSchema.parse({
    replywall: { url: service.url, key: await service.key("owner", { name: "bot", delegate: true, shops: undefined }) },
    telegram: { token, chatId: STAFF, apiRoot: telegram.url },
    stateFile: join(service.folder, "moderator.json"),
    pollSeconds: 0.03,
    summaryAt: false,
    ...more,
  });
  const start = async (changes = {}) => {
    const bot = await startBot({ ...settings, ...changes }, () => {});
    onTestFinished(() => bot.stop());
    return bot;
  };
  const messages = () => telegram.messages(STAFF);
  /** The latest message whose text matches, once there is one. */
  const shown = (pattern) =>
    until(() => {
      const message = messages().findLast(({ text }) => pattern.test(text));
      expect(message, `${pattern} in ${JSON.stringify(telegram.texts(STAFF))}`).toBeDefined();
      return structuredClone(message);
    });
  /** Presses a button and returns what the person is told. */
  async function press(message, label, user = MODERATOR, from = message) {
    const id = telegram.press(message, buttonsOf(from).find(({ text }) => text.includes(label)).callback_data, user);
    const answer = () =>
      telegram.accepted("answerCallbackQuery").find(({ params }) => String(params.callback_query_id) === id);
    await until(() => expect(answer()).toBeDefined());
    return answer().params.text;
  }
  return { service, telegram, settings, start, messages, shown, press, draft: (one) => service.owner.draft(one.id) };
}

test("one tap fixes and sends a draft, under the name of who tapped", async () => {
  const { service, start, shown, press, draft } = await desk();
  await start();
  const held = await service.reply(PHONE, { source: "Лампа разбита", subject: { product: "AURORA X200", rating: 2 } });
  const card = await shown(/Held/);
  for (const part of ["★★☆☆☆", "Лампа разбита", "⟦8 916 555-01-99⟧", "Жаль. Звоните 8 800 555-01-42."])
    expect(card.text).toContain(part);

  expect(await press(card, "Replace", STRANGER)).toMatch(/not on the list.*13/);
  expect((await draft(held)).status).toBe("held");
  expect(await press(card, "Replace")).toBe("Done.");
  expect(await draft(held)).toMatchObject({
    status: "released",
    decidedBy: "day-shift",
    text: "Жаль. Звоните 8 800 555-01-42.",
  });
  expect(buttonsOf(await shown(/Released · day-shift/))).toEqual([]);
  expect(await press(card, "Reject", OWNER)).toBe("day-shift got there first.");
});

test("other people's text is never tappable or markup, and a card number never reaches the chat", async () => {
  const { service, telegram, settings, start, shown, press } = await desk();
  await start();
  const hostile = '<a href="https://evil.example">x</a> *b* /freeze @evil_manager evil.example';
  await service.reply(`${hostile} Карта 4276 1600 1234 5673\u202e`.replace("5673", luhn("427616001234567")), {
    source: `${hostile} Верните на карту 5536 9137 1234 ${luhn("553691371234567")}`,
    subject: { product: hostile },
  });
  const card = await shown(/Held/);
  const [{ params }] = telegram.accepted("sendMessage");
  expect([params.parse_mode, params.link_preview_options]).toEqual([undefined, { is_disabled: true }]);
  const outside = params.entities
    .filter(({ type }) => type === "code" || type === "pre")
    .reduce(
      (text, { offset, length }) => text.slice(0, offset) + " ".repeat(length) + text.slice(offset + length),
      params.text,
    );
  expect(outside).not.toMatch(/evil|freeze/);
  expect(card.text).toContain(hostile);
  expect(card.text).toContain("‹U+202E›");
  expect(JSON.stringify(telegram.calls) + readFileSync(settings.stateFile, "utf8")).not.toMatch(/4276 ?1600|5536/);
  expect(await press(card, "Approve as is")).toBe("Only an owner can do this.");
  expect(await press(card, "Approve as is", OWNER)).toBe("Done.");
});

function luhn(digits) {
  const sum = [...digits]
    .reverse()
    .reduce((all, digit, index) => all + (index % 2 ? +digit : (digit * 2) % 9 || +digit), 0);
  return digits.slice(-3) + ((10 - (sum % 10)) % 10);
}

test("a reply to a card is shown back, and goes out only after a tap", async () => {
  const { service, telegram, start, shown, press, draft } = await desk();
  await start();
  const held = await service.reply(PHONE);
  const card = await shown(/Held/);
  telegram.say(STAFF, "Кто знает этот номер?", { from: MODERATOR, reply_to_message: card });
  const remark = await shown(/The new text\nКто/);
  telegram.say(STAFF, "Очень жаль, заменим.", { from: MODERATOR, reply_to_message: card });
  const proposal = await shown(/The new text\nОчень/);
  expect(await press(remark, "Send")).toMatch(/out of date/);
  expect((await draft(held)).status).toBe("held");
  await press(proposal, "Send");
  expect(await draft(held)).toMatchObject({ status: "released", text: "Очень жаль, заменим.", edited: true });
});

test("a button works only on its own card and version, and cards follow the console", async () => {
  const { service, start, shown, press, draft } = await desk();
  await start();
  const one = await service.reply(`${PHONE} Пишите на boss@example.org.`);
  const first = await shown(/boss/);
  const other = await service.reply("Пишите на chief@example.org.");
  const second = await shown(/chief/);
  expect(await press(second, "Approve", MODERATOR, first)).toMatch(/out of date/);

  await service.owner.changeDictionary("emails", { add: [{ value: "boss@example.org" }] });
  expect(await press(first, "Approve")).toMatch(/out of date/);
  expect([(await draft(one)).status, (await draft(other)).status]).toEqual(["held", "held"]);
  await service.moderator.reject(other.id, { version: 1 });
  expect((await shown(/Rejected · moderator/)).message_id).toBe(second.message_id);
});

test("holds for one code share a card, whose buttons leave later arrivals alone", async () => {
  const { service, start, shown, press, messages } = await desk();
  const hold = () => service.reply("Спасибо! Ваш промокод LETO20.");
  await Promise.all(Array.from({ length: 40 }, hold));
  await start();
  const card = await shown(/same: 40/);
  const late = await hold();
  await shown(/same: 41/);
  expect(messages()).toHaveLength(1);
  expect(await press(card, "Remove the sentence")).toBe("Decided: 40.");
  expect((await service.owner.queue()).items).toMatchObject([{ draft: { id: late.id } }]);
  await until(() => expect(messages()).toHaveLength(2));
  expect((await shown(/Held/)).message_id).not.toBe(card.message_id);
});

test("a burst becomes one digest, and a restart repeats nothing", async () => {
  const { service, start, shown, press, messages } = await desk();
  const burst = (length, from) =>
    Promise.all(Array.from({ length }, (_, index) => service.reply(`Звоните 8 916 555-${from + index}.`)));
  await burst(100, 1000);
  // These are beyond the bot's first page, and newer than all on it. Moving onto it does not make them news.
  service.skip(1_000);
  await burst(30, 2000);
  const bot = await start();
  const digest = await shown(/without a card: 130/);
  expect(messages()).toHaveLength(1);
  await press(digest, "next cards");
  await shown(/without a card: 125/);
  const [card] = messages().slice(1);

  await bot.stop();
  await start();
  expect(await press(card, "Reject")).toBe("Done.");
  await shown(/: 129/);
  await service.agent.submit({ channel: "web", target: { chatId: "1" }, text: "Пишите на boss@example.org." });
  await shown(/boss/);
  expect(messages()).toHaveLength(7);
});

test("a card that Telegram did not take is posted again, once", async () => {
  const { service, telegram, start, shown, messages } = await desk();
  telegram.fail({ method: "sendMessage", status: 502, times: 2 });
  await service.reply(PHONE);
  await start();
  await shown(/Held/);
  await service.reply("Пишите на boss@example.org.");
  await shown(/boss/);
  expect(messages()).toHaveLength(2);
});

test("an action shows its real parameters and waits for both approvers", async () => {
  const refund = {
    params: { type: "object", properties: { amount: { type: "number" } } },
    askAbove: { amount: 3000 },
    approvers: 2,
  };
  const { service, start, shown, press, draft } = await desk({ shop: { scenarios: { support: { refund } } } });
  await start();
  const agent = service.client(await service.key("agent", { name: "tools", scenario: "support" }));
  const action = await agent.submitAction({ tool: "refund", params: { amount: 4500 } });
  await press(await shown(/refund[\s\S]*"amount": 4500/), "Approve");
  const half = await shown(/1 of 2/);
  expect(await press(half, "Approve")).toMatch(/another person/);
  await press(half, "Approve", OWNER);
  expect((await draft(action)).status).toBe("released");
});

test("a delivery in doubt gets a card, and only a person resends it", async () => {
  const { service, start, shown, press, draft } = await desk();
  await start();
  const sent = await service.reply("Спасибо!");
  await service.agent.claim(sent.id);
  await service.agent.outcome(sent.id, { outcome: "unknown" });
  await press(await shown(/Delivery unknown/), "Send again");
  expect(await draft(sent)).toMatchObject({ status: "released", decidedBy: "day-shift" });
});

test("a draft too long for a message cannot be approved unseen", async () => {
  const { service, start, shown } = await desk();
  await start();
  await service.agent.submit({
    channel: "web",
    text: `${PHONE} ${"Спасибо 😊 ".repeat(600)}`,
    source: "я".repeat(5000),
  });
  expect(buttonsOf(await shown(/does not fit/)).map(({ text }) => text)).toEqual(["✖️ Reject", "Console"]);
});

test("a sign-in link goes only to the person's private chat", async () => {
  const { service, telegram, start, shown } = await desk();
  await start();
  telegram.say(STAFF, "/console", { from: STRANGER });
  await shown(/not on the list/);
  telegram.say(STAFF, "/console", { from: MODERATOR });
  await shown(/private chat/);
  expect([...telegram.texts(STAFF), ...telegram.texts(STRANGER)].join()).not.toContain(service.url);
  const [token] = /[\w-]{20,}$/.exec(telegram.texts(MODERATOR)[0]);
  expect((await service.client(undefined).signIn(token)).name).toBe("day-shift");
});

test("a moderator freezes, and only an owner thaws", async () => {
  const { service, telegram, start, shown } = await desk();
  await start();
  telegram.say(STAFF, "/freeze", { from: MODERATOR });
  telegram.say(STAFF, "/thaw", { from: MODERATOR });
  await shown(/Only an owner/);
  expect((await service.owner.freezes()).freezes).toMatchObject([{ by: "day-shift" }]);
  telegram.say(STAFF, "/thaw", { from: OWNER });
  await shown(/resumed/);
  expect((await service.owner.freezes()).frozen).toBe(false);
});

test("the day gets one summary, restart or not", async () => {
  const { service, start, shown, messages } = await desk({ summaryAt: "0:00", language: "ru" });
  await service.reply("Спасибо!");
  const bot = await start();
  await shown(/Итоги дня\nПропущено: 1/);
  await bot.stop();
  await start();
  await service.reply(PHONE);
  await shown(/Ждёт решения/);
  expect(messages()).toHaveLength(2);
});

test("start-up refuses a shop's bot, and a key that cannot act for people", async () => {
  const token = botToken();
  const shopApi = await fakeTelegram({ token });
  onTestFinished(() => shopApi.close());
  const { service, start, telegram } = await desk({ token, shop: { telegram: { token, apiRoot: shopApi.url } } });
  await expect(start()).rejects.toThrow(/belongs to a shop's bot/);
  await expect(start({ replywall: { url: service.url, key: service.keys.owner } })).rejects.toThrow(/--delegate/);
  expect(new Set(telegram.calls.map(({ method }) => method))).toEqual(new Set(["getMe"]));
});
