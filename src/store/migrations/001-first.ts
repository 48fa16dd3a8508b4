import { sql } from "kysely";
import type { Session } from "../session.js";

// A released migration never changes: databases in the field have already run it.
export async function first({ db, dialect }: Session): Promise<void> {
  const bytes = dialect === "postgres" ? "bytea" : "blob";
  const statements = [
    `create table drafts (
      id text primary key, shop text not null, channel text not null, operation text not null,
      status text not null, version integer not null, verdict text not null, reasons text not null, "groupKey" text,
      "createdAt" bigint not null, "createdBy" text not null, "updatedAt" bigint not null, deadline bigint,
      "decidedAt" bigint, "decidedBy" text, edited integer not null, "sentAt" bigint, "remoteId" text, note text,
      attempts integer not null, "dueAt" bigint, position bigint, rank bigint, lane text, slot text, live integer,
      "idempotencyKey" text, "requestDigest" text, "contentSeq" bigint not null, "lastSeq" bigint not null)`,
    `create index drafts_status on drafts (status, id)`,
    `create index drafts_rank on drafts (rank, id) where rank is not null`,
    `create index drafts_due on drafts ("dueAt", status, shop, channel) where "dueAt" is not null`,
    `create index drafts_line on drafts (shop, channel, position) where position is not null`,
    `create index drafts_lane on drafts (lane, position) where position is not null`,
    `create unique index drafts_slot on drafts (slot, live) where slot is not null`,
    `create unique index drafts_idempotency on drafts ("idempotencyKey") where "idempotencyKey" is not null`,
    `create table audit (
      shop text not null, seq bigint not null, at bigint not null, action text not null, "draftId" text, channel text, status text,
      version integer, person text, credential text, dictionaries text, digest text, hash text not null,
      primary key (shop, seq))`,
    `create index audit_draft on audit ("draftId") where "draftId" is not null`,
    `create table texts (
      shop text not null, seq bigint not null, "draftId" text, body text not null, primary key (shop, seq))`,
    `create table files (sha256 text primary key, "usedAt" bigint not null, bytes ${bytes} not null)`,
    `create table notes (key text primary key, value text not null, "expiresAt" bigint)`,
    `create index notes_expiry on notes ("expiresAt") where "expiresAt" is not null`,
    `create table keys (
      id text primary key, hash text not null unique, name text not null, role text not null, shops text,
      scenario text, delegate integer not null, "createdAt" bigint not null, "revokedAt" bigint)`,
    `create table people (
      id text primary key, name text not null, role text not null, shops text, "telegramId" text,
      "createdAt" bigint not null, "revokedAt" bigint)`,
    `create table passes (
      hash text primary key, kind text not null, "personId" text not null, "expiresAt" bigint not null)`,
    `create table imports (
      shop text not null, version text not null, "importedAt" bigint not null, entries text not null,
      primary key (shop, version))`,
    `create table "dictionaryEdits" (
      shop text not null, dictionary text not null, value text not null, entries text not null,
      person text not null, at bigint not null, primary key (shop, dictionary, value))`,
    `create table spendings (
      "draftId" text not null, budget text not null, amount double precision not null, until bigint not null,
      primary key ("draftId", budget))`,
    `create index spendings_budget on spendings (budget, until, amount)`,
    `create table outbox (
      id text primary key, destination text not null, body text not null, attempts integer not null,
      "dueAt" bigint not null)`,
    `create index outbox_due on outbox (destination, "dueAt")`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
