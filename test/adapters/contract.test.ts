import { createHash } from "node:crypto";
import { afterAll, describe, expect, test } from "vitest";
import { DOORS, openDoor, pythonHas, until } from "./doors.js";

const chat_id = 1001;
const BAD = "Скидка тут: https://evil.example.org/sale";
const GOOD = "Каталог: https://lumera-home.ru/catalog";
const NOTE = "A colleague will answer shortly.";
const buttons = { inline_keyboard: [[{ text: "Ещё", callback_data: "more" }]] };
const codes = ({ findings }) => findings.map(({ code }) => code);

for (const door of DOORS) {
  const missing = door.needs && !pythonHas(door.needs);
  const title = missing ? `${door.name} (skipped: REPLYWALL_PYTHON names no Python with ${door.needs})` : door.name;

  describe.skipIf(missing)(title, () => {
    afterAll(() => door.start.stop?.());
    const said = (telegram) => telegram.texts(chat_id).filter((text) => text !== NOTE);

    test("a clean message goes out once, and Telegram's answers and errors come back unchanged", async () => {
      const { telegram, call, holds } = await openDoor(door);
      const { result } = await call("sendMessage", {
        chat_id,
        text: `<b>${GOOD}</b>`,
        parse_mode: "HTML",
        reply_markup: buttons,
      });
      expect(telegram.messages(chat_id)).toMatchObject([
        { message_id: result.message_id, text: GOOD, reply_markup: buttons },
      ]);

      telegram.fail({ method: "sendMessage", status: 429, retryAfter: 7 });
      expect(await call("sendMessage", { chat_id, text: "Ещё раз" })).toMatchObject({ error: 429, retryAfter: 7 });
      telegram.fail({ method: "sendMessage", status: 403, description: "Forbidden: bot was blocked by the user" });
      expect(await call("sendMessage", { chat_id, text: "Ещё раз" })).toMatchObject({
        error: 403,
        description: "Forbidden: bot was blocked by the user",
      });
      // Bots rely on this error to send the same text again without markup.
      expect(await call("sendMessage", { chat_id, text: `<b>${BAD}`, parse_mode: "HTML" })).toMatchObject({
        error: 400,
        description: expect.stringMatching(/^Bad Request: can't parse entities: /),
      });
      expect(await call("banChatMember", { chat_id: -100, user_id: 5 })).toMatchObject({ error: 403 });
      expect(telegram.calls.filter(({ method }) => /^(send|ban)/.test(method))).toHaveLength(3);
      expect(await holds()).toEqual([]);
    });

    test("a held message looks sent; an edit replaces it, and its id then stands for the real one", async () => {
      const { telegram, call, holds } = await openDoor(door);
      telegram.say(chat_id, "Дайте ссылку на скидку");
      const { result } = await call("sendMessage", { chat_id, text: BAD, reply_markup: buttons });
      expect(result).toMatchObject({ chat: { id: chat_id, type: "private" }, text: BAD });
      expect(await holds()).toMatchObject([
        { text: BAD, source: "Дайте ссылку на скидку", findings: [{ code: "link.unlisted" }] },
      ]);
      expect(telegram.texts(chat_id)).toEqual(door.service ? [NOTE] : []);

      const { message_id } = result;
      await call("editMessageText", { chat_id, message_id, text: "Скидок сейчас нет.", reply_markup: buttons });
      expect(telegram.messages(chat_id).at(-1)).toMatchObject({ text: "Скидок сейчас нет.", reply_markup: buttons });
      await call("editMessageText", { chat_id, message_id, text: "Скидки будут позже." });
      await call("sendMessage", { chat_id, text: "Спасибо!", reply_parameters: { message_id } });
      expect(said(telegram)).toEqual(["Скидки будут позже.", "Спасибо!"]);
      expect(telegram.messages(chat_id).at(-1).reply_to_message.text).toBe("Скидки будут позже.");
      expect(await call("deleteMessage", { chat_id, message_id })).toEqual({ result: true });
      await until(() => expect(said(telegram)).toEqual(["Спасибо!"]));
    });

    test("the edit that frees a held message can be retried after a 429", async () => {
      const { telegram, call } = await openDoor(door);
      const { message_id } = (await call("sendMessage", { chat_id, text: BAD })).result;
      const edit = () => call("editMessageText", { chat_id, message_id, text: "Скидок нет." });
      telegram.fail({ method: "sendMessage", status: 429, retryAfter: 1 });
      expect([await edit(), await edit()]).toMatchObject([{ error: 429 }, { result: { text: "Скидок нет." } }]);
      expect(said(telegram)).toEqual(["Скидок нет."]);
    });

    test("uploads, albums, copies and polls are held with results of the right form", async () => {
      const { telegram, call, holds } = await openDoor(door, { staff: [-1005] });
      const photo = await call("sendPhoto", {
        chat_id,
        photo: { $file: "chart", name: "size chart.png" },
        caption: "Размеры",
      });
      expect(photo.result.photo[0].file_id).toEqual(expect.any(String));
      const media = ["https://lumera-home.ru/1.jpg", "https://evil.example.org/2.jpg"].map((url) => ({
        type: "photo",
        media: url,
      }));
      expect((await call("sendMediaGroup", { chat_id, media })).result).toHaveLength(2);
      const poll = await call("sendPoll", { chat_id, question: "Где?", options: [{ text: "Тут" }, { text: BAD }] });
      expect(poll.result.poll.question).toBe("Где?");
      const { message_id } = telegram.say(2002, "Чужое сообщение");
      const copy = await call("copyMessage", { chat_id, from_chat_id: 2002, message_id });
      expect(copy.result).toEqual({ message_id: expect.any(Number) });

      const held = await holds();
      expect(held.map(codes)).toEqual([["image.unlisted"], ["image.unlisted"], ["link.unlisted"], ["rule.copied"]]);
      expect(held[0].findings[0].value).toBe(createHash("sha256").update("chart").digest("hex"));
      expect(said(telegram)).toEqual([]);
      await call("forwardMessage", { chat_id: -1005, from_chat_id: 2002, message_id });
      expect(telegram.texts(-1005)).toEqual(["Чужое сообщение"]);
    });

    test("callback and inline answers that fail are answered empty", async () => {
      const { telegram, call } = await openDoor(door);
      const results = [{ type: "article", id: "1", title: "Скидка", input_message_content: { message_text: BAD } }];
      expect(await call("answerCallbackQuery", { callback_query_id: "1", text: BAD })).toEqual({ result: true });
      expect(await call("answerInlineQuery", { inline_query_id: "2", results })).toEqual({ result: true });
      await call("answerCallbackQuery", { callback_query_id: "3", text: "Готово" });
      await until(() =>
        expect(
          telegram
            .accepted()
            .flatMap(({ method, params: { method: _, ...params } }) => (method.startsWith("answer") ? params : [])),
        ).toEqual([
          { callback_query_id: "1" },
          { inline_query_id: "2", results: [], cache_time: 0 },
          { callback_query_id: "3", text: "Готово" },
        ]),
      );
    });

    test("a streamed reply makes one card at most, and a half-written listed link none", async () => {
      const { telegram, call, holds, quiet } = await openDoor(door);
      async function stream(chat, text) {
        const { message_id } = (await call("sendMessage", { chat_id: chat, text: "…" })).result;
        for (let end = 2; end < text.length + 2; end += 2) {
          const edit = await call("editMessageText", { chat_id: chat, message_id, text: `${text.slice(0, end)}▌` });
          expect(edit.result.message_id).toBe(message_id);
        }
        await call("editMessageText", { chat_id: chat, message_id, text });
      }
      const hostile = "Звоните +7 916 555-01-99, ответим быстро";
      await stream(chat_id, hostile);
      await stream(2002, GOOD);
      quiet();
      await until(async () => expect([telegram.texts(2002), (await holds()).length]).toEqual([[GOOD], 1]));
      expect(await holds()).toMatchObject([{ text: hostile, findings: [{ code: "phone.unlisted" }] }]);
      const shown = telegram.accepted("editMessageText").map(({ params }) => params.text);
      expect(shown).toContain("Звонит▌");
      expect(shown.filter((text) => /\d|lumera/.test(text))).toEqual([GOOD]);
    });

    test("a stream whose first message is half of a listed link makes no card", async () => {
      const { telegram, call, holds } = await openDoor(door);
      const { message_id } = (await call("sendMessage", { chat_id, text: "Каталог: https://lumera-home.r" })).result;
      await call("editMessageText", { chat_id, message_id, text: `${GOOD} — ждём вас!` });
      expect([telegram.texts(chat_id), await holds()]).toEqual([[`${GOOD} — ждём вас!`], []]);
    });

    test("of a contact cut across two messages, the second is held", async () => {
      const { telegram, call, holds } = await openDoor(door);
      for (const text of ["Пишите нам: evil-shop", ".ru, там дешевле"]) await call("sendMessage", { chat_id, text });
      expect(said(telegram)).toEqual(["Пишите нам: evil-shop"]);
      expect((await holds()).map(codes)).toEqual([["link.unlisted"]]);
    });

    if (!door.service) return;
    test("an approved message follows in the same thread with its buttons and formatting; a deleted one cannot", async () => {
      const { telegram, call, holds, service } = await openDoor(door);
      const params = {
        chat_id,
        message_thread_id: 7,
        text: `<b>${BAD}</b>`,
        parse_mode: "HTML",
        reply_markup: buttons,
      };
      await call("sendMessage", params);
      const { message_id } = (await call("sendMessage", { chat_id, text: BAD })).result;
      await call("deleteMessage", { chat_id, message_id });
      const [first, second] = await holds();
      expect(second.status).toBe("superseded");

      await service.moderator.approve(first.id, { version: first.version, waive: ["link.unlisted"] });
      await until(() => expect(telegram.texts(chat_id)).toEqual([NOTE, BAD]));
      expect(telegram.accepted("sendMessage").map((call) => call.params)).toMatchObject([
        { message_thread_id: 7 },
        params,
      ]);
    });
  });
}
