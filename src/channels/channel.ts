import type { ZodType } from "zod";
import type { ChannelName, Field, Format, Localized } from "../check/types.js";
import type { Json, JsonObject } from "../json.js";

/** Tool calls share the queue with texts, as one more channel. */
export type DraftChannel = ChannelName | "action";

/** What goes out, and where. Ids are strings, because some have 19 digits. */
export interface Message {
  /** `review.reply`, `question.answer`, `chat.message`, a Bot API method, a tool's name. */
  operation: string;
  target: Record<string, string>;
  payload: JsonObject;
}

/** A message as the API takes it: `text` is shorthand for the operation's usual payload. */
export interface Request {
  operation?: string | undefined;
  target: Record<string, string>;
  text?: string | undefined;
  format?: Format | undefined;
  payload?: JsonObject | undefined;
}

export interface AttachmentInfo {
  /** The form field that carries it. */
  name: string;
  fileName: string;
  contentType: string;
  size: number;
  sha256: string;
}
export interface Attachment extends AttachmentInfo {
  bytes: Uint8Array;
}

/** What a message answers, for the moderator's card. The buyer controls the strings. */
export interface Subject {
  product?: string | undefined;
  rating?: number | undefined;
  author?: string | undefined;
}

/** What is known around a message when it is submitted. */
export interface Background {
  source?: string | undefined;
  subject?: Subject | undefined;
  /** Epoch milliseconds after which the platform will no longer take it. */
  deadline?: number | undefined;
  /** The channel's own facts, stored with the draft for its `fields`, `slot` and `publish`. */
  facts?: JsonObject | undefined;
}

export interface Outgoing<File extends AttachmentInfo = AttachmentInfo> extends Message, Background {
  attachments: readonly File[];
}

/** A value to keep for `ttlMs`. */
export interface Note {
  key: string;
  value: Json;
  ttlMs: number;
}

/** The platform's answer as it came, with credentials removed, for a gateway to hand on. */
export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export type Delivery = { reply?: Reply /** Stored with the outcome, in one commit. */; notes?: readonly Note[] } & (
  | { outcome: "sent"; remoteId?: string | undefined }
  /** Provably not accepted. Without `afterMs` the gate backs off by itself. */
  | { outcome: "retry"; reason: Localized; afterMs?: number | undefined }
  | { outcome: "refused"; reason: Localized }
  | { outcome: "unknown"; reason: Localized }
);

export type Sighting =
  | { state: "published"; remoteId?: string | undefined }
  /** The platform has it: in moderation, or `final` where it shows no moderation state. */
  | { state: "accepted"; final?: boolean; remoteId?: string | undefined }
  | { state: "refused"; reason: Localized }
  /** Reads lag, so this proves nothing yet. */
  | { state: "absent" }
  /** Nothing was learnt, and the shop's other read-backs should wait too. */
  | { state: "later"; afterMs: number };

/** A rate limit: one request every `intervalMs`, with `burst` allowed at once. */
export interface Pace {
  bucket: string;
  intervalMs: number;
  burst: number;
  /** The bucket belongs to one recipient, so waiting for it holds up nobody else. */
  perTarget?: boolean;
}

/** Durable memory for one shop's channel, shared by all nodes. */
export interface Notes {
  get<T extends Json>(key: string): Promise<T | undefined>;
  getMany<T extends Json>(keys: readonly string[]): Promise<Map<string, T>>;
  set(notes: readonly Note[]): Promise<void>;
  /** Atomic. `change` may run more than once; returning undefined deletes the note. */
  update<T extends Json>(
    key: string,
    ttlMs: number,
    change: (old: T | undefined) => T | undefined,
  ): Promise<T | undefined>;
}

/** The same rate budget that publishing draws on, shared by all nodes. */
export interface Pacer {
  /** Takes a turn and returns 0, or returns the milliseconds to wait. A `spare` turn is given only from a full bucket. */
  take(pace: Pace, options?: { spare?: boolean }): Promise<number>;
  /** Gives no turn for `ms`: the platform said so. */
  pause(pace: Pace, ms: number): Promise<void>;
}

export interface ConnectionContext {
  shop: string;
  notes: Notes;
  pacer: Pacer;
  now(): number;
}

export interface Diagnosis {
  works: boolean;
  /** Epoch milliseconds. */
  expiresAt?: number | undefined;
  remarks: readonly { level: "ok" | "warning" | "error"; wording: Localized }[];
}

export interface ReadBackPlan {
  /** The first wait; each next one is twice as long, up to `maxMs`. */
  firstMs: number;
  maxMs: number;
  /** How long after sending to go on looking. */
  deadlineMs: number;
  /** How long after sending a message may stay unseen before a person is asked. */
  absentMs: number;
}

/** A channel with one shop's credentials. */
export interface Connection {
  /** Requests in flight at once from the delivery loop. */
  readonly concurrency: number;
  /** `inline` is true when a gateway's caller is waiting for the answer. */
  pace(message: Outgoing, inline: boolean): readonly Pace[];
  /** Sends once and never retries. It must settle before `signal` aborts; a throw counts as `unknown`. */
  publish(message: Outgoing<Attachment>, signal: AbortSignal): Promise<Delivery>;
  /** What the channel remembers around this message. Runs on every submission, through any door. */
  recall?(message: Message): Promise<Background>;
  /**
   * Runs inside the commit that stores a draft, so it sees every earlier one. `facts` join the draft before it is
   * judged; `notes` are kept unless it is held or rejected.
   */
  follow?(message: Outgoing, read: Notes["get"]): Promise<{ facts: JsonObject; notes: readonly Note[] } | undefined>;
  /** Undefined where there is nothing to look for. */
  readBackPlan?(message: Outgoing, status: "sent" | "unknown"): ReadBackPlan | undefined;
  readBack?(
    message: Outgoing,
    sent: { at: number; remoteId: string | undefined },
    signal: AbortSignal,
  ): Promise<Sighting>;
  /** When the credentials expire, found cheaply enough to ask a few times a day. */
  expiresAt?(): Promise<number | undefined>;
  diagnose(): Promise<Diagnosis>;
}

/** All that the gate knows of a platform. Apart from `platform.connect`, everything here is pure. */
export interface Channel<Settings = unknown> {
  readonly name: DraftChannel;
  /** Absent where there is nothing to connect to: every passing draft is released. */
  readonly platform?: {
    /** The channel's block in a shop's config. */
    readonly settings: ZodType<Settings>;
    secrets(settings: Settings): readonly string[];
    connect(settings: Settings, context: ConnectionContext): Connection;
  };
  /** Throws `InputError` naming the part of the request at fault. */
  compose(request: Request): Message;
  /** Everything in the message that reaches a reader. The first text field is the draft's `text`. */
  fields(message: Outgoing): readonly Field[];
  /**
   * The message with one field rewritten, or undefined if that field cannot be edited. Without this method, a text
   * or url field is editable when its name is the path of a string in the payload.
   */
  edit?(message: Outgoing, field: string, text: string): Outgoing | undefined;
  /** Names the review or question that takes only one live draft of this operation. */
  slot?(message: Outgoing): string | undefined;
  /** The slots of the same review in its other wordings. A draft that still waits in one is superseded by this one. */
  outdates?(message: Outgoing): readonly string[];
  /** Names the chat: its messages go out in order, and its customer is waiting. */
  lane?(message: Outgoing): string | undefined;
  /** False for a message that puts nothing new in front of a reader, so that it spends no send limit. */
  counts?(message: Outgoing): boolean;
}
