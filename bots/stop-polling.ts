import { setTimeout as sleep } from "node:timers/promises";
import type { Telegraf } from "telegraf";

/** Telegraf cannot be stopped until it has begun to poll. `ended` aborts if polling ends, or fails to begin. */
export async function stopPolling(bot: Pick<Telegraf, "stop">, ended: AbortSignal): Promise<void> {
  while (!ended.aborted) {
    try {
      return bot.stop();
    } catch {
      await sleep(20);
    }
  }
}
