import { expect, test } from "vitest";
import { telegram } from "../../../src/channels/telegram/index.js";
import { loadFirewall } from "../../../src/index.js";
import { SHOP_FIXTURE } from "../../support/service.js";

const firewall = await loadFirewall({ dictionaries: SHOP_FIXTURE });
const message = (payload, operation = "sendMessage") => ({
  operation,
  target: { chatId: "5" },
  payload,
  attachments: [],
});
const found = (...args) =>
  firewall
    .checkFields(telegram.fields(message(...args)), { channel: "telegram" })
    .findings.map(({ field, code }) => `${field} ${code}`);

const EVIL = "https://evil.example.org/";
const OURS = "https://lumera-home.ru/";
const entity = (more, offset = 0, length = 2) => ({ offset, length, ...more });
const keyboard = (...rows) => ({ inline_keyboard: rows });
const blocks = (...list) => [{ rich_message: { blocks: list } }, "sendRichMessage"];
const paragraph = (text) => ({ type: "paragraph", text });

test.each([
  [
    "a hidden link",
    [{ text: "Да", entities: [entity({ type: "text_link", url: EVIL })] }],
    ["entities.0.url link.unlisted"],
  ],
  ["a listed one", [{ text: "Да", entities: [entity({ type: "text_link", url: OURS })] }], []],
  [
    "a preview apart from the text",
    [{ text: "Да", link_preview_options: { url: EVIL } }],
    ["link_preview_options.url link.unlisted"],
  ],
  ["a domain that Telegram joins", [{ text: "evil-shop\r.com" }], ["text link.unlisted"]],
  ["a mention of the reader", [{ text: "Да", entities: [entity({ type: "text_mention", user: { id: 5 } })] }], []],
  ["the same in markup", [{ text: '<a href="tg://user?id=5">Вы</a>', parse_mode: "HTML" }], []],
  [
    "a mention of someone else",
    [{ text: '<a href="tg://user?id=55">Он</a>', parse_mode: "HTML" }],
    [expect.stringMatching(/^text /)],
  ],
  [
    "Telegraf's buttons",
    [{ text: "Да", reply_markup: keyboard([{ text: "Ок", callback_data: EVIL, hide: false }]) }],
    [],
  ],
  [
    "a bare keyboard button",
    [{ text: "Да", reply_markup: { keyboard: [[EVIL]] } }],
    ["reply_markup.keyboard.0.0 link.unlisted"],
  ],
  ["an unknown field", [{ text: "Да", subtitle: "Да" }], ["subtitle rule.unknown-field"]],
  [
    "a nested unknown field",
    [{ text: "Да", reply_markup: { constructor: 1 } }],
    ["reply_markup.constructor rule.unknown-field"],
  ],
  [
    "an object in place of a label",
    [{ text: "Да", reply_markup: keyboard([{ text: { a: EVIL } }]) }],
    ["reply_markup.inline_keyboard.0.0.text rule.unreadable"],
  ],
  ["a reply in this chat", [{ text: "Да", reply_parameters: { chat_id: 5, message_id: 1 } }], []],
  [
    "a quote from another",
    [{ text: "Да", reply_parameters: { chat_id: 6, message_id: 1 } }],
    ["reply_parameters.chat_id rule.copied"],
  ],
  ["a paid broadcast", [{ text: "Да", allow_paid_broadcast: "True" }], ["allow_paid_broadcast rule.paid"]],
  ["an unpaid one", [{ text: "Да", allow_paid_broadcast: false }], []],
  ["media by an address with no scheme", [{ photo: "evil.example.org/a.png" }, "sendPhoto"], ["photo image.unlisted"]],
  ["an old name for a thumbnail", [{ video: `${OURS}a.mp4`, thumb: EVIL }, "sendVideo"], ["thumb image.unlisted"]],
  ["a listed contact", [{ phone_number: "88005550142", first_name: "Магазин" }, "sendContact"], []],
  [
    "an unlisted one",
    [{ phone_number: "+79165550199", first_name: "Магазин" }, "sendContact"],
    ["phone_number phone.unlisted"],
  ],
  ["a folded vCard", [{ vcard: "URL:evil-shop.c\n om" }, "sendContact"], ["vcard rule.unreadable"]],
  [
    "a link cut across rich nodes",
    blocks(paragraph(["evil-", { type: "bold", text: "shop." }, "com"])),
    ["rich_message.blocks.0.text link.unlisted"],
  ],
  [
    "a phone cut across blocks",
    blocks(paragraph("+7 916 555"), paragraph("01-99")),
    ["rich_message.blocks.1.text phone.unlisted"],
  ],
  [
    "a rich Markdown image",
    [{ rich_message: { markdown: `![](${EVIL}a.png)` } }, "sendRichMessage"],
    ["rich_message.markdown image.unlisted"],
  ],
  [
    "a rich message's own media",
    [
      {
        rich_message: {
          markdown: "![](tg://photo?id=a)",
          media: [{ id: "a", media: { type: "photo", media: `${OURS}a.png` } }],
        },
      },
      "sendRichMessage",
    ],
    [],
  ],
  [
    "a quote from a rich message",
    [{ text: "Да", reply_parameters: { quote_rich_texts: ["Да", ["evil-", { type: "bold", text: "shop.com" }]] } }],
    ["reply_parameters.quote_rich_texts.1 link.unlisted"],
  ],
  [
    "a wallet behind a word",
    blocks(paragraph({ type: "ton_address", text: "Оплатить", address: "wallet" })),
    ["rich_message.blocks.0.text.address.wallet rule.wallet"],
  ],
  [
    "a link hidden in a verification",
    [{ custom_description: `<a href="${EVIL}">Да</a>`, custom_description_parse_mode: "HTML" }, "verifyUser"],
    ["custom_description link.unlisted"],
  ],
  ["a harmless widget", [{ html: "<p>Размеры</p>" }, "sendWidget"], ["html.widget rule.widget"]],
  [
    "a link in a widget",
    [{ html: `<a href="${EVIL}">Да</a>` }, "sendWidget"],
    ["html link.unlisted", "html.widget rule.widget"],
  ],
  ["a widget sent again", [{ widget_id: "1" }, "sendSharedWidget"], ["widget_id rule.copied"]],
  [
    "a widget's ordinary data",
    [
      { chat_data: '{"step":2,"size":{"eu":42},"text":"\\u0414\\u0430\\nhttps:\\/\\/lumera-home.ru\\/"}' },
      "editMessageWidgetData",
    ],
    [],
  ],
  [
    "a link escaped in a widget's data",
    [{ widget_id: "1", public_data: '{"go":"evil-shop\\u002ecom"}' }, "editSharedWidgetData"],
    ["public_data link.unlisted"],
  ],
])("%s", (_, args, expected) => expect(found(...args)).toEqual(expected));

