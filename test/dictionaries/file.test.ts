import * as fc from "fast-check";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { DICTIONARIES } from "../../src/check/snapshot.js";
import { csvLine } from "../../src/dictionaries/csv-writer.js";
import {
  DictionaryError,
  dictionaryToCsv,
  entriesToRows,
  MAX_FILE_BYTES,
  parseEntry,
  readDictionaryFile,
} from "../../src/dictionaries/index.js";
import { workbook } from "./workbook.js";

const read = (name, content, file = typeof content === "string" ? "list.csv" : "list.xlsx") =>
  readDictionaryFile(name, file, Buffer.from(content), { language: "en" });
const shown = (entries) => entriesToRows(entries).map((row) => Object.values(row).join("|").replace(/\|+$/, ""));
const CODES = "promo-codes";

describe("lists as people keep them", () => {
  test.each([
    [
      CODES,
      "Коды на лето\n\n№;Промокод;Скидка по промокоду;Срок действия;Кто завёл\n1;A10;10 %;31.12.27;Оля\nИтого;;;;\n",
      ["A10|10%||2027-12-31"],
    ],
    [CODES, "sep=;\ncode;discount;valid_until\nA1;1 500,50 руб.;БЕССРОЧНО\nA1;1 500,50 руб.;\n", ["A1|1500.5 ₽"]],
    [CODES, "Код\tСкидка, %\tАктивен\nA1\t7,5\tда\nB2\t5\tНет\n", ["A1|7.5%"]],
    [
      CODES,
      "Код;Срок;Площадки\nA1;с 01.06.2027 по 31.08.2027;ВБ, Яндекс Маркет\n",
      ["A1||2027-06-01|2027-08-31|wb yandex"],
    ],
    [
      CODES,
      "code,valid_until\nA1,01/02/2027\nB2,25/02/2027\nC3,46752\nD4,5 мая 2027 г.\nE5,2027-05-05 18:30\n",
      ["A1|||2027-02-01", "B2|||2027-02-25", "C3|||2027-12-31", "D4|||2027-05-05", "E5|||2027-05-05 18:30:00"],
    ],
    [CODES, "A1;10%\n007;500 ₽\n", ["A1|10%", "007|500 ₽"]],
    [
      CODES,
      "code;discount;until\nA1;５００ ₽;３１.１２.２７\nB2;доставка в подарок;—\n",
      ["A1|500 ₽||2027-12-31", "B2|доставка в подарок"],
    ],
    [CODES, "1;AAA\n2;BBB\n", ["AAA", "BBB"]],
    [CODES, "A10\nPROMO\nB20", ["A10", "PROMO", "B20"]],
    [CODES, "SUMMER\nPROMO\nWINTER\n", ["SUMMER", "PROMO", "WINTER"]],
    [CODES, 'Промокод\n="007"\n\'008\n"A1, B2"\n# старые\n', ["007", "008", "A1", "B2"]],
    [
      "phones",
      "Телефон;Отдел\n89165550101,0;а\n'+7 495 555-01-77 доб. 12;б\n8 800 555-01-42, 8 916 555-01-02 / 900;в\n",
      ["+79165550101", "+74955550177", "+78005550142", "+79165550102", "900"],
    ],
    [
      "phones",
      "Наши телефоны\n89165550101,0\n89165550102,89165550103\n",
      ["+79165550101", "+79165550102", "+79165550103"],
    ],
    ["phones", 'phone\n"375,295,550,123"\n', ["+375295550123"]],
    [
      "domains",
      "HTTPS://WWW.Shop.example/\nhttps://t.me/My_Shop?start=1\na.example, b.example\n",
      ["shop.example", "t.me/my_shop", "a.example", "b.example"],
    ],
    ["emails", "E-mail\nA@Shop.example; b@shop.example\n", ["a@shop.example", "b@shop.example"]],
    ["handles", "@Shop;Telegram\nhttps://t.me/shop_news;канал\n", ["@shop", "@shop_news"]],
    ["stop-phrases", 'к сожалению, я не могу\nТы — бот "Люмера"\n', ["к сожалению, я не могу", 'Ты — бот "Люмера"']],
    ["media", `${"AB".repeat(32)}\n`, ["ab".repeat(32)]],
    ["domains", "", []],
    [CODES, "Промокод;Скидка;Актуально\nA10X;10%;нет\nB2;5%;да\n", ["B2|5%"]],
    [CODES, "Промокод;Работает?\nA10X;нет\nB2;+\n", ["B2"]],
    [CODES, "Промокод;Отменён\nA10X;да\nB2;\n", ["B2"]],
    [CODES, "Промокод;Выгода клиента\nA10X;10%\n", ["A10X|10%"]],
    [CODES, "Промокод;Скидка, %;Скидка, руб\nA1;;50\nB2;50;\nC3;0;70\n", ["A1|50 ₽", "B2|50%", "C3|70 ₽"]],
    [CODES, "Промокод;Бюджет;Скидка\nA1;9000 ₽;5%\n", ["A1|5%"]],
    [CODES, "Промокод;Кол-во;Мин. заказ;Column1\nA1;1;900 ₽;Оля\n", ["A1"]],
    [CODES, "Что;Код\nПромокод;A10X\n", ["A10X"]],
    ["domains", "Что;Ссылка\nСайт;lumera.ru\n", ["lumera.ru"]],
    ["domains", "Сайт;lumera.ru\nБлог;blog.lumera.ru\n", ["lumera.ru", "blog.lumera.ru"]],
    ["emails", "Контакт;Значение\nПочта;help@lumera.ru\n", ["help@lumera.ru"]],
    ["phones", "Название;Номер\nТелефон;8 800 555-01-42\n", ["+78005550142"]],
    ["handles", "Telegram;@lumera_shop\n", ["@lumera_shop"]],
    ["handles", "handle;created_by\n@lumera_shop;olga\n", ["@lumera_shop"]],
    ["domains", "Где действует;Ссылка\nСайт;lumera.ru\n", ["lumera.ru||||web"]],
    ["domains", "Сайт;Площадка\nlumera.ru;Telegram\n", ["lumera.ru||||telegram"]],
  ] as const)("%s: %j", async (name, content, expected) => {
    expect(shown((await read(name, content)).entries)).toEqual(expected);
  });

  test.each(["utf-8", "windows-1251", "utf-16le", "utf-16be"])("%s", async (encoding) => {
    const ascii = Array.from({ length: 40_000 }, (_, index) => `CODE${index}\r\n`).join("");
    for (const text of ["ДОМ15", "ПОДАРОКДОМУ\r\nДОМ15", "Промокод\r\nДОМ15\r\n", `${ascii}ДОМ15\r\n`]) {
      const bytes = iconv.encode(text, encoding, { addBOM: encoding.startsWith("utf-16") });
      expect((await read(CODES, bytes, "list.txt")).entries.at(-1)).toEqual({ value: "ДОМ15" });
    }
  });

  test("a spreadsheet's numbers, percentages, merged dates and other sheets", async () => {
    const sheets = {
      Памятка: [["Не удалять"]],
      Коды: [
        ["Код", "Скидка", "Действует до"],
        [2027, 0.07, 46752],
        ["B2", 500],
      ],
    };
    const { entries, report } = await read(CODES, workbook(sheets, { tail: '<mergeCell ref="C2:C3"/>' }));
    expect(shown(entries)).toEqual(["2027|7%||2027-12-31", "B2|500 ₽||2027-12-31"]);
    expect(report.notes.map(({ reason, text }) => [reason, text])).toContainEqual(["sheet", "Памятка"]);
  });
});

