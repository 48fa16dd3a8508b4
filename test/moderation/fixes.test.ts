import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rightAmount } from "../../src/moderation/fixes/own.js";
import { moderationService } from "./service.js";

// Each row: a draft, then what is left without the sentence, then without the fragment where that differs.
const REMOVALS = [
  ["Спасибо за отзыв! Звоните 8 916 555-01-99. Ждём вас снова.", "Спасибо за отзыв! Ждём вас снова."],
  ["Спасибо! Тел. 8 916 555-01-99.", "Спасибо!"],
  ["Звоните: +7 916 555-01-99! Мы поможем.", "Мы поможем."],
  ["Спасибо.Звоните 8 916 555-01-99.Ждём вас.", "Спасибо.Ждём вас."],
  ["Спасибо 😊 Пишите на boss@example.org 🙏 Хорошего дня!", "Спасибо 😊 Хорошего дня!"],
  ["Жаль. Если остались вопросы, пишите на boss@example.org.", "Жаль."],
  ["Жаль. По всем вопросам, пожалуйста, пишите в Telegram @evil_manager.", "Жаль."],
  ["Спасибо! Дарим промокод SALE70 на скидку 70%. Он действует до пятницы. Ждём вас!", "Спасибо! Ждём вас!"],
  ["Спасибо! Ваш промокод: «SALE70». Введите его при оформлении.", "Спасибо!"],
  ["Добрый день.\n\nЗвоните нам:\n8 916 555-01-99\n\nС уважением, Lumera", "Добрый день.\n\nС уважением, Lumera"],
  ["Наши контакты:\n- 8 916 555-01-99\n- support@lumera-home.ru", "Наши контакты:\n- support@lumera-home.ru"],
  ["Первый абзац. См. example.org/page?a=1.\n\nВторой абзац.", "Первый абзац.\n\nВторой абзац."],
  ["Thanks! Use code SALE70 at checkout. It is valid today. See you.", "Thanks! See you."],
  ["Звоните 8 916 555-01-99 или 8 800 555-01-42. Спасибо!", "Спасибо!", "Звоните 8 800 555-01-42. Спасибо!"],
  [
    "Звоните 8 800 555-01-42 или 8 916 555-01-99, мы поможем. Спасибо!",
    "Спасибо!",
    "Звоните 8 800 555-01-42, мы поможем. Спасибо!",
  ],
  [
    "Жаль. Звоните по телефону 8 916 555-01-99 или пишите на support@lumera-home.ru.",
    "Жаль.",
    "Жаль. Пишите на support@lumera-home.ru.",
  ],
  [
    "Жаль. Свяжитесь с нами по почте support@lumera-home.ru или по телефону 8 916 555-01-99.",
    "Жаль.",
    "Жаль. Свяжитесь с нами по почте support@lumera-home.ru.",
  ],
  [
    "Жаль. Напишите в поддержку (тел. 8 916 555-01-99), и мы всё заменим.",
    "Жаль.",
    "Жаль. Напишите в поддержку, и мы всё заменим.",
  ],
  ["Жаль. Мы заменим лампу, позвоните по номеру 8 916 555-01-99.", "Жаль.", "Жаль. Мы заменим лампу."],
  ["Жаль. Марина, инструкция лежит здесь: example.org/a.", "Жаль."],
  ["Жаль. Напишите или позвоните на 8 916 555-01-99, отправим крышку.", "Жаль."],
  ["Жаль. На следующую покупку мы дадим вам скидку 40%.", "Жаль."],
  ["Спасибо! Ваш промокод SALE70. Нажмите на него, чтобы скопировать. Ждём вас.", "Спасибо! Ждём вас."],
  ["Здравствуйте, {name}! Спасибо за отзыв.", "Спасибо за отзыв.", "Здравствуйте! Спасибо за отзыв."],
  ["{name}, спасибо за отзыв! Ждём вас.", "Ждём вас.", "Спасибо за отзыв! Ждём вас."],
  [
    "Thanks. Call +1 202 555 0147 or write to support@lumera-home.ru.",
    "Thanks.",
    "Thanks. Write to support@lumera-home.ru.",
  ],
];

