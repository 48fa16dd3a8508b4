import { sql } from "kysely";
import type { Status } from "../../store/schema.js";
import type { Session } from "../../store/session.js";
import { readNote, type Transaction } from "../../store/transaction.js";
import { DAY } from "../../time.js";
import { SYSTEM } from "../actor.js";
import { expire } from "../delivery/claim.js";
import { selectDrafts, toDraft } from "../draft.js";
import type { Gate } from "../gate.js";
import { selectEntries } from "./trail.js";

/** A draft in one of these still needs its text, however old it is. */
export const KEPT_STATUSES: readonly Status[] = ["held", "queued", "released", "sending", "unknown"];

const ROWS_PER_COMMIT = 500;

/** Points at the shop's latest "erase" entry. Only that entry, which the chain covers, says how far erasing has gone. */
const latestErasure = (shop: string): string => `erased ${shop}`;

export async function erasedUpTo(session: Session, shop: string): Promise<number> {
  const seq = (await readNote<number>(session, latestErasure(shop), 0)) ?? 0;
  const entry = await selectEntries(session.db)
    .where("shop", "=", shop)
    .where("seq", "=", seq)
    .where("action", "=", "erase")
    .executeTakeFirst();
  return entry?.body ? JSON.parse(entry.body).upTo : 0;
}

/** Erases what it may of the next texts after `after`. Returns where to go on from, if anywhere. */
async function eraseSome(
  gate: Gate,
  tx: Transaction,
  shop: string,
  horizon: number,
  after: number,
): Promise<number | undefined> {
  const rows = await tx.db
    .selectFrom("texts")
    .innerJoin("audit", (join) => join.onRef("audit.shop", "=", "texts.shop").onRef("audit.seq", "=", "texts.seq"))
    .leftJoin("drafts", "drafts.id", "texts.draftId")
    .select(["texts.seq", "audit.at", "audit.action", "drafts.id", "drafts.status", "drafts.updatedAt", "drafts.dueAt"])
    .where("texts.shop", "=", shop)
    .where("texts.seq", ">", after)
    .orderBy("texts.seq")
    .limit(ROWS_PER_COMMIT)
    .execute();
  const old = rows.filter(({ at }) => at < horizon);
  // The texts of other entries are the shop's own settings, with nothing of a buyer's in them.
  const due = old.filter(({ action, status, updatedAt, dueAt }) =>
    status === null
      ? action === "gateway.refuse"
      : !KEPT_STATUSES.includes(status) && dueAt === null && (updatedAt ?? 0) < horizon,
  );
  if (due.length > 0) {
    await tx
      .writer()
      .deleteFrom("texts")
      .where("shop", "=", shop)
      .where(
        "seq",
        "in",
        due.map(({ seq }) => seq),
      )
      .execute();
    // A note can quote the platform's answer, which can quote the draft.
    await tx
      .writer()
      .updateTable("drafts")
      .set({ note: null })
      .where(
        "id",
        "in",
        due.map(({ id }) => id ?? ""),
      )
      .where("note", "is not", null)
      .execute();
    const upTo = Math.max(due.at(-1)?.seq ?? 0, await erasedUpTo(tx, shop));
    tx.setNote(
      latestErasure(shop),
      await gate.chain.append(tx, { shop, action: "erase", actor: SYSTEM, text: { upTo } }),
    );
  }
  return old.length === ROWS_PER_COMMIT ? old.at(-1)?.seq : undefined;
}

async function expireUnclaimed(gate: Gate, tx: Transaction, horizon: number): Promise<boolean> {
  const rows = await selectDrafts(tx.db)
    .where("status", "=", "released")
    .where("updatedAt", "<", horizon)
    .limit(ROWS_PER_COMMIT)
    .execute();
  for (const row of rows) await expire(gate, tx, toDraft(row));
  return rows.length === ROWS_PER_COMMIT;
}

async function dropExpiredNotes(tx: Transaction): Promise<boolean> {
  const expired = tx.db.selectFrom("notes").select("key").where("expiresAt", "<", tx.now).limit(ROWS_PER_COMMIT);
  const { numDeletedRows } = await tx.writer().deleteFrom("notes").where("key", "in", expired).executeTakeFirst();
  return numDeletedRows > 0n;
}

/** Erases texts and files past the retention period, a commit at a time while `going()`. The chain keeps their digests. */
export async function applyRetention(gate: Gate, going: () => boolean = () => true): Promise<void> {
  const { store } = gate;
  const horizon = gate.now() - gate.config.retentionDays * DAY;
  const repeat = async (some: (tx: Transaction) => Promise<boolean>): Promise<void> => {
    while (going() && (await store.write(some)));
  };
  await repeat(dropExpiredNotes);
  await repeat((tx) => expireUnclaimed(gate, tx, horizon));

  // Shops that have left the config too. The query hops along the index and does not read every entry.
  const nextShop = async (after: string): Promise<string | undefined> =>
    (
      await store.db
        .selectFrom("audit")
        .select("shop")
        .where("shop", ">", after)
        .orderBy("shop")
        .limit(1)
        .executeTakeFirst()
    )?.shop;
  for (let shop = await nextShop(""); shop !== undefined; shop = await nextShop(shop)) {
    for (let after: number | undefined = 0; after !== undefined && going();) {
      const [name, from]: [string, number] = [shop, after];
      after = await store.write((tx) => eraseSome(gate, tx, name, horizon, from));
    }
  }

  await store.write(async (tx) => {
    await tx.writer().deleteFrom("spendings").where("until", "<", tx.now).execute();
    await tx.writer().deleteFrom("passes").where("expiresAt", "<", tx.now).execute();
    if (!(await tx.db.selectFrom("files").select("sha256").where("usedAt", "<", horizon).limit(1).executeTakeFirst()))
      return;
    const needed = await tx.db
      .selectFrom("drafts")
      .select(({ fn }) => fn.min("createdAt").as("since"))
      .where(sql<boolean>`status in (${sql.join(KEPT_STATUSES)}) or (status = 'refused' and "updatedAt" >= ${horizon})`)
      .executeTakeFirst();
    await tx
      .writer()
      .deleteFrom("files")
      .where("usedAt", "<", Math.min(horizon, needed?.since ?? horizon))
      .execute();
  });
}
