import { sql } from "kysely";
import { selectEntries, type TrailEntry } from "../../gate/audit/trail.js";
import type { Gate } from "../../gate/gate.js";
import type { DraftRow } from "../../store/schema.js";
import type { Transaction } from "../../store/transaction.js";
import { timeZoneOf } from "../scope.js";
import { type HistoryDb, type HistoryRow, PLACES_PER_MS, withHistory } from "./tables.js";
import { termsIn, writeRows } from "./term-index.js";
import { addWords, facetsOf, isFacet, MOST_WORDS, searchableText } from "./terms.js";
import { countedFor, updateTotals } from "./totals.js";

interface Entry {
  seq: number;
  action: string;
  draftId: string | null;
  body: string | null;
}

/** The draft's row in the index after these entries of its own. Words add up, so a removed phone is still found. */
function rowAfter(
  draft: DraftRow,
  entries: readonly Entry[],
  old: HistoryRow | undefined,
  timeZone: string,
): HistoryRow {
  const words = new Set(old && termsIn(old).filter((term) => !isFacet(term)));
  let textSeq = old?.textSeq ?? null;
  // Of a draft whose text is erased, only the kinds are known; a request for a person is a "rule".
  let asked = old ? old.asked === 1 : draft.reasons === ",rule,";
  for (const { seq, action, body } of entries) {
    const { content, reason }: NonNullable<TrailEntry["text"]> = JSON.parse(body ?? "{}");
    if (content) addWords(words, searchableText(draft.channel, content));
    if (reason) addWords(words, reason);
    if (content || reason) textSeq = seq;
    if (content && action === "submit") {
      asked = content.findings.length > 0 && content.findings.every(({ kind, wording }) => kind === "rule" && wording);
    }
  }
  const withinMs = Number.parseInt(draft.id.slice(0, 14), 16) % PLACES_PER_MS;
  return {
    place: old?.place ?? Math.floor(draft.createdAt) * PLACES_PER_MS + withinMs,
    id: draft.id,
    shop: draft.shop,
    textSeq,
    asked: Number(asked),
    counted: countedFor(draft, asked, timeZone),
    terms: [...facetsOf(draft), ...[...words].slice(0, MOST_WORDS)].join(" "),
  };
}

function differs(row: HistoryRow, old: HistoryRow): boolean {
  const facets = (one: HistoryRow): string => termsIn(one).filter(isFacet).sort().join();
  return row.textSeq !== old.textSeq || row.counted !== old.counted || facets(row) !== facets(old);
}

/** Two nodes can create drafts in the same instant; the later row moves to the next free place. */
async function makePlacesUnique(db: HistoryDb, rows: readonly HistoryRow[]): Promise<void> {
  const taken = new Set<number>();
  for (let unplaced = rows; unplaced.length > 0; ) {
    const wanted = unplaced.map(({ place }) => place);
    const stored = await db.selectFrom("history").select("place").where("place", "in", wanted).execute();
    for (const { place } of stored) taken.add(place);
    unplaced = unplaced.filter((row) => {
      const clash = taken.has(row.place);
      if (clash) row.place++;
      else taken.add(row.place);
      return clash;
    });
  }
}

/** Runs `write` and moves the cursor in one commit, unless another node or request has moved it first. */
function commit(
  gate: Gate,
  shop: string,
  from: number,
  to: number,
  write: (tx: Transaction) => Promise<void>,
): Promise<void> {
  return gate.store.write(async (tx) => {
    const cursor = await withHistory(tx.db)
      .selectFrom("historyCursors")
      .select("seq")
      .where("shop", "=", shop)
      .executeTakeFirst();
    if ((cursor?.seq ?? 0) !== from) return;
    await write(tx);
    await withHistory(tx.writer())
      .insertInto("historyCursors")
      .values({ shop, seq: to })
      .onConflict((conflict) => conflict.column("shop").doUpdateSet({ seq: to }))
      .execute();
  });
}

async function indexEntries(gate: Gate, shop: string, cursor: number, entries: readonly Entry[]): Promise<void> {
  const db = withHistory(gate.store.db);
  const byDraft = new Map<string, Entry[]>();
  for (const entry of entries) {
    if (entry.draftId) byDraft.set(entry.draftId, [...(byDraft.get(entry.draftId) ?? []), entry]);
  }
  const ids = ["", ...byDraft.keys()];
  const drafts = await db.selectFrom("drafts").selectAll().where("id", "in", ids).execute();
  const known = new Map(
    (await db.selectFrom("history").selectAll().where("id", "in", ids).execute()).map((row) => [row.id, row]),
  );
  const timeZone = timeZoneOf(gate, [shop]);
  const rows = drafts.flatMap((draft) => {
    const old = known.get(draft.id);
    const row = rowAfter(draft, byDraft.get(draft.id) ?? [], old, timeZone);
    return !old || differs(row, old) ? [row] : [];
  });
  const replaced = rows.flatMap(({ id }) => known.get(id) ?? []);

  await commit(gate, shop, cursor, entries.at(-1)?.seq ?? cursor, async (tx) => {
    if (rows.length === 0) return;
    await makePlacesUnique(
      withHistory(tx.db),
      rows.filter(({ id }) => !known.has(id)),
    );
    await writeRows(
      tx,
      rows,
      replaced.map(({ place }) => place),
    );
    await updateTotals(
      tx,
      shop,
      replaced.map(({ counted }) => counted),
      rows.map(({ counted }) => counted),
    );
  });
}

/** Drops the words of up to `limit` drafts whose texts are gone. Returns whether there were any. */
async function forgetErased(gate: Gate, shop: string, upTo: number, limit: number): Promise<boolean> {
  // Read under the lock, because the cursor stands still meanwhile and cannot show that another node got there first.
  return gate.store.write(async (tx) => {
    const erased = await withHistory(tx.db)
      .selectFrom("history")
      .selectAll()
      .where("shop", "=", shop)
      .where("textSeq", "<=", upTo)
      .where(sql<boolean>`(select 1 from texts where texts.shop = history.shop and texts.seq = "textSeq") is null`)
      .orderBy("textSeq")
      .limit(limit)
      .execute();
    if (erased.length === 0) return false;
    const rows = erased.map((row) => ({ ...row, textSeq: null, terms: termsIn(row).filter(isFacet).join(" ") }));
    await writeRows(
      tx,
      rows,
      rows.map(({ place }) => place),
    );
    return true;
  });
}

/** Follows up to `size` of a shop's audit entries after `cursor`. */
export async function followSlice(gate: Gate, shop: string, cursor: number, size: number): Promise<void> {
  const entries: Entry[] = await selectEntries(gate.store.db)
    .where("shop", "=", shop)
    .where("seq", ">", cursor)
    .orderBy("seq")
    .limit(size)
    .execute();
  const [first] = entries;
  if (
    first?.action === "erase" &&
    (await forgetErased(gate, shop, JSON.parse(first.body ?? "{}").upTo ?? first.seq, size))
  )
    return;
  const erasure = entries.findIndex(({ action }, index) => index > 0 && action === "erase");
  await indexEntries(gate, shop, cursor, erasure < 0 ? entries : entries.slice(0, erasure));
}
