// What each marketplace gateway adds to a call at the median: one client, in turn straight to a fake and through the
// gateway. Arguments: calls of each kind (400).
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "lossless-json";
import { fetch } from "undici";
import { parseExact } from "../../dist/src/channels/marketplace/exact-json.js";
import { CLIENTS } from "../fakes/marketplace-clients.js";
import { fakeOzon } from "../fakes/ozon.js";
import { fakeWildberries } from "../fakes/wildberries.js";
import { fakeYandex } from "../fakes/yandex.js";
import { CLI, spawnService } from "../support/process.js";
import { median, syncMs } from "./lib/measure.js";

const calls = Number(process.argv[2] ?? 400);
const GOOD =
  "Анна, спасибо за подробный отзыв! Очень рады, что лампа подошла к интерьеру и пришла вовремя. Если появятся вопросы по уходу, напишите нам в чат, мы с радостью поможем. Ждём вас снова!";
const BAD = `${GOOD} Дарим промокод SALE70.`;
const folder = mkdtempSync(join(tmpdir(), "replywall-bench-"));

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const caller = (root, headers) => async (method, path, body) => {
  const response = await fetch(root + path, { method, headers, body: stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
  return { body: parseExact(text) };
};

/** The first half of the calls warms both sides up. */
async function compare(name, clients, call) {
  const times = clients.map(() => []);
  for (let round = 0; round < 2 * calls; round++) {
    for (const [side, client] of clients.entries()) times[side].push(await timed(() => call(client)));
  }
  const [direct, through] = times.map((side) => median(side.slice(calls)));
  const added = `${(through - direct).toFixed(2)} ms added`;
  console.log(`${name.padEnd(34)} ${added}  ${(through / direct).toFixed(1)}x the direct ${direct.toFixed(2)} ms`);
}

const options = { validate: false };
const fakes = { wb: await fakeWildberries(options), ozon: await fakeOzon(options), yandex: await fakeYandex(options) };
let service;
try {
  // The fakes have no rate limit, so the pacing runs but never waits.
  const shop = {
    dictionaries: fileURLToPath(new URL("../fixtures/shop", import.meta.url)),
    limits: { requestsPerMinute: 1e9, sendsPerHour: 1e9, sendsPerDay: 1e9 },
    ...Object.fromEntries(Object.entries(fakes).map(([name, fake]) => [name, { ...fake.settings, rateFactor: 1e5 }])),
  };
  const file = join(folder, "replywall.yaml");
  writeFileSync(file, JSON.stringify({ listen: "127.0.0.1:0", logLevel: "error", shops: { shop } }));
  const key = String(execFileSync(process.execPath, [CLI, "keys", "add", "bench", "--config", file])).trim();
  service = await spawnService(file);

  console.log(`one fsync on this disk: ${syncMs(folder).toFixed(2)} ms; a published reply takes two`);

  const sides = Object.entries(fakes).map(([name, fake]) => {
    const clients = [
      caller(fake.url, fake.headers),
      caller(`${service.url}/${name}`, { authorization: key, "api-key": key }),
    ];
    return { name, fake, clients: clients.map(CLIENTS[name]) };
  });
  for (const { name, fake, clients } of sides) {
    while (fake.reviews.size < 50) fake.addReview({ text: GOOD });
    for (const size of [20, 50])
      await compare(`${name}: list ${size} unanswered`, clients, (client) => client.reviews(size));
  }
  for (const [what, text] of [
    ["hold", BAD],
    ["publish", GOOD],
  ]) {
    for (const { name, fake, clients } of sides)
      await compare(`${name}: ${what} a reply`, clients, (client) => client.review(fake.addReview().id, text));
  }
} finally {
  await service?.stop();
  await Promise.all(Object.values(fakes).map((fake) => fake.close()));
  rmSync(folder, { recursive: true });
}
