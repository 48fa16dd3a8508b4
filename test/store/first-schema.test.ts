// The fixture is a database of version 0.1.0, with its drafts as that version's API gave them. Never remake it.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listKeys } from "../../src/access/keys.js";
import { verifyAudit } from "../../src/gate/audit/verify.js";
import { move } from "../../src/store/copy.js";
import { Store } from "../../src/store/store.js";
import { fakeTelegram } from "../fakes/telegram.js";
import { chat } from "../support/drafts.js";
import { eachDialect, scratchDatabase, scratchFolder, testService } from "../support/service.js";

const fixture = (name) => new URL(`../fixtures/first-schema/${name}`, import.meta.url);
const DRAFTS = JSON.parse(readFileSync(fixture("drafts.json"), "utf8"));

async function copyOfFixture(dialect) {
  const file = join(scratchFolder(), "replywall.db");
  copyFileSync(fixture("replywall.db"), file);
  if (dialect === "sqlite") return file;
  const url = await scratchDatabase();
  const stores = [await Store.open(file), await Store.open(url)];
  await move(...stores);
  for (const store of stores) await store.close();
  return url;
}

eachDialect("a database of the first release", (dialect) => {
  test("opens whole, and its waiting drafts still go out", async () => {
    const telegram = await fakeTelegram();
    onTestFinished(() => telegram.close());
    const refund = { params: { properties: { amount: { type: "number" } } }, dailyCap: { amount: 1000 } };
    const lumera = { telegram: { token: telegram.token, apiRoot: telegram.url }, scenarios: { support: { refund } } };
    const settings = { database: await copyOfFixture(dialect), auditKey: "first-schema ".repeat(3), shops: { lumera } };
    const service = await testService(settings, { startAt: Date.parse(DRAFTS[0].updatedAt) + 1_000 });
    const { owner, gate } = service;

    expect((await owner.drafts()).items).toMatchObject(DRAFTS);
    expect((await verifyAudit(gate)).breaks).toEqual([]);
    expect((await owner.people()).items).toMatchObject([{ name: "night-shift", telegramId: "42" }]);
    expect((await listKeys(gate)).filter(({ revokedAt }) => revokedAt)).toHaveLength(4);
    expect((await owner.check({ channel: "wb", text: "Звоните +7 916 555-01-11" })).action).toBe("pass");
    expect((await owner.submit(chat("c"), { idempotencyKey: "once" })).id).toBe(
      DRAFTS.find(({ channel }) => channel === "web").id,
    );
    expect((await owner.send("GET", "/v1/history", { query: { q: "скидку" } })).items).toHaveLength(1);
    const app = service.client(await service.key("agent", { scenario: "support" }));
    expect((await app.submitAction({ tool: "refund", params: { amount: 400 } })).status).toBe("rejected");

    const upload = DRAFTS.find(({ attachments }) => attachments.length > 0);
    await owner.approve(upload.id, { version: upload.version, waive: upload.findings });
    expect(telegram.calls).toEqual([]);
    await owner.freeze({ frozen: false });
    const arrived = () =>
      telegram.calls.map(({ params, files }) => params.text ?? String(Object.values(files)[0].bytes));
    await expect.poll(arrived, { timeout: 10_000 }).toEqual(["Заказ уже в пути.", "S M L XL"]);
  });
});
