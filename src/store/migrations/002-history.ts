import { sql } from "kysely";
import type { Session } from "../session.js";

/** The history's index and the daily totals. They are derived: left empty, they are rebuilt from the audit record. */
export async function history({ db, dialect }: Session): Promise<void> {
  const postgres = dialect === "postgres";
  const search = postgres
    ? ["create index history_terms on history using gin (terms)"]
    : [
        `create virtual table "historySearch" using fts5(
          terms, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_'")`,
        `create virtual table "historyWords" using fts5vocab("historySearch", instance)`,
        // Without this, a deleted word is only marked as deleted and stays in the file.
        `insert into "historySearch" ("historySearch", rank) values ('secure-delete', 1)`,
      ];
  const statements = [
    `create table history (
      place ${postgres ? "bigint" : "integer"} primary key, id text not null unique, shop text not null,
      "textSeq" bigint, asked integer not null, counted text not null, terms ${postgres ? "tsvector" : "text"} not null)`,
    `create index history_text on history (shop, "textSeq") where "textSeq" is not null`,
    ...search,
    `create table "historyTotals" (
      shop text not null, day text not null, channel text not null, counts text not null,
      primary key (shop, day, channel))`,
    `create table "historyCursors" (shop text primary key, seq bigint not null, "forgetUpTo" bigint)`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
