import type { Localized } from "../../check/types.js";
import { SECOND } from "../../time.js";
import type { Outgoing, Sighting } from "../channel.js";
import { quoting } from "./failure.js";
import type { Sent } from "./marketplace.js";

/** How far the platform's clock may run behind ours. */
export const CLOCK_SKEW_MS = 10 * SECOND;

const MODERATED_OUT: Localized = {
  ru: "Ответ не прошёл модерацию площадки.",
  en: "The reply did not pass the platform's moderation.",
};

export const rejected = (why?: string): Sighting => ({ state: "refused", reason: quoting(MODERATED_OUT, why) });

export const textOf = ({ payload }: Outgoing): string => String(payload.text ?? "");

/** A platform may trim a text, change its line breaks or escape it as Markdown. */
const gist = (text: string): string => text.normalize("NFC").replace(/[\s\\]+/g, "");

export const saysTheSame = (shown: string | undefined, message: Outgoing): boolean =>
  shown !== undefined && gist(shown) === gist(textOf(message));

/** One of the shop's own texts under a review or question. */
export interface Shown {
  id: string | undefined;
  text: string | undefined;
  sighting: Sighting;
}

/** Finds the message by the id it was given or, where that never arrived, by its text. */
export function findReply(shown: readonly Shown[], message: Outgoing, { remoteId }: Sent, edit = false): Sighting {
  // An edit keeps its id, so only the text tells it from what it replaced.
  const matches = shown.filter(({ id, text }) => (remoteId && !edit ? id === remoteId : saysTheSame(text, message)));
  const found = matches.find(({ sighting }) => sighting.state !== "refused") ?? matches[0];
  if (!found) return { state: "absent" };
  const { sighting, id } = found;
  return sighting.state === "published" || sighting.state === "accepted" ? { ...sighting, remoteId: id } : sighting;
}

/** Finds a chat message among the shop's own. It has no id, and the same words may have been said before. */
export function findMessage(
  own: readonly { id: string | undefined; texts: readonly (string | undefined)[]; at: number | undefined }[],
  message: Outgoing,
  sent: Sent,
): Sighting {
  const found = own.find(
    ({ texts, at = 0 }) => at >= sent.at - CLOCK_SKEW_MS && texts.some((text) => saysTheSame(text, message)),
  );
  return found ? { state: "accepted", final: true, remoteId: found.id } : { state: "absent" };
}
