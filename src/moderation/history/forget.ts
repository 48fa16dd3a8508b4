import { sql } from "kysely";
import type { Gate } from "../../gate/gate.js";
import { withHistory } from "./tables.js";
import { termsIn, writeRows } from "./term-index.js";
import { isFacet } from "./terms.js";

/** Drops the words of up to `limit` drafts whose texts retention has erased. Returns whether more may be left. */
export async function forgetErased({ store }: Gate, limit: number): Promise<boolean> {
  const due = withHistory(store.db).selectFrom("historyCursors").select("shop").where("forgetUpTo", "is not", null);
  const { shop } = (await due.executeTakeFirst()) ?? {};
  if (shop === undefined) return false;

  await store.write(async (tx) => {
    const db = withHistory(tx.writer());
    const cursor = await db
      .selectFrom("historyCursors")
      .select("forgetUpTo")
      .where("shop", "=", shop)
      .executeTakeFirst();
    const erased = await db
      .selectFrom("history")
      .selectAll()
      .where("shop", "=", shop)
      .where("textSeq", "<=", cursor?.forgetUpTo ?? 0)
      .where(sql<boolean>`(select 1 from texts where texts.shop = history.shop and texts.seq = "textSeq") is null`)
      .orderBy("textSeq")
      .limit(limit)
      .execute();
    const rows = erased.map((row) => ({ ...row, textSeq: null, terms: termsIn(row).filter(isFacet).join(" ") }));
    if (rows.length > 0) await writeRows(tx, rows, erased);
    if (rows.length < limit)
      await db.updateTable("historyCursors").set({ forgetUpTo: null }).where("shop", "=", shop).execute();
  });
  return true;
}