test.each([
  ["before and after a change", "Да, ДЕШЕВО на сайте", ["Да", "сайте"], "Да, всё есть на сайте", ["Да", "сайте"]],
  ["around it", "Пишите туда сегодня", ["Пишите туда сегодня"], "Пишите нам сегодня", ["Пишите нам сегодня"]],
  ["inside it", "Вот ссылка тут", ["ссылка"], "Вот тут", []],
  ["between two changes", "😀 раз ЖИРНО два", ["ЖИРНО"], "один ЖИРНО три", ["ЖИРНО"]],
])("entities %s follow an edit", (_, text, marked, edited, expected) => {
  const entities = marked.map((words) => entity({ type: "bold" }, text.indexOf(words), words.length));
  const { payload } = telegram.edit(message({ text, entities }), "text", edited);
  expect(payload.entities.map(({ offset, length }) => edited.slice(offset, offset + length))).toEqual(expected);
});

const bad = { text: "Скидка", url: EVIL };
const good = { text: "Сайт", url: OURS };

test.each([
  [
    "a button",
    { reply_markup: keyboard([bad, good]) },
    "reply_markup.inline_keyboard.0.0.url",
    { reply_markup: keyboard([good]) },
  ],
  [
    "its row",
    { reply_markup: keyboard([bad], [good]) },
    "reply_markup.inline_keyboard.0.0.url",
    { reply_markup: keyboard([good]) },
  ],
  ["the keyboard", { reply_markup: { keyboard: [[EVIL]], resize_keyboard: true } }, "reply_markup.keyboard.0.0", {}],
  ["a hidden link", { entities: [entity({ type: "text_link", url: EVIL })] }, "entities.0.url", {}],
  [
    "a preview",
    { link_preview_options: { url: EVIL } },
    "link_preview_options.url",
    { link_preview_options: { is_disabled: true } },
  ],
])("an empty text removes %s", (_, extra, field, expected) => {
  const original = message({ text: "Да", ...extra });
  const copy = structuredClone(original);
  expect(telegram.edit(original, field, "").payload).toEqual({ text: "Да", ...expected });
  expect(original).toEqual(copy);
});

test("a button cannot be left without a label, and what is not text cannot be edited", () => {
  const { payload } = telegram.edit(
    message({ text: "Да", reply_markup: keyboard([good]) }),
    "reply_markup.inline_keyboard.0.0.text",
    "",
  );
  expect(found(payload)).toEqual(["reply_markup.inline_keyboard.0.0 rule.blank-button"]);
  for (const field of ["photo", "chat_id", "subtitle"]) {
    expect(telegram.edit(message({ chat_id: 5, photo: EVIL, subtitle: "x" }, "sendPhoto"), field, "1")).toBeUndefined();
  }
});
