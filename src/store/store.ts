import { setImmediate as nextTurn } from "node:timers/promises";
import { CompiledQuery } from "kysely";
import { migrate } from "./migrate.js";
import type { Db, Dialect, Engine, Session } from "./session.js";
import { Transaction } from "./transaction.js";

const JOBS_PER_COMMIT = 256;
const COMMIT = CompiledQuery.raw("commit");
const ROLLBACK = CompiledQuery.raw("rollback");

interface Job {
  run(tx: Transaction): Promise<unknown>;
  durable: boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export const isPostgres = (database: string): boolean => /^postgres(ql)?:\/\//.test(database);

/** Reads see committed data. Writes run one at a time, and those that arrive together share a commit. */
export class Store implements Session {
  readonly db: Db;
  readonly dialect: Dialect;
  private readonly waiting: Job[] = [];
  private readonly reads = new Map<string, Promise<unknown>>();
  private draining: Promise<void> | undefined;
  private failing = false;

  private constructor(
    private readonly engine: Engine,
    readonly now: () => number,
  ) {
    this.db = engine.reader;
    this.dialect = engine.dialect;
  }

  /** `database` is a file's path or a `postgres://` URL. */
  static async open(database: string, now: () => number = Date.now): Promise<Store> {
    const engine = isPostgres(database)
      ? (await import("./postgres.js")).openPostgres(database)
      : (await import("./sqlite.js")).openSqlite(database);
    const store = new Store(engine, now);
    try {
      await store.write(migrate);
    } catch (error) {
      await store.close();
      throw error;
    }
    return store;
  }

  /**
   * Resolves once the job's changes are on disk; if it throws, none are made. A job runs again when a neighbour in its
   * commit fails, so it leaves outside effects to `tx.afterCommit`. It must not call `write` or wait on the network.
   * A job that is not `durable` skips the wait for the disk, so a power cut may undo it. It must add no audit entry.
   */
  write<T>(run: (tx: Transaction) => Promise<T>, { durable = true } = {}): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.waiting.push({ run, durable, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  /** Callers that ask for the same `name` in one turn share one read. It starts after they all asked, so it is never stale. */
  share<T>(name: string, read: () => Promise<T>): Promise<T> {
    let shared = this.reads.get(name) as Promise<T> | undefined;
    if (!shared) {
      shared = nextTurn().then(() => {
        this.reads.delete(name);
        return read();
      });
      this.reads.set(name, shared);
    }
    return shared;
  }

  /** Throws unless the database can be read and, if the last commit failed, written again. */
  async probe(): Promise<void> {
    await this.db.selectFrom("migrations").select("version").limit(1).execute();
    this.engine.assertPresent?.();
    if (this.failing) await this.write(async (tx) => tx.setNote("probe", tx.now));
  }

  async close(): Promise<void> {
    while (this.draining) await this.draining;
    await this.engine.close();
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      // Requests that are already on the socket get to join this commit.
      await nextTurn();
      const jobs = this.waiting.splice(0, JOBS_PER_COMMIT);
      try {
        await this.engine.writer.connection().execute((db) => this.commit(db, jobs));
      } catch (error) {
        this.failing = true;
        for (const job of jobs) job.reject(error);
      }
    }
    this.draining = undefined;
  }

  private async commit(db: Db, jobs: readonly Job[]): Promise<void> {
    const answers: (() => void)[] = [];
    // SQLite may have rolled back by itself, and a lost connection has; neither should hide the first error.
    const rollBack = (): Promise<unknown> => db.executeQuery(ROLLBACK).catch(() => {});
    try {
      await this.engine.begin(
        db,
        jobs.some(({ durable }) => durable),
      );
      this.engine.assertPresent?.();
      const tx = new Transaction(db, this.dialect, this.now());
      for (const job of jobs) {
        const changes = tx.changes;
        try {
          const value = await job.run(tx);
          answers.push(() => job.resolve(value));
        } catch (error) {
          if (tx.changes === changes && isExpected(error)) {
            answers.push(() => job.reject(error));
            continue;
          }
          await rollBack();
          job.reject(error);
          this.waiting.unshift(...jobs.filter((other) => other !== job));
          return;
        }
      }
      await tx.flush();
      await db.executeQuery(COMMIT);
      if (tx.changes > 0) this.failing = false;
      tx.committed();
    } catch (error) {
      await rollBack();
      throw error;
    }
    for (const answer of answers) answer();
  }
}

/** A job's own "no". Any other error may have come from the database, which then voids the whole transaction. */
function isExpected(error: unknown): boolean {
  return error instanceof Error && (error.name === "Refusal" || error.name === "InputError");
}
