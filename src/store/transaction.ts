import { CompiledQuery } from "kysely";
import type { NoteRow, Tables } from "./schema.js";
import { type Db, type Dialect, prepared, type Session } from "./session.js";

/** Tables whose new rows nothing reads before the commit, so they can be written together. */
type LogTable = "audit" | "outbox";

const ROWS_PER_INSERT = 32;

const selectNote = prepared((db, { key }: { key: string }) =>
  db.selectFrom("notes").selectAll().where("key", "=", key),
);
const deleteNote = prepared((db, { key }: { key: string }) => db.deleteFrom("notes").where("key", "=", key));
const upsertNote = prepared((db, { key, value, expiresAt }: NoteRow) =>
  db
    .insertInto("notes")
    .values({ key, value, expiresAt })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value, expiresAt })),
);

export function noteValue<T>(row: NoteRow | undefined, now: number): T | undefined {
  return row && (row.expiresAt === null || row.expiresAt > now) ? (JSON.parse(row.value) as T) : undefined;
}

export async function readNote<T>(session: Session, key: string, now: number): Promise<T | undefined> {
  return noteValue((await selectNote(session, { key }))[0], now);
}

const insertSql = new Map<string, string>();

/** The rows must all list their columns in one order. */
export async function insertRows<T extends keyof Tables>(
  { db, dialect }: Session,
  table: T,
  rows: readonly Tables[T][],
): Promise<void> {
  for (let from = 0; from < rows.length; from += ROWS_PER_INSERT) {
    const chunk = rows.slice(from, from + ROWS_PER_INSERT);
    const shape = `${dialect} ${table} ${chunk.length} ${Object.keys(chunk[0] ?? {})}`;
    let sql = insertSql.get(shape);
    if (!sql) {
      sql = db
        .insertInto(table)
        .values(chunk as never)
        .compile().sql;
      insertSql.set(shape, sql);
    }
    const parameters: unknown[] = [];
    for (const row of chunk) parameters.push(...Object.values(row));
    await db.executeQuery(CompiledQuery.raw(sql, parameters));
  }
}

/** One commit, shared by the jobs that were waiting when it began. It holds the write lock throughout. */
export class Transaction implements Session {
  /** Counts changes, so that a job which fails before making any costs the others nothing. */
  changes = 0;
  /** For work that the jobs of one commit need do only once. */
  readonly memo = new Map<string, unknown>();
  private readonly logs = new Map<LogTable, Tables[LogTable][]>();
  private readonly notes = new Map<string, NoteRow | undefined>();
  private readonly changedNotes = new Set<string>();
  private readonly callbacks: (() => void)[] = [];

  constructor(
    /** For reading. Changes go through `writer()`. */
    readonly db: Db,
    readonly dialect: Dialect,
    readonly now: number,
  ) {}

  writer(): Db {
    this.changes++;
    return this.db;
  }

  /** This transaction, for a prepared query that changes something. */
  writing(): Session {
    this.changes++;
    return this;
  }

  append<T extends LogTable>(table: T, row: Tables[T]): void {
    this.changes++;
    const rows = this.logs.get(table);
    if (rows) rows.push(row);
    else this.logs.set(table, [row]);
  }

  async note<T>(key: string): Promise<T | undefined> {
    if (!this.notes.has(key)) this.notes.set(key, (await selectNote(this, { key }))[0]);
    return noteValue(this.notes.get(key), this.now);
  }

  /** An undefined `value` deletes the note; without `ttlMs` it is kept for good. */
  setNote(key: string, value: unknown, ttlMs?: number): void {
    this.changes++;
    const expiresAt = ttlMs === undefined ? null : Math.ceil(this.now + ttlMs);
    this.notes.set(key, value === undefined ? undefined : { key, value: JSON.stringify(value), expiresAt });
    this.changedNotes.add(key);
  }

  afterCommit(callback: () => void): void {
    this.changes++;
    this.callbacks.push(callback);
  }

  async flush(): Promise<void> {
    for (const [table, rows] of this.logs) await insertRows(this, table, rows);
    for (const key of this.changedNotes) {
      const row = this.notes.get(key);
      await (row ? upsertNote(this, row) : deleteNote(this, { key }));
    }
  }

  committed(): void {
    for (const callback of this.callbacks) queueMicrotask(callback);
  }
}
