import { randomUUID } from "node:crypto";
import type { SelectQueryBuilder } from "kysely";
import type { DraftChannel, Outgoing } from "../channels/channel.js";
import type { Field, Finding } from "../check/types.js";
import type { DraftRow, Tables } from "../store/schema.js";
import { type Db, itemsOf, prepared, type Session } from "../store/session.js";
import { type Actor, seesShop } from "./actor.js";
import { Refusal } from "./refusal.js";

export type Problem = Extract<Field, { type: "problem" }>;

/** One immutable version of a draft. It lives in an audit entry's text, so what is sent is what the chain covers. */
export interface Content extends Outgoing {
  /** Reasons to hold that came with the submission. */
  problems?: readonly Problem[] | undefined;
  /** It may not go out before this time. */
  notBefore?: number | undefined;
  /** How many different people must approve it, if more than one, and those who have. */
  approvers?: number | undefined;
  approvals?: readonly string[] | undefined;
  findings: readonly Finding[];
  /** The ids of the findings that a person let through in this version. */
  waived?: readonly string[] | undefined;
}

export interface Draft extends DraftRow {
  channel: DraftChannel;
  content: Content;
  /** Its texts are past the retention period, and `content` is empty. */
  erased: boolean;
}

export type StoredDraft = DraftRow & { body: string | null };

export const findingId = ({ field = "", code, start, end }: Finding): string => `${code}@${field}:${start}-${end}`;

export const slotKey = (shop: string, channel: DraftChannel, operation: string, slot: string): string =>
  JSON.stringify([shop, channel, operation, slot]);

let lastStamp = 0;

/** Sorts by time, and within one process by order of creation. */
export function newId(now: number): string {
  lastStamp = Math.max(lastStamp + 1, Math.floor(now) * 1024);
  return lastStamp.toString(16).padStart(14, "0") + randomUUID().slice(-12);
}

/** Drafts with their current text; pass the rows to `toDraft`. */
export function selectDrafts(db: Db): SelectQueryBuilder<Tables, "drafts", StoredDraft> {
  return db
    .selectFrom("drafts")
    .selectAll("drafts")
    .select((query) =>
      query
        .selectFrom("texts")
        .select("body")
        .whereRef("texts.shop", "=", "drafts.shop")
        .whereRef("texts.seq", "=", "drafts.contentSeq")
        .as("body"),
    );
}

export function toDraft({ body, ...row }: StoredDraft): Draft {
  const content: Content =
    body === null
      ? { operation: row.operation, target: {}, payload: {}, attachments: [], findings: [] }
      : JSON.parse(body).content;
  return { ...row, channel: row.channel as DraftChannel, content, erased: body === null };
}

const byId = prepared((db, { id }: { id: string }) => selectDrafts(db).where("id", "=", id));

export async function findDraft(session: Session, id: string): Promise<Draft | undefined> {
  const [row] = /^[\da-f]{26}$/.test(id) ? await byId(session, { id }) : [];
  return row && toDraft(row);
}

/** Another shop's draft is answered like one that does not exist. */
export async function getDraft(session: Session, actor: Actor, id: string): Promise<Draft> {
  const draft = await findDraft(session, id);
  if (!draft || !seesShop(actor, draft.shop)) throw new Refusal(404, "draft.not-found", "There is no such draft.");
  return draft;
}

type Occupant = Pick<DraftRow, "id" | "status" | "live">;

const inSlots = prepared((db, { slots }: { slots: string }, dialect) =>
  db
    .selectFrom("drafts")
    .select(["id", "status", "slot", "live", "lastSeq"])
    .where("slot", "in", itemsOf(dialect, slots)),
);

/** The newest draft for each of these slots that has one. `slots` come from `slotKey`. */
export async function latestInSlots(session: Session, slots: readonly string[]): Promise<Map<string, Occupant>> {
  const rows = await inSlots(session, { slots: JSON.stringify(slots) });
  rows.sort((a, b) => (a.live ?? 0) - (b.live ?? 0) || a.lastSeq - b.lastSeq);
  return new Map(rows.map((row) => [row.slot as string, row]));
}
