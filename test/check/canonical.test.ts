import { expect, test } from "vitest";
import {
  allowsEveryone,
  canonicalDomain,
  canonicalEmail,
  canonicalHandle,
  canonicalPhone,
} from "../../src/check/canonical.js";

test.each([
  ["8 (916) 555-01-99", "+79165550199"],
  ["9165550199", "+79165550199"],
  ["+8 916 555 01 99", "+79165550199"],
  ["8 800 555-01-42 доб. 12", "+78005550142"],
  ["8 029 555-01-23", "+375295550123"],
  ["+44 (0)20 7946 0831", "+442079460831"],
  ["810 375 29 555 01 23", "+375295550123"],
  ["900", "900"],
  ["+7 916 555", undefined],
  ["7,91612E+10", undefined],
])("phone %s", (text, expected) => expect(canonicalPhone(text)).toBe(expected));

test.each([
  ["<Info@Пример.РФ>", "info@xn--e1afmkfd.xn--p1ai"],
  ["mailto:a@b.ru", "a@b.ru"],
  ["a@b", undefined],
])("email %s", (text, expected) => expect(canonicalEmail(text)).toBe(expected));

test.each([
  ["Shop_1", "@shop_1"],
  ["https://t.me/Shop/", "@shop"],
  ["shop.t.me", "@shop"],
  ["vk.com/shop", undefined],
  ["two words", undefined],
])("handle %s", (text, expected) => expect(canonicalHandle(text)).toBe(expected));

test.each([
  ["HTTPS://WWW.Shop.ru/Sale/?utm_source=a#b", "shop.ru/Sale"],
  ["*.Shop.ru", "*.shop.ru"],
  ["telegram.me/s/Shop", "t.me/shop"],
  ["t.me/+AbC", "t.me/+AbC"],
  ["youtube.com/watch?v=AbC&t=1", "youtube.com/watch/?v=AbC"],
  ["shop", undefined],
  ["12.5", undefined],
  ["ftp://shop.ru", undefined],
  ["a@shop.ru", undefined],
])("domain %s", (text, expected) => {
  expect(canonicalDomain(text)).toBe(expected);
  if (expected) expect(canonicalDomain(expected)).toBe(expected);
});

test.each([
  "t.me",
  "t.me/s",
  "vk.com",
  "ozon.ru/seller",
  "wildberries.ru/catalog",
  "clck.ru",
  "*.github.io",
  "*.ru",
  "*.co.uk",
  "*.tilda.ws",
  "*.t.me",
])("%s allows everyone", (entry) => expect(allowsEveryone(entry)).toBe(true));

test.each([
  "t.me/shop",
  "ozon.ru/seller/shop-1",
  "clck.ru/3Abc",
  "shop.github.io",
  "*.shop.ru",
  "*.shop.co.uk",
  "cdek.ru/ru/tracking",
])("%s allows one owner", (entry) => expect(allowsEveryone(entry)).toBe(false));