describe("what could be misread is refused, with its row", () => {
  test.each([
    ["domains", "shop.example\nt.me\n", 2, "t.me/your_shop"],
    ["domains", "*.github.io\n", 1, "your-shop.github.io"],
    ["phones", "Телефон\n\n7,91612E+10\n", 3, "Excel rounded"],
    [CODES, "7,91612E+10\n", 1, "Excel rounded"],
    [CODES, "code;valid_until\nA1;01/02/2027\n", 2, "either way round"],
    [CODES, "code;valid_until\nA1;31.02.2027\n", 2, "not a date"],
    [CODES, "code;valid_until\nA1;???\n", 2, "not a date"],
    [CODES, "code;valid_until\nA1;####\n", 2, "not a date"],
    [CODES, "code;from;to\nA1;02.01.2027;01.01.2027\n", 2, "after the end"],
    [CODES, "code;discount\nA1;10\n", 2, "what discount"],
    [CODES, "code;discount\nA1;десять процентов\n", 2, "what discount"],
    [CODES, "code;channels\nA1;avito\n", 2, "not a known channel"],
    [CODES, "code;channels\nA1;???\n", 2, "not a known channel"],
    [CODES, "Код;Крайний день\nA1;31.12.2020\n", 2, "Крайний день"],
    [CODES, "A1;10%;31.12.2020\n", 1, "has no heading"],
    [CODES, "code,channels,note\nA1,wb,ozon,x\n", 2, "has no heading"],
    [CODES, "code,discount\nA1,7,5%\n", 2, "has no heading"],
    [CODES, "code,discount,valid_until\nA1,5%,\nB2,10%", 3, "half saved"],
    [CODES, 'code;note\nA1;ok\nB2;"open\n', 3, "quotation mark"],
    [CODES, "code\n???15\n", 2, "damaged"],
    ["stop-phrases", "", undefined, "empty"],
    [CODES, "Промокод;Скидка;Можно давать\nA10X;10%;нет\n", 2, "Можно давать"],
    [CODES, "Промокод;Сгорел\nA1;\nB2;да\n", 3, "Сгорел"],
    ["phones", "Телефон;На связи\n89165550101;0\n", 2, "На связи"],
    ["domains", "Сайт;Наш\nlumera.ru;❌\n", 2, "Наш"],
    [CODES, "Промокод;Кто\nA1;Оля;нет\n", 2, "has no heading"],
    [CODES, "Промокод;Сколько\nA10X;10%\n", 2, "Сколько"],
    [CODES, "Промокод;Условия\nA10X;минус 500 руб. на всё\n", 2, "Условия"],
    [CODES, "A10X;скидка 10% на всё\n", 1, "has no heading"],
    [
      CODES,
      workbook({
        a: [
          ["Промокод", "Сколько"],
          ["A1", 0.1],
        ],
      }),
      2,
      "Сколько",
    ],
    ["domains", "Площадка;Ссылка\nСайт;lumera.ru\n", 2, "only a label"],
    ["domains", "Ссылка;Площадка\nozon.ru/seller/lumera-1;Ozon\n", 2, "only a label"],
    ["domains", "Площадка;Ссылка\nВКонтакте;vk.com/lumera\n", 2, "only a label"],
    ["handles", "Площадка;Аккаунт\nTelegram;@lumera_shop\n", 2, "only a label"],
    ["domains", "Что;Ссылка\nСайт;наш сайт\nВК;vk.com/lumera\n", 2, '"наш" is not a site'],
    ["domains", "@lumera_shop\n", 1, 'Move it to "handles"'],
    ["phones", "help@lumera.ru\n", 1, 'Move it to "emails"'],
    [
      CODES,
      workbook({
        a: [
          ["code", "valid_until"],
          ["A1", "#N/A"],
        ],
      }),
      2,
      "not a date",
    ],
    [CODES, workbook({ a: [["code"], [1234567890123456]] }), 2, "Excel rounded"],
    [CODES, workbook({ a: [["code"], ["A1"]], Архив: [["code"], ["B2"]] }), undefined, "several sheets"],
    [CODES, workbook({ a: [["code"], ["A1"]] }).subarray(0, -30), undefined, "half saved"],
    [
      CODES,
      workbook({ a: [["code"]] }, { moreRows: '<row r="999999"><c r="XFD999999"><v>1</v></c></row>' }),
      undefined,
      "too large",
    ],
  ] as const)("case %#", async (name, content, row, words) => {
    const error = await read(name, content).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(DictionaryError);
    expect([error.row, error.message]).toEqual([row, expect.stringContaining(words)]);
    expect(error.wording.ru).toMatch(/^list\..*[а-я]/);
  });

  test("a file past the limit, and an archive that unpacks past it whatever size it claims", async () => {
    await expect(read(CODES, Buffer.alloc(MAX_FILE_BYTES + 1), "list.csv")).rejects.toThrow("larger than 32 MB");
    const bomb = Buffer.from(zipSync({ "xl/a.xml": new Uint8Array(130 * 1024 * 1024) }, { level: 1 }));
    await expect(read(CODES, bomb)).rejects.toThrow("too large");
    bomb.writeUInt32LE(100, 22);
    await expect(read(CODES, bomb)).rejects.toThrow("too large");
  });

  test("no cut of a saved file allows a row more than the whole file does", async () => {
    const whole =
      "code;discount;valid_from;valid_until;channels;note\r\nA1;10%;01.01.2020;31.12.2020;wb;x\r\nB2;5%;01.01.2020;31.12.2020;wb;y\r\n";
    const allowed = shown((await read(CODES, whole)).entries);
    for (let length = 4; length < whole.length; length++) {
      const { entries = [] } = await read(CODES, whole.slice(0, length)).catch(() => ({}));
      expect(allowed, whole.slice(0, length)).toEqual(expect.arrayContaining(shown(entries)));
    }
  });

  test("any text gives entries or a DictionaryError", async () => {
    const pieces = [
      "code",
      "Телефон",
      "valid_until",
      "A1",
      "8916",
      ";",
      ",",
      "\t",
      "\n",
      '"',
      " ",
      "1.2.27",
      "10%",
      "a.ru",
      "@",
      "/",
      "#",
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(""));
    const holds = async (name, text) => {
      const result = await read(name, text).catch((error) => error);
      expect(result instanceof DictionaryError || Array.isArray(result.entries), String(result)).toBe(true);
    };
    await fc.assert(fc.property(fc.constantFrom(...DICTIONARIES), texts, holds), { seed: 1, numRuns: 3000 });
  });
});

