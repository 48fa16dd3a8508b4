// What one marketplace's folder describes. The channel, the gateway and the lists of unanswered reviews are built from it.
import type { ZodType } from "zod";
import type { ChannelName, Localized } from "../../check/types.js";
import type { JsonObject } from "../../json.js";
import type { Attachment, Background, Diagnosis, Outgoing, Pace, Reply, Sighting } from "../channel.js";
import type { Part } from "../upload.js";

export type Kind = "review" | "question" | "chat";

export interface Endpoint {
  method: "GET" | "POST" | "PATCH";
  /** With `{name}` for each of a call's `params`. */
  path: string;
}

export interface Call {
  endpoint: Endpoint;
  params?: Readonly<Record<string, string>> | undefined;
  query?: Readonly<Record<string, string>> | undefined;
  json?: unknown;
  /** Sent as multipart/form-data. */
  form?: readonly Part[] | undefined;
}

/** Makes a call that changes nothing and returns its parsed answer. Throws `Setback`. */
export type Read = (call: Call) => Promise<unknown>;

/** One shop's way in. */
export interface Access {
  headers: Readonly<Record<string, string>>;
  /** The most requests that may be in flight. */
  parallel: number;
  /** The endpoint's host and its documented limit. */
  placeOf(endpoint: Endpoint): { root: string; pace: Pace };
  /** The path parameters that name the shop, for a call that comes without them. */
  params?(read: Read): Promise<Record<string, string>>;
}

/** A review, question or chat as a platform's answer shows it. */
export interface Item extends Background {
  id: string;
  /** Where a buyer can edit a review in place: what such an edit changes. */
  wording?: string | undefined;
  /** Another name by which a publishing call may point at it. */
  alias?: string | undefined;
  /** When a chat's `source` was written, so that an older page does not replace a newer one. */
  writtenAt?: number | undefined;
  /** It is listed as unanswered, but a bot should leave it alone. */
  unanswerable?: boolean | undefined;
}

/** Where a list call keeps its page's size and position: both in the query or both in the body. */
export type Paging = { in: "query" | "json"; size: string; position: string; maxSize: number } & (
  | { style: "offset" /** The most that size and position may add up to. */; maxEnd: number; total: string }
  | {
      style: "cursor";
      defaultSize: number;
      next: string;
      more?: string;
      /** Another name under which the platform takes `position`. */
      positionAlias?: string;
    }
);

/** A list that a responder polls for work. */
export interface Listing {
  /** The path of the array in the answer. */
  items: string;
  paging: Paging;
  asksUnanswered(call: Call): boolean;
  /** The calls that between them list everything unanswered. */
  unanswered: readonly Omit<Call, "endpoint">[];
}

export interface ReadRoute {
  endpoint: Endpoint;
  /** What the answer shows. With a `listing`, one item for each element of its array, in order. */
  shows?: { kind: Kind; items(body: unknown, call: Call): Item[] };
  listing?: Listing;
  /** The answer is a file. */
  binary?: boolean;
}

/** A publishing call in the gate's terms. */
export interface Intent {
  operation: string;
  target: Record<string, unknown>;
  text?: unknown;
  /** How the caller wants it sent. These stay out of the message, so that one text is one draft through any door. */
  facts?: JsonObject;
  attachments?: readonly Attachment[];
}

export interface Remembered {
  recall(kind: Kind, id: string): Promise<Background>;
  /** The id of the item with this `alias`. */
  resolve(alias: string): Promise<string | undefined>;
}

export interface PublishRoute {
  endpoint: Endpoint;
  /** How it carries files, if it does. */
  carries?: "multipart" | "base64";
  /** Undefined for a use of the endpoint that publishes nothing, which is refused like any unlisted call. */
  intent(call: Call, memory: Remembered): Intent | undefined | Promise<Intent | undefined>;
  /** The platform's answer to an accepted call; undefined for 204. `id` is numeric. */
  success(message: Outgoing, made: { id: string; at: number }): unknown;
}

/** A call that carries no text and only marks something as seen or done. It passes only if the config names it. */
export interface StatusRoute {
  endpoint: Endpoint;
  /** As `statusCalls` names it. */
  name: string;
  /** Whether a call to the endpoint is this one, where it has other uses. */
  applies?(call: Call): boolean;
  /** All that is passed on. */
  body: ZodType;
}

export interface Sent {
  at: number;
  remoteId: string | undefined;
}

export interface Operation {
  /** What `target` names, as `reviewId`, `questionId` or `chatId`. */
  about?: Kind;
  target: ZodType<Record<string, string | undefined>>;
  endpoint: Endpoint;
  /** Absent where it sends only a file. */
  text?: { min?: number; max: number; noOutsideLinks?: boolean };
  /** `answers`: one live draft, which takes its review or question off the unanswered list. `once`: one live draft. */
  slot?: "answers" | "once";
  /** For how long after a buyer's message a chat takes answers. */
  windowMs?: number;
  /** How long an accepted text may stay unseen. Absent where nothing is moderated, and `sent` is final. */
  unseenMs?: number;
  request(message: Outgoing<Attachment>, read: Read): Omit<Call, "endpoint"> | Promise<Omit<Call, "endpoint">>;
  /** What a 2xx answer says was made; undefined if it confirms nothing. */
  confirmation(body: unknown): { remoteId?: string | undefined } | undefined;
  readBack?(message: Outgoing, sent: Sent, read: Read): Promise<Sighting>;
}

/** An error that a platform names by its wording, and what it means whatever its status. */
export interface KnownError {
  wording: RegExp;
  means: { outcome: "sent" } | { outcome: "refused" | "retry"; reason: Localized; afterMs?: number };
}

export interface Protocol {
  /** The request header that carries the token, and so a gateway's key. */
  keyHeader: string;
  /** The status that says "too many requests". */
  throttled: number;
  /** The header in which such an answer gives the seconds to wait. */
  retryHeader: string;
  knownErrors: readonly KnownError[];
  /** The platform's own words for an error; undefined if the body is no error. */
  complaint(body: unknown): string | undefined;
  /** An error in the platform's shape. */
  error(status: number, message: string): unknown;
}

/** The platform's answer to one call, whatever its status; undefined if none came. */
export type Probe = (call: Call) => Promise<Reply | undefined>;

export interface CommonSettings {
  apiRoot?: string | undefined;
  rateFactor: number;
  statusCalls?: readonly string[] | undefined;
}

export interface Marketplace<Settings extends CommonSettings = CommonSettings> {
  name: ChannelName;
  settings: ZodType<Settings>;
  secrets(settings: Settings): readonly string[];
  access(settings: Settings): Access;
  protocol: Protocol;
  /** The first whose `about` a target names is that target's default. */
  operations: Readonly<Record<string, Operation>>;
  /** All that the gateway lets through. */
  reads: readonly ReadRoute[];
  publishes: readonly PublishRoute[];
  statuses: readonly StatusRoute[];
  expiresAt?(settings: Settings, read: Read): Promise<number | undefined>;
  diagnose(settings: Settings, probe: Probe, now: number): Promise<Diagnosis>;
}
