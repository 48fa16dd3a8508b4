import { createHmac, createSecretKey, type KeyObject } from "node:crypto";
import type { AuditRow } from "../../store/schema.js";
import { prepared } from "../../store/session.js";
import { insertRows, type Transaction } from "../../store/transaction.js";
import type { Actor } from "../actor.js";
import { Refusal } from "../refusal.js";

/** The chain for what concerns no single shop. */
export const EVERY_SHOP = "*";

/** Set in a transaction's memo while it deals with a rollback, and so may write on top of one. */
export const QUARANTINING = "quarantining";

export interface Head {
  seq: number;
  hash: string;
}

export interface Entry extends Partial<Pick<AuditRow, "draftId" | "channel" | "status" | "version" | "dictionaries">> {
  shop: string;
  action: string;
  actor: Actor;
  /** Whatever may hold personal data. It is stored apart and can be erased; the chain covers its digest. */
  text?: object | undefined;
}

export const selectHead = prepared((db, { shop }: { shop: string }) =>
  db.selectFrom("audit").select(["seq", "hash"]).where("shop", "=", shop).orderBy("seq", "desc").limit(1),
);

export class Chain {
  /** The latest entry that this node has committed in each chain. */
  readonly written = new Map<string, Head>();
  /** Called when the database turns out to have lost one of those. */
  onRollback: (() => void) | undefined;
  private readonly key: KeyObject;

  constructor(key: string) {
    this.key = createSecretKey(key, "utf8");
  }

  /** Keyed, so that an erased phone number cannot be found again by trying them all. */
  digest(text: string): string {
    return createHmac("sha256", this.key).update(text).digest("base64url");
  }

  seal(previous: string, row: Omit<AuditRow, "hash">): string {
    const { shop, seq, at, action, draftId, channel, status, version, person, credential, dictionaries, digest } = row;
    return this.digest(
      JSON.stringify([
        previous,
        shop,
        seq,
        at,
        action,
        draftId,
        channel,
        status,
        version,
        person,
        credential,
        dictionaries,
        digest,
      ]),
    );
  }

  /** Returns the new entry's number. */
  async append(tx: Transaction, { shop, action, actor, text, ...draft }: Entry): Promise<number> {
    const memo = `head ${shop}`;
    const head = (tx.memo.get(memo) as Head | undefined) ?? (await selectHead(tx, { shop }))[0];
    const seq = (head?.seq ?? 0) + 1;
    if (!tx.memo.has(memo)) {
      if (seq <= (this.written.get(shop)?.seq ?? 0) && !tx.memo.has(QUARANTINING)) {
        this.onRollback?.();
        throw new Refusal(503, "service.unavailable", "The database has gone back to an earlier copy.");
      }
      tx.afterCommit(() => this.written.set(shop, tx.memo.get(memo) as Head));
    }
    const body = text && JSON.stringify(text);
    const row: AuditRow = {
      shop,
      seq,
      at: tx.now,
      action,
      draftId: draft.draftId ?? null,
      channel: draft.channel ?? null,
      status: draft.status ?? null,
      version: draft.version ?? null,
      person: actor.person,
      credential: actor.credential,
      dictionaries: draft.dictionaries ?? null,
      digest: body ? this.digest(body) : null,
      hash: "",
    };
    row.hash = this.seal(head?.hash ?? "", row);
    tx.append("audit", row);
    // At once, because a later job in this commit may read the draft that it belongs to.
    if (body) await insertRows(tx.writing(), "texts", [{ shop, seq, draftId: row.draftId, body }]);
    tx.memo.set(memo, row);
    return seq;
  }
}
