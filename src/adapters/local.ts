// The firewall inside the bot's own process: the gateway's handling of calls, with memory in place of a database.
import type { Attachment, Outgoing } from "../channels/channel.js";
import {
  type Call,
  type Desk,
  type Filed,
  type Order,
  type Pointer,
  Stale,
  type Ticket,
  waits,
} from "../channels/telegram/calls/desk.js";
import { handleCall } from "../channels/telegram/calls/handle.js";
import { type Envelope, failure } from "../channels/telegram/envelope.js";
import { fieldsOf } from "../channels/telegram/fields.js";
import { follow, hear, notesOnSent, type Rules, withBackground } from "../channels/telegram/memory.js";
import { messageIdsIn } from "../channels/telegram/message.js";
import { type Finding, InputError } from "../check/types.js";
import type { Json } from "../json.js";
import { SECOND } from "../time.js";
import { memoryNotes } from "./memory-notes.js";
import type { LocalOptions } from "./options.js";
import { flatten, type Recognise, restore } from "./uploads.js";

/** The library's own way to Telegram. */
export type Send = (method: string, payload: object) => Promise<Envelope>;

interface Kept extends Ticket {
  message: Outgoing<Attachment>;
  stream?: string | undefined;
  timer?: NodeJS.Timeout;
  sending?: Promise<unknown>;
}

const MOST_TICKETS = 10_000;
const MOST_KEPT_BYTES = 256 * 2 ** 20;

const weightOf = ({ message }: Kept): number => message.attachments.reduce((sum, { size }) => sum + size, 0);

export class LocalGuard {
  private readonly notes = memoryNotes();
  private readonly tickets = new Map<string, Kept>();
  private readonly streams = new Map<string, Kept>();
  private readonly rules: Rules;
  private keptBytes = 0;
  private lastId = 0;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly options: LocalOptions,
    private readonly recognise: Recognise,
  ) {
    // The bot receives its own webhook here, and its replies to it pass through this guard.
    this.rules = { ...options, allow: ["setWebhook", ...(options.allow ?? [])] };
  }

  hear(update: unknown): Promise<void> {
    return hear(this.notes, update as Json);
  }

  async call(method: string, payload: unknown, send: Send): Promise<Envelope> {
    try {
      return await handleCall(this.deskFor(send), { method, ...(await flatten(payload, this.recognise)) });
    } catch (error) {
      if (error instanceof InputError) return failure(400, `Bad Request: ${error.message}`);
      throw error;
    }
  }

  private deskFor(send: Send): Desk {
    const { rules, notes, tickets } = this;
    const relay = ({ operation, payload, attachments }: Call): Promise<Envelope> =>
      send(operation, restore(payload, attachments));
    return {
      rules,
      notes,
      relay,
      refuse: async () => {},
      passes: async (call, facts) => this.judge(await withBackground(notes, rules, call, facts)).length === 0,
      listed: async () => this.options.firewall.snapshot,
      file: (order) => this.file(order, relay),
      async find(id): Promise<Ticket | undefined> {
        await tickets.get(id)?.sending;
        const kept = tickets.get(id);
        return kept && { ...kept };
      },
      filesOf: async ({ message }) => message.attachments as Attachment[],
      withdraw: async ({ id }) => this.supersede(tickets.get(id)),
    };
  }

  private judge(message: Outgoing): readonly Finding[] {
    return this.options.firewall.checkFields(fieldsOf(message), { channel: "telegram", source: message.source })
      .findings;
  }

  private async file(order: Order, relay: Desk["relay"]): Promise<Filed> {
    // One at a time, as commits are, so that each call is judged after the one before it.
    const admitted = this.turn.then(() => this.admit(order, relay));
    this.turn = admitted.catch(() => {});
    const { kept, answer } = await admitted;
    return { ticket: kept.id, answer: await answer };
  }

  private async admit(order: Order, relay: Desk["relay"]): Promise<{ kept: Kept; answer?: Promise<Envelope> }> {
    const { call, stream, replaces, putOff } = order;
    if (replaces) {
      const { ticket, key } = replaces;
      const old = this.tickets.get(ticket.id);
      if (old?.status !== ticket.status || (await this.notes.get<Pointer>(key))?.ticket !== ticket.id)
        throw new Stale();
      this.supersede(old);
    }
    if (stream !== undefined) this.supersede(this.streams.get(stream));

    const message = {
      ...(await withBackground(this.notes, this.rules, call, order.facts ?? {})),
      attachments: call.attachments,
    };
    const findings = putOff ? [] : this.judge(message);
    const goesNow = !putOff && findings.length === 0;
    const kept: Kept = { id: String(++this.lastId), status: "queued", message, remoteId: null, stream };
    if (findings.length === 0) await this.notes.set((await follow(message, this.notes.get))?.notes ?? []);
    await this.notes.set(order.notes?.(kept.id, goesNow) ?? []);
    if (!goesNow || replaces) this.keep(kept);

    if (goesNow) return { kept, answer: this.deliver(kept, relay) };
    if (!putOff) this.hold(kept, findings);
    else
      kept.timer = setTimeout(
        () => this.settle(kept, relay).catch(this.report),
        (this.options.quietSeconds ?? 2) * SECOND,
      );
    return { kept };
  }

  private async settle(kept: Kept, relay: Desk["relay"]): Promise<void> {
    const findings = this.judge(kept.message);
    if (findings.length > 0) return this.hold(kept, findings);
    const answer = await this.deliver(kept, relay);
    if (!answer.ok && !/not modified/.test(answer.description))
      throw new Error(`An edit that was put off failed: ${answer.description}`);
  }

  private deliver(kept: Kept, relay: Desk["relay"]): Promise<Envelope> {
    // It stays so if the library throws.
    kept.status = "unknown";
    const answer = relay(kept.message).then(async (answer) => {
      kept.status = answer.ok ? "sent" : answer.error_code < 500 ? "refused" : "unknown";
      if (!answer.ok) return answer;
      kept.remoteId = messageIdsIn(answer.result) ?? null;
      await this.notes.set(notesOnSent(kept.message, answer.result, kept.remoteId ?? undefined));
      return answer;
    });
    kept.sending = answer.catch(() => {});
    return answer;
  }

  private hold(kept: Kept, findings: readonly Finding[]): void {
    kept.status = "held";
    const { operation: method, target, payload, attachments: files, source } = kept.message;
    const hold = { method, payload: structuredClone(payload), files, chatId: target.chatId, findings, source };
    Promise.try(() => this.options.onHold(hold)).catch(this.report);
  }

  private supersede(kept: Kept | undefined): boolean {
    if (!kept || !waits(kept)) return false;
    clearTimeout(kept.timer);
    kept.status = "superseded";
    return true;
  }

  private keep(kept: Kept): void {
    this.tickets.set(kept.id, kept);
    if (kept.stream !== undefined) this.streams.set(kept.stream, kept);
    this.keptBytes += weightOf(kept);
    for (const oldest of this.tickets.values()) {
      if (this.tickets.size <= MOST_TICKETS && this.keptBytes <= MOST_KEPT_BYTES) break;
      this.tickets.delete(oldest.id);
      if (oldest.stream !== undefined && this.streams.get(oldest.stream) === oldest) this.streams.delete(oldest.stream);
      this.keptBytes -= weightOf(oldest);
    }
  }

  private readonly report = (error: unknown): void =>
    this.options.onError ? this.options.onError(error) : process.emitWarning(String(error), "ReplywallWarning");
}
