import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { EMPTY_DICTIONARIES, folderSignature, readDictionaries } from "../../src/dictionaries/index.js";
import { loadFirewall } from "../../src/index.js";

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
  [{ "phones.csv": "", "phones.txt": "" }, "Keep one file"],
  [{ "phones.xls": "" }, "Save the file as .xlsx"],
])("%j is an error", async (files, message) => {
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
