import type { Fault, Setting } from "../page.js";
import type { Entry } from "../snapshot.js";
import type { ChannelName } from "../types.js";
import { isRefusal } from "./policy.js";

/** Marketplaces whose rules for sellers forbid taking the buyer elsewhere. */
const BANNING: Partial<Record<ChannelName, string>> = { ozon: "Ozon", yandex: "Yandex Market" };

/** Written out, since a code that is put together has to be hashed again at every look-up. */
const UNLISTED = {
  link: "link.unlisted",
  phone: "phone.unlisted",
  email: "email.unlisted",
  handle: "handle.unlisted",
} as const;

/** Judges a contact by its rows. `bannable` says whether this channel's ban, if it has one, covers it. */
export function judgeRows(
  kind: "link" | "phone" | "email" | "handle",
  value: string,
  rows: readonly Entry[] | undefined,
  { policy, channel }: Setting,
  bannable = true,
): Fault | undefined {
  const standing = policy.standing(rows, channel);
  if (isRefusal(standing)) return { code: standing === "unlisted" ? UNLISTED[kind] : `${kind}.${standing}`, value };
  const platform = BANNING[channel];
  return platform && bannable && standing !== "named"
    ? { code: "rule.contact-banned", value, params: { platform } }
    : undefined;
}

// Each takes a canonical spelling.

export const judgePhone = (phone: string, setting: Setting): Fault | undefined =>
  judgeRows("phone", phone, setting.policy.phones(phone), setting);

export const judgeEmail = (email: string, setting: Setting): Fault | undefined =>
  judgeRows("email", email, setting.policy.emails.get(email), setting);

export const judgeHandle = (handle: string, setting: Setting): Fault | undefined =>
  judgeRows("handle", handle, setting.policy.handles.get(handle), setting);

/** A file's SHA-256, Telegram `file_id` or custom emoji id. */
export function judgeFile(value: string, { policy, channel }: Setting): Fault | undefined {
  const standing = policy.standing(policy.media.get(value), channel);
  return isRefusal(standing) ? { code: `image.${standing}`, value } : undefined;
}

export function judgeCode(code: string, { policy, channel }: Setting): Fault | undefined {
  const standing = policy.standing(policy.codes.rows(code), channel);
  return isRefusal(standing) ? { code: `promo.${standing}`, value: code.toUpperCase() } : undefined;
}
