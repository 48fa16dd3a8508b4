import { hash } from "node:crypto";
import { MAX_TEXT_LENGTH } from "../../check/types.js";
import type { Json } from "../../json.js";
import { DAY } from "../../time.js";
import type { Background, Note, Notes } from "../channel.js";
import type { Item, Kind, Remembered } from "./marketplace.js";

type Kept = Background & Pick<Item, "writtenAt"> & { digest?: string | undefined };
/** It outlives the buyer's words: a review can be edited long after it was answered. */
type Wording = { digest: string; revision?: string };

/** Wildberries archives an unanswered review after 30 days. */
const ITEM_TTL_MS = 35 * DAY;
const WORDING_TTL_MS = 730 * DAY;

const digestOf = (text: string): string => hash("sha256", text, "base64url").slice(0, 16);
const defined = <T extends object>(values: T | undefined): Partial<T> =>
  Object.fromEntries(Object.entries(values ?? {}).filter(([, value]) => value !== undefined)) as Partial<T>;

/** A chat's list gives its buyer and its history gives the words, so a sighting adds to what is known. */
function merged(old: Kept | undefined, item: Item): Kept {
  const said = item.source !== undefined && (item.writtenAt ?? 0) >= (old?.writtenAt ?? 0) ? item : old;
  return {
    source: said?.source?.slice(0, MAX_TEXT_LENGTH),
    writtenAt: said?.writtenAt,
    subject: old ? { ...old.subject, ...defined(item.subject) } : (item.subject ?? {}),
    facts: old ? { ...old.facts, ...item.facts } : (item.facts ?? {}),
    digest: item.wording === undefined ? undefined : digestOf(item.wording),
  };
}

/** The reviews, questions and chats that have passed through, so that a draft knows what it answers. */
export class Memory implements Remembered {
  constructor(private readonly notes: Notes) {}

  async recall(kind: Kind, id: string): Promise<Kept> {
    return ((await this.notes.get(`${kind} ${id}`)) as Kept | undefined) ?? {};
  }

  resolve(alias: string): Promise<string | undefined> {
    return this.notes.get<string>(`alias ${alias}`);
  }

  /** Returns what is now known of each. It writes only what has changed, so most polls write nothing. */
  async remember(kind: Kind, items: readonly Item[]): Promise<Background[]> {
    const known = (await this.notes.getMany(items.map(({ id }) => `${kind} ${id}`))) as Map<string, Kept>;
    const changed = new Map<string, Kept>();
    const aliases: Note[] = [];
    const all = items.map((item) => {
      const old = changed.get(item.id) ?? known.get(`${kind} ${item.id}`);
      const kept = merged(old, item);
      if (JSON.stringify(kept) === JSON.stringify(old)) return kept;
      changed.set(item.id, kept);
      if (item.alias) aliases.push({ key: `alias ${item.alias}`, value: item.id, ttlMs: ITEM_TTL_MS });
      return kept;
    });
    if (changed.size === 0) return all;

    const wordings = await this.revise(changed);
    const notes = [...changed].map(([id, kept]) => ({ key: `${kind} ${id}`, value: kept as Json, ttlMs: ITEM_TTL_MS }));
    await this.notes.set([...notes, ...aliases, ...wordings]);
    return all;
  }

  /**
   * Gives each edited review a `revision`, which opens a new slot. The wording first seen has none, so it shares its
   * slot with a draft that was submitted before the review ever passed through.
   */
  private async revise(changed: ReadonlyMap<string, Kept>): Promise<Note[]> {
    const editable = [...changed].filter(([, { digest }]) => digest !== undefined);
    const seen = await this.notes.getMany<Wording>(editable.map(([id]) => `wording ${id}`));
    return editable.map(([id, kept]) => {
      const digest = kept.digest as string;
      const old = seen.get(`wording ${id}`) ?? { digest };
      const value = old.digest === digest ? old : { digest, revision: digest };
      if (value.revision) kept.facts = { ...kept.facts, revision: value.revision };
      return { key: `wording ${id}`, value, ttlMs: WORDING_TTL_MS };
    });
  }
}
