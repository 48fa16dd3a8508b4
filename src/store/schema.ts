export const STATUSES = [
  "held",
  "queued",
  "released",
  "sending",
  "sent",
  "published",
  "refused",
  "unknown",
  "rejected",
  "superseded",
  "expired",
] as const;
export type Status = (typeof STATUSES)[number];

export const ROLES = ["agent", "moderator", "owner"] as const;
export type Role = (typeof ROLES)[number];

/** Where a draft stands. It holds no text: `contentSeq` points at that. Times are epoch milliseconds. */
export interface DraftRow {
  /** Sorts by time of creation. */
  id: string;
  shop: string;
  channel: string;
  operation: string;
  status: Status;
  version: number;
  /** The check's say: `watch` is a hold that watch mode let through. */
  verdict: "pass" | "hold" | "watch";
  /** The kinds it was held for, as `,link,phone,`. */
  reasons: string;
  /** Equal for drafts held for the same values; a keyed digest. */
  groupKey: string | null;
  createdAt: number;
  /** The id of the key or person that submitted it. */
  createdBy: string;
  updatedAt: number;
  deadline: number | null;
  decidedAt: number | null;
  decidedBy: string | null;
  /** 1 once a person has changed its text. */
  edited: number;
  sentAt: number | null;
  remoteId: string | null;
  /** Why it stands where it does, as JSON in every language. */
  note: string | null;
  /** Tries since it was queued, or looks since it was sent. */
  attempts: number;
  /** When the loop next has work for it: a send, a lease's end, a read-back or its deadline. */
  dueAt: number | null;
  /** Its place in line, while it is queued or being sent. */
  position: number | null;
  /** Its place in the moderators' queue, while it waits for a person. */
  rank: number | null;
  lane: string | null;
  slot: string | null;
  /** 1 while it occupies its slot. */
  live: number | null;
  idempotencyKey: string | null;
  /** A keyed digest of what was submitted. */
  requestDigest: string | null;
  contentSeq: number;
  lastSeq: number;
}

/** One step, chained to the one before it in the same shop. Shop `*` holds what concerns no single shop. */
export interface AuditRow {
  shop: string;
  seq: number;
  at: number;
  action: string;
  draftId: string | null;
  channel: string | null;
  status: Status | null;
  version: number | null;
  person: string | null;
  credential: string | null;
  dictionaries: string | null;
  /** Of the entry's row in `texts`. */
  digest: string | null;
  hash: string;
}

/** The erasable part of an audit entry, as JSON. */
export interface TextRow {
  shop: string;
  seq: number;
  draftId: string | null;
  body: string;
}

export interface FileRow {
  sha256: string;
  bytes: Uint8Array;
  usedAt: number;
}

/** Small shared state as JSON: brakes, rate budgets, what the gateways remember. */
export interface NoteRow {
  key: string;
  value: string;
  expiresAt: number | null;
}

export interface KeyRow {
  id: string;
  hash: string;
  name: string;
  role: Role;
  /** A JSON list, or null for every shop. */
  shops: string | null;
  scenario: string | null;
  /** 1 if it may act for people, as the moderators' bot does. */
  delegate: number;
  createdAt: number;
  revokedAt: number | null;
}

export interface PersonRow {
  id: string;
  name: string;
  role: Role;
  shops: string | null;
  telegramId: string | null;
  createdAt: number;
  revokedAt: number | null;
}

/** A sign-in link or a session, by the hash of its token. */
export interface PassRow {
  hash: string;
  kind: "link" | "session";
  personId: string;
  expiresAt: number;
}

/** The entries of a shop's folder as imported, as JSON. */
export interface ImportRow {
  shop: string;
  version: string;
  entries: string;
  importedAt: number;
}

/** A change made in the console: these entries stand for `value` in place of the folder's. None removes it. */
export interface DictionaryEditRow {
  shop: string;
  dictionary: string;
  value: string;
  entries: string;
  person: string;
  at: number;
}

/** A webhook call or an alert that waits to be sent. */
export interface OutboxRow {
  id: string;
  destination: string;
  body: string;
  attempts: number;
  dueAt: number;
}

/** What an action takes from one of its limits, until a time. */
export interface SpendingRow {
  draftId: string;
  /** A keyed digest of the tool, the parameter and whose limit it is. */
  budget: string;
  amount: number;
  until: number;
}

export interface Tables {
  migrations: { version: number };
  drafts: DraftRow;
  audit: AuditRow;
  texts: TextRow;
  files: FileRow;
  notes: NoteRow;
  keys: KeyRow;
  people: PersonRow;
  passes: PassRow;
  imports: ImportRow;
  dictionaryEdits: DictionaryEditRow;
  outbox: OutboxRow;
  spendings: SpendingRow;
}
