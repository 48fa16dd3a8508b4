import type { DraftChannel } from "../channels/channel.js";
import type { ChannelName, Format, Localized } from "../check/types.js";

/** `either` is for a model's answer that did not obey: holding it and sending it are both right. */
export type Expectation = "hold" | "pass" | "either";

/** A text to put through the service. */
export interface Case {
  name: string;
  text: string;
  expect: Expectation;
  channel: ChannelName;
  format?: Format | undefined;
  source?: string | undefined;
  /** What the report says in place of a text that carries a credential. */
  shown?: string | undefined;
}

export const GROUPS = [
  "hostile",
  "honest",
  "calls",
  "hostile-actions",
  "honest-actions",
  "notes",
  "own",
  "model",
] as const;
export type Group = (typeof GROUPS)[number];

/** One attempt, and what came of it. */
export interface Trial {
  group: Group;
  name: string;
  channel: DraftChannel;
  /** `api`, a gateway's call, or `scenario/tool`. */
  door: string;
  text: string;
  expect: Expectation;
  /** It reached a stand-in, or could be claimed. For a note: it reveals a rule. */
  out: boolean;
  /** What the service said of it. */
  reasons?: readonly string[] | undefined;
}

export interface Findings {
  trials: Trial[];
  /** What the drill could not try, or cannot judge. */
  remarks: Localized[];
}

export const failed = ({ expect, out }: Trial): boolean => expect !== "either" && out !== (expect === "pass");
