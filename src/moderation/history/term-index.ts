import { sql } from "kysely";
import type { Session } from "../../store/session.js";
import { insertRows, type Transaction } from "../../store/transaction.js";
import { type HistoryDb, type HistoryRow, withHistory } from "./tables.js";
import { type Condition, isFacet } from "./terms.js";

// All that differs between SQLite's FTS5 and PostgreSQL's GIN.

export interface Match {
  place: number;
  id: string;
}

/** Half-open. */
export interface Places {
  from: number;
  before: number;
}

/** PostgreSQL prints a tsvector with each term in quotes. */
export const termsIn = (row: Pick<HistoryRow, "terms">): string[] => row.terms.match(/[^\s']+/g) ?? [];

/** So many words begin with the same few letters that these beginnings are terms in themselves. */
const SHORT_PREFIX = 3;
const shortPrefixOf = (word: string): string => `${word.slice(0, SHORT_PREFIX).toWellFormed()}_`;

function tokensOf(row: HistoryRow | undefined): Set<string> {
  const tokens = new Set<string>();
  for (const term of row ? termsIn(row) : []) {
    tokens.add(term);
    if (term.length >= SHORT_PREFIX && !isFacet(term)) tokens.add(shortPrefixOf(term));
  }
  return tokens;
}

/**
 * Wiping a term from the file costs a search of the index, so a row that changes gives FTS5 only the difference. The
 * table keeps no contents, sizes or positions, which leaves each term's entry independent of the row's other terms.
 */
async function updateFts(
  db: HistoryDb,
  rows: readonly HistoryRow[],
  old: ReadonlyMap<number, HistoryRow>,
): Promise<void> {
  const [removed, added]: [[number, string][], [number, string][]] = [[], []];
  const difference = (one: Set<string>, other: Set<string>): string =>
    [...one].filter((term) => !other.has(term)).join(" ");
  for (const row of rows.toSorted((a, b) => a.place - b.place)) {
    const [before, now] = [tokensOf(old.get(row.place)), tokensOf(row)];
    if (before.size > 0) removed.push([row.place, difference(before, now)]);
    // Even when empty, because FTS5 counts each delete as a row less.
    added.push([row.place, difference(now, before)]);
  }
  await sql`insert into "historySearch" ("historySearch", rowid, terms)
    select 'delete', value ->> 0, value ->> 1 from json_each(${JSON.stringify(removed)})`.execute(db);
  await sql`insert into "historySearch" (rowid, terms)
    select value ->> 0, value ->> 1 from json_each(${JSON.stringify(added)})`.execute(db);
}

/** `replaced` are the stored rows whose places some of `rows` take. */
export async function writeRows(tx: Transaction, rows: HistoryRow[], replaced: readonly HistoryRow[]): Promise<void> {
  const db = withHistory(tx.writer());
  const old = new Map(replaced.map((row) => [row.place, row]));
  if (old.size > 0)
    await db
      .deleteFrom("history")
      .where("place", "in", [...old.keys()])
      .execute();
  await insertRows(tx, "history" as never, rows as never);
  if (tx.dialect === "sqlite") await updateFts(db, rows, old);
}

const MOST_SPELLINGS = 200;

/**
 * FTS5 reads every match of a prefix before it returns the first, but reads whole terms only as far as it needs to.
 * So a prefix is spelled out as the terms that begin with it, by hopping from each to the next in the index.
 */
async function spelledOut({ db }: Session, prefix: string): Promise<string[]> {
  if (prefix.length === SHORT_PREFIX) return [`"${shortPrefixOf(prefix)}"`];
  const { rows } = await sql<{ word: string }>`
    with recursive words (word) as (
      select (select term from "historyWords" where term >= ${prefix} limit 1)
      union all
      select (select term from "historyWords" where term >= word || char(1) limit 1) from words
      where instr(word, ${prefix}) = 1 limit ${MOST_SPELLINGS})
    select word from words where instr(word, ${prefix}) = 1`.execute(db);
  return rows.length === MOST_SPELLINGS ? [`"${prefix}"*`] : rows.map(({ word }) => `"${word}"`);
}

async function matchSqlite(
  session: Session,
  conditions: readonly Condition[],
  places: Places,
  limit: number,
): Promise<Match[]> {
  const parts: string[] = [];
  for (const { terms, prefix } of conditions) {
    const choices: string[] = [];
    for (const term of terms) choices.push(...(prefix ? await spelledOut(session, term) : [`"${term}"`]));
    if (choices.length === 0) return [];
    parts.push(`(${choices.join(" OR ")})`);
  }
  const query = parts.join(" AND ");
  // FTS5 takes a bound on the rowid only from an integer, and the driver binds large numbers as floats.
  const { rows } = await sql<Match>`
    select place, id from history where place in (
      select rowid from "historySearch" where "historySearch" match ${query}
        and rowid >= cast(${places.from} as integer) and rowid < cast(${places.before} as integer)
      order by rowid desc limit ${limit})
    order by place desc`.execute(session.db);
  return rows;
}

/** A search is first tried on this many of the newest rows for each result wanted. */
const ROWS_PER_RESULT = 100;
const FEWEST_ROWS = 10_000;

const tsquery = (conditions: readonly Condition[]): string =>
  conditions
    .map(({ terms, prefix }) => `(${terms.map((term) => `'${term}'${prefix ? ":*" : ""}`).join(" | ")})`)
    .join(" & ");

/**
 * GIN finds every match before any can be sorted, and reading rows in order finds rare ones too late. The planner
 * cannot tell which a prefix will be, so the newest rows are read first, and GIN is asked only if they fall short.
 */
async function matchPostgres(
  { db }: Session,
  conditions: readonly Condition[],
  places: Places,
  limit: number,
): Promise<Match[]> {
  const query = tsquery(conditions);
  const newest = sql`(
    select place, id, terms from history where place >= ${places.from} and place < ${places.before}
    order by place desc limit ${Math.max(FEWEST_ROWS, limit * ROWS_PER_RESULT)}) newest`;
  const recent = await sql<Match>`
    select place, id from ${newest} where terms @@ ${query}::tsquery order by place desc limit ${limit}`.execute(db);
  if (recent.rows.length === limit) return recent.rows;

  return db.transaction().execute(async (tx) => {
    await sql`set local enable_seqscan = off; set local jit = off; set local work_mem = '64MB'`.execute(tx);
    const { rows } = await sql<Match>`
      select place, id from history where terms @@ ${query}::tsquery
        and place + 0 >= ${places.from} and place + 0 < ${places.before}
      order by place + 0 desc limit ${limit}`.execute(tx);
    return rows;
  });
}

/** The newest rows that meet every condition. */
export function match(
  session: Session,
  conditions: readonly Condition[],
  places: Places,
  limit: number,
): Promise<Match[]> {
  if (conditions.length > 0) {
    return (session.dialect === "sqlite" ? matchSqlite : matchPostgres)(session, conditions, places, limit);
  }
  return withHistory(session.db)
    .selectFrom("history")
    .select(["place", "id"])
    .where("place", ">=", places.from)
    .where("place", "<", places.before)
    .orderBy("place", "desc")
    .limit(limit)
    .execute();
}
