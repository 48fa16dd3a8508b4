import { factsOf, isPrivateChat, PLACE, pick } from "../../../channels/telegram/message.js";
import type { Localized } from "../../../check/types.js";
import { SYSTEM } from "../../../gate/actor.js";
import { track } from "../../../gate/delivery/deliver.js";
import type { Draft } from "../../../gate/draft.js";
import { submit } from "../../../gate/submit.js";
import { describeError } from "../../../log.js";
import { MINUTE } from "../../../time.js";
import type { Bot } from "./desk.js";

const USUAL_NOTE: Localized = {
  ru: "Передали ваш вопрос сотруднику, он скоро ответит.",
  en: "A colleague will answer shortly.",
};

/** One note covers every reply that is held in this time, unless a person decides first. */
const COVERS_MS = 30 * MINUTE;

const toldKey = ({ content }: Draft): string => `told ${content.target.chatId}`;

function hasCustomer({ content }: Draft): boolean {
  const { bot, staff, stranger } = factsOf(content);
  return bot === true && !staff && !stranger && isPrivateChat(content.target.chatId ?? "");
}

async function sendNote({ gate, shop, settings, notes }: Bot, draft: Draft): Promise<void> {
  const text = settings.holdNote ?? USUAL_NOTE[gate.config.language];
  if (text === false || !hasCustomer(draft) || (await notes.get(toldKey(draft)))) return;
  if ((await notes.update<string>(toldKey(draft), COVERS_MS, (old) => old ?? draft.id)) !== draft.id) return;
  const { target, payload } = draft.content;
  // As a draft of its own, so that it is checked and recorded, and a freeze stops it.
  await submit(gate, SYSTEM, shop, {
    channel: "telegram",
    message: { operation: "sendMessage", target, payload: { ...pick(payload, PLACE), text } },
    facts: { aside: true },
    inline: true,
    rejectIfHeld: true,
    deadline: gate.now() + MINUTE,
  });
}

function quietly({ gate }: Bot, work: Promise<unknown>): Promise<unknown> {
  const logged = work.catch((error) =>
    gate.log.error({ error: describeError(error) }, "could not tell a customer of a hold"),
  );
  return track(gate, logged);
}

/** Tells the customer that a reply will come. It never fails, because the held draft is safe either way. */
export const tellCustomer = (bot: Bot, draft: Draft): Promise<unknown> => quietly(bot, sendNote(bot, draft));

/** For holds that come later than the call, as a streamed reply's does, and for the decisions that end them. */
export function onStep(bot: Bot, draft: Draft, action: string): void {
  if (!hasCustomer(draft)) return;
  if (action === "hold" && draft.decidedAt === null) void tellCustomer(bot, draft);
  if (action === "approve" || action === "reject")
    void quietly(
      bot,
      bot.notes.update(toldKey(draft), 0, () => undefined),
    );
}
