import type { Socket } from "node:net";
import { CompiledQuery, Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import type { Tables } from "./schema.js";
import type { Engine } from "./session.js";

/** Any number would do, as long as every node uses the same one. */
const WRITE_LOCK = 7_265_706_179;
/** The server drops a node that goes quiet while it holds the write lock. */
const STALLED_WRITER_MS = 10_000;
/** A node drops a connection on which the server has gone quiet. */
const STALLED_SERVER_MS = 30_000;

const socketOf = (client: pg.PoolClient): Socket => (client as unknown as pg.Client).connection.stream as Socket;

export function openPostgres(url: string): Engine {
  const types = new pg.TypeOverrides();
  // Every bigint here is a time or a counter, far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 8,
    keepAlive: true,
    connectionTimeoutMillis: 5_000,
    idle_in_transaction_session_timeout: STALLED_WRITER_MS,
  });
  // A broken connection fails its query, which reports it; unheard, the event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => {
    client.on("error", () => {});
    socketOf(client).on("timeout", () => socketOf(client).destroy());
  });
  pool.on("acquire", (client) => socketOf(client).setTimeout(STALLED_SERVER_MS));
  pool.on("release", (_, client) => socketOf(client).setTimeout(0));

  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  return {
    dialect: "postgres",
    reader: db,
    writer: db,
    begin(connection, durable): Promise<unknown> {
      const lock = `begin isolation level read committed; select pg_advisory_xact_lock(${WRITE_LOCK})`;
      return connection.executeQuery(CompiledQuery.raw(durable ? lock : `${lock}; set local synchronous_commit = off`));
    },
    close: (): Promise<void> => db.destroy(),
  };
}
