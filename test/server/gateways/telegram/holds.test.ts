import { expect, test } from "vitest";
import { until } from "../../../adapters/doors.js";
import { DIALECTS, POSTGRES } from "../../../support/service.js";
import { testGateway } from "./gateway.js";

const chat_id = 5;
const BAD = "Смотрите evil-shop.org, там дешевле";
const buttons = { inline_keyboard: [[{ text: "Ещё", callback_data: "more" }]] };
const codes = (drafts) => drafts.map(({ findings }) => findings.map(({ code }) => code).join());

test("the customer gets one note for a run of holds, another after a decision, and groups get none", async () => {
  const { telegram, call, held, service } = await testGateway({ holdNote: "Минутку", staff: [6] });
  await Promise.all([chat_id, chat_id, chat_id, 6, -7].map((id) => call("sendMessage", { chat_id: id, text: BAD })));
  expect(telegram.calls.map(({ params }) => params)).toEqual([{ chat_id, text: "Минутку" }]);
  const { id, version } = (await held()).find(({ target }) => target.chatId === "5");
  await service.moderator.reject(id, { version });
  await call("sendMessage", { chat_id, text: BAD });
  expect(telegram.texts(chat_id)).toEqual(["Минутку", "Минутку"]);
});

for (const dialect of DIALECTS) {
  test.skipIf(dialect === "postgres" && !POSTGRES)(
    `200 edits make one card, for the last state, across a restart (${dialect})`,
    async () => {
      const { telegram, call, held, service, approve } = await testGateway(
        { quietSeconds: 60, holdNote: "Минутку" },
        { dialect },
      );
      const { message_id } = (await call("sendMessage", { chat_id, text: "…" })).result;
      const text = `Вот адрес: evil-shop.org ${"и так далее, ".repeat(14)}`.slice(0, 200);
      for (let end = 1; end <= 200; end++)
        await call("editMessageText", { chat_id, message_id, text: text.slice(0, end) });
      await call("editMessageReplyMarkup", { chat_id, message_id, reply_markup: buttons });
      expect(await held()).toEqual([]);

      await service.restart();
      service.skip(61_000);
      await until(() => expect(telegram.texts(chat_id)).toEqual([expect.not.stringContaining("evil-"), "Минутку"]));
      expect(await held()).toMatchObject([{ text }]);
      await approve((await held())[0]);
      await until(() =>
        expect(telegram.messages(chat_id)[0]).toMatchObject({ text: text.trim(), reply_markup: buttons }),
      );
    },
  );

  test.skipIf(dialect === "postgres" && !POSTGRES)(
    `racing edits and an approval deliver a held message once (${dialect})`,
    async () => {
      const { telegram, call, held, approve } = await testGateway({}, { dialect });
      for (let chat = 1; chat <= 8; chat++) {
        const { message_id } = (await call("sendMessage", { chat_id: chat, text: BAD })).result;
        const edit = (text) => call("editMessageText", { chat_id: chat, message_id, text });
        const approval = approve((await held())[0]).catch(() => {});
        await new Promise((resolve) => setTimeout(resolve, chat - 1));
        expect(await Promise.all([edit("Да!"), edit("Нет!"), edit("Может быть!")])).toMatchObject(
          Array(3).fill({ ok: true }),
        );
        await approval;
        await until(() => expect(telegram.texts(chat)).toEqual([expect.stringMatching(/!$/)]));
      }
      expect(telegram.accepted("sendMessage")).toHaveLength(8);
    },
  );
}

test("a menu's next page is not put off, though it ends in a number", async () => {
  const { telegram, call } = await testGateway({ quietSeconds: 60 });
  const { result } = await call("sendMessage", { chat_id, text: "Страница 1", reply_markup: buttons });
  telegram.press(result, "more");
  await call("getUpdates");
  for (const text of ["Страница 2", "Звоните 8 916"])
    await call("editMessageText", { chat_id, message_id: result.message_id, text });
  expect(telegram.texts(chat_id)).toEqual(["Страница 2"]);
});

test("deleting a message withdraws the edit that waits for it", async () => {
  const { call, drafts } = await testGateway({ quietSeconds: 60 });
  const { message_id } = (await call("sendMessage", { chat_id, text: "…" })).result;
  await call("editMessageText", { chat_id, message_id, text: BAD });
  expect(await drafts("queued")).toHaveLength(1);
  expect(await call("deleteMessages", { chat_id, message_ids: [message_id] })).toEqual({ ok: true, result: true });
  expect(await drafts("queued")).toEqual([]);
});

test("previews of a reply being written are skipped when doubtful, and never make a card", async () => {
  const { telegram, call, held, drafts } = await testGateway();
  for (let end = 1; end <= BAD.length; end++) {
    expect(await call("sendMessageDraft", { chat_id, draft_id: 1, text: BAD.slice(0, end) })).toEqual({
      ok: true,
      result: true,
    });
  }
  expect(telegram.calls.at(-1).params.text).toMatch(/^Смотрите (?:evil)?$/);
  expect([await held(), (await drafts("rejected")).length]).toEqual([[], 1]);
});