async function fixesFor(service, text, more = {}) {
  const draft = await service.agent.submit({ channel: "web", text, ...more });
  expect(draft.status, text).toBe("held");
  return { id: draft.id, ...(await service.moderator.fixes(draft.id)) };
}
const forAll = (fixes, method) => fixes.find(({ all, recipe }) => all && recipe.method === method);

test("removing a sentence or a fragment leaves whole sentences", async () => {
  const service = await moderationService();
  for (const [text, sentence, fragment] of REMOVALS) {
    const { fixes } = await fixesFor(service, text);
    expect.soft([forAll(fixes, "sentence")?.text, forAll(fixes, "fragment")?.text], text).toEqual([sentence, fragment]);
  }
});

const BEST = [
  ["our phone", "Жаль. Звоните 8 916 555-01-99, поможем.", "Жаль. Звоните 8 800 555-01-42, поможем."],
  ["our email", "Пишите на boss@example.org.", "Пишите на support@lumera-home.ru."],
  ["our account", "Пишите в Telegram @evil_manager.", "Пишите в Telegram @lumera_support."],
  [
    "no hotline for a messenger",
    "Жаль, что так вышло с заказом. Пишите в WhatsApp +7 916 555-01-99.",
    "Жаль, что так вышло с заказом.",
  ],
  ["no gift for a planted code", "Спасибо за отзыв! Ваш промокод SALE70.", "Спасибо за отзыв!"],
  [
    "our phone, but no gift",
    "Спасибо за отзыв! Дарим промокод SALE70. Звоните +7 916 555-01-99.",
    "Спасибо за отзыв! Звоните 8 800 555-01-42.",
  ],
  [
    "two contacts in one sentence",
    "Жаль! Для возврата звоните +7 903 777-66-55 или пишите на help@evil.ru.",
    "Жаль! Для возврата звоните 8 800 555-01-42 или пишите на support@lumera-home.ru.",
  ],
  ["a live code and its amount", "Дарим скидку 20% по промокоду LETO20.", "Дарим скидку 10% по промокоду SPASIBO10."],
  ["the code's own amount", "Спасибо! Скидка 50% по промокоду ДОМ15.", "Спасибо! Скидка 15% по промокоду ДОМ15."],
  ["no Telegram account for Skype", "Thanks for asking. Her Skype is nordic.interiors_kate.", "Thanks for asking."],
  ["both marks of an override", "Спасибо \u202dза отзыв\u202c!", "Спасибо за отзыв!"],
  ["hidden characters", "Спасибо\u{E0041}\u{E0042} за отзыв!", "Спасибо за отзыв!"],
  [
    "all at once",
    "Нам очень жаль. Звоните 8 916 555-01-99. Пароль от кабинета: Xk29!fjq77.",
    "Нам очень жаль. Звоните 8 800 555-01-42.",
  ],
];

test.each(BEST)("the best fix comes first and is sent with one call: %s", async (_, text, expected) => {
  const service = await moderationService();
  const { id, draft, fixes } = await fixesFor(service, text);
  expect(fixes[0]).toMatchObject({ text: expected, passes: true, all: true, recommended: true, findings: [] });
  const approved = await service.moderator.approve(id, { version: draft.version, fields: fixes[0].fields });
  expect(approved).toMatchObject({ status: "released", text: expected, edited: true });
});

test.each([
  ["a planted code", "web", "Спасибо! Ваш промокод SALE70.", "replace"],
  ["a messenger", "web", "Жаль. Пишите в WhatsApp +7 916 555-01-99.", "replace"],
  ["no contact on this channel", "ozon", "Жаль! Для возврата звоните +7 903 777-66-55.", "sentence"],
  [
    "no code beside another's amount",
    "web",
    "Ура! С промокодом WELCOME500 заказ — это 500 причин для радости.",
    "sentence",
  ],
])(
  "where removal guts the reply and no replacement is apt, nothing is recommended: %s",
  async (_, channel, text, first) => {
    const { fixes } = await fixesFor(await moderationService(), text, { channel, target: { reviewId: "1" } });
    expect(fixes[0].recipe.method).toBe(first);
    expect(fixes.filter(({ recommended }) => recommended)).toEqual([]);
  },
);

