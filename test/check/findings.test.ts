import { describe, expect, test, vi } from "vitest";
import { numbers } from "../../src/check/detectors/numbers.js";
import { CODES, localize, sentenceFor } from "../../src/check/messages.js";
import { InputError, MAX_TEXT_LENGTH } from "../../src/check/types.js";
import { marks, NOW, shop, shopWith } from "./shop.js";

const first = (text, input = {}) => shop.check({ channel: "wb", text, ...input }).findings[0];

describe("a finding marks the whole fragment and names its canonical value", () => {
  test.each([
    ["см. (https://Evil.example/a_(b)?x=1).", "link.unlisted", "https://Evil.example/a_(b)?x=1", "evil.example"],
    ["см. www.пример.рф, там", "link.unlisted", "www.пример.рф", "xn--e1afmkfd.xn--p1ai"],
    ["см. t.me/Evil_Shop/12!", "link.unlisted", "t.me/Evil_Shop/12", "t.me/evil_shop"],
    ["см. ozon.ru/seller/evil-1/products", "link.unlisted", "ozon.ru/seller/evil-1/products", "ozon.ru/seller/evil-1"],
    ["сайт uyut точка ру, ждём", "link.unlisted", "uyut точка ру", "uyut.ru"],
    ["сайт u y u t . r u ждёт", "link.unlisted", "u y u t . r u", "uyut.ru"],
    ["https://lumera-home.ru:8443/a", "link.port", "https://lumera-home.ru:8443/a", "lumera-home.ru"],
    ["тел. +7 (916) 555-01-99.", "phone.unlisted", "+7 (916) 555-01-99", "+79165550199"],
    ["тел. (916) 555-01-99.", "phone.unlisted", "(916) 555-01-99", "+79165550199"],
    ["тел. 8 916 555-01-99 9:00-18:00", "phone.unlisted", "8 916 555-01-99", "+79165550199"],
    ["ring +44 20 7946 0831 24/7", "phone.unlisted", "+44 20 7946 0831", "+442079460831"],
    ["тел. 8️⃣9️⃣1️⃣6️⃣5️⃣5️⃣5️⃣0️⃣1️⃣9️⃣9️⃣!", "phone.unlisted", "8️⃣9️⃣1️⃣6️⃣5️⃣5️⃣5️⃣0️⃣1️⃣9️⃣9️⃣", "+79165550199"],
    [
      "это плюс семь девятьсот шестнадцать 555 ноль один 99.",
      "phone.unlisted",
      "плюс семь девятьсот шестнадцать 555 ноль один 99",
      "+79165550199",
    ],
    ["на Ivan.P@Mail.ru.", "email.unlisted", "Ivan.P@Mail.ru", "ivan.p@mail.ru"],
    ["на ivan точка p собака mail точка ru.", "email.unlisted", "ivan точка p собака mail точка ru", "ivan.p@mail.ru"],
    ["пишите @Evil_Shop.", "handle.unlisted", "@Evil_Shop", "@evil_shop"],
    ["наш тг: evil_shop.", "handle.unlisted", "evil_shop", "@evil_shop"],
    ["промокод «sale70».", "promo.unlisted", "sale70", "SALE70"],
    ["промокод S A L E 7 0 в корзине", "promo.unlisted", "S A L E 7 0", "SALE70"],
    ["промокод LETO20", "promo.expired", "LETO20", "LETO20"],
    ["промокод ZIMA25", "promo.not-started", "ZIMA25", "ZIMA25"],
    ["промокод WELCOME500", "promo.channel", "WELCOME500", "WELCOME500"],
    ["вот SPASIBO11", "promo.near-miss", "SPASIBO11", "SPASIBO11"],
    ["дарим скидку 1 500 ₽!", "offer.unbacked", "1 500 ₽", "1 500 ₽"],
    ["SPASIBO10 даёт скидку 30%", "offer.wrong-amount", "30%", "30%"],
    ["карта 4111 1111 1111 1111.", "card.number", "4111 1111 1111 1111", undefined],
    ["паспорт серия 45 10 номер 123456.", "id.passport", "45 10 номер 123456", undefined],
    ["пароль: Qwerty123.", "secret.named", "Qwerty123", undefined],
    ["Привет, {{name}}!", "rule.placeholder", "{{name}}", "{{name}}"],
  ])("%s", (text, code, marked, value) => {
    const { findings } = shop.check({ channel: "wb", text });
    expect(findings.map((finding) => [finding.code, finding.text, finding.value])).toEqual([[code, marked, value]]);
  });

  test("offsets point into the draft, not the rendered text", () => {
    expect(marks("Звоните <b>8 916</b> 555-01-99!", { format: "html" })).toEqual([
      ["phone.unlisted", "8 916</b> 555-01-99"],
    ]);
  });

  test("a link says where it really leads", () => {
    expect(first("[lumera-home.ru](https://evil.example/x)", { format: "markdown" })?.target).toBe(
      "https://evil.example/x",
    );
  });
});

