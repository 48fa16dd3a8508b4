import { type Compilable, type CompiledQuery, type Kysely, type RawBuilder, sql } from "kysely";
import type { Tables } from "./schema.js";

export type Dialect = "sqlite" | "postgres";
export type Db = Kysely<Tables>;

/** Somewhere to run queries: the store itself for reads, or a transaction. */
export interface Session {
  readonly db: Db;
  readonly dialect: Dialect;
}

/** An open database. Writers take turns, so that both dialects behave as one writer would. */
export interface Engine {
  readonly dialect: Dialect;
  readonly reader: Db;
  readonly writer: Db;
  /** Starts a transaction, on one of the writer's connections, that holds the write lock. */
  begin(db: Db, durable: boolean): Promise<unknown>;
  /** Throws if a commit would not reach the database that a restart would open. */
  assertPresent?(): void;
  close(): Promise<void>;
}

/**
 * Compiles a query once for each dialect; building and compiling cost several times what SQLite takes to run it.
 * `build` gets a stand-in for the arguments, so it may place them as values but must not look at them.
 */
export function prepared<Args extends object, Row>(
  build: (db: Db, args: Args, dialect: Dialect) => Compilable<Row>,
): (session: Session, args: Args) => Promise<Row[]> {
  const MARK = "\0";
  const standIn = new Proxy({}, { get: (_, name) => MARK + String(name) }) as Args;
  const plans: Partial<Record<Dialect, { query: CompiledQuery<Row>; names: (keyof Args | undefined)[] }>> = {};

  return async ({ db, dialect }, args) => {
    let plan = plans[dialect];
    if (!plan) {
      const query = build(db, standIn, dialect).compile();
      const names = query.parameters.map((value) =>
        typeof value === "string" && value.startsWith(MARK) ? (value.slice(1) as keyof Args) : undefined,
      );
      plan = plans[dialect] = { query, names };
    }
    const { query, names } = plan;
    const parameters = names.map((name, index) => (name === undefined ? query.parameters[index] : args[name]));
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** The strings of a JSON list, for `in`. As one parameter, a list may be of any length and its query can be prepared. */
export const itemsOf = (dialect: Dialect, json: string): RawBuilder<string> =>
  dialect === "sqlite"
    ? sql`(select value from json_each(${json}))`
    : sql`(select json_array_elements_text(${json}::json))`;
