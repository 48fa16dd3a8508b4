import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Client } from "../../src/client/index.js";
import { loadConfig } from "../../src/config/load.js";
import { verifyAudit } from "../../src/gate/audit/verify.js";
import { createLog } from "../../src/log.js";
import { startService } from "../../src/server/start.js";
import { BAD, review } from "../support/drafts.js";
import { eachDialect, POSTGRES, refusal, replywall, scratchDatabase, testService } from "../support/service.js";

async function withDrafts(dialect) {
  const service = await testService({ dialect });
  const [sent, released, held] = [
    await service.agent.submit(review("sent")),
    await service.agent.submit(review("released")),
    await service.agent.submit(review("held", BAD)),
  ];
  await service.agent.claim(sent.id);
  await service.agent.outcome(sent.id, { outcome: "sent" });
  const statuses = (client) =>
    Promise.all([sent, released, held].map(async ({ id }) => (await client.draft(id)).status));
  return { service, held, statuses };
}

function pointAt(service, database) {
  const file = join(service.folder, "other.yaml");
  writeFileSync(file, readFileSync(service.file, "utf8").replace(/^database: .*/m, `database: ${database}`));
  return file;
}

async function start(service, file) {
  const running = await startService(await loadConfig(file), { log: createLog("silent") });
  onTestFinished(() => running.stop());
  return { gate: running.gate, owner: new Client({ url: running.url, key: service.keys.owner }) };
}

eachDialect("a backup", (dialect) => {
  test("is restored frozen, with its unsent drafts unknown and its record intact", async () => {
    const { service, held, statuses } = await withDrafts(dialect);
    const backup = join(service.folder, "backup.db");
    expect((await replywall(["backup", backup, "-c", service.file])).code).toBe(0);
    await service.agent.submit(review("later"));
    await service.stop();

    expect((await replywall(["restore", backup, "-c", service.file])).stderr).toMatch(/not empty/);
    const file = pointAt(service, dialect === "postgres" ? await scratchDatabase() : "data/new.db");
    expect(await replywall(["restore", backup, "-c", file])).toMatchObject({ code: 0 });
    const { gate, owner } = await start(service, file);
    expect(await statuses(owner)).toEqual(["sent", "unknown", "unknown"]);
    expect((await owner.freezes()).frozen).toBe(true);
    expect((await verifyAudit(gate)).breaks).toEqual([]);

    // It was never approved, so sending it again brings it back to the queue.
    await owner.settle(held.id, { version: 1, as: "resend" });
    await refusal(owner.claim(held.id));
    expect((await owner.draft(held.id)).status).toBe("held");
  });
});

test("a database file put back by hand starts frozen too, and the record says what is missing", async () => {
  const { service, statuses } = await withDrafts("sqlite");
  const database = join(service.folder, "data/replywall.db");
  await service.stop();
  copyFileSync(database, `${database}.old`);
  await service.restart();
  await service.agent.submit(review("later"));
  await service.stop();
  rmSync(database);
  copyFileSync(`${database}.old`, database);

  await service.restart();
  expect(await statuses(service.agent)).toEqual(["sent", "unknown", "unknown"]);
  expect((await service.owner.freezes()).frozen).toBe(true);
  expect((await verifyAudit(service.gate)).breaks).toMatchObject([{ problem: "cut-off" }]);
});

test.skipIf(!POSTGRES)("a move to PostgreSQL keeps everything, and the old database takes nothing more", async () => {
  const { service, statuses } = await withDrafts("sqlite");
  const database = await scratchDatabase();
  expect(await replywall(["move", database, "-c", service.file])).toMatchObject({ code: 0 });
  expect(await refusal(service.agent.submit(review("late")))).toBe("503 service.unavailable");
  await expect(service.restart()).rejects.toThrow(/has been moved/);

  const { gate, owner } = await start(service, pointAt(service, database));
  expect(await statuses(owner)).toEqual(["sent", "released", "held"]);
  expect((await owner.freezes()).frozen).toBe(false);
  expect((await verifyAudit(gate)).breaks).toEqual([]);
});