test.each([
  ["a phone", ["Запишите: +7 916", "555 01 99"]],
  ["a phone in three", ["+7 916", "555", "01-99"]],
  ["an account", ["Пишите @lumera_support", "_sale"]],
])("%s cut across messages is held by its last piece, through the API too", async (_, pieces) => {
  const { telegram, call, held, service } = await testGateway();
  for (const text of pieces) await call("sendMessage", { chat_id, text });
  for (const text of pieces) await service.agent.submit({ channel: "telegram", target: { chatId: 6 }, text });
  await call("sendMessage", { chat_id, text: pieces.at(-1) });
  expect((await held()).map(({ text }) => text)).toEqual(Array(3).fill(pieces.at(-1)));
  expect(telegram.texts(chat_id)).toEqual(pieces.slice(0, -1));
  await call("sendMessage", { chat_id: 7, text: pieces.at(-1) });
  expect(telegram.texts(7)).toEqual(pieces.slice(-1));
});

test("a piece that arrives by an edit is read after the message before", async () => {
  const { telegram, call, held } = await testGateway({ quietSeconds: 0.05 });
  await call("sendMessage", { chat_id, text: "Запишите: +7 916" });
  const { message_id } = (await call("sendMessage", { chat_id, text: "…" })).result;
  await call("editMessageText", { chat_id, message_id, text: "555 01 99, ждём вас" });
  await until(async () => expect(codes(await held())).toEqual(["phone.unlisted"]));
  expect(telegram.texts(chat_id).at(-1)).toBe("…");
});

test("a file is asked about once, whether it comes again as an upload, a stand-in or Telegram's own id", async () => {
  const { telegram, call, upload, held, approve } = await testGateway();
  const chart = { document: ["chart", 'размеры; "2027".pdf'] };
  const first = await upload("sendDocument", { chat_id, caption: "Таблица" }, chart);
  await approve((await held())[0], { addMedia: true });
  await until(() => expect(telegram.messages(chat_id)).toHaveLength(1));
  expect(telegram.calls[0].files.document).toEqual({ fileName: chart.document[1], bytes: Buffer.from("chart") });

  const second = await upload("sendDocument", { chat_id }, chart);
  for (const { result } of [first, second]) await call("sendDocument", { chat_id, document: result.document.file_id });
  expect(telegram.messages(chat_id)).toHaveLength(4);
  await upload("sendDocument", { chat_id }, { document: ["chart", "evil-shop.org.pdf"] });
  await call("sendDocument", { chat_id, document: telegram.addFile(Buffer.from("a customer's")).file_id });
  expect(codes(await held())).toEqual(["link.unlisted", "image.unlisted"]);
});

test("each item of a held album can be edited, and its id then stands for the real one", async () => {
  const { telegram, call } = await testGateway();
  const item = (name, caption) => ({ type: "photo", media: `https://lumera-home.ru/${name}.jpg`, caption });
  const { result } = await call("sendMediaGroup", { chat_id, media: [item("a", "Первое"), item("b", BAD)] });
  const recaption = (index, caption) =>
    call("editMessageCaption", { chat_id, message_id: result[index].message_id, caption });
  expect(await call("editMessageText", { chat_id, message_id: result[0].message_id, text: "Да" })).toMatchObject({
    description: "Bad Request: there is no text in the message to edit",
  });
  expect((await recaption(1, "Второе")).result.caption).toBe("Второе");
  await recaption(0, "Новое");
  expect(telegram.texts(chat_id)).toEqual(["Новое", "Второе"]);
});

test("a photo's file name, which nobody sees, is not judged", async () => {
  const { upload, held } = await testGateway();
  await upload("sendPhoto", { chat_id }, { photo: ["x", "evil-shop.org.jpg"] });
  expect(codes(await held())).toEqual(["image.unlisted"]);
});

test("a customer's hidden links join the source, and however long they are the bot can still answer", async () => {
  const { telegram, call, held } = await testGateway();
  const link = { type: "text_link", offset: 0, length: 1, url: `https://evil-shop.org/${"a".repeat(2_000)}` };
  telegram.say(chat_id, "Вот", { entities: Array(50).fill(link) });
  await call("getUpdates");
  for (const text of ["Здравствуйте!", BAD]) await call("sendMessage", { chat_id, text });
  expect([telegram.texts(chat_id), (await held())[0].source]).toEqual([
    ["Здравствуйте!"],
    expect.stringContaining(link.url),
  ]);
});

test("new media replaces a held upload", async () => {
  const { telegram, call, upload, held } = await testGateway();
  const { message_id } = (await upload("sendPhoto", { chat_id, caption: "Фото" }, { photo: ["x", "a.jpg"] })).result;
  await call("editMessageMedia", {
    chat_id,
    message_id,
    media: { type: "video", media: "https://lumera-home.ru/a.mp4" },
  });
  expect(telegram.calls).toMatchObject([
    { method: "sendVideo", params: { chat_id, video: "https://lumera-home.ru/a.mp4" } },
  ]);
  expect([await held(), telegram.calls[0].files]).toEqual([[], {}]);
});

