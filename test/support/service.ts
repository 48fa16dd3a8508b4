import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { addKey } from "../../src/access/keys.js";
import { Client } from "../../src/client/index.js";
import { loadConfig } from "../../src/config/load.js";
import { SYSTEM } from "../../src/gate/actor.js";
import { createLog } from "../../src/log.js";
import { startService } from "../../src/server/start.js";
import { createDatabase, POSTGRES } from "./postgres.js";
import { CLI } from "./process.js";

export const SHOP_FIXTURE = fileURLToPath(new URL("../fixtures/shop", import.meta.url));
export { CLI, POSTGRES };

export const DIALECTS = ["sqlite", "postgres"] as const;

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "replywall-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The URL of a new, empty PostgreSQL database that is dropped after the test. */
export async function scratchDatabase() {
  const { url, drop } = await createDatabase();
  onTestFinished(drop);
  return url;
}

/** Writes a config. Each shop gets its own copy of the fixture's dictionaries, in a folder of its name. */
export async function writeConfig({
  dialect = "sqlite",
  shops = { lumera: {} },
  ...settings
}: Record<string, unknown> = {}) {
  const folder = scratchFolder();
  const entries = Object.entries(shops).map(([name, shop]) => {
    cpSync(SHOP_FIXTURE, join(folder, name), { recursive: true });
    return [name, { dictionaries: name, ...shop }];
  });
  const database = dialect === "postgres" ? await scratchDatabase() : "data/replywall.db";
  const file = join(folder, "replywall.yaml");
  writeFileSync(
    file,
    stringify({ listen: "127.0.0.1:0", database, language: "en", ...settings, shops: Object.fromEntries(entries) }),
  );
  return { folder, file };
}

/**
 * The real service in this process, stopped when the test ends. `settings` are a config's; `agent`, `moderator` and
 * `owner` are clients for the first shop, and `skip(ms)` moves the service's clock on.
 */
export async function testService(settings = {}, { startAt = undefined } = {}) {
  const { folder, file } = await writeConfig(settings);
  const config = await loadConfig(file);
  const logs = [];
  let offset = startAt ? startAt - Date.now() : 0;
  const options = { log: createLog("debug", { write: (line) => logs.push(line) }), now: () => Date.now() + offset };
  let running = await startService(config, options);
  onTestFinished(() => running.stop());

  const { url } = running;
  const shops = Object.keys(config.shops).slice(0, 1);
  const key = (role, more = {}) => addKey(running.gate, SYSTEM, { name: role, role, shops, ...more });
  const keys = { agent: await key("agent"), moderator: await key("moderator"), owner: await key("owner") };
  const client = (key, more = {}) => new Client({ url, key, ...more });
  return {
    url,
    folder,
    file,
    logs,
    keys,
    key,
    client,
    agent: client(keys.agent),
    moderator: client(keys.moderator),
    owner: client(keys.owner),
    get gate() {
      return running.gate;
    },
    skip(ms) {
      offset += ms;
    },
    stop: () => running.stop(),
    /** On the same port and database. */
    async restart() {
      await running.stop();
      running = await startService(
        { ...config, listen: { host: "127.0.0.1", port: Number(new URL(url).port) } },
        options,
      );
    },
  };
}

/** Runs a suite once for each dialect. Without a PostgreSQL server, that half is reported as skipped. */
export function eachDialect(name, suite) {
  for (const dialect of DIALECTS)
    describe.skipIf(dialect === "postgres" && !POSTGRES)(`${name} on ${dialect}`, () => suite(dialect));
}

/** The status and error code that a call is refused with. */
export const refusal = (call) =>
  call.then(
    (value) => value,
    ({ status, code }) => `${status} ${code}`,
  );

/** Runs the built command line to its end. */
export function replywall(args, options = {}) {
  return new Promise((resolve) => {
    const settings = { ...options, env: { ...process.env, LC_ALL: "en_US.UTF-8", ...options.env } };
    execFile(process.execPath, [CLI, ...args], settings, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
