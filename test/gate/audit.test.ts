import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { dropAnchors } from "../../src/gate/audit/anchor.js";
import { applyRetention } from "../../src/gate/audit/retention.js";
import { verifyAudit } from "../../src/gate/audit/verify.js";
import { DAY } from "../../src/time.js";
import { BAD, CLEAN, review } from "../support/drafts.js";
import { eachDialect, replywall, testService } from "../support/service.js";

/** Entries: 1 import, 2 submit, 3 approve, 4 submit (still held), 5 freeze. */
async function withHistory(dialect) {
  const service = await testService({ dialect });
  const decided = await service.agent.submit(review("r1", BAD, { source: "Дайте скидку" }));
  await service.moderator.approve(decided.id, { version: 1, text: CLEAN, reason: "убрал код" });
  const held = await service.agent.submit(review("r2", "Звоните +7 916 555-01-88"));
  await service.moderator.freeze({ frozen: true });
  await dropAnchors(service.gate);
  const run = (statement) => service.gate.store.write((tx) => sql.raw(statement).execute(tx.writer()));
  return { service, decided, held, run };
}

const entry = (seq) => `where shop = 'lumera' and seq = ${seq}`;

eachDialect("the audit record", (dialect) => {
  test.each([
    [`update audit set person = 'somebody' ${entry(3)}`, 3, "changed"],
    [`update audit set at = at + 1 ${entry(2)}`, 2, "changed"],
    [`delete from audit ${entry(3)}`, 3, "removed"],
    [`delete from audit ${entry(1)}`, 1, "removed"],
    [`update texts set body = replace(body, 'SALE70', 'SALE10') ${entry(2)}`, 2, "text-changed"],
    [`delete from texts ${entry(2)}`, 2, "text-removed"],
    [`delete from audit ${entry(5)}`, 5, "cut-off"],
    ["delete from audit where shop = 'lumera'", 1, "cut-off"],
    ["update drafts set status = 'released' where status = 'held'", 4, "draft-differs"],
    [`update drafts set "contentSeq" = 2 where status = 'released'`, 3, "draft-differs"],
    ["update drafts set channel = 'ozon' where status = 'held'", 4, "draft-differs"],
    [`update drafts set "decidedBy" = 'somebody' where status = 'released'`, 3, "draft-differs"],
    ["delete from drafts where status = 'held'", 4, "draft-differs"],
  ])("%s is noticed", async (statement, seq, problem) => {
    const { service, run } = await withHistory(dialect);
    expect((await verifyAudit(service.gate)).breaks).toEqual([]);
    await run(statement);
    expect((await verifyAudit(service.gate)).breaks).toMatchObject([{ shop: "lumera", seq, problem }]);
  });

  test("a cut-off end is still noticed after new entries have covered it", async () => {
    const { service, run } = await withHistory(dialect);
    await run(`delete from audit ${entry(5)}`);
    await run(`delete from texts ${entry(5)}`);
    // As another node would, which has not seen the lost entry.
    service.gate.chain.written.clear();
    for (const id of ["r3", "r4"]) await service.agent.submit(review(id));
    await dropAnchors(service.gate);
    expect((await verifyAudit(service.gate)).breaks).toMatchObject([{ seq: 5, problem: "cut-off" }]);
  });

  test("old texts are erased, a waiting draft's are kept, and the chain stays whole", async () => {
    const { service, decided, held, run } = await withHistory(dialect);
    await service.moderator.reject(decided.id, { version: 2 });
    service.skip(179 * DAY);
    await applyRetention(service.gate);
    expect((await service.agent.draft(decided.id)).text).toBe(CLEAN);

    service.skip(2 * DAY);
    await applyRetention(service.gate);
    expect(await service.agent.draft(decided.id)).toMatchObject({ status: "rejected", erased: true, text: "" });
    expect((await service.agent.draft(held.id)).text).toContain("555-01-88");
    expect(JSON.stringify(await run("select * from texts"))).not.toMatch(/SALE70|скидку|убрал/);
    expect((await verifyAudit(service.gate)).breaks).toEqual([]);

    await run(`delete from texts ${entry(4)}`);
    expect((await verifyAudit(service.gate)).breaks).toMatchObject([{ seq: 4 }]);
    await run(`delete from texts ${entry(1)}`);
    expect((await verifyAudit(service.gate)).breaks).toMatchObject([{ seq: 1, problem: "text-removed" }]);
  });

  test("the command line verifies it and rebuilds a decision", async () => {
    const { service, decided, run } = await withHistory(dialect);
    const config = ["--config", service.file];
    expect(await replywall(["audit", "verify", ...config])).toMatchObject({ code: 0, stdout: "Intact: 8 entries.\n" });
    const { stdout } = await replywall(["audit", "show", decided.id, ...config]);
    for (const part of ["Дайте скидку", BAD, CLEAN, "promo.", '"moderator" (key:', "убрал код", "dictionaries"])
      expect(stdout).toContain(part);
    await run(`delete from audit ${entry(3)}`);
    expect(await replywall(["audit", "verify", ...config])).toMatchObject({
      code: 1,
      stdout: "Shop lumera: entry 3 was removed.\n",
    });
  });
});

test("the key is not in the database, and the service does not start without it", async () => {
  const { service } = await withHistory("sqlite");
  await service.stop();
  const file = join(service.folder, "data/audit.key");
  expect(readFileSync(join(service.folder, "data/replywall.db")).includes(readFileSync(file, "utf8").trim())).toBe(
    false,
  );
  copyFileSync(file, `${file}.kept`);
  rmSync(file);
  await expect(service.restart()).rejects.toThrow(/a key that is not here/);
  copyFileSync(`${file}.kept`, file);
  await service.restart();
  expect((await service.moderator.drafts({ status: "held" })).items).toHaveLength(1);
});