test.each([
  [undefined, "2027-03-28", "2027-03-28T21:00:00.000Z"],
  ["Asia/Vladivostok", "28.03.2027 23:59", "2027-03-28T14:00:00.000Z"],
  ["Europe/Berlin", "Mar 28, 2027", "2027-03-28T22:00:00.000Z"],
  ["Europe/Berlin", "2027-03-28T10:00:00Z", "2027-03-28T10:00:00.000Z"],
])("in %s, %s ends at %s", (timeZone, validUntil, end) => {
  expect(new Date(parseEntry(CODES, { value: "A1", validUntil }, { timeZone })[0].validUntil).toISOString()).toBe(end);
});

test.each([
  [CODES, ["007", "12345678901234567", "1e5", "ДОМ15", "CODE"]],
  ["phones", ["+7 916 555-01-99", "900"]],
  ["handles", ["@shop"]],
  ["domains", ["*.shop.example", "люмера.example/путь", "shop.example/a%20b"]],
  ["stop-phrases", ["=cmd()", "'tis", "# 1", 'a;b,"c"', "что???"]],
] as const)("exported %s read back the same", async (name, values) => {
  const options = { timeZone: "Asia/Omsk" };
  const row = { discount: "7.125%", validFrom: "01.01.2027 10:30", validUntil: "31.12.2027", channels: "wb, ozon" };
  const entries = values.flatMap((value) => parseEntry(name, { ...row, value: value.replace(/^'/, "''") }, options));
  const bytes = Buffer.from(dictionaryToCsv(name, entries, options));
  expect((await readDictionaryFile(name, "list.csv", bytes, options)).entries).toEqual(entries);
  if (name === CODES) expect(entries[0].discount).toEqual({ amount: 7.125, unit: "%" });
});

test("no exported cell runs as a formula", () => {
  expect(csvLine(["=1+1", " @a", "-2", -2, "a,=b", undefined])).toBe("'=1+1;' @a;'-2;-2;\"a,=b\";\r\n");
});
