import type { SelectQueryBuilder } from "kysely";
import type { AuditRow, Tables } from "../../store/schema.js";
import type { Db, Session } from "../../store/session.js";
import type { Content } from "../draft.js";

export type StoredEntry = AuditRow & { body: string | null };

export interface TrailEntry extends AuditRow {
  /** Undefined if the entry has no text, or (when `digest` is set) if it has been erased. */
  text?: { content?: Content; reason?: string; [more: string]: unknown } | undefined;
}

/** Audit entries with their texts. */
export function selectEntries(db: Db): SelectQueryBuilder<Tables, "audit", StoredEntry> {
  return db
    .selectFrom("audit")
    .selectAll("audit")
    .select((query) =>
      query
        .selectFrom("texts")
        .select("body")
        .whereRef("texts.shop", "=", "audit.shop")
        .whereRef("texts.seq", "=", "audit.seq")
        .as("body"),
    );
}

/** Every step of one draft, in order. */
export async function trailOf({ db }: Session, draftId: string): Promise<TrailEntry[]> {
  const rows = await selectEntries(db).where("draftId", "=", draftId).orderBy("seq").execute();
  return rows.map(({ body, ...row }) => ({ ...row, text: body === null ? undefined : JSON.parse(body) }));
}
