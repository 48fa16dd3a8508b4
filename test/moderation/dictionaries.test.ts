import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { describe, expect, test, vi } from "vitest";
import { addReplayCommand } from "../../src/cli/replay-command.js";
import { DIALECTS, moderationService } from "./service.js";

const excel = (name) => new Blob([readFileSync(new URL(`../fixtures/shop-excel/${name}`, import.meta.url))]);
const valuesOf = async (client, name, query) => (await client.dictionary(name, query)).items.map(({ value }) => value);

describe.each(DIALECTS)("on %s", (dialect) => {
  test("a preview says what a change will flip, and changes nothing", async () => {
    const { owner, moderator, reply } = await moderationService({ dialect });
    const text = "Жаль. Звоните 8 916 555-01-99.";
    const [waiting, fixed] = [await reply(text), await reply(text)];
    await moderator.approve(fixed.id, { version: 1, text: "Жаль." });
    const passed = await reply("Звоните 8 800 555-01-42.");
    await reply(`${text} Ваш промокод SALE70.`);
    const change = { add: [{ value: "8 (916) 555-01-99" }], remove: ["8 800 555-01-42"] };

    const { replay } = await owner.changeDictionary("phones", { ...change, preview: true });
    expect(replay).toMatchObject({ checked: 4, complete: true, wouldPass: 2, wouldSend: 1, wouldHold: 1 });
    expect(replay.flips.map(({ id, becomes }) => [id, becomes])).toEqual([
      [waiting.id, "pass"],
      [passed.id, "hold"],
      [fixed.id, "pass"],
    ]);
    expect((await moderator.queueSummary()).held).toBe(2);

    await expect(moderator.changeDictionary("phones", change)).rejects.toMatchObject({ status: 403 });
    expect(await owner.changeDictionary("phones", change)).toMatchObject({
      values: ["+79165550199"],
      cleared: 1,
      changed: 1,
    });
    expect((await moderator.dictionary("phones", { q: "8 800" })).items).toMatchObject([
      { state: "removed", edit: { person: "owner" } },
    ]);

    const revert = ["+78005550142"];
    const held = await reply("Звоните 8 800 555-01-42.");
    expect((await owner.changeDictionary("phones", { revert, preview: true })).replay.wouldSend).toBe(1);
    await owner.changeDictionary("phones", { revert });
    expect((await moderator.draft(held.id)).status).toBe("released");
  });
});

test("a dictionary is listed by pages, with days and states as a person wrote them", async () => {
  const { moderator } = await moderationService();
  expect((await moderator.dictionaries()).dictionaries).toContainEqual({ name: "promo-codes", size: 5, edits: 0 });
  expect(await moderator.dictionary("promo-codes", { q: "leto" })).toEqual({
    items: [{ value: "LETO20", discount: "20%", validFrom: "2020-06-01", validUntil: "2020-08-31", state: "expired" }],
    total: 1,
  });
  const all = await valuesOf(moderator, "promo-codes");
  expect(await valuesOf(moderator, "promo-codes", { offset: 2, limit: 2 })).toEqual(all.slice(2, 4));
  expect(await valuesOf(moderator, "domains", { q: "ЛЮМЕРА" })).toEqual(["люмера-дом.рф"]);
  await expect(moderator.dictionary("nothing")).rejects.toMatchObject({ status: 400 });
});

test("a typed row is read as a spreadsheet's would be, and the export reads back the same", async () => {
  const service = await moderationService({ shops: { lumera: {}, other: {} } });
  const add = [
    { value: "ОСЕНЬ30", discount: "300 руб", validUntil: "31.12.2098", channels: ["wb", "ozon"] },
    { value: "VESNA5" },
  ];
  await service.owner.changeDictionary("promo-codes", { add });
  const rows = async (client) =>
    (await client.dictionary("promo-codes")).items.filter(({ edit }) => edit).map(({ edit: _, ...row }) => row);
  expect(await rows(service.owner)).toContainEqual(
    expect.objectContaining({ value: "ОСЕНЬ30", validUntil: "2098-12-31", channels: ["wb", "ozon"] }),
  );

  const other = service.client(await service.key("owner", { name: "other", shops: ["other"] }));
  const file = new Blob([await service.download(service.owner.dictionaryExportPath("promo-codes"))]);
  await other.uploadDictionary("promo-codes", file, { fileName: "export.csv" });
  expect(await rows(other)).toEqual(await rows(service.owner));
});

test("a row that would allow everyone, or is no phone, is refused in the caller's language", async () => {
  const service = await moderationService();
  const owner = service.client(service.keys.owner, { language: "ru" });
  await expect(owner.changeDictionary("domains", { add: [{ value: "t.me" }] })).rejects.toThrow(/[а-я].*t\.me\//);
  await expect(
    owner.changeDictionary("phones", { add: [{ value: "+79165550199" }, { value: "скоро будет" }] }),
  ).rejects.toMatchObject({ status: 400 });
  expect((await owner.dictionaries()).dictionaries.every(({ edits }) => edits === 0)).toBe(true);
});

test("spreadsheets are uploaded as Excel saved them, under any name", async () => {
  const { owner } = await moderationService();
  for (const [name, file, fileName] of [
    ["phones", "phones.xlsx", "Книга1.XLSX"],
    ["promo-codes", "promo-codes.csv", "акции.csv"],
  ]) {
    const { added, values } = await owner.uploadDictionary(name, excel(file), { fileName });
    expect(added).toBeGreaterThan(2);
    expect(await valuesOf(owner, name)).toEqual(expect.arrayContaining(values));
  }
  await expect(owner.uploadDictionary("phones", new Blob([]), { fileName: "empty.csv" })).rejects.toMatchObject({
    status: 400,
  });
  await expect(owner.uploadDictionary("phones", new Blob(["%PDF"]), { fileName: "list.pdf" })).rejects.toMatchObject({
    status: 400,
  });
});

test("a broken folder's problem is shown", async () => {
  const { moderator, folder } = await moderationService();
  writeFileSync(join(folder, "lumera/domains.csv"), "domain\nt.me\n");
  await vi.waitFor(async () => expect((await moderator.dictionaries()).problem).toMatch(/domains\.csv/), 10_000);
});

test("replay compares a folder with the dictionaries in force, as of each draft's own day", async () => {
  const service = await moderationService();
  const proposed = join(service.folder, "proposed");
  cpSync(join(service.folder, "lumera"), proposed, { recursive: true });
  const passed = await service.reply("Ваш промокод SPASIBO10.");
  await service.reply("Спасибо!");
  async function run() {
    const printed = vi.spyOn(console, "log").mockImplementation(() => {});
    const program = new Command();
    addReplayCommand(program);
    await program.parseAsync(["replay", proposed, "--config", service.file, "--json"], { from: "user" });
    const result = { code: process.exitCode, ...JSON.parse(printed.mock.calls[0][0]) };
    printed.mockRestore();
    process.exitCode = undefined;
    return result;
  }

  expect(await run()).toMatchObject({ code: 0, checked: 2, flips: [] });
  writeFileSync(join(proposed, "promo-codes.csv"), "code,valid_until\nSPASIBO10,2020-01-01\n");
  expect(await run()).toMatchObject({
    code: 1,
    wouldHold: 1,
    flips: [{ id: passed.id, findings: [{ code: "promo.expired" }] }],
  });
});
