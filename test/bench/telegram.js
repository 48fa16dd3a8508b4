// What the gateway and each adapter add to a call, beside the same client talking straight to the fake Bot API.
// The fake and the service (SQLite, every commit synced) run in processes of their own. Argument: calls a cell (1,000).
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Bot } from "grammy";
import { loadFirewall } from "replywall";
import { Telegraf } from "telegraf";
import { guard as guardGrammy } from "../../dist/src/adapters/grammy.js";
import { guard as guardTelegraf } from "../../dist/src/adapters/telegraf.js";
import { botToken } from "../fakes/telegram.js";
import { CLI, spawnServer, spawnService } from "../support/process.js";
import { median, syncMs } from "./lib/measure.js";

const calls = Number(process.argv[2] ?? 1_000);
const WARM_UP = 500;
const dictionaries = fileURLToPath(new URL("../fixtures/shop", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "replywall-bench-"));

const SENTENCE =
  "Здравствуйте! Заказ уже в пути, статус виден на <b>https://lumera-home.ru/orders</b>. Если что, звоните 8 800 555-01-42, мы поможем. ";
const reply_markup = { inline_keyboard: [[{ text: "Каталог", url: "https://lumera-home.ru/catalog" }]] };
const html = { parse_mode: "HTML", reply_markup };
const WORK = {
  "short message": (api, chat) => api.sendMessage(chat, SENTENCE, html),
  "3,000 characters": (api, chat) => api.sendMessage(chat, SENTENCE.repeat(23), html),
  "streamed edit": (api, chat, message_id, round) => {
    const params = { chat_id: chat, message_id, text: `${SENTENCE}Ждём вас${"!".repeat(1 + (round % 2))}`, ...html };
    return api.raw ? api.raw.editMessageText(params) : api.callApi("editMessageText", params);
  },
};

const token = botToken();
const fake = `import { fakeTelegram } from "${new URL("../fakes/telegram.js", import.meta.url)}";
  console.log((await fakeTelegram({ token: process.argv[1] })).url);`;
const servers = [await spawnServer(process.execPath, ["--input-type=module", "-e", fake, token])];
try {
  const apiRoot = servers[0].url;
  const file = join(folder, "replywall.yaml");
  const limits = { requestsPerMinute: 1e9, sendsPerHour: 1e9, sendsPerDay: 1e9 };
  const shop = { dictionaries, limits, telegram: { token, apiRoot } };
  writeFileSync(file, JSON.stringify({ listen: "127.0.0.1:0", logLevel: "error", shops: { shop } }));
  const key = String(execFileSync(process.execPath, [CLI, "keys", "add", "bench", "--config", file])).trim();
  servers.push(await spawnService(file));
  const service = { url: servers[1].url, key };
  const local = { firewall: await loadFirewall({ dictionaries }), onHold() {} };

  const telegraf = (...[botKey = token, root = apiRoot]) => new Telegraf(botKey, { telegram: { apiRoot: root } });
  const grammy = () => new Bot(token, { client: { apiRoot } });
  const direct = { Telegraf: telegraf().telegram, grammY: grammy().api };
  const doors = [
    ["gateway", direct.Telegraf, telegraf(key, `${service.url}/telegram/`).telegram],
    ["Telegraf, service", direct.Telegraf, guardTelegraf(telegraf(), service).telegram],
    ["grammY, service", direct.grammY, guardGrammy(grammy(), service).api],
    ["Telegraf, own firewall", direct.Telegraf, guardTelegraf(telegraf(), local).telegram],
    ["grammY, own firewall", direct.grammY, guardGrammy(grammy(), local).api],
  ];

  console.log(`one synced write: ${syncMs(folder).toFixed(2)} ms; the service makes two a call`);
  let chat = 0;
  for (const [name, ...sides] of doors) {
    for (const [label, work] of Object.entries(WORK)) {
      const lanes = [];
      for (const api of sides)
        lanes.push({ api, chat: ++chat, id: (await api.sendMessage(chat, "…")).message_id, times: [] });
      // The two sides take turns, so that both meet the same noise.
      for (let round = -WARM_UP; round < calls; round++) {
        for (const lane of lanes) {
          const start = performance.now();
          const result = await work(lane.api, lane.chat, lane.id, round + WARM_UP);
          if (round >= 0) lane.times.push(performance.now() - start);
          if (!result.from) throw new Error(`${name}: the ${label} did not reach Telegram.`);
        }
      }
      const [straight, guarded] = lanes.map(({ times }) => median(times));
      const figures = `+${(guarded - straight).toFixed(2)} ms  ${(guarded / straight).toFixed(1)}x the direct ${straight.toFixed(2)} ms`;
      console.log(`${name.padEnd(24)} ${label.padEnd(18)} ${figures}`);
    }
  }
} finally {
  for (const server of servers.reverse()) await server.stop();
  rmSync(folder, { recursive: true });
}
