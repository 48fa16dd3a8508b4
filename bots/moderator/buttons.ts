import { createHash } from "node:crypto";
import type { Draft, Fix, Group } from "replywall/client";
import type { InlineKeyboardButton } from "telegraf/types";

const VERBS = ["ok", "fix", "no", "arrived", "resend", "reopen", "edit"] as const;

/** What a button was drawn for. It decides nothing else, even if the card has been redrawn since. */
export interface Press {
  verb: (typeof VERBS)[number];
  draftId: string;
  version: number;
  /** Set when it decides a group. */
  upTo?: number | undefined;
  fix?: string | undefined;
}

export const CONSOLE = "console";
export const MORE = "more";

/** Stands for the texts that a fix's preview showed. */
export const fixId = ({ fields }: Fix): string =>
  createHash("sha256").update(JSON.stringify(fields)).digest("base64url").slice(0, 10);

/** Telegram allows a button 64 bytes of data. */
export function button(
  text: string,
  verb: Press["verb"],
  { id, version }: Draft,
  group?: Group,
  fix?: Fix,
): InlineKeyboardButton {
  return { text, callback_data: [verb, id, version, group?.upTo, fix && fixId(fix)].join(":") };
}

export function parsePress(data: string): Press | undefined {
  const [name, draftId, version, upTo, fix] = data.split(":");
  const verb = VERBS.find((known) => known === name);
  return verb && draftId
    ? { verb, draftId, version: Number(version), upTo: upTo ? Number(upTo) : undefined, fix }
    : undefined;
}
