import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { CompiledQuery, Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from "kysely";
import type { Tables } from "./schema.js";
import type { Db, Engine } from "./session.js";

const CACHED_STATEMENTS = 500;
const BEGIN = CompiledQuery.raw("begin immediate");

/** Fits the node:sqlite API to the one that Kysely expects, and keeps prepared statements. */
function connect(path: string): SqliteDatabase & { exec(sql: string): void } {
  const database = new DatabaseSync(path);
  // Some builds default to `synchronous = normal` in WAL mode, which can lose the last commits to a power cut.
  // `secure_delete` makes erased texts leave the file too.
  database.exec(
    "pragma busy_timeout = 5000; pragma journal_mode = wal; pragma synchronous = full; pragma secure_delete = on",
  );
  const statements = new Map<string, SqliteStatement>();
  return {
    exec: (sql): void => database.exec(sql),
    close: (): void => database.close(),
    prepare(sql): SqliteStatement {
      const cached = statements.get(sql);
      if (cached) return cached;
      const inner = database.prepare(sql);
      const statement: SqliteStatement = {
        reader: inner.columns().length > 0,
        all: (parameters) => inner.all(...(parameters as SQLInputValue[])),
        run: (parameters) => inner.run(...(parameters as SQLInputValue[])),
        iterate: (parameters) => inner.iterate(...(parameters as SQLInputValue[])),
      };
      if (statements.size >= CACHED_STATEMENTS) statements.clear();
      statements.set(sql, statement);
      return statement;
    },
  };
}

export function openSqlite(path: string): Engine {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, "a", 0o600));
  const open = (database: SqliteDatabase): Db => new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
  // Two connections, so that a read never sees, or waits for, an unfinished write.
  const writing = connect(path);
  const writer = open(writing);
  const reader = open(connect(path));
  let syncing = true;
  const identity = (): string => `${statSync(path).ino} ${statSync(`${path}-wal`).ino}`;
  let opened: string | undefined;
  return {
    // SQLite goes on committing to a file that has been deleted or replaced.
    assertPresent(): void {
      opened ??= identity();
      if (identity() !== opened) throw Object.assign(new Error("The database file was replaced."), { code: "ESTALE" });
    },
    dialect: "sqlite",
    reader,
    writer,
    begin(db, durable): Promise<unknown> {
      // Not as a kept statement: this pragma acts when it is compiled.
      if (durable !== syncing) writing.exec(`pragma synchronous = ${durable ? "full" : "normal"}`);
      syncing = durable;
      return db.executeQuery(BEGIN);
    },
    async close(): Promise<void> {
      await reader.destroy();
      await writer.destroy();
    },
  };
}
