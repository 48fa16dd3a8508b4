// The queue, search, dashboard, export and audit verify over a long history, through HTTP, beside a fetch of one draft.
// Arguments: drafts (100000), then "sqlite" or "postgres" for only that one. REPLYWALL_POSTGRES adds PostgreSQL.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sql } from "kysely";
import { addKey } from "../../dist/src/access/keys.js";
import { ModerationClient } from "../../dist/src/client/index.js";
import { loadConfig } from "../../dist/src/config/load.js";
import { SYSTEM } from "../../dist/src/gate/actor.js";
import { verifyAudit } from "../../dist/src/gate/audit/verify.js";
import { openGate } from "../../dist/src/gate/open.js";
import { createLog } from "../../dist/src/log.js";
import { catchUp } from "../../dist/src/moderation/history/follower.js";
import { createDatabase, POSTGRES } from "../support/postgres.js";
import { spawnService } from "../support/process.js";
import { orderNumber, seedHistory } from "./lib/history.js";
import { median } from "./lib/measure.js";

const drafts = Number(process.argv[2] ?? 100_000);
const dialects = process.argv[3] ? [process.argv[3]] : ["sqlite", ...(POSTGRES ? ["postgres"] : [])];
const HELD = 5_000;
const ROUNDS = 7;
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

async function timed(run) {
  const started = performance.now();
  const value = await run();
  return { ms: performance.now() - started, value };
}

async function typical(run) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await timed(run));
  return median(rounds, ({ ms }) => ms);
}

async function linear(name, run) {
  const { ms, value: count } = await timed(run);
  console.log(
    `${name.padEnd(44)} ${(ms / 1000).toFixed(1).padStart(7)} s   ${((ms * 1000) / count).toFixed(1)} µs each of ${count}`,
  );
}

async function timePages(api) {
  const { items } = await api.queue();
  const baseline = (await typical(() => api.draft(items[0].draft.id))).ms;
  const search = (query) => () => api.history({ limit: 50, ...query });
  const calls = {
    "queue summary": () => api.queueSummary(),
    "queue, first page": () => api.queue({ limit: 50 }),
    "queue, one reason": () => api.queue({ limit: 50, reason: "link" }),
    fixes: () => api.fixes(items[0].draft.id),
    "history, newest": search({}),
    "history, a common word": search({ q: "спасибо" }),
    "history, a common beginning": search({ q: "при" }),
    "history, one order number": search({ q: orderNumber(17) }),
    "history, common words and a rare one": search({ q: `заказ качество ${orderNumber(17).slice(0, 6)}` }),
    "history, a phone": search({ q: "8 916 100-00-04" }),
    "history, no such word": search({ q: "кракозябра" }),
    "history, common words that never meet": search({ q: "трещина довольна" }),
    "history, a common word, a rare status": search({ q: "заказ", status: "refused" }),
    "history, filters that never meet": search({ verdict: "pass", status: "rejected", channel: "wb" }),
    "history, a word in an old week": search({ q: "возврат", from: daysAgo(80), to: daysAgo(73) }),
    "dashboard, a year": () => api.dashboard({ days: 366 }),
    "dictionary preview": () =>
      api.changeDictionary("phones", { shop: "first", remove: ["+78005550142"], preview: true }),
  };
  console.log(`${"one draft by id".padEnd(44)} ${baseline.toFixed(1).padStart(7)} ms`);
  for (const [name, call] of Object.entries(calls)) {
    const { ms, value } = await typical(call);
    if (value.behind) throw new Error("The index is behind.");
    const found = value.items ? `, ${value.items.length} rows` : "";
    console.log(`${name.padEnd(44)} ${ms.toFixed(1).padStart(7)} ms  ${(ms / baseline).toFixed(1)}x${found}`);
  }
}

async function exported(url, key) {
  const response = await fetch(`${url}/v1/history/export`, { headers: { authorization: `Bearer ${key}` } });
  let bytes = 0;
  for await (const chunk of response.body) bytes += chunk.length;
  if (!response.ok || bytes < 100 * drafts) throw new Error("The export is short.");
  return drafts + HELD;
}

for (const dialect of dialects) {
  const folder = mkdtempSync(join(tmpdir(), "replywall-bench-"));
  const cleanUp = [() => rmSync(folder, { recursive: true })];
  try {
    const server = dialect === "postgres" ? await createDatabase() : undefined;
    cleanUp.push(() => server?.drop());
    const file = join(folder, "replywall.yaml");
    const shop = { dictionaries: fileURLToPath(new URL("../fixtures/shop", import.meta.url)) };
    const database = server?.url ?? "history.db";
    writeFileSync(
      file,
      JSON.stringify({ listen: "127.0.0.1:0", database, logLevel: "error", shops: { first: shop, second: shop } }),
    );
    const gate = await openGate(await loadConfig(file), { log: createLog("error") });
    cleanUp.push(() => gate.store.close());

    console.log(`\n${dialect}: ${drafts} past drafts and ${HELD} held`);
    await seedHistory(gate, { drafts, held: HELD, index: false });
    await linear("building the index", () => catchUp(gate, 2_000).then(() => drafts + HELD));
    // As autovacuum would have, long before a shop had this many drafts.
    if (server) await sql`vacuum analyze`.execute(gate.store.db);
    const key = await addKey(gate, SYSTEM, { name: "bench", role: "owner" });
    const service = await spawnService(file);
    cleanUp.push(() => service.stop());

    await timePages(new ModerationClient({ url: service.url, key }));
    await linear("export", () => exported(service.url, key));
    await linear("audit verify", async () => {
      const { entries, breaks } = await verifyAudit(gate);
      if (breaks.length > 0) throw new Error(`The seeded chain is broken: ${JSON.stringify(breaks)}`);
      return entries;
    });
  } finally {
    for (const undo of cleanUp.reverse()) await undo();
  }
}
