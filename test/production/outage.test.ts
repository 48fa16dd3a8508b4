import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { renameSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { POSTGRES, refusal } from "../support/service.js";
import { message, rig } from "./rig.js";

/** Each starts an outage and returns what ends it. */
const OUTAGES = {
  "a full disk": {
    dialect: "sqlite",
    possible: spawnSync("prlimit", ["--version"]).status === 0,
    // With a file size limit of nothing, every write of the process fails, as on a full disk.
    begin({ node }) {
      const limit = (size) => execFileSync("prlimit", ["--pid", String(node.pid), `--fsize=${size}:`]);
      limit(0);
      return () => limit("unlimited");
    },
  },
  "a database file that is gone": {
    dialect: "sqlite",
    possible: process.platform !== "win32",
    begin({ folder }) {
      renameSync(join(folder, "data"), join(folder, "away"));
      return () => renameSync(join(folder, "away"), join(folder, "data"));
    },
  },
  "a lost PostgreSQL": {
    dialect: "postgres",
    possible: POSTGRES,
    begin({ relay }) {
      relay.down = true;
      relay.cut();
      return () => Object.assign(relay, { down: false });
    },
  },
};

for (const [name, { dialect, possible, begin }] of Object.entries(OUTAGES)) {
  test.skipIf(!possible)(`with ${name} nothing is sent, callers get 503, and it recovers by itself`, async () => {
    const shop = await rig({ dialect });
    const node = await shop.start();
    const health = async () => (await fetch(`${node.url}/healthz`)).status;
    shop.telegram.fail({ method: "sendMessage", status: 429, retryAfter: 2 });
    const { id } = await node.client.submit(message(1, "Первое."));
    await expect.poll(async () => (await node.client.draft(id)).note, { timeout: 5_000 }).toBeDefined();

    const end = begin({ ...shop, node });
    expect(await refusal(node.client.submit(message(2, "Второе.")))).toBe("503 service.unavailable");
    expect((await fetch(`${node.url}/telegram/bot${shop.key}/sendMessage?chat_id=3&text=Hello`)).status).toBe(503);
    await sleep(2_500);
    expect([shop.arrived(), await health()]).toEqual([[], 503]);

    end();
    await expect.poll(health, { timeout: 10_000 }).toBe(200);
    await node.client.submit(message(2, "Второе."));
    await expect.poll(() => shop.arrived().sort(), { timeout: 10_000 }).toEqual(["Второе.", "Первое."]);
    expect((await shop.cli("audit", "verify")).code).toBe(0);
  });
}

test("SIGTERM lets a send in flight finish and be recorded, and ends a long poll", async () => {
  const { telegram, start, key, arrived } = await rig({ dialect: "sqlite", sendTimeoutSeconds: 600 });
  const node = await start();
  const poll = fetch(`${node.url}/telegram/bot${key}/getUpdates?timeout=500`).catch(() => {});
  telegram.fail({ method: "sendMessage", delayMs: 1_000 });
  const called = once(telegram.events, "call");
  const { id } = await node.client.submit(message(1, "Первое."));
  await called;
  expect(await node.stop("SIGTERM")).toBe(0);
  await poll;
  expect([(await (await start()).client.draft(id)).status, arrived()]).toEqual(["sent", ["Первое."]]);
});

test("a client that never finishes its request is cut off, and holds nobody up", async () => {
  const node = await (await rig({ dialect: "sqlite" })).start();
  const slow = connect(Number(new URL(node.url).port), "127.0.0.1");
  slow.write("POST /v1/check HTTP/1.1\r\nHost: wall\r\n");
  expect((await node.client.check({ channel: "wb", text: "Спасибо!" })).action).toBe("pass");
  expect(String(await once(slow, "data"))).toContain("408");
});
