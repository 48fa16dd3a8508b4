// Every way for a bot to reach Telegram, behind one interface. A bot makes each call while it handles an update, as
// real ones do: the test writes the call into a control chat.
import { spawn, spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Bot, InputFile, webhookCallback } from "grammy";
import { Telegraf } from "telegraf";
import { onTestFinished, vi } from "vitest";
import { guard as guardGrammy } from "../../src/adapters/grammy.js";
import { guard as guardTelegraf } from "../../src/adapters/telegraf.js";
import { loadFirewall } from "../../src/index.js";
import { fakeTelegram } from "../fakes/telegram.js";
import { SHOP_FIXTURE, testService } from "../support/service.js";

const CONTROL = 1;
const SECRET = "the-bots-own-secret";

export const PYTHON = process.env.REPLYWALL_PYTHON ?? "python3";
export const pythonHas = (module) =>
  spawnSync(PYTHON, ["-c", `import importlib.util, sys; sys.exit(not importlib.util.find_spec("${module}"))`])
    .status === 0;

export const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

export async function testTelegram() {
  const telegram = await fakeTelegram();
  onTestFinished(() => telegram.close());
  return telegram;
}

export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** `{ $file, name }` in a command stands for an upload. */
const parse = (text, upload) =>
  JSON.parse(text, (_, value) => (value?.$file ? upload(Buffer.from(value.$file), value.name) : value));

const attempt = (call) =>
  call.then(
    (result) => ({ result }),
    (error) => ({
      error: error.code ?? error.error_code,
      description: error.description,
      retryAfter: error.parameters?.retry_after,
    }),
  );

async function telegraf({ token, apiRoot, options, hook, report }) {
  const bot = new Telegraf(token, { telegram: { apiRoot } });
  bot.use(async (ctx) => {
    if (ctx.chat?.id !== CONTROL) return;
    const { method, params } = parse(ctx.message.text, (source, filename) => ({ source, filename }));
    report(await attempt(ctx.telegram.callApi(method, params)));
  });
  guardTelegraf(bot, options);
  if (hook) {
    hook.serve(bot.webhookCallback("/hook", { secretToken: SECRET }));
    return bot.telegram.setWebhook(hook.url, { secret_token: SECRET });
  }
  const done = bot.launch();
  onTestFinished(() => Promise.all([bot.stop(), done]));
}

async function grammy({ token, apiRoot, options, hook, report }) {
  const bot = new Bot(token, { client: { apiRoot, canUseWebhookReply: (method) => method.startsWith("answer") } });
  bot.use(async (ctx) => {
    if (ctx.chat?.id !== CONTROL) return;
    const { method, params } = parse(ctx.message.text, (bytes, name) => new InputFile(bytes, name));
    report(await attempt(ctx.api.raw[method](params)));
  });
  guardGrammy(bot, options);
  if (hook) {
    hook.serve(webhookCallback(bot, "http", { secretToken: SECRET }));
    return bot.api.setWebhook(hook.url, { secret_token: SECRET });
  }
  const done = bot.start();
  onTestFinished(() => Promise.all([bot.stop(), done]));
}

/** One process serves all of a door's tests, because importing a bot library is slow. */
function python(script) {
  let child = null;
  let report = null;
  async function start(door) {
    if (!child) {
      child = spawn(PYTHON, ["-u", fileURLToPath(new URL(script, import.meta.url))], {
        stdio: ["pipe", "pipe", "inherit"],
      });
      createInterface(child.stdout).on("line", (line) => report(JSON.parse(line)));
    }
    report = door.report;
    child.stdin.write(`${JSON.stringify(door.options)}\n`);
  }
  return Object.assign(start, { stop: () => child?.kill() });
}

export const DOORS = [
  ...Object.entries({ Telegraf: telegraf, grammY: grammy }).flatMap(([library, start]) =>
    [true, false].flatMap((service) =>
      [false, true].map((webhook) => ({
        name: `${library}, ${service ? "behind the service" : "with its own firewall"}, by ${webhook ? "webhook" : "polling"}`,
        start,
        service,
        webhook,
      })),
    ),
  ),
  {
    name: "python-telegram-bot through the gateway",
    start: python("ptb_bot.py"),
    service: true,
    needs: "telegram.request",
  },
  { name: "plain Python through the gateway", start: python("plain_bot.py"), service: true, needs: "urllib" },
];

async function behindService(telegram, settings) {
  const { token, url: apiRoot } = telegram;
  // The clock is moved on by hand, so that no pause of a busy machine counts as a quiet moment.
  const service = await testService({
    shops: { lumera: { telegram: { token, apiRoot, quietSeconds: 30, ...settings } } },
  });
  const cards = [];
  service.gate.events.on("step", ({ id, status }) => status === "held" && cards.push(id));
  return {
    service,
    options: { url: service.url, key: service.keys.agent },
    quiet: () => service.skip(31_000),
    holds: () => Promise.all(cards.map((id) => service.moderator.draft(id))),
  };
}

async function withOwnFirewall(settings) {
  const held = [];
  const onHold = ({ payload, findings, source }) =>
    held.push({ text: payload.text ?? payload.caption, findings, source });
  return {
    options: { firewall: await loadFirewall({ dictionaries: SHOP_FIXTURE }), onHold, quietSeconds: 1, ...settings },
    quiet() {},
    holds: async () => held,
  };
}

/** `call` resolves to `{ result }` or `{ error, description }`; `holds` lists every card that a person was ever shown. */
export async function openDoor({ start, service, webhook }, settings = {}) {
  const telegram = await testTelegram();
  let handler = null;
  const hook = webhook && {
    url: `${await listen((request, response) => handler(request, response))}/hook`,
    serve(callback) {
      handler = callback;
    },
  };
  const wall = await (service
    ? behindService(telegram, { ...settings, ...(hook && { webhook: hook.url }) })
    : withOwnFirewall(settings));
  const reports = new EventEmitter();
  const report = (outcome) => reports.emit("report", outcome);
  await start({
    token: service ? "0:unused" : telegram.token,
    apiRoot: telegram.url,
    options: wall.options,
    hook,
    report,
  });

  async function call(method, params) {
    const reported = once(reports, "report");
    telegram.say(CONTROL, JSON.stringify({ method, params }));
    return (await reported)[0];
  }
  await call("getChat", { chat_id: CONTROL });
  return { ...wall, telegram, call };
}
