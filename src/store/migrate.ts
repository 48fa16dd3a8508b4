import { MIGRATIONS } from "./migrations/index.js";
import type { Transaction } from "./transaction.js";

/**
 * Brings the schema up to date under the write lock. Kysely's own migrator uses no transaction on SQLite, so a crash
 * or a second process could leave half a schema.
 */
export async function migrate(tx: Transaction): Promise<void> {
  const db = tx.writer();
  await db.schema
    .createTable("migrations")
    .ifNotExists()
    .addColumn("version", "integer", (column) => column.primaryKey())
    .execute();
  const applied = (await db.selectFrom("migrations").select("version").execute()).length;
  if (applied > MIGRATIONS.length) {
    throw new Error(`The database was written by a newer replywall (schema ${applied}). Upgrade replywall to open it.`);
  }
  for (const [index, migration] of MIGRATIONS.entries()) {
    if (index < applied) continue;
    await migration({ db, dialect: tx.dialect });
    await db
      .insertInto("migrations")
      .values({ version: index + 1 })
      .execute();
  }
}
