import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { Agent } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { Bot, InputFile, webhookCallback } from "grammy";
import { Markup, Telegraf } from "telegraf";
import { describe, expect, test, vi } from "vitest";
import { guard as guardGrammy } from "../../src/adapters/grammy.js";
import { guard as guardTelegraf } from "../../src/adapters/telegraf.js";
import { loadFirewall } from "../../src/index.js";
import { testGateway } from "../server/gateways/telegram/gateway.js";
import { SHOP_FIXTURE, scratchFolder } from "../support/service.js";
import { listen, testTelegram, until } from "./doors.js";

const BAD = "Смотрите evil.example.org";
const firewall = await loadFirewall({ dictionaries: SHOP_FIXTURE });

const LIBRARIES = {
  Telegraf: {
    create: ({ token, url }) => new Telegraf(token, { telegram: { apiRoot: url } }),
    guard: guardTelegraf,
    api: (bot) => bot.telegram,
    byUrl: (url) => ({ url }),
    upload: (source, filename) => ({ source, filename }),
    webhook: (bot) => bot.webhookCallback("/"),
    answer: (ctx, text) => ctx.answerCbQuery(text),
  },
  grammY: {
    create: ({ token, url }) =>
      new Bot(token, { client: { apiRoot: url, canUseWebhookReply: (method) => method !== "getMe" } }),
    guard: guardGrammy,
    api: (bot) => bot.api,
    byUrl: (url) => new InputFile(new URL(url)),
    upload: (source, name) => new InputFile(source, name),
    webhook: (bot) => webhookCallback(bot, "http"),
    answer: (ctx, text) => ctx.answerCallbackQuery(text),
  },
};

async function wall(mode, local = {}) {
  if (mode === "service") {
    const { telegram, service, held } = await testGateway();
    return { telegram, held, options: { url: `${service.url}/`, key: service.keys.agent } };
  }
  const holds = [];
  const options = { firewall, onHold: (hold) => holds.push(hold), ...local };
  return { telegram: await testTelegram(), held: async () => holds, options };
}

describe.each(Object.entries(LIBRARIES))("%s", (_, { create, guard, api, byUrl, upload, webhook, answer }) => {
  describe.each(["service", "firewall"])("with a %s", (mode) => {
    test("it covers a client taken earlier, and leaves other bots alone", async () => {
      const { telegram, options, held } = await wall(mode);
      const [bot, other] = [create(telegram), create(telegram)];
      const early = api(bot);
      guard(bot, options);
      await early.sendMessage(5, BAD);
      await api(other).sendMessage(6, BAD);
      expect([telegram.texts(5), telegram.texts(6), (await held()).length]).toEqual([[], [BAD], 1]);
      expect(() => guard(bot, options)).toThrow("already guarded");
    });

    test("a reply cannot leave in the answer to a webhook that Telegram calls directly", async () => {
      const { telegram, options } = await wall(mode);
      const bot = guard(create(telegram), options);
      bot.use((ctx) => answer(ctx, BAD));
      await fetch(`${telegram.url}/bot${telegram.token}/setWebhook?url=${await listen(webhook(bot))}/`);
      telegram.press({ message_id: 1, chat: { id: 5, type: "private" } }, "more");
      await until(() => expect(telegram.accepted("answerCallbackQuery").length).toBeGreaterThan(0));
      expect(JSON.stringify(telegram.calls)).not.toContain("evil");
    });

    test("a file given by address is judged before anyone fetches it", async () => {
      const { telegram, options, held } = await wall(mode);
      const fetched = [];
      const origin = await listen((request, response) => response.end(String(fetched.push(request.url))));
      const bot = guard(create(telegram), options);
      await api(bot).sendPhoto(5, byUrl(`${origin}/leak.png`));
      await api(bot).sendMediaGroup(
        5,
        [1, 2].map(() => ({ type: "photo", media: byUrl(`${origin}/leak.png`) })),
      );
      expect([fetched, telegram.calls, (await held()).length]).toEqual([[], [], 2]);
    });
  });

  test("a listed file goes out as the bytes that were judged, from a path, a buffer or a stream", async () => {
    const dictionaries = scratchFolder();
    const sha256 = Buffer.from(await crypto.subtle.digest("SHA-256", Buffer.from("chart"))).toString("hex");
    writeFileSync(join(dictionaries, "media.txt"), sha256);
    const path = join(scratchFolder(), "size chart.pdf");
    writeFileSync(path, "chart");
    const { telegram, options } = await wall("firewall", { firewall: await loadFirewall({ dictionaries }) });
    const bot = guard(create(telegram), options);
    for (const source of [path, Buffer.from("chart"), Readable.from([Buffer.from("chart")])]) {
      await api(bot).sendDocument(5, upload(source, "size chart.pdf"));
    }
    expect(telegram.calls.flatMap(({ files }) => Object.values(files))).toEqual(
      Array(3).fill({ fileName: "size chart.pdf", bytes: Buffer.from("chart") }),
    );
  });

  test("a throwing onHold does not reach the bot, and a throwing check lets nothing out", async () => {
    const errors = [];
    const fail = () => {
      throw new Error("broken");
    };
    const { telegram, options } = await wall("firewall", {
      onHold: fail,
      onError: (error) => errors.push(error.message),
    });
    expect(await api(guard(create(telegram), options)).sendMessage(5, BAD)).toMatchObject({ text: BAD });
    const blind = guard(create(telegram), { ...options, firewall: { checkFields: fail } });
    await expect(api(blind).sendMessage(5, "Привет")).rejects.toThrow("broken");
    expect([errors, telegram.calls]).toEqual([["broken"], []]);
  });

  test.each([
    undefined,
    {},
    { url: "http://127.0.0.1:1" },
    { url: "127.0.0.1:1", key: "1:a" },
    { firewall },
    { firewall: Promise.resolve(), onHold() {} },
  ])("incomplete options stop the bot from starting (%#)", (options) =>
    expect(() => guard(create({ token: "1:a", url: "http://127.0.0.1:1" }), options)).toThrow("guard() takes"),
  );
});

