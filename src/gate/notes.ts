import type { DraftChannel, Note, Notes } from "../channels/channel.js";
import type { Json } from "../json.js";
import { itemsOf, prepared } from "../store/session.js";
import type { Store } from "../store/store.js";
import { noteValue, readNote, type Transaction } from "../store/transaction.js";

const selectNotes = prepared((db, { keys }: { keys: string }, dialect) =>
  db.selectFrom("notes").selectAll().where("key", "in", itemsOf(dialect, keys)),
);

// JSON escapes NUL, which PostgreSQL cannot store.
const fullKey = (shop: string, channel: DraftChannel, key: string): string => JSON.stringify([shop, channel, key]);

export function readNotes(tx: Transaction, shop: string, channel: DraftChannel): Notes["get"] {
  return (key) => tx.note(fullKey(shop, channel, key));
}

export function setNotes(tx: Transaction, shop: string, channel: DraftChannel, notes: readonly Note[]): void {
  for (const { key, value, ttlMs } of notes) tx.setNote(fullKey(shop, channel, key), value, ttlMs);
}

export function createNotes(store: Store, shop: string, channel: DraftChannel): Notes {
  return {
    get: (key) => readNote(store, fullKey(shop, channel, key), store.now()),

    async getMany<T extends Json>(keys: readonly string[]): Promise<Map<string, T>> {
      const found = new Map<string, T>();
      const wanted = new Map(keys.map((key) => [fullKey(shop, channel, key), key]));
      for (const row of await selectNotes(store, { keys: JSON.stringify([...wanted.keys()]) })) {
        const value = noteValue<T>(row, store.now());
        if (value !== undefined) found.set(wanted.get(row.key) as string, value);
      }
      return found;
    },

    set: (notes) => store.write(async (tx) => setNotes(tx, shop, channel, notes)),

    update: (key, ttlMs, change) =>
      store.write(async (tx) => {
        const value = change(await tx.note(fullKey(shop, channel, key)));
        tx.setNote(fullKey(shop, channel, key), value, ttlMs);
        return value;
      }),
  };
}
