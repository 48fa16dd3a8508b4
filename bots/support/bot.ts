import { setTimeout as sleep } from "node:timers/promises";
import { maskSensitive } from "replywall";
import { Client } from "replywall/client";
import { guard } from "replywall/telegraf";
import { Telegraf } from "telegraf";
import { message } from "telegraf/filters";
import { stopPolling } from "../stop-polling.js";
import { createAssistant } from "./assistant.js";
import { openOrders, type Refund } from "./orders.js";
import type { Settings } from "./settings.js";
import { createTools, type Tools } from "./tools.js";

const WORDS = {
  ru: {
    hello: "Здравствуйте! Спросите о доставке, возврате или своём заказе.",
    textOnly: "Я понимаю только текст. Напишите вопрос словами.",
    sorry: "Не получилось ответить. Попробуйте ещё раз через минуту.",
    refunded: ({ order_id, amount }: Refund): string =>
      `Возврат по заказу ${order_id} одобрен. Сумма возврата: ${amount}.`,
  },
  en: {
    hello: "Hello! Ask about delivery, returns or your order.",
    textOnly: "I understand only text. Please type your question.",
    sorry: "I could not answer. Please try again in a minute.",
    refunded: ({ order_id, amount }: Refund): string =>
      `The refund of ${amount} for order ${order_id} has been approved.`,
  },
};

/** Past this, further messages wait at Telegram. */
const MOST_UNANSWERED = 100;
const LOOK_FOR_APPROVALS_MS = 2_000;
/** Pieces that fit a Telegram message, cut at a space where there is one. */
const PIECES = /[\s\S]{1,4096}(?=\s|$)|\S{1,4096}/gu;

export interface RunningBot {
  /** Rejects if the bot cannot go on, as when its key is revoked. */
  done: Promise<unknown>;
  stop(): Promise<void>;
}

export async function startBot(settings: Settings, log: (line: string) => void): Promise<RunningBot> {
  const { replywall, orders, refunds, language } = settings;
  const words = WORDS[language];
  const tools = orders ? createTools(new Client(replywall), await openOrders(orders, refunds)) : undefined;
  const answer = createAssistant(settings, tools);
  const report = (error: unknown): undefined => void log(maskSensitive(String(error).slice(0, 1_000)));

  // This line is the whole integration. The bot never has the real token; from here on it is ordinary Telegraf.
  const bot = guard(new Telegraf(replywall.key, { handlerTimeout: Number.POSITIVE_INFINITY }), replywall);

  bot.catch(report);
  // An order is its customer's business, so groups get no answers.
  bot.use((ctx, next) => (ctx.chat?.type === "private" ? next() : undefined));
  // Telegraf fetches no more updates until its handlers return, so one slow answer would keep every customer waiting.
  // Each chat gets a line of its own.
  const lines = new Map<number | undefined, Promise<void>>();
  let unanswered = 0;
  bot.use(async ({ chat }, next) => {
    const turn: Promise<void> = (lines.get(chat?.id) ?? Promise.resolve())
      .then(next)
      .catch(report)
      .finally(() => {
        unanswered--;
        if (lines.get(chat?.id) === turn) lines.delete(chat?.id);
      });
    lines.set(chat?.id, turn);
    if (++unanswered > MOST_UNANSWERED) await turn;
  });
  bot.start((ctx) => ctx.reply(words.hello));
  bot.on(message("text"), async (ctx) => {
    await ctx.sendChatAction("typing").catch(report);
    const text = await answer(ctx.from.id, ctx.message.text).catch(report);
    for (const piece of (text || words.sorry).match(PIECES) ?? []) if (piece.trim()) await ctx.reply(piece);
  });
  bot.on("message", (ctx) => ctx.reply(words.textOnly));

  const stopping = new AbortController();
  async function followApprovals({ approvedRefunds }: Tools): Promise<void> {
    while (await sleep(LOOK_FOR_APPROVALS_MS, true, stopping).catch(() => false)) {
      for (const { telegramId, refund } of (await approvedRefunds().catch(report)) ?? []) {
        await bot.telegram.sendMessage(telegramId, words.refunded(refund)).catch(report);
      }
    }
  }

  bot.botInfo = await bot.telegram.getMe().catch((error: unknown) => {
    throw new Error(
      `Cannot reach Telegram through ${replywall.url} (${error}). Check replywall.url and replywall.key.`,
    );
  });
  const polling = bot.launch().finally(() => stopping.abort());
  const done = Promise.all([polling, tools && followApprovals(tools)]);
  log(`@${bot.botInfo.username} is answering.`);
  return {
    done,
    async stop(): Promise<void> {
      await stopPolling(bot, stopping.signal);
      await done.catch(() => {});
      await Promise.all(lines.values());
    },
  };
}
