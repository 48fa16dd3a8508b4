import type { JSX } from "preact";
import type { Draft } from "../../client/index.js";
import { t } from "../words/language.js";
import { channelName, statusName } from "../words/names.js";
import type { Tone } from "./notice.js";

export const STATUS_TONES: Readonly<Record<Draft["status"], Tone>> = {
  held: "warn",
  queued: "info",
  released: "good",
  sending: "info",
  sent: "good",
  published: "good",
  refused: "bad",
  unknown: "bad",
  rejected: "plain",
  superseded: "plain",
  expired: "plain",
};

export function StatusBadge({ status }: Pick<Draft, "status">): JSX.Element {
  return <span class={`badge ${STATUS_TONES[status]}`}>{statusName(status)}</span>;
}

export function ChannelTag({ channel }: Pick<Draft, "channel">): JSX.Element {
  return <span class={`channel ${channel}`}>{channelName(channel)}</span>;
}

export function Stars({ rating }: { rating: number | undefined }): JSX.Element | null {
  if (rating === undefined) return null;
  const filled = Math.max(0, Math.min(5, Math.round(rating)));
  return (
    <span class="stars" role="img" aria-label={t(`Оценка ${rating} из 5`, `Rated ${rating} of 5`)}>
      {"★".repeat(filled)}
      <span>{"★".repeat(5 - filled)}</span>
    </span>
  );
}