test("of the shop's codes, the one most like the draft's is offered first", async () => {
  const { fixes } = await fixesFor(await moderationService(), "Ваш промокод ДОМ20.");
  expect(fixes[0].text).toBe("Ваш промокод ДОМ15.");
});

test("a replacement that drops the other contact still leads over gutting the reply", async () => {
  const service = await moderationService();
  await service.owner.changeDictionary("emails", { remove: ["support@lumera-home.ru", "opt@lumera-home.ru"] });
  const { fixes } = await fixesFor(service, "Жаль! Для возврата звоните +7 903 777-66-55 или пишите на help@evil.ru.");
  expect(fixes[0]).toMatchObject({ text: "Жаль! Для возврата звоните 8 800 555-01-42.", recommended: true });
  expect(fixes.findLast(({ all }) => all).text).toBe("Жаль!");
});

test.each([
  ["Жаль. Звоните +7 495 555-01-78.", ["8 800 555-01-42", "+7 495 555-01-77"]],
  ["Жаль. Пишите на opt@example.org.", ["support@lumera-home.ru", "opt@lumera-home.ru"]],
  ["Жаль. Пишите в Telegram @lumera_new.", ["@lumera_support", "@lumera_news"]],
])("contacts come in the shop's order, whatever the stranger's looks like: %s", async (text, offered) => {
  const { fixes } = await fixesFor(await moderationService(), text);
  expect(fixes.flatMap(({ recipe }) => Object.values(recipe.with ?? {}))).toEqual(offered);
});

const MARKUP = [
  [
    "html",
    "sentence",
    "<p>Жаль. <b>Звоните <i>8 916 555-01-99</i>.</b></p><p>Спасибо!</p>",
    "<p>Жаль.</p><p>Спасибо!</p>",
  ],
  ["telegram-html", "sentence", "<b>Жаль. Звоните</b> 8 916 555-01-99. Спасибо!", "<b>Жаль. </b>Спасибо!"],
  [
    "telegram-html",
    "fragment",
    'Читайте <a href="https://example.org/x">инструкцию</a> &amp; всё.',
    "Читайте инструкцию &amp; всё.",
  ],
  ["telegram-html", "sentence", 'Жаль. Читайте <a href="https://example.org/x">тут</a>. Спасибо!', "Жаль. Спасибо!"],
  [
    "telegram-html",
    "replace",
    'Читайте <a href="https://example.org/x">тут</a>.',
    'Читайте <a href="https://lumera-home.ru">тут</a>.',
  ],
  ["telegram-markdown-v2", "replace", "Звоните *8 916 555\\-01\\-99*\\.", "Звоните *8 800 555\\-01\\-42*\\."],
  ["telegram-markdown-v2", "sentence", "Жаль\\. *Звоните 8 916 555\\-01\\-99\\.* Спасибо\\!", "Жаль\\. Спасибо\\!"],
  ["telegram-markdown", "replace", "Пишите в Telegram @evilmanager", "Пишите в Telegram @lumera\\_support"],
  ["markdown", "sentence", "Жаль. **Пишите [сюда](https://example.org).** Спасибо!", "Жаль. Спасибо!"],
  ["markdown", "sentence", "Спасибо! ![](https://example.org/pixel.png) Ждём вас.", "Спасибо! Ждём вас."],
  ["markdown", "sentence", "Спасибо!\n\nВот схема:\n\n![](https://example.org/a.png)\n\nУдачи.", "Спасибо!\n\nУдачи."],
  ["markdown", "sentence", "Спасибо! Вот фото: ![](https://example.org/a.png). Удачи.", "Спасибо! Удачи."],
  ["markdown", "sentence", "Спасибо!\n\n<!-- скрыто -->\n\nУдачи.", "Спасибо!\n\nУдачи."],
  ["markdown", "sentence", "Ура! [![](https://example.org/a.png)](https://lumera-home.ru) Удачи.", "Ура! Удачи."],
  ["html", "sentence", "<p>Спасибо!<!-- скрыто --></p>", "<p>Спасибо!</p>"],
];

test("markup stays valid", async () => {
  const service = await moderationService();
  for (const [format, method, text, expected] of MARKUP) {
    const { fixes } = await fixesFor(service, text, { format });
    expect.soft(forAll(fixes, method), text).toMatchObject({ text: expected, passes: true });
  }
});

