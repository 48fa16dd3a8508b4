import { expect, test } from "vitest";
import { endsUnfinished } from "../../src/check/unfinished.js";
import { shop, shopWith } from "./shop.js";

const codes = (field, channel = "telegram", firewall = shop) =>
  firewall.checkFields([{ name: "f", ...field }], { channel }).findings.map(({ code }) => code);

test.each([
  [{ type: "url", url: "https://lumera-home.ru/a" }, []],
  [{ type: "url", url: "tg://resolve?domain=lumera_news" }, []],
  [{ type: "url", url: "tg://resolve?domain=lumera_news&domain=evil" }, ["link.scheme"]],
  [{ type: "url", url: "evil.example" }, ["link.unlisted"]],
  [{ type: "url", url: " \t/\\evil.example" }, ["link.unlisted"]],
  [{ type: "url", url: "java\nscript:alert(1)" }, ["link.scheme"]],
  [{ type: "url", url: "mailto:support@lumera-home.ru?cc=a@evil.example" }, ["link.payload"]],
  [{ type: "url", url: "tel:+79165550199" }, ["phone.unlisted"]],
  [{ type: "url", url: "https://" }, ["link.malformed"]],
  [{ type: "contact", kind: "phone", value: "8 (800) 555-01-42" }, []],
  [{ type: "contact", kind: "phone", value: "ask Olga" }, ["phone.unlisted"]],
  [{ type: "contact", kind: "handle", value: "Lumera_News" }, []],
  [{ type: "contact", kind: "email", value: "a@evil.example" }, ["email.unlisted"]],
  [{ type: "media", url: "https://lumera-home.ru/a.png" }, []],
  [{ type: "media", url: "/evil.example/a.png" }, ["image.unlisted"]],
  [{ type: "media", url: "https://lumera-home.ru/a.png?u=https://evil.example" }, ["image.unsafe"]],
  [{ type: "media" }, ["image.unlisted"]],
  [{ type: "problem", kind: "rule", code: "rule.unread", wording: { ru: "Да.", en: "Yes." } }, ["rule.unread"]],
  [{ type: "text", format: "telegram-html", text: '<a href="tg://user?id=7">Вы</a>' }, ["link.scheme"]],
  [{ type: "text", format: "telegram-html", text: '<a href="tg://user?id=7">Вы</a>', vouched: ["tg://user?id=7"] }, []],
])("%j", (field, expected) => expect(codes(field)).toEqual(expected));

test("a file passes by its digest, its file_id or its emoji id", () => {
  const firewall = shopWith({ media: ["ab12", "FileId", "555"] });
  const media = (field) => codes({ type: "media", ...field }, "telegram", firewall);
  expect([{ sha256: "AB12" }, { sha256: "ff", fileId: "FileId" }, { url: "tg://emoji?id=555" }].flatMap(media)).toEqual(
    [],
  );
  expect([{ sha256: "ff" }, { fileId: "fileid" }, { url: "tg://emoji?id=556" }].flatMap(media)).toHaveLength(3);
});

test("an operation can ban the shop's own site but not the marketplace's pages", () => {
  const answer = (text) => codes({ type: "text", text, noOutsideLinks: true }, "ozon");
  expect(answer("lumera-home.ru")).toEqual(["rule.contact-banned"]);
  expect(answer("ozon.ru/seller/lumera-home-512340")).toEqual([]);
});

test("each finding names its field", () => {
  const fields = ["ok", "@evil_shop"].map((text, index) => ({ name: `items.${index}`, type: "text" as const, text }));
  expect(shop.checkFields(fields, { channel: "web" }).findings).toMatchObject([
    { field: "items.1", start: 0, end: 10 },
  ]);
});

test.each([
  ["Звоните 8 916", "555-01-99, ждём", [["phone.unlisted", "555-01-99"]]],
  ["Сайт evil.", "com, ждём", [["link.unlisted", "com"]]],
  ["Сайт evil", "точка ру", [["link.unlisted", "точка ру"]]],
  ["Пишите ivan", "@mail.ru", [["email.unlisted", "@mail.ru"]]],
  ["Ваш промокод:", "UYUT", [["promo.unlisted", "UYUT"]]],
  ["Звоните 8 916 555-01-99", "Спасибо!", []],
  ["Звоните 8 800", "555-01-42", []],
  ["Наш сайт", "lumera-home.ru", []],
  ["Here is our site", "lumera-home.ru", []],
  ["Пишите @lumera_support", "thanks", []],
  ["Thanks.", "it works now", []],
])("%s | %s", (before, text, expected) => {
  const { findings } = shop.checkFields([{ name: "text", type: "text", text, before }], { channel: "telegram" });
  expect(findings.map((finding) => [finding.code, finding.text])).toEqual(expected);
});

test.each([
  "Звоните 8 800 ",
  "Звоните восемь девятьсот ",
  "см. lumera-home.r",
  "см. lumera-home.",
  "см. https:",
  "пишите @lum",
  "промокод spas",
  "код SPAS",
  "сайт uyut точка ",
  "a@",
])("%j is unfinished", (text) => expect(endsUnfinished(text)).toBe(true));

test.each(["", "Спасибо за отзыв", "Choose a size", "Thank you.", "Придёт через 2 дня", "Звоните 8 800 555-01-42!"])(
  "%j is finished",
  (text) => expect(endsUnfinished(text)).toBe(false),
);
