import type { ModerationClient } from "replywall/client";
import { Composer, type Context, Format, type Telegram, TelegramError } from "telegraf";
import { callbackQuery, message } from "telegraf/filters";
import type { Board } from "./board.js";
import { CONSOLE, MORE, parsePress } from "./buttons.js";
import { drawProposal } from "./card.js";
import { Chat } from "./chat.js";
import { decide, explain } from "./decide.js";
import { lines } from "./quote.js";
import { drawSummary } from "./reports.js";
import type { Voice } from "./words.js";

export interface Desk {
  board: Board;
  chat: Chat;
  voice: Voice;
  /** The API as this Telegram user. The service refuses anyone who is not listed. */
  actingFor(userId: number): ModerationClient;
  save(): void;
  report(error: unknown): void;
}

const TOAST_LENGTH = 200;

/** The link signs in whoever opens it, so it goes to the person alone. */
async function sendLink({ voice: { words }, actingFor }: Desk, telegram: Telegram, userId: number): Promise<string> {
  const { url } = await actingFor(userId).signInLink();
  try {
    await new Chat(telegram, userId).post({ text: lines([words.link, url]) });
    return words.linkSent;
  } catch (error) {
    if (error instanceof TelegramError && (error.code === 400 || error.code === 403)) return words.startFirst;
    throw error;
  }
}

async function showMore({ board, voice, actingFor }: Desk, userId: number): Promise<string | undefined> {
  await actingFor(userId).me();
  return (await board.showMore()) > 0 ? undefined : voice.words.noMore;
}

/** What to tell the person, whether `act` works or not. */
async function attempt(
  desk: Desk,
  userId: number,
  act: () => Promise<string | undefined>,
): Promise<string | undefined> {
  try {
    return await act();
  } catch (error) {
    const said = explain(desk.voice.words, error, userId);
    if (!said) desk.report(error);
    return said ?? desk.voice.words.failed;
  }
}

function onButtons(desk: Desk, composer: Composer<Context>): void {
  const {
    board,
    chat,
    voice: { words },
  } = desk;
  composer.on(callbackQuery("data"), async (context) => {
    const { data, from, message: pressed } = context.callbackQuery;
    const messageId = pressed?.chat.id === chat.id ? pressed.message_id : undefined;
    const card = messageId === undefined ? undefined : board.cardAt(messageId);
    const press = parsePress(data);
    const said = await attempt(desk, from.id, async () => {
      if (messageId === undefined) return words.stale;
      if (data === CONSOLE) return sendLink(desk, context.telegram, from.id);
      if (data === MORE) return showMore(desk, from.id);
      return card && press ? decide(desk.actingFor(from.id), words, card, messageId, press) : words.stale;
    });
    // A press that waited while the bot was down can no longer be answered.
    await context
      .answerCbQuery(said?.slice(0, TOAST_LENGTH).toWellFormed(), {
        show_alert: said !== undefined && said !== words.done,
      })
      .catch(desk.report);
    if (!card || !press || messageId === undefined) return;
    if (press.verb === "edit" && said === words.done) await chat.edit(messageId, { text: lines([words.proposalSent]) });
    await board.refresh(card);
  });
}

function onReplies(desk: Desk, composer: Composer<Context>): void {
  const { board, chat, voice } = desk;
  composer.on(
    message("text"),
    async ({ message: { chat: where, from, text, message_id: own, reply_to_message: parent } }) => {
      const card =
        where.id === chat.id && parent && !text.startsWith("/") ? board.cardAt(parent.message_id) : undefined;
      if (!card || card.closedAt !== undefined) return;
      const said = await attempt(desk, from.id, async () => {
        const person = desk.actingFor(from.id);
        const { fields } = await person.draft(card.draftId);
        if (!fields.find(({ type }) => type === "text")?.editable) return voice.words.notEditable;
        const draft = await person.preview(card.draftId, { text });
        const messageId = await chat.post(drawProposal(voice, draft), own);
        card.proposal = { messageId, text, waive: draft.findings.map(({ id }) => id) };
        desk.save();
        return undefined;
      });
      if (said) await chat.post({ text: Format.fmt`${said}` }, own);
    },
  );
}

/** Commands, buttons and replies. Commands also work in a private chat; no other chat is answered. */
export function handlers(desk: Desk): Composer<Context> {
  const { voice, actingFor } = desk;
  const { words } = voice;
  const composer = new Composer<Context>();

  function command(
    name: string,
    act: (userId: number, here: Chat, shop: string | undefined, telegram: Telegram) => Promise<string | undefined>,
  ): void {
    composer.command(name, async ({ chat, from, args, telegram }) => {
      if (chat.id !== desk.chat.id && chat.type !== "private") return;
      const here = chat.id === desk.chat.id ? desk.chat : new Chat(telegram, chat.id);
      const said = await attempt(desk, from.id, () => act(from.id, here, args[0], telegram));
      if (said) await here.post({ text: Format.fmt`${said}` });
    });
  }

  for (const name of ["start", "console"]) {
    command(name, async (userId, here, _, telegram) => {
      const said = await sendLink(desk, telegram, userId);
      return here.id === userId ? undefined : said;
    });
  }
  command("queue", (userId) => showMore(desk, userId));
  command("summary", async (userId, here, shop) => {
    const person = actingFor(userId);
    await here.post(drawSummary(voice, await person.dashboard({ days: 1, shop }), await person.queueSummary({ shop })));
    return undefined;
  });
  command("freeze", (userId, _, shop) =>
    actingFor(userId)
      .freeze({ frozen: true, shop })
      .then(() => words.frozen),
  );
  command("thaw", async (userId, _, shop) => {
    const { frozen } = await actingFor(userId).freeze({ frozen: false, shop });
    return frozen ? words.stillFrozen : words.thawed;
  });
  onButtons(desk, composer);
  onReplies(desk, composer);
  return composer;
}
