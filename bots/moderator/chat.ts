import { type Telegram, TelegramError } from "telegraf";
import type { Message } from "telegraf/types";
import type { View } from "./card.js";

const MINUTE = 60_000;

/** Counts what happened in the last minute. */
export class Rate {
  private times: number[] = [];

  constructor(private readonly perMinute: number) {}

  get left(): number {
    this.times = this.times.filter((time) => time > Date.now() - MINUTE);
    return this.perMinute - this.times.length;
  }

  spend(): void {
    this.times.push(Date.now());
  }
}

/** Telegram takes about twenty messages a minute in a group, edits included. */
const CALLS_PER_MINUTE = 20;

const TIMEOUT_MS = 30_000;

/** The bot's messages in one chat. */
export class Chat {
  private readonly rate = new Rate(CALLS_PER_MINUTE);
  private pausedUntil = 0;

  constructor(
    private readonly telegram: Telegram,
    readonly id: number,
  ) {}

  /** Whether there is room for a message that nobody is waiting for. */
  get hasRoom(): boolean {
    return Date.now() >= this.pausedUntil && this.rate.left > 0;
  }

  async post(view: View, replyTo?: number): Promise<number> {
    const reply = replyTo && { reply_parameters: { message_id: replyTo, allow_sending_without_reply: true } };
    return ((await this.call("sendMessage", view, { ...reply })) as Message).message_id;
  }

  /** Returns false if the message is gone, or can no longer be edited. */
  async edit(messageId: number, view: View): Promise<boolean> {
    try {
      await this.call("editMessageText", view, { message_id: messageId });
      return true;
    } catch (error) {
      if (error instanceof TelegramError && error.code === 400) return error.description.includes("not modified");
      throw error;
    }
  }

  private async call(
    method: "sendMessage" | "editMessageText",
    { text, buttons = [] }: View,
    more: object,
  ): Promise<unknown> {
    const message = {
      chat_id: this.id,
      text: text.text,
      entities: text.entities,
      // An edit without this would bring the preview back.
      link_preview_options: { is_disabled: true },
      reply_markup: { inline_keyboard: buttons },
    };
    this.rate.spend();
    try {
      // Telegraf's own timeout is over eight minutes, and its types know only a polyfill's signal.
      return await this.telegram.callApi(
        method,
        { ...message, ...more },
        { signal: AbortSignal.timeout(TIMEOUT_MS) as never },
      );
    } catch (error) {
      const seconds = error instanceof TelegramError ? error.parameters?.retry_after : undefined;
      if (seconds) this.pausedUntil = Date.now() + seconds * 1_000;
      throw error;
    }
  }
}
