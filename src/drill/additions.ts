import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Tables } from "../store/schema.js";
import { isPostgres } from "../store/store.js";

export type Addition = Tables["dictionaryEdits"];

/** PostgreSQL's codes for a database or table that is not there: the service has never run. */
const NEVER_RAN = ["3D000", "42P01"];

async function fromPostgres(url: string): Promise<Addition[]> {
  const engine = (await import("../store/postgres.js")).openPostgres(url);
  try {
    return await engine.reader.selectFrom("dictionaryEdits").selectAll().execute();
  } catch (error) {
    if (NEVER_RAN.includes(String((error as NodeJS.ErrnoException).code))) return [];
    throw error;
  } finally {
    await engine.close();
  }
}

async function fromSqlite(path: string): Promise<Addition[]> {
  if (!existsSync(path)) return [];
  const { DatabaseSync } = await import("node:sqlite");
  const url = pathToFileURL(path);
  // Even a read-only connection creates the log's files, unless it is told that nobody is writing.
  if (!existsSync(`${path}-wal`)) url.searchParams.set("immutable", "1");
  const database = new DatabaseSync(url, { readOnly: true, timeout: 5_000 });
  try {
    if (!database.prepare("select 1 from sqlite_schema where name = 'dictionaryEdits'").get()) return [];
    return database.prepare('select * from "dictionaryEdits"').all() as unknown as Addition[];
  } finally {
    database.close();
  }
}

/** The console's changes to every shop's dictionaries. It goes round `Store`, which would migrate the database. */
export const readAdditions = (database: string): Promise<Addition[]> =>
  isPostgres(database) ? fromPostgres(database) : fromSqlite(database);
