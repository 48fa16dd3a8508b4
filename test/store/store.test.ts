import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { Refusal } from "../../src/gate/refusal.js";
import { Store } from "../../src/store/store.js";
import { readNote } from "../../src/store/transaction.js";
import { eachDialect, scratchDatabase, scratchFolder } from "../support/service.js";

const newDatabase = (dialect) => (dialect === "postgres" ? scratchDatabase() : join(scratchFolder(), "test.db"));

async function open(database) {
  const store = await Store.open(database);
  onTestFinished(() => store.close());
  return store;
}

eachDialect("the store", (dialect) => {
  test("jobs that arrive together share a commit and see each other's changes", async () => {
    const store = await open(await newDatabase(dialect));
    const commits = new Set();
    const count = async (tx) => {
      commits.add(tx);
      tx.setNote("n", ((await tx.note("n")) ?? 0) + 1);
    };
    await Promise.all(Array.from({ length: 100 }, () => store.write(count)));
    expect([await readNote(store, "n", 0), commits.size]).toEqual([100, 1]);
  });

  test.each([
    ["a refusal before any change", async () => Promise.reject(new Refusal(409, "no", "No."))],
    ["a refusal after a change", async (tx) => Promise.reject(tx.setNote("bad", 1) ?? new Refusal(409, "no", "No."))],
    ["a failed query", (tx) => sql`select * from nowhere`.execute(tx.db)],
  ])("%s leaves nothing behind and spares its neighbours", async (_, failing) => {
    const store = await open(await newDatabase(dialect));
    const effects = [];
    const good = (key) => async (tx) => {
      await tx.writer().insertInto("notes").values({ key, value: "1" }).execute();
      tx.afterCommit(() => effects.push(key));
    };
    const results = await Promise.allSettled([store.write(good("a")), store.write(failing), store.write(good("b"))]);
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
    expect(await store.db.selectFrom("notes").select("key").orderBy("key").execute()).toEqual([
      { key: "a" },
      { key: "b" },
    ]);
    expect(effects).toEqual(["a", "b"]);
  });

  test("a read does not see an unfinished write", async () => {
    const store = await open(await newDatabase(dialect));
    const seen = await store.write(async (tx) => {
      await tx.writer().insertInto("notes").values({ key: "a", value: "1" }).execute();
      return readNote(store, "a", 0);
    });
    expect([seen, await readNote(store, "a", 0)]).toEqual([undefined, 1]);
  });

  test("a database from a newer version is refused", async () => {
    const database = await newDatabase(dialect);
    await (await open(database)).write((tx) => tx.writer().insertInto("migrations").values({ version: 999 }).execute());
    await expect(Store.open(database)).rejects.toThrow(/newer replywall/);
  });
});

test("SQLite syncs a commit, even right after one that did not need it", async () => {
  const store = await open(await newDatabase("sqlite"));
  await store.write(async (tx) => tx.setNote("turn", 1), { durable: false });
  const FULL = 2;
  expect((await store.write((tx) => sql`pragma synchronous`.execute(tx.db))).rows).toEqual([{ synchronous: FULL }]);
});