test("a profile that is set at every start makes one card", async () => {
  const { call, held } = await testGateway();
  for (const _ of [1, 2, 3])
    expect(await call("setMyDescription", { description: BAD })).toEqual({ ok: true, result: true });
  expect(await held()).toHaveLength(1);
});

test("recipients can be restricted to listed chats and those that wrote first", async () => {
  const { telegram, call, held } = await testGateway({
    recipients: ["@Lumera_News"],
    staff: [-9],
    holdNote: "Минутку",
  });
  telegram.say(chat_id, "Привет");
  await call("getUpdates");
  for (const id of [chat_id, "@lumera_news", -9, 6]) await call("sendMessage", { chat_id: id, text: "Новости" });
  expect(telegram.calls.map(({ params }) => params.chat_id)).toEqual([chat_id, "@lumera_news", -9]);
  expect(codes(await held())).toEqual(["rule.recipient"]);
});

test("a freeze stops everything that publishes, and loses no message", async () => {
  const { telegram, call, service } = await testGateway({
    holdNote: "Минутку",
    allow: ["sendGift", "refundStarPayment"],
  });
  const { message_id } = (await call("sendMessage", { chat_id, text: "До" })).result;
  await service.moderator.freeze({ frozen: true });
  const answers = [
    await call("sendMessage", { chat_id, text: "Во время" }),
    await call("sendMessage", { chat_id: 6, text: BAD }),
    await call("editMessageText", { chat_id, message_id, text: "После" }),
    await call("setMyName", { name: "Помощник" }),
    await call("sendGift", { user_id: 5, gift_id: "1" }),
    await call("sendMessageDraft", { chat_id, draft_id: 1, text: "Пишу" }),
    await call("setMessageReaction", { chat_id, message_id, reaction: [{ type: "emoji", emoji: "👍" }] }),
    await call("answerCallbackQuery", { callback_query_id: "1", text: "Готово" }),
    await call("refundStarPayment", { user_id: 5, telegram_payment_charge_id: "1" }),
  ];
  expect(answers.map(({ ok }) => ok)).toEqual([...Array(8).fill(true), false]);
  expect(telegram.calls.slice(1).map(({ params }) => params)).toEqual([{ callback_query_id: "1" }]);

  await service.owner.freeze({ frozen: false });
  await until(() => expect(telegram.texts(chat_id)).toEqual(["После", "Во время"]));
  expect(telegram.calls.filter(({ method }) => /Draft|Reaction|refund/.test(method))).toEqual([]);
});

test("edits spend no send limit", async () => {
  const { telegram, call, drafts } = await testGateway({}, { shop: { limits: { sendsPerHour: 1 } } });
  const { message_id } = (await call("sendMessage", { chat_id, text: "Раз" })).result;
  await call("editMessageText", { chat_id, message_id, text: "Готово!" });
  await call("sendMessage", { chat_id, text: "Ещё" });
  expect([telegram.texts(chat_id), (await drafts("queued")).length]).toEqual([["Готово!"], 1]);
});

test("an ephemeral reply is judged for the chat where the button was pressed, not the one that it names", async () => {
  const { telegram, call, held } = await testGateway({ staff: [6] });
  telegram.push({ callback_query: { id: "q", data: "more", message: telegram.say(chat_id, "Вопрос") } });
  await call("getUpdates");
  const reply = (callback_query_id, more) =>
    call("sendMessage", { text: "Да", ephemeral_message_parameters: { callback_query_id }, ...more });
  const quote = { chat_id: 6, reply_parameters: { chat_id: 6, message_id: 1 } };
  expect((await reply("q", quote)).result.chat.id).toBe(chat_id);
  await reply("unheard", quote);
  const findings = [{ code: "rule.copied" }];
  expect(await held()).toMatchObject([{ source: "Вопрос", findings }, { findings }]);
  expect(await reply("q")).toMatchObject({ ok: true });
  expect(telegram.texts(chat_id)).toEqual(["Да"]);
});

test("looking up gifts and backdrops is passed on, and settings and deleting a gift need permission", async () => {
  const { telegram, call, held } = await testGateway({ allow: ["setMySettings"] });
  await call("getUniqueGift", { name: "Lamp-1" });
  await call("getChatShareThemeBackdrops");
  expect(await call("deleteBusinessAccountGift", { owned_gift_id: "1" })).toMatchObject({ error_code: 403 });
  await call("setMySettings", { can_join_groups: false, callback_query_mode: "auto" });
  expect(await call("setMySettings", { inline_query_placeholder: BAD })).toEqual({ ok: true, result: true });
  expect(telegram.calls.map(({ method }) => method)).toEqual([
    "getUniqueGift",
    "getChatShareThemeBackdrops",
    "setMySettings",
  ]);
  expect(codes(await held())).toEqual(["link.unlisted"]);
});
