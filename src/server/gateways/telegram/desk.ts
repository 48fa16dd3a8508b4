import { setTimeout as sleep } from "node:timers/promises";
import type { Notes } from "../../../channels/channel.js";
import { ask, envelopeOf } from "../../../channels/telegram/api.js";
import {
  type Desk,
  type Filed,
  type Order,
  type Pointer,
  Stale,
  type Ticket,
} from "../../../channels/telegram/calls/desk.js";
import { withBackground } from "../../../channels/telegram/memory.js";
import type { Settings } from "../../../channels/telegram/settings.js";
import type { Actor } from "../../../gate/actor.js";
import { recordRefusedCall } from "../../../gate/alerts/raise.js";
import { withdraw } from "../../../gate/decide.js";
import { sendTimeoutMs } from "../../../gate/delivery/admit.js";
import { withTimeout } from "../../../gate/delivery/deliver.js";
import { currentLists } from "../../../gate/dictionaries/lists.js";
import { findDraft } from "../../../gate/draft.js";
import { loadFiles } from "../../../gate/files.js";
import type { Gate, Shop } from "../../../gate/gate.js";
import { blocking, judge } from "../../../gate/judge.js";
import { createNotes, readNotes } from "../../../gate/notes.js";
import { Refusal } from "../../../gate/refusal.js";
import { isWaiting } from "../../../gate/slot.js";
import { step } from "../../../gate/step.js";
import { type Submission, submit } from "../../../gate/submit.js";
import type { JsonObject } from "../../../json.js";
import { SECOND } from "../../../time.js";
import { tellCustomer } from "./hold-note.js";

/** Telegram forgets a query sooner than this. */
const TRANSIENT_MS = 15 * SECOND;
const LOOK_AGAIN_MS = 20;
/** Any other kind of error would undo the whole commit, and with it the rival edit that this one lost to. */
const STALE = new Refusal(409, "draft.conflict", "The message has changed.");

/** One shop's bot, as the gateway knows it. */
export interface Bot {
  gate: Gate;
  shop: Shop;
  settings: Settings;
  notes: Notes;
}

export function botOf(gate: Gate, shop: Shop): Bot | undefined {
  const settings = shop.config.telegram as Settings | undefined;
  return settings && { gate, shop, settings, notes: createNotes(gate.store, shop.name, "telegram") };
}

/** Supersedes a waiting message in the commit that stores its successor, so that exactly one of them goes out. */
function replacing(
  { gate, shop }: Bot,
  actor: Actor,
  { ticket, key }: NonNullable<Order["replaces"]>,
): Submission["inspect"] {
  return async (tx, { id: by }) => {
    const pointer = await readNotes(tx, shop.name, "telegram")<Pointer>(key);
    const old = await findDraft(tx, ticket.id);
    if (pointer?.ticket !== ticket.id || old?.status !== ticket.status) throw STALE;
    if (isWaiting(old.status))
      await step(gate, tx, old, { action: "supersede", actor, status: "superseded", record: { by } });
    return { rejected: false };
  };
}

async function file(bot: Bot, actor: Actor, order: Order): Promise<Filed> {
  const { gate, shop, settings } = bot;
  const { call, transient, replaces, notes } = order;
  const { attachments, ...message } = call;
  const { draft, delivery } = await submit(gate, actor, shop, {
    channel: "telegram",
    message,
    attachments,
    inline: true,
    facts: order.facts as JsonObject | undefined,
    stream: order.stream,
    settleMs: order.putOff ? Math.ceil(settings.quietSeconds * SECOND) : undefined,
    rejectIfHeld: transient,
    deadline: transient ? gate.now() + TRANSIENT_MS : undefined,
    inspect: replaces && replacing(bot, actor, replaces),
    notes: notes && (({ id, status }) => notes(id, status === "sending")),
  }).catch((error: unknown) => {
    throw error === STALE ? new Stale() : error;
  });
  if (delivery) return { ticket: draft.id, answer: envelopeOf(delivery.reply) };
  if (draft.status === "held") await tellCustomer(bot, draft);
  // A brake is on, and the caller is about to be told that it did not go.
  else if (transient && draft.status === "queued") await withdraw(gate, actor, draft.id);
  return { ticket: draft.id };
}

async function find({ gate, shop }: Bot, id: string): Promise<Ticket | undefined> {
  const until = performance.now() + sendTimeoutMs(gate);
  let draft = await findDraft(gate.store, id);
  if (draft?.shop !== shop.name || draft.channel !== "telegram") return undefined;
  while (draft?.status === "sending" && performance.now() < until) {
    await sleep(LOOK_AGAIN_MS);
    draft = await findDraft(gate.store, id);
  }
  if (!draft || (draft.erased && draft.remoteId === null)) return undefined;
  return { id, status: draft.status, message: draft.content, remoteId: draft.remoteId };
}

/** `signal` ends a long poll. */
export function deskOf(bot: Bot, actor: Actor, signal?: AbortSignal): Desk {
  const { gate, shop, settings, notes } = bot;
  return {
    rules: settings,
    notes,
    relay: (call) => (signal ? ask(settings, call, signal) : withTimeout(gate, (late) => ask(settings, call, late))),
    refuse: (method) => recordRefusedCall(gate, actor, shop.name, "telegram", method),
    async passes(call, facts): Promise<boolean> {
      const content = await withBackground(notes, settings, call, facts);
      const findings = judge(await currentLists(gate, gate.store, shop), "telegram", content);
      return blocking(shop, "telegram", { ...content, findings }).length === 0;
    },
    listed: async () => (await currentLists(gate, gate.store, shop)).snapshot,
    file: (order) => file(bot, actor, order),
    find: (id) => find(bot, id),
    filesOf: ({ message }) => loadFiles(gate.store, message.attachments),
    // Every key of the shop speaks as the same bot, so a message is still the bot's to delete after a change of key.
    withdraw: async ({ id }) => (await withdraw(gate, { ...actor, role: "moderator" }, id)).status === "superseded",
  };
}
