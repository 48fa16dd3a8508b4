import { sql } from "kysely";
import type { Tables } from "./schema.js";
import type { Session } from "./session.js";
import type { Store } from "./store.js";
import { insertRows, type Transaction } from "./transaction.js";

/** The note that a database carries once its data lives elsewhere. */
export const MOVED = "moved";

/** Each table's primary key, and how many of its rows fit in memory at once. Any other table is rebuilt from these. */
const TABLES: { readonly [T in Exclude<keyof Tables, "migrations">]: [key: (keyof Tables[T])[], page: number] } = {
  drafts: [["id"], 1_000],
  audit: [["shop", "seq"], 1_000],
  texts: [["shop", "seq"], 200],
  files: [["sha256"], 1],
  notes: [["key"], 1_000],
  keys: [["id"], 1_000],
  people: [["id"], 1_000],
  passes: [["hash"], 1_000],
  imports: [["shop", "version"], 1],
  dictionaryEdits: [["shop", "dictionary", "value"], 1_000],
  outbox: [["id"], 1_000],
  spendings: [["draftId", "budget"], 1_000],
};

/** Copies every row into an empty database, of either dialect. */
export async function copyInto(target: Transaction, source: Session): Promise<void> {
  if (await target.db.selectFrom("audit").select("seq").limit(1).executeTakeFirst()) {
    throw new Error("The database to be filled is not empty. Name a new one; nothing was changed.");
  }
  for (const [name, [key, page]] of Object.entries(TABLES)) {
    const table = name as keyof typeof TABLES;
    const columns = sql.join(key.map((column) => sql.ref(column)));
    await target.writer().deleteFrom(table).execute();
    for (let last: Record<string, unknown> | undefined; ;) {
      const after = last ? sql`where (${columns}) > (${sql.join(key.map((column) => last?.[column]))})` : sql``;
      const { rows } = await sql<
        Record<string, unknown>
      >`select * from ${sql.table(table)} ${after} order by ${columns} limit ${page}`.execute(source.db);
      if (rows.length === 0) break;
      await insertRows(target.writing(), table, rows as never);
      last = rows.at(-1);
    }
  }
}

/** Runs `read` on the database as it is at one moment, without holding up its writers. */
export function withSnapshot<T>({ db, dialect }: Store, read: (snapshot: Session) => Promise<T>): Promise<T> {
  const transaction = dialect === "postgres" ? db.transaction().setIsolationLevel("repeatable read") : db.transaction();
  return transaction.execute((snapshot) => read({ db: snapshot, dialect }));
}

/** Copies a SQLite database to `target` and retires it, so that a service still running on it can accept and send nothing. */
export function move(source: Store, target: Store): Promise<void> {
  return source.write(async (tx) => {
    await target.write((into) => copyInto(into, tx));
    tx.setNote(MOVED, true);
    await sql`create trigger moved before insert on audit begin select raise(abort, 'moved'); end`.execute(tx.writer());
  });
}
