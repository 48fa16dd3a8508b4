import { expect, test } from "vitest";
import { until } from "../../../adapters/doors.js";
import { testGateway } from "./gateway.js";

const chat_id = 5;
const chat = { id: chat_id, type: "private" };
const html = "<p>Размеры</p><script>document.title = 1</script>";
const BAD = "evil-shop.org";
const TRUE = { ok: true, result: true };
const buttons = { inline_keyboard: [[{ text: "Ещё", callback_data: "more" }]] };
const paramsOf = (telegram, name) => telegram.calls.filter(({ method }) => method === name).map(({ params }) => params);

test("a widget waits, takes edits meanwhile, and keeps its stand-in ids after delivery", async () => {
  const { telegram, call, held, approve } = await testGateway({ staff: [6] });
  const widget = { html, chat_data: "a", height: 80 };
  const { result } = await call("sendWidget", { chat_id, ...widget, is_shared: true, reply_markup: buttons });
  expect(result).toMatchObject({ chat, widget: { ...widget, id: expect.any(String) } });
  const { message_id } = result;
  const widget_id = result.widget.id;

  expect(await call("editMessageWidgetData", { chat_id, message_id, chat_data: "b" })).toEqual(TRUE);
  expect(await call("editSharedWidgetData", { widget_id, public_data: "c" })).toEqual(TRUE);
  expect(await call("sendSharedWidget", { chat_id: 6, widget_id })).toMatchObject({ error_code: 400 });
  expect([telegram.calls, (await held()).length]).toEqual([[], 1]);

  await approve((await held())[0]);
  await until(() => expect(telegram.messages(chat_id)).toHaveLength(1));
  expect(paramsOf(telegram, "sendWidget")).toMatchObject([
    { html, chat_data: "b", public_data: "c", reply_markup: buttons },
  ]);
  const real = telegram.messages(chat_id)[0];
  await call("editSharedWidgetData", { widget_id, public_data: "d" });
  await call("editMessageWidgetData", { chat_id, message_id, chat_data: "e" });
  await call("sendSharedWidget", { chat_id: 6, widget_id });
  expect((await call("sendSharedWidget", { chat_id: 7, widget_id })).result.widget.id).toBe(real.widget.id);
  expect(telegram.calls.slice(1).map(({ params }) => params)).toEqual([
    { widget_id: real.widget.id, public_data: "d" },
    { chat_id, message_id: real.message_id, chat_data: "e" },
    { chat_id: 6, widget_id: real.widget.id },
  ]);
  expect(await held()).toMatchObject([{ findings: [{ code: "rule.copied" }] }]);
});

test("new data does not bring back a widget that was turned down", async () => {
  const { call, held, service } = await testGateway();
  const { message_id } = (await call("sendWidget", { chat_id, html })).result;
  const [{ id, version }] = await held();
  await service.moderator.reject(id, { version });
  expect(await call("editMessageWidgetData", { chat_id, message_id, chat_data: "b" })).toEqual(TRUE);
  expect(await held()).toEqual([]);
});

test("held data waits apart from the message's other edits, and goes when the message is deleted", async () => {
  const { telegram, call, held } = await testGateway();
  const place = { chat_id, message_id: (await call("sendMessage", { chat_id, text: "Да" })).result.message_id };
  expect(await call("editMessageWidgetData", { ...place, chat_data: BAD })).toEqual(TRUE);
  await call("editMessageWidgetData", { ...place, public_data: "a" });
  await call("editMessageReplyMarkup", { ...place, reply_markup: buttons });
  expect(telegram.calls.map(({ method }) => method)).toEqual(["sendMessage", "editMessageReplyMarkup"]);
  expect((await held()).map(({ payload }) => payload)).toEqual([{ ...place, chat_data: BAD, public_data: "a" }]);
  await call("deleteMessage", place);
  expect(await held()).toEqual([]);
});

test("a shared widget's data replaces only what waits for the same widget", async () => {
  const { call, held } = await testGateway();
  for (const widget_id of ["1", "2"])
    expect(await call("editSharedWidgetData", { widget_id, public_data: BAD })).toEqual(TRUE);
  await call("editSharedWidgetData", { widget_id: "1", public_data: "a" });
  expect(await held()).toMatchObject([{ payload: { widget_id: "2" } }]);
});

test("a widget's query is the source of its answer, which is emptied if it fails", async () => {
  const { telegram, call, drafts, held } = await testGateway();
  telegram.say(chat_id, "Вопрос");
  for (const id of ["1", "2", "3"]) telegram.push({ widget_query: { id, chat, data: `tap ${id}` } });
  telegram.push({ shared_widget_query: { id: "4", widget_id: "1", data: "shared" } });
  await call("getUpdates");
  for (const widget_query_id of ["1", "4"])
    expect(await call("answerWidgetQuery", { widget_query_id, data: BAD })).toEqual(TRUE);
  await call("answerWidgetQuery", { widget_query_id: "2", data: "Да" });
  await call("sendMessage", { chat_id, text: BAD });
  expect(paramsOf(telegram, "answerWidgetQuery")).toEqual([
    { widget_query_id: "1" },
    { widget_query_id: "4" },
    { widget_query_id: "2", data: "Да" },
  ]);
  const sources = [...(await drafts("rejected")), ...(await held())].map(({ source }) => source);
  expect(sources).toEqual(["Вопрос\ntap 1", "shared", "Вопрос\ntap 3"]);
});

test("a widget in an inline result does not go out", async () => {
  const { telegram, call } = await testGateway();
  for (const input_message_content of [{ html }, { widget_id: "1" }]) {
    const results = [{ type: "article", id: "1", title: "Размеры", input_message_content }];
    await call("answerInlineQuery", { inline_query_id: "1", results });
  }
  expect(paramsOf(telegram, "answerInlineQuery").map(({ results }) => results)).toEqual([[], []]);
});

test("a moderator sees a widget's code and can rewrite it", async () => {
  const { telegram, call, held, approve } = await testGateway();
  await call("sendWidget", { chat_id, html, caption: "Таблица" });
  const [draft] = await held();
  expect(draft.fields).toContainEqual(expect.objectContaining({ name: "html", text: html }));
  await approve(draft, { fields: { html: "<p>Размеры</p>" } });
  await until(() => expect(paramsOf(telegram, "sendWidget")).toMatchObject([{ html: "<p>Размеры</p>" }]));
});