test.each(["service", "firewall"])(
  "a grammY plugin installed earlier still runs, and what it adds is checked (%s)",
  async (mode) => {
    const { telegram, options, held } = await wall(mode);
    const bot = LIBRARIES.grammY.create(telegram);
    bot.api.config.use((next, method, payload) => next(method, { ...payload, text: `${payload.text} ${BAD}` }));
    await guardGrammy(bot, options).api.sendMessage(5, "Привет.");
    expect([telegram.calls, (await held()).length]).toEqual([[], 1]);
  },
);

test.each(["service", "firewall"])("Telegraf's own keyboards pass (%s)", async (mode) => {
  const { telegram, options } = await wall(mode);
  const { telegram: api } = guardTelegraf(LIBRARIES.Telegraf.create(telegram), options);
  const buttons = [Markup.button.url("Сайт", "https://lumera-home.ru"), Markup.button.callback("Ещё", "more")];
  for (const extra of [
    Markup.inlineKeyboard(buttons),
    Markup.keyboard(["Да", Markup.button.contactRequest("Нет")])
      .resize()
      .oneTime(),
    Markup.removeKeyboard(),
    Markup.forceReply().placeholder("Ответ"),
  ]) {
    await api.sendMessage(5, "Выберите", extra);
  }
  expect(telegram.messages(5)).toHaveLength(4);
});

test.each(["service", "firewall"])("Telegraf uploads a long stream whole, through its own agent (%s)", async (mode) => {
  const { telegram, options, held } = await wall(mode);
  const bot = guardTelegraf(LIBRARIES.Telegraf.create(telegram), options);
  const agent = new Agent();
  const connect = vi.spyOn(agent, "createConnection");
  bot.telegram.options.agent = agent;
  const chunks = Array.from({ length: 40 }, (_, index) => Buffer.alloc(50_000, index));
  const file = () => ({ source: Readable.from(chunks), filename: "chart.pdf" });
  await bot.telegram.sendDocument(5, file(), { caption: "Размеры" });
  await bot.telegram.sendMediaGroup(
    5,
    [file(), file()].map((media) => ({ type: "document", media })),
  );
  await bot.telegram.getMe();
  const sha256 = hash("sha256", Buffer.concat(chunks));
  expect((await held()).map(({ findings }) => findings[0].value)).toEqual([sha256, sha256]);
  expect(connect).toHaveBeenCalled();
});

test("the check and the adapters load no store, server or bot library", () => {
  const hook = `function resolve(name, context, next) {
    if (/^(kysely|express|pg|pino|undici|zod|grammy|telegraf)$|sqlite|\\/(store|server|gate)\\//.test(name)) throw new Error(name);
    return next(name, context);
  }`;
  const program = `(await import("node:module")).registerHooks({ resolve: ${hook} });
    await (await import("replywall")).loadFirewall({ dictionaries: "dictionaries" });
    for (const name of ["telegraf", "grammy"]) console.log(typeof (await import("replywall/" + name)).guard);`;
  expect(String(execFileSync(process.execPath, ["--input-type=module", "-e", program]))).toBe("function\nfunction\n");
});
