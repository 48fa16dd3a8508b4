import type { Notes } from "../channels/channel.js";
import type { Json } from "../json.js";

const MOST_NOTES = 100_000;

/** Notes for one process. Past the limit, those written longest ago go first. */
export function memoryNotes(): Notes {
  const notes = new Map<string, { value: Json; expiresAt: number }>();

  function read<T>(key: string): T | undefined {
    const note = notes.get(key);
    return note && note.expiresAt > Date.now() ? (note.value as T) : undefined;
  }

  function write(key: string, value: Json | undefined, ttlMs: number): void {
    notes.delete(key);
    if (value !== undefined) notes.set(key, { value, expiresAt: Date.now() + ttlMs });
    if (notes.size <= MOST_NOTES) return;
    // In a batch, because finding a map's first entry takes longer after each deletion.
    for (const oldest of [...notes.keys()].slice(0, MOST_NOTES / 10)) notes.delete(oldest);
  }

  return {
    get: async (key) => read(key),
    async getMany<T>(keys: readonly string[]): Promise<Map<string, T>> {
      return new Map(keys.flatMap((key) => (read(key) === undefined ? [] : [[key, read(key) as T]])));
    },
    async set(written): Promise<void> {
      for (const { key, value, ttlMs } of written) write(key, value, ttlMs);
    },
    async update<T extends Json>(
      key: string,
      ttlMs: number,
      change: (old: T | undefined) => T | undefined,
    ): Promise<T | undefined> {
      const value = change(read(key));
      write(key, value, ttlMs);
      return value;
    },
  };
}
