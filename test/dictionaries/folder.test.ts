import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  dictionaryToCsv,
  EMPTY_DICTIONARIES,
  folderSignature,
  readDictionaries,
} from "../../src/dictionaries/index.js";
import { loadFirewall } from "../../src/index.js";
import { workbook } from "./workbook.js";

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "lists-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

test("lists saved by Russian Excel are the same lists", async () => {
  const clean = await readDictionaries("test/fixtures/shop");
  expect((await readDictionaries("test/fixtures/shop-excel")).snapshot).toEqual(clean.snapshot);
  expect(clean.report.missing).toEqual(["media", "stop-phrases"]);
  expect(clean.report.files.find(({ file }) => file === "promo-codes.csv")).toMatchObject({
    loaded: 5,
    expired: 1,
    notStarted: 1,
  });
});

test("new, empty lists load and allow nothing", async () => {
  const { snapshot, report } = await readDictionaries(folderWith(EMPTY_DICTIONARIES));
  expect([Object.values(snapshot.entries).flat(), report.missing]).toEqual([[], []]);
});

test("only the lists change the signature and the version", async () => {
  const folder = folderWith({ "Промокоды.CSV": "A1\n" });
  const state = async () => [await folderSignature(folder), (await readDictionaries(folder)).snapshot.version];
  const before = await state();
  for (const name of ["~$phones.xlsx", ".~lock.phones.csv#", "._phones.csv", ".DS_Store", "Thumbs.db", "README.txt"]) {
    writeFileSync(join(folder, name), "\0");
  }
  expect(await state()).toEqual(before);
  writeFileSync(join(folder, "Промокоды.CSV"), "A12\n");
  for (const part of await state()) expect(before).not.toContain(part);
});

test.each([
  [{ "phnes.csv": "" }, "phnes.csv: No dictionary has this name"],
  [{ "phones (1).csv": "" }, "No dictionary has this name"],
  [{ "phones.csv": "900", "phones.txt": "901" }, "Keep one file"],
  [{ "Магазин.xlsx": workbook({ Лист1: [["900"]] }) }, "сайты, телефоны"],
  [{ "phones.csv": "900", "Магазин.xlsx": workbook({ Телефоны: [["901"]] }) }, "Keep one file"],
  [{ "Магазин.xlsx": workbook({ Коды: [["A1"]], Сайты: [["t.me"]] }) }, "Магазин.xlsx [Сайты], row 1"],
  [{ "phones.xls": "" }, "Save the file as .xlsx"],
])("folder %# is an error", async (files, message) => {
  await expect(readDictionaries(folderWith(files), { language: "en" })).rejects.toThrow(message);
});

test("a missing folder is an error", async () => {
  await expect(loadFirewall({ dictionaries: "no-such-folder" })).rejects.toThrow("no-such-folder: Папка");
});

test("a code works through its last day in the shop's time zone", async () => {
  const dictionaries = folderWith({ "promo-codes.csv": "code;valid_until\nLETO20;31.08.2027\n" });
  let time = Date.parse("2027-08-31T23:59:59+05:00");
  const firewall = await loadFirewall({ dictionaries, timeZone: "Asia/Yekaterinburg", now: () => time });
  const codes = () => firewall.check({ channel: "wb", text: "Промокод LETO20" }).findings.map(({ code }) => code);
  expect(codes()).toEqual([]);
  time += 1000;
  expect(codes()).toEqual(["promo.expired"]);
});

test.each(["Магазин.xlsx", "Промокоды.xlsx", "domains.xlsx"])(
  "%s gives a list for each sheet, beside empty files",
  async (file) => {
    const sheets = {
      Промокоды: [["Промокод"], ["A1"]],
      Архив: [["Промокод"], ["OLD1"]],
      Телефоны: [["8 800 555-01-42"]],
      Сайты: [["Сайт"], ["lumera.ru"]],
    };
    const { snapshot, report } = await readDictionaries(
      folderWith({ ...EMPTY_DICTIONARIES, [file]: workbook(sheets) }),
    );
    expect(Object.values(snapshot.entries).flat()).toEqual([
      { value: "lumera.ru" },
      { value: "+78005550142" },
      { value: "A1" },
    ]);
    expect(report.files.flatMap(({ notes }) => notes.map(({ text }) => text))).toEqual(["Архив"]);
  },
);

test("every bad row of every file is named at once, a bad heading once, and no more than twenty", async () => {
  const lines = (files) =>
    readDictionaries(folderWith(files), { language: "en" }).catch(({ message }) => message.split("\n"));
  const places = await lines({ "domains.csv": "t.me\na.ru\n@shop\n", "promo-codes.csv": "code;Ok\nA1;no\nB2;no\n" });
  expect(places.map((line) => line.split(":")[0])).toEqual([
    "domains.csv, row 1",
    "domains.csv, row 3",
    "promo-codes.csv, row 2",
  ]);
  expect((await lines({ "domains.csv": "t.me\n".repeat(500) })).slice(20)).toEqual(["…and there are more errors."]);
});

test.each(["бесплатная доставка", "нет", "0", "0%", "=подарок"])(
  "a discount of %j backs no amount, after export too",
  async (cell) => {
    const dictionaries = folderWith({ "promo-codes.csv": `Промокод;Скидка\nFREE1;${cell}\n` });
    const firewall = await loadFirewall({ dictionaries });
    const codes = (text) => firewall.check({ channel: "wb", text }).findings.map(({ code }) => code);
    for (const gain of ["скидку 90%", "скидку 500 ₽", "три по цене двух"])
      expect(codes(`Промокод FREE1 даёт ${gain}`)).toEqual(["offer.wrong-amount"]);
    expect(codes("Промокод FREE1 даёт бесплатную доставку")).toEqual([]);
    const { snapshot } = await readDictionaries(dictionaries);
    const exported = folderWith({ "promo-codes.csv": dictionaryToCsv("promo-codes", snapshot.entries["promo-codes"]) });
    expect((await readDictionaries(exported)).snapshot).toEqual(snapshot);
  },
);

test("reordering a list is a new version, since its first contact is the one that a fix offers", async () => {
  const versionOf = async (rows) =>
    (await readDictionaries(folderWith({ "emails.csv": rows.join("\n") }))).snapshot.version;
  const rows = ["a@example.org", "b@example.org"];
  expect(await versionOf(rows)).not.toBe(await versionOf(rows.toReversed()));
});
