import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { MAX_TEXT_LENGTH } from "../../check/types.js";
import type { Json } from "../../json.js";
import { DAY, MINUTE } from "../../time.js";
import type { Background, ConnectionContext, Note, Notes } from "../channel.js";
import type { Item, Kind, Remembered } from "./marketplace.js";

type Kept = Background & Pick<Item, "writtenAt"> & { digest?: string | undefined; day?: number };
/** The digest of each wording that a review has had. It outlives the buyer's words: a review can be edited long after it was answered. */
type Wordings = string[];

/** Wildberries archives an unanswered review after 30 days. */
const ITEM_TTL_MS = 35 * DAY;
const WORDING_TTL_MS = 730 * DAY;

/** How long, and for how many items, a node trusts its own record of what the notes hold. */
const RECENT_MS = 10 * MINUTE;
const MAX_RECENT = 10_000;

const digestOf = (text: string): string => hash("sha256", text, "base64url").slice(0, 16);
const defined = <T extends object>(values: T | undefined): Partial<T> =>
  Object.fromEntries(Object.entries(values ?? {}).filter(([, value]) => value !== undefined)) as Partial<T>;

/** A chat's list gives its buyer and its history gives the words, so a sighting adds to what is known. */
function merged(old: Kept | undefined, item: Item, now: number): Kept {
  const said = item.source !== undefined && (item.writtenAt ?? 0) >= (old?.writtenAt ?? 0) ? item : old;
  return {
    source: said?.source?.slice(0, MAX_TEXT_LENGTH),
    writtenAt: said?.writtenAt,
    subject: old ? { ...old.subject, ...defined(item.subject) } : (item.subject ?? {}),
    facts: old ? { ...old.facts, ...item.facts } : (item.facts ?? {}),
    digest: item.wording === undefined ? undefined : digestOf(item.wording),
    // It changes daily, so a note is renewed for as long as its item keeps passing through.
    day: Math.floor(now / DAY),
  };
}

/** The reviews, questions and chats that have passed through, so that a draft knows what it answers. */
export class Memory implements Remembered {
  private readonly notes: Notes;
  private readonly now: () => number;
  private readonly recent = new Map<string, { item: Item; kept: Kept }>();
  private recentUntil = 0;

  constructor({ notes, now }: ConnectionContext) {
    this.notes = notes;
    this.now = now;
  }

  async recall(kind: Kind, id: string): Promise<Kept> {
    return ((await this.notes.get(`${kind} ${id}`)) as Kept | undefined) ?? {};
  }

  resolve(alias: string): Promise<string | undefined> {
    return this.notes.get<string>(`alias ${alias}`);
  }

  /** Returns what is now known of each. A poll mostly shows what the last one did, and that needs no query. */
  async remember(kind: Kind, items: readonly Item[]): Promise<Background[]> {
    if (this.now() >= this.recentUntil || this.recent.size > MAX_RECENT) {
      this.recent.clear();
      this.recentUntil = this.now() + RECENT_MS;
    }
    const known = items.map((item) => {
      const last = this.recent.get(`${kind} ${item.id}`);
      return last && isDeepStrictEqual(last.item, item) ? last.kept : undefined;
    });
    const fresh = items.filter((_, index) => !known[index]);
    const stored = fresh.length > 0 ? await this.store(kind, fresh) : [];
    for (const [index, item] of fresh.entries())
      this.recent.set(`${kind} ${item.id}`, { item, kept: stored[index] as Kept });
    let next = 0;
    return known.map((kept) => kept ?? (stored[next++] as Kept));
  }

  /** Writes only what has changed. */
  private async store(kind: Kind, items: readonly Item[]): Promise<Kept[]> {
    const known = (await this.notes.getMany(items.map(({ id }) => `${kind} ${id}`))) as Map<string, Kept>;
    const changed = new Map<string, Kept>();
    const aliases: Note[] = [];
    const all = items.map((item) => {
      const old = changed.get(item.id) ?? known.get(`${kind} ${item.id}`);
      const kept = merged(old, item, this.now());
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
   * Gives each edited review a `revision`, which opens a new slot. The wording first seen is revision 0, so it shares
   * its slot with a draft that was submitted before the review ever passed through. A wording that comes back keeps
   * its number: a read that lags behind an edit is no second edit.
   */
  private async revise(changed: ReadonlyMap<string, Kept>): Promise<Note[]> {
    const editable = [...changed].filter(([, { digest }]) => digest !== undefined);
    const seen = await this.notes.getMany<Wordings>(editable.map(([id]) => `wording ${id}`));
    return editable.map(([id, kept]) => {
      const digest = kept.digest as string;
      const value = [...new Set([...(seen.get(`wording ${id}`) ?? []), digest])];
      if (value.length > 1) kept.facts = { ...kept.facts, revision: value.indexOf(digest), revisions: value.length };
      return { key: `wording ${id}`, value, ttlMs: WORDING_TTL_MS };
    });
  }
}
