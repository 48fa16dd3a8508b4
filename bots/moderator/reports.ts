import { type Dashboard, KIND_NAMES, type QueueSummary } from "replywall/client";
import { Format } from "telegraf";
import { CONSOLE, MORE } from "./buttons.js";
import type { View } from "./card.js";
import { lines } from "./quote.js";
import type { Voice } from "./words.js";

const TOP_REASONS = 5;

const topReasons = ({ language }: Voice, counts: [kind: string, count: number][]): string[] =>
  counts
    .sort((a, b) => b[1] - a[1])
    .slice(0, TOP_REASONS)
    .map(([kind, count]) => `• ${KIND_NAMES[kind as keyof typeof KIND_NAMES][language]}: ${count}`);

/** Stands for the drafts that came too fast to get a card each. */
export function drawDigest(voice: Voice, queue: QueueSummary, withoutCard: number): View {
  const { words } = voice;
  if (withoutCard <= 0) return { text: lines([words.digestEmpty]) };
  return {
    text: lines([
      Format.bold(`📥 ${words.digest(withoutCard)}`),
      `${words.wholeQueue}: ${queue.held + queue.unknown}`,
      ...topReasons(voice, Object.entries(queue.reasons)),
    ]),
    buttons: [
      [
        { text: words.more, callback_data: MORE },
        { text: words.console, callback_data: CONSOLE },
      ],
    ],
  };
}

export function drawSummary(voice: Voice, today: Dashboard, queue: QueueSummary): View {
  const { words } = voice;
  const { totals, decisions, reasons, timeToDecision } = today;
  return {
    text: lines([
      Format.bold(`📊 ${words.summary}`),
      `${words.passed}: ${totals.passed}`,
      `${words.held}: ${totals.held}`,
      totals.watched > 0 && `⚠️ ${words.watched}: ${totals.watched}`,
      ...topReasons(
        voice,
        reasons.map(({ kind, count }) => [kind, count]),
      ),
      "",
      `${words.unchanged}: ${decisions.unchanged}`,
      `${words.fixed}: ${decisions.edited}`,
      `${words.rejected}: ${decisions.rejected}`,
      timeToDecision !== null && `${words.median}: ${Math.ceil(timeToDecision.medianMs / 60_000)}`,
      `${words.waiting}: ${queue.held + queue.unknown}`,
    ]),
  };
}
