// The API's throughput beside a bare Express echo, and the service's memory. REPLYWALL_POSTGRES adds PostgreSQL.
// Arguments: seconds a round (3), seconds of soak (60).
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import autocannon from "autocannon";
import { createDatabase, POSTGRES } from "../support/postgres.js";
import { CLI, spawnServer, spawnService } from "../support/process.js";
import { median } from "./lib/measure.js";

const [seconds = 3, soakSeconds = 60] = process.argv.slice(2).map(Number);
const ROUNDS = 3;
const CONNECTIONS = 32;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "replywall-bench-"));
const residentMb = ({ pid }) => Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024);

// Labelled drafts, nine honest to each bad one. Each request is a new chat message, so none is answered as a repeat.
const cases = readFileSync(here("../fixtures/drafts.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map(JSON.parse)
  .filter(({ format }) => format === "plain");
const [honest, bad] = ["pass", "hold"].map((label) => cases.filter(({ expect }) => expect === label));
const bodies = Array.from({ length: 200 }, (_, n) => {
  const from = n % 10 === 9 ? bad : honest;
  return JSON.stringify({ channel: "web", target: { chatId: `c${n}` }, text: from[n % from.length].text });
});

async function shopOn(database, nodes) {
  const file = join(folder, `${nodes}-${database.slice(0, 4)}.yaml`);
  const shop = { dictionaries: here("../fixtures/shop"), limits: { requestsPerMinute: 1e9 } };
  writeFileSync(
    file,
    JSON.stringify({
      listen: "127.0.0.1:0",
      database,
      stateFolder: `${file}.state`,
      logLevel: "error",
      shops: { shop },
    }),
  );
  const key = String(execFileSync(process.execPath, [CLI, "keys", "add", "bench", "--config", file])).trim();
  const servers = [];
  while (servers.length < nodes) servers.push(await spawnService(file));
  return { key, servers, stop: () => Promise.all(servers.map((server) => server.stop())) };
}

async function rate({ servers, key = "" }, path, duration = seconds) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${key}` };
  const requests = bodies.map((body) => ({ method: "POST", path, headers, body }));
  const runs = await Promise.all(
    servers.map(({ url }) => autocannon({ url, requests, duration, connections: CONNECTIONS / servers.length })),
  );
  if (runs.some((run) => run.non2xx > 0 || run.errors > 0)) throw new Error(`Requests to ${path} failed.`);
  return runs.reduce((sum, run) => sum + run["2xx"] / run.duration, 0);
}

const echo = { servers: [await spawnServer(process.execPath, [here("lib/echo.js")])] };

async function compare(name, shop, path) {
  await rate(shop, path, 2);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push([await rate(echo, "/"), await rate(shop, path)]);
  const [theirs, ours] = [0, 1].map((side) => Math.round(median(rounds.map((round) => round[side]))));
  console.log(
    `${name.padEnd(40)} ${String(ours).padStart(6)}/s  ${Math.round((100 * ours) / theirs)}% of the echo's ${theirs}/s`,
  );
}

const cleanUp = [() => echo.servers[0].stop()];
try {
  await rate(echo, "/", 2);
  const sqlite = await shopOn("bench.db", 1);
  cleanUp.push(sqlite.stop);
  const resident = [];
  for (const ms of [2_000, 28_000]) resident.push(await sleep(ms).then(() => residentMb(sqlite.servers[0])));
  console.log(`resident when idle: ${resident[0]} MB after 2 s, ${resident[1]} MB after 30 s`);
  await compare("POST /v1/check", sqlite, "/v1/check");
  await compare("POST /v1/drafts, SQLite", sqlite, "/v1/drafts");

  const samples = [];
  while (samples.length < 6 && soakSeconds > 0) {
    await rate(sqlite, "/v1/drafts", soakSeconds / 6);
    samples.push(residentMb(sqlite.servers[0]));
  }
  if (soakSeconds > 0) console.log(`resident through ${soakSeconds} s more of drafts: ${samples.join(", ")} MB`);
  await sqlite.stop();

  for (const nodes of POSTGRES ? [1, 2] : []) {
    const { url, drop } = await createDatabase();
    cleanUp.push(drop);
    const shop = await shopOn(url, nodes);
    cleanUp.push(shop.stop);
    await compare(`POST /v1/drafts, PostgreSQL, ${nodes} node${nodes > 1 ? "s" : ""}`, shop, "/v1/drafts");
    await shop.stop();
  }
} finally {
  for (const undo of cleanUp.reverse()) await undo();
  rmSync(folder, { recursive: true });
}