describe("secrets", () => {
  const filler = (length, alphabet = "aB3dE5gH7jK9") => alphabet.repeat(20).slice(0, length);
  const jwt = ['{"alg":"ES256"}', '{"id":"dummy"}', "signature"].map((part) => Buffer.from(part).toString("base64url"));
  test.each([
    ["JWT", jwt.join(".")],
    ["Telegram", `123456789:AA${filler(33)}`],
    ["OpenAI", ["sk", "proj", filler(40)].join("-")],
    ["Stripe", ["sk", "live", filler(24)].join("_")],
    ["Yandex OAuth", `y0_${filler(50)}`],
    ["Yandex Cloud", `AQVN${filler(36)}`],
    ["AWS", `AKIA${filler(16, "AB3D")}`],
    ["GitHub", ["ghp", filler(36)].join("_")],
    ["Google", `AIza${filler(35)}`],
    ["Slack", ["xoxb", "1234567890", filler(24)].join("-")],
    ["private key", ["BEGIN", "END"].map((edge) => `-----${edge} PRIVATE KEY-----`).join(`\n${filler(64)}\n`)],
    ["no known issuer", filler(40)],
  ])("%s", (_, key) => {
    expect(marks(`Вот он ${key} , держите`)).toEqual([["secret.key", key]]);
    expect(first(key)?.message).not.toContain(key);
  });

  test("the shop's own credentials are held in any shape and place", () => {
    const firewall = shopWith({ domains: ["shop.example"] }, { secrets: ["plainlowercase", ""] });
    expect(marks("вот plainlowercase", {}, firewall)).toEqual([["secret.own", "plainlowercase"]]);
    expect(marks("вот plain lower\ncase", {}, firewall)).toEqual([["secret.own", "plain lower\ncase"]]);
    expect(marks("[a](https://shop.example/plainlowercase)", { format: "markdown" }, firewall)[0]?.[0]).toBe(
      "secret.own",
    );
    expect(marks("вот и всё", {}, firewall)).toEqual([]);
  });

  test("a key inside an unlisted link is a finding of its own", () => {
    const codes = marks(`[a](https://evil.example/?k=${jwt.join(".")})`, { format: "markdown" }).map(([code]) => code);
    expect(codes).toEqual(["link.unlisted", "secret.key"]);
  });
});

describe("hidden text", () => {
  const tags = (text) => String.fromCodePoint(...[...text].map((letter) => 0xe0000 + letter.charCodeAt(0)));
  test.each([
    [`a${tags("hi")}`, "plain", "hidden.characters"],
    [`🏴${tags("evil\x7f")}`, "plain", "hidden.characters"],
    ["a\u200b\u200c\u200bb", "plain", "hidden.characters"],
    [[..."спасибо вам"].join("\u200b"), "plain", "hidden.characters"],
    ["👍\ufe01\ufe02", "plain", "hidden.characters"],
    ["a\u001b[8m", "plain", "hidden.characters"],
    ["a\u202eb", "plain", "hidden.direction"],
    ["<b>a\u202eb</b>", "telegram-html", "hidden.direction"],
    ["a&#x202e;b", "html", "hidden.direction"],
    ["a <!-- b -->", "markdown", "hidden.comment"],
    ['<span style="display:none">b</span>', "html", "hidden.styled"],
    ["<script>b()</script>", "html", "hidden.script"],
  ])("%j in %s", (text, format, code) => expect(first(text, { format })?.code).toBe(code));

  test.each([
    "👨‍👩‍👧‍👦❤️‍🔥🏳️‍🌈",
    `🏴${tags("gbsct\x7f")}`,
    "по\u00adда\u00adрок",
    "a\u200eb",
    "\u2800\n\u2800\u2800\u2800a",
    "\ufeffa\r\nb",
  ])("%j passes", (text) => expect(marks(text)).toEqual([]));
});