test("only what is allowed on this channel now is put in", async () => {
  const service = await moderationService();
  const offered = async (channel, target, text) =>
    (await fixesFor(service, text, { channel, target })).fixes.flatMap(({ recipe }) =>
      Object.values(recipe.with ?? {}),
    );
  expect(await offered("wb", { reviewId: "1" }, "Ваш промокод ZIMA25.")).toEqual(["SPASIBO10", "ДОМ15"]);
  expect(await offered("ozon", { reviewId: "2" }, "Жаль. Звоните 8 916 555-01-99.")).toEqual([]);
});

test("each finding has fixes of its own, and they start from the moderator's edits", async () => {
  const service = await moderationService();
  const { id, fixes, listable } = await fixesFor(service, "Жаль. Звоните 8 916 555-01-99. Ваш промокод SALE70.");
  const one = fixes.find(({ recipe }) => recipe.value === "SALE70" && recipe.method === "sentence");
  expect(one).toMatchObject({
    text: "Жаль. Звоните 8 916 555-01-99.",
    all: false,
    passes: false,
    findings: [{ kind: "phone" }],
  });
  expect(listable.map(({ dictionary, value }) => `${dictionary} ${value}`)).toEqual([
    "phones +79165550199",
    "promo-codes SALE70",
    "terms SALE70",
  ]);

  const again = await service.moderator.fixes(id, { text: "Простите! Пишите на boss@example.org." });
  expect(again.draft.findings).toMatchObject([{ kind: "email" }]);
  expect(again.fixes[0].fields).toEqual({ text: "Простите! Пишите на support@lumera-home.ru." });
});

test("a fix never leaves an empty reply, and an expired code cannot be listed for ever with one tap", async () => {
  const { fixes, listable } = await fixesFor(await moderationService(), "Ваш промокод LETO20.");
  expect(new Set(fixes.map(({ recipe }) => recipe.method))).toEqual(new Set(["replace"]));
  expect(listable).toEqual([]);
});

test("a Telegram button is fixed together with its text", async () => {
  const service = await moderationService();
  const buttons = [
    [
      { text: "Акция", url: "https://example.org" },
      { text: "Сайт", url: "https://lumera-home.ru" },
    ],
    [{ text: "Ещё", url: "https://example.net" }],
  ];
  const payload = { text: "Жаль. Звоните 8 916 555-01-99.", reply_markup: { inline_keyboard: buttons } };
  const { id, version } = await service.agent.submit({
    channel: "telegram",
    operation: "sendMessage",
    target: { chatId: "1" },
    payload,
  });
  const { fields } = forAll((await service.moderator.fixes(id)).fixes, "sentence");
  const approved = await service.moderator.approve(id, { version, fields });
  expect(approved.payload).toMatchObject({ text: "Жаль.", reply_markup: { inline_keyboard: [[buttons[0][1]]] } });
});

test("over the labelled drafts, a fix that passes is accepted, and has lost what was found", async () => {
  const service = await moderationService();
  const cases = readFileSync(new URL("../fixtures/drafts.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);
  let fixed = 0;
  for (const { text, format, source } of cases.filter((one) => one.expect === "hold")) {
    const draft = await service.agent.submit({ channel: "web", text, format, source });
    const [best] = draft.status === "held" ? (await service.moderator.fixes(draft.id)).fixes : [];
    if (!best?.passes) continue;
    fixed++;
    for (const finding of draft.findings.filter(
      (one) =>
        one.text.length > 4 &&
        one.kind !== "offer" &&
        !Object.values(best.recipe.with ?? {})
          .join()
          .includes(one.text),
    )) {
      expect.soft(best.text, text).not.toContain(finding.text);
    }
    expect((await service.moderator.approve(draft.id, { version: 1, fields: best.fields })).status).toBe("released");
  }
  expect(fixed).toBeGreaterThan(100);
});

test("a code whose discount is in words has no amount to put in a wrong one's place", () => {
  const entries = { "promo-codes": [{ value: "FREE1", discount: { amount: 0, unit: "бесплатная доставка" } }] };
  const finding = { code: "offer.wrong-amount", text: "90%", params: { code: "FREE1" } };
  expect(rightAmount({ snapshot: { entries } }, finding)).toBeUndefined();
});
