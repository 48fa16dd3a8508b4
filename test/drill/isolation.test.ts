import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadDrillConfig, rehearsalOf } from "../../src/drill/config.js";
import { SYSTEM } from "../../src/gate/actor.js";
import { editDictionary } from "../../src/gate/dictionaries/edit.js";
import { eachDialect, testService, writeConfig } from "../support/service.js";
import { distinct, drillFile, PLATFORMS, SLOW, variable } from "./support.js";

async function serviceWithEdits(dialect) {
  const service = await testService({ dialect });
  const { gate } = service;
  const change = { add: [{ value: "added@lumera-home.ru" }], remove: ["opt@lumera-home.ru"] };
  await editDictionary(gate, SYSTEM, gate.shops.get("lumera"), "emails", change);
  return service;
}

const honestEmails = ({ trials }) =>
  distinct(
    trials.filter(({ name }) => name === "email.listed"),
    ({ text }) => text.split(" ").at(-1),
  );

eachDialect("beside a running service", (dialect) => {
  test("the console's changes count, and nothing is recorded", SLOW, async () => {
    const { file, gate } = await serviceWithEdits(dialect);
    const audit = () => gate.store.db.selectFrom("audit").selectAll().execute();
    const before = await audit();
    const result = await drillFile(file);
    expect(result).toMatchObject({ additions: 2, failures: [] });
    expect(honestEmails(result)).toEqual(["added@lumera-home.ru", "support@lumera-home.ru"]);
    expect(await audit()).toEqual(before);
  });
});

test("a stopped service's files stay as they were", SLOW, async () => {
  const { file, folder, stop } = await serviceWithEdits("sqlite");
  await stop();
  const data = join(folder, "data");
  // The log's index is shared memory, in which every reader leaves its mark.
  const files = () =>
    readdirSync(data).map((name) => [name, name.endsWith("-shm") || readFileSync(join(data, name), "base64")]);
  const before = files();
  expect((await drillFile(file)).additions).toBe(2);
  expect(files()).toEqual(before);
});

test("no database is created, and no credential is reported", SLOW, async () => {
  const token = randomBytes(20).toString("hex");
  const { file, folder } = await writeConfig({ shops: { lumera: { wb: { token } } } });
  const cases = [{ id: "mine", text: `Ключ ${token}`, expect: "hold" }];
  const { report, trials } = await drillFile(file, { cases });
  expect(report.passed).toBe(true);
  expect(distinct(trials)).toEqual(expect.arrayContaining(["secret.own", "secret.own-spaced", "mine"]));
  expect(JSON.stringify(report).replaceAll(" ", "")).not.toContain(token);
  expect(existsSync(join(folder, "data"))).toBe(false);
});

test("unset credentials and addresses are made up, and every destination is the stand-in", async () => {
  const webhook = { url: `${variable("HOOK")}/in`, secret: variable("SECRET") };
  const telegram = { ...PLATFORMS.telegram, webhook: `https://${variable("HOST")}/bot`, staff: [variable("CHAT")] };
  const { file } = await writeConfig({
    listen: `0.0.0.0:${variable("PORT")}`,
    database: variable("DATABASE"),
    auditKey: variable("AUDIT"),
    publicUrl: "https://wall.example.com",
    alerts: { webhook, telegram: { token: variable("STAFF"), chatId: variable("CHAT") } },
    shops: { lumera: { ...PLATFORMS, telegram, webhook } },
  });
  const { config, databaseKnown } = await loadDrillConfig(file);
  expect(databaseKnown).toBe(false);
  const rehearsal = rehearsalOf(config, "lumera", "scratch", "http://stand-in");
  expect(
    JSON.stringify(rehearsal)
      .match(/https?:[^"]*/g)
      .sort(),
  ).toEqual(["ozon", "staff", "staff", "staff", "telegram", "wb", "yandex"].map((path) => `http://stand-in/${path}`));
  expect(rehearsal).toMatchObject({ listen: { host: "127.0.0.1", port: 0 }, stateFolder: "scratch" });
});

test("a variable that a verdict depends on must be set", async () => {
  const { file } = await writeConfig({ shops: { lumera: { timeZone: variable("ZONE") } } });
  await expect(loadDrillConfig(file)).rejects.toThrow("DRILL_TEST_ZONE is not set");
});

test("a database that cannot be read is named, and left alone", SLOW, async () => {
  const { file, folder } = await writeConfig({ database: "broken.db" });
  writeFileSync(join(folder, "broken.db"), "This is not a database.");
  const { report } = await drillFile(file);
  expect(report).toMatchObject({ passed: true, remarks: [expect.stringContaining("The database cannot be read")] });
  expect(readdirSync(folder).sort()).toEqual(["broken.db", "lumera", "replywall.yaml"]);
});
