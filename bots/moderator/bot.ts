import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, type Identity, ModerationClient } from "replywall/client";
import { Telegraf } from "telegraf";
import { stopPolling } from "../stop-polling.js";
import { Board } from "./board.js";
import { Chat } from "./chat.js";
import { handlers } from "./handlers.js";
import { drawSummary } from "./reports.js";
import type { Settings } from "./settings.js";
import { loadState, type State, saveState } from "./state.js";
import { type Voice, WORDS } from "./words.js";

export interface RunningBot {
  /** Rejects if Telegram ends the polling, as it does for a revoked token or a second copy of the bot. */
  done: Promise<void>;
  stop(): Promise<void>;
}

/** Throws, saying what to do, unless the key can act for people and the bot is not one that customers talk to. */
async function checkSetup(access: Settings["replywall"], botId: number): Promise<Identity> {
  const api = new ModerationClient(access);
  const identity = await api.me().catch((cause) => {
    throw cause instanceof ApiError ? cause : new Error(`There is no replywall service at ${access.url}.`, { cause });
  });
  const refusal = await new ModerationClient({ ...access, telegramUser: 0 })
    .me()
    .catch((error: ApiError) => error.code);
  if (identity.role === "agent" || refusal === "access.delegate") {
    throw new Error('This key cannot act for people. Make one with "replywall keys add bot --role owner --delegate".');
  }
  if (await api.isShopBot(botId)) {
    throw new Error("This token belongs to a shop's bot, which customers talk to. Ask @BotFather for a separate bot.");
  }
  return identity;
}

/** Today's date, once the clock has passed `at`. */
function dayPast(at: string, timeZone: string): string | undefined {
  const [day, time = ""] = new Date().toLocaleString("sv", { timeZone }).split(" ");
  return time >= at.padStart(5, "0") ? day : undefined;
}

async function summarize(api: ModerationClient, chat: Chat, voice: Voice, state: State, at: string): Promise<boolean> {
  const day = dayPast(at, voice.timeZone);
  if (day === undefined || day === state.summarized || !chat.hasRoom) return false;
  await chat.post(drawSummary(voice, await api.dashboard({ days: 1 }), await api.queueSummary()));
  state.summarized = day;
  return true;
}

export async function startBot(settings: Settings, log: (line: string) => void): Promise<RunningBot> {
  const { token, apiRoot, chatId } = settings.telegram;
  const bot = new Telegraf(token, { telegram: { apiRoot: apiRoot.replace(/\/?$/, "/") } });
  bot.botInfo = await bot.telegram.getMe();
  const identity = await checkSetup(settings.replywall, bot.botInfo.id);
  const language = settings.language ?? identity.language;
  const voice: Voice = { language, words: WORDS[language], timeZone: identity.shops[0]?.timeZone ?? "UTC" };

  let lastReport = "";
  function report(error: unknown): void {
    const line = (error instanceof Error ? error.message : String(error)).replaceAll(token, "<token>");
    if (line !== lastReport) log(line);
    lastReport = line;
  }
  bot.catch(report);
  bot.command("id", (context) => context.reply(voice.words.ids(context.chat.id, context.from.id)));
  await bot.telegram.setMyCommands(
    Object.entries(voice.words.commands).map(([command, description]) => ({ command, description })),
  );

  // Presses and the watch on the queue take turns, so that neither redraws a card under the other.
  let last: Promise<unknown> = Promise.resolve();
  const inTurn = (work: () => Promise<unknown>): Promise<unknown> => {
    last = last.then(work).catch(report);
    return last;
  };
  let look = async (): Promise<void> => {};
  if (chatId === undefined) log("There is no telegram.chatId yet. Add the bot to the staff chat and send /id there.");
  else {
    const access = { ...settings.replywall, language };
    const api = new ModerationClient(access);
    const chat = new Chat(bot.telegram, chatId);
    const state = loadState(settings.stateFile, chatId);
    const save = (): void => saveState(settings.stateFile, state);
    save();
    const board = new Board({ api, chat, voice, state, save, cardsPerMinute: settings.cardsPerMinute });
    const actingFor = (telegramUser: number): ModerationClient => new ModerationClient({ ...access, telegramUser });
    bot.use((_, next) => inTurn(next), handlers({ board, chat, voice, actingFor, save, report }));
    look = async () => {
      await board.sync();
      if (settings.summaryAt && (await summarize(api, chat, voice, state, settings.summaryAt))) save();
      lastReport = "";
    };
  }

  const stopping = new AbortController();
  const polling = bot.launch({ allowedUpdates: ["message", "callback_query"] }).finally(() => stopping.abort());
  const watching = (async () => {
    while (!stopping.signal.aborted) {
      await inTurn(look);
      await sleep(settings.pollSeconds * 1_000, undefined, { signal: stopping.signal }).catch(() => {});
    }
  })();
  log(`@${bot.botInfo.username} is running.`);

  const done = Promise.all([polling, watching]).then(() => {});
  return {
    done,
    async stop(): Promise<void> {
      await stopPolling(bot, stopping.signal);
      await done.catch(() => {});
    },
  };
}
