import type { Snapshot } from "./snapshot.js";

export const CHANNELS = ["telegram", "wb", "ozon", "yandex", "web"] as const;
export type ChannelName = (typeof CHANNELS)[number];

export const FORMATS = [
  "plain",
  "telegram-html",
  "telegram-markdown-v2",
  "telegram-markdown",
  "markdown",
  "html",
] as const;
export type Format = (typeof FORMATS)[number];

export const KINDS = [
  "link",
  "image",
  "phone",
  "email",
  "handle",
  "promo",
  "offer",
  "card",
  "id",
  "secret",
  "hidden",
  "rule",
] as const;
export type Kind = (typeof KINDS)[number];

export const LANGUAGES = ["ru", "en"] as const;
export type Language = (typeof LANGUAGES)[number];
export type Localized = Readonly<Record<Language, string>>;

/** The most text one check reads, in UTF-16 units. */
export const MAX_TEXT_LENGTH = 65_536;

/** Half-open UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

export interface Finding extends Span {
  kind: Kind;
  /** Stable, `kind.reason`: `promo.expired`. */
  code: string;
  /** The draft's own characters from `start` to `end`. */
  text: string;
  /** A plain sentence. It never reveals other dictionary entries. */
  message: string;
  /** The offending thing as a dictionary would list it, however it was spelled: `+79165550199`. */
  value?: string;
  /** Where a link or image really leads. */
  target?: string;
  /** The name of the field that the offsets point into, when fields were checked. */
  field?: string;
  /** What `message` was built from, so that it can be said again in another language. */
  params?: Readonly<Record<string, string | number>>;
  /** Set where the reason came from outside the check: the sentence in every language. */
  wording?: Localized;
}

export type Verdict =
  { action: "pass"; findings: readonly [] } | { action: "hold"; findings: readonly [Finding, ...Finding[]] };

export interface CheckContext {
  channel: ChannelName;
  /** The buyer's words that the draft answers. It can only make a verdict stricter. */
  source?: string | undefined;
  language?: Language | undefined;
}

export interface CheckInput extends CheckContext {
  text: string;
  format?: Format | undefined;
  /** The longest visible text the operation takes. By default, that of the channel's usual reply. */
  maxLength?: number | undefined;
}

/** One part of an outgoing payload. `name` is its dotted path: `reply_markup.inline_keyboard.0.0.url`. */
export type Field = { name: string } & (
  | {
      type: "text";
      text: string;
      format?: Format;
      maxLength?: number;
      /** Visible text that the reader got just before: a contact that starts there and ends here is a finding. */
      before?: string;
      /** Hidden targets that the caller has judged by itself. */
      vouched?: readonly string[];
      /** The operation takes no link that leaves the marketplace, even a listed one, unless its row names the channel. */
      noOutsideLinks?: boolean;
    }
  /** An address that is followed or fetched, in any scheme. */
  | { type: "url"; url: string }
  /** A value that the platform presents as a phone, email or account, whatever its shape. */
  | { type: "contact"; kind: "phone" | "email" | "handle"; value: string }
  | { type: "media"; url?: string; sha256?: string; fileId?: string }
  /** Something the caller already knows must hold, such as content that cannot be read. */
  | { type: "problem"; kind: Kind; code: string; wording: Localized; value?: string }
);

export interface Firewall {
  /** The version of the dictionaries that it judges by. */
  readonly version: string;
  /** The entries that it judges by. */
  readonly snapshot: Snapshot;
  /** Throws `InputError` for a malformed input, or text past `MAX_TEXT_LENGTH`. */
  check(input: CheckInput): Verdict;
  /** The same for a payload with several parts. Each finding names its field. */
  checkFields(fields: readonly Field[], context: CheckContext): Verdict;
}

export interface FirewallOptions {
  /** The default language of messages; Russian unless set. */
  language?: Language | undefined;
  /** The shop's own credentials: held wherever they appear. */
  secrets?: readonly string[] | undefined;
  /** The time in epoch milliseconds. */
  now: () => number;
}

/** The caller's input cannot be checked; `field` names the part at fault. */
export class InputError extends Error {
  override readonly name = "InputError";
  constructor(
    readonly code: "input.invalid" | "input.too-long",
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}