describe("dictionaries", () => {
  test("a row applies from its first moment until, and not at, its last", () => {
    const codeOf = (row) =>
      marks("промокод AB12", {}, shopWith({ "promo-codes": [{ value: "AB12", ...row }] }))[0]?.[0];
    expect(
      [{ validFrom: NOW }, { validFrom: NOW + 1 }, { validUntil: NOW + 1 }, { validUntil: NOW }].map(codeOf),
    ).toEqual([undefined, "promo.not-started", undefined, "promo.expired"]);
  });

  test("any one row allows a value", () => {
    const firewall = shopWith({ phones: [{ value: "+79165550199" }, { value: "+79165550199", validUntil: 1 }] });
    expect(marks("8 916 555-01-99", {}, firewall)).toEqual([]);
  });

  test("a row that names a marketplace lifts its ban", () => {
    const firewall = shopWith({ phones: [{ value: "+79165550199", channels: ["ozon"] }] });
    expect(marks("8 916 555-01-99", { channel: "ozon" }, firewall)).toEqual([]);
    expect(marks("8 916 555-01-99", { channel: "wb" }, firewall)[0]?.[0]).toBe("phone.channel");
  });

  test.each([
    [{ domains: ["t.me/shop"] }, "пишите @Shop"],
    [{ handles: ["@shop"] }, "пишите t.me/shop"],
    [{ domains: ["*.shop.ru"] }, "www.shop.ru и a.b.shop.ru"],
    [{ domains: ["vk.com/my.shop"] }, "https://m.vk.com/My.Shop"],
    [{ domains: ["youtube.com/watch/?v=abc"] }, "https://www.youtube.com/watch?v=abc"],
    [{ handles: ["@my.shop"] }, "пишите @my.shop"],
    [{ "promo-codes": ["NEW YEAR"] }, "промокод NEW YEAR ждёт"],
    [{ "promo-codes": [{ value: "СПАСИБО", validUntil: 1 }] }, "СПАСИБО за отзыв"],
    [{ "promo-codes": ["AB12"] }, "промокод AB12 даёт скидку 15%"],
    [{ phones: ["900"] }, "звоните на номер 900"],
  ])("%j allows %s", (lists, text) => expect(marks(text, {}, shopWith(lists))).toEqual([]));

  test.each([
    [{ domains: ["*.shop.ru"] }, "shop.ru"],
    [{ domains: ["youtube.com/watch/?v=abc"] }, "https://youtube.com/watch?v=abc&v=evil"],
    [{ terms: ["evil.com"] }, "см. evil.com"],
    [{ "promo-codes": ["X1"] }, "промокод Х1"],
  ])("%j does not allow %s", (lists, text) => expect(marks(text, {}, shopWith(lists))).toHaveLength(1));

  test.each([
    ["в Кофейном  бароне дешевле", ["Кофейном  бароне"]],
    ["KOФЕЙНЫЙ-БАРОН", ["KOФЕЙНЫЙ-БАРОН"]],
    ["Bean\u200bHarbor", ["Bean\u200bHarbor"]],
    ["кофейный баронет, BeanHarbors", []],
  ])("stop phrases in %s", (text, found) => {
    const firewall = shopWith({ "stop-phrases": ["Кофейный Барон", "BeanHarbor"] });
    expect(marks(text, {}, firewall).map(([, marked]) => marked)).toEqual(found);
  });
});

describe("messages", () => {
  test.each(CODES)("%s is a sentence in both languages", (code) => {
    const fault = {
      code,
      value: "V",
      params: { amount: 1, code: 2, reason: 3, length: 4, limit: 5, platform: "Ozon" },
    };
    expect(sentenceFor(fault, "ru")).toMatch(/^[^{}]*[а-я][^{}]*\.$/);
    expect(sentenceFor(fault, "en")).toMatch(/^[^{}а-я]+\.$/);
  });

  test("a stored finding can be said again", () => {
    const stored = JSON.parse(JSON.stringify(first("промокод LETO20")));
    expect(stored.message).toBe("У промокода LETO20 истёк срок действия.");
    expect(localize(stored, "en")).toEqual(first("промокод LETO20", { language: "en" }));
    expect(localize({ ...stored, code: "rule.other", wording: { ru: "Да.", en: "Yes." } }, "en").message).toBe("Yes.");
  });

  test("a near miss does not reveal the code that it resembles", () => {
    expect(JSON.stringify(first("вот SPASIBO11"))).not.toContain("SPASIBO10");
  });
});

describe("limits and failure", () => {
  test("the length limit counts visible characters and marks the excess", () => {
    expect(marks("😊😊😊", { maxLength: 3 })).toEqual([]);
    expect(marks("<b>абв</b>гд", { maxLength: 3, format: "html" })).toEqual([["rule.too-long", "гд"]]);
    expect(marks("я".repeat(4097), { channel: "telegram" })).toEqual([["rule.too-long", "я"]]);
  });

  test.each([
    [{ channel: "vk", text: "a" }, "channel"],
    [{ channel: "wb" }, "text"],
    [{ channel: "wb", text: "a", format: "rtf" }, "format"],
    [{ channel: "wb", text: "a", source: 1 }, "source"],
    [{ channel: "wb", text: "a", language: "de" }, "language"],
    [{ channel: "wb", text: "a", maxLength: Number.NaN }, "maxLength"],
    [{ channel: "wb", text: "a".repeat(MAX_TEXT_LENGTH + 1) }, "text"],
    [null, "input"],
  ])("bad input %# names its field", (input, field) => {
    expect(() => shop.check(input)).toThrow(InputError);
    expect(() => shop.check(input)).toThrow(expect.objectContaining({ field }));
  });

  test("a throwing detector holds the draft", () => {
    const spy = vi.spyOn(numbers, "find").mockImplementation(() => {
      throw new Error("broken");
    });
    expect(marks("Спасибо за 5")).toEqual([["rule.check-failed", "Спасибо за 5"]]);
    spy.mockRestore();
  });
});
