import type { Attachment, AttachmentInfo } from "../channels/channel.js";
import type { Session } from "../store/session.js";
import type { Transaction } from "../store/transaction.js";

/** A file is stored once, however many drafts carry it. */
export async function saveFiles(tx: Transaction, attachments: readonly Attachment[]): Promise<void> {
  for (const { sha256, bytes } of attachments) {
    const db = tx.writer();
    const known = await db.updateTable("files").set({ usedAt: tx.now }).where("sha256", "=", sha256).executeTakeFirst();
    if (known.numUpdatedRows === 0n) await db.insertInto("files").values({ sha256, usedAt: tx.now, bytes }).execute();
  }
}

export async function loadFiles({ db }: Session, attachments: readonly AttachmentInfo[]): Promise<Attachment[]> {
  const files: Attachment[] = [];
  for (const info of attachments) {
    const row = await db
      .selectFrom("files")
      .select("bytes")
      .where("sha256", "=", info.sha256)
      .executeTakeFirstOrThrow();
    // SQLite's driver reads an empty blob as null.
    files.push({ ...info, bytes: row.bytes ?? new Uint8Array() });
  }
  return files;
}
