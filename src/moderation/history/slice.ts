import { selectEntries, type TrailEntry } from "../../gate/audit/trail.js";
import type { Gate } from "../../gate/gate.js";
import type { DraftRow } from "../../store/schema.js";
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
  // With no text left, nothing would ever take these words out again.
  if (draft.decidedBy !== null && textSeq !== null) addWords(words, draft.decidedBy);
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
  for (let unplaced = rows; unplaced.length > 0;) {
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

/** The rows that these entries change, and the stored rows that they replace. */
async function changesFor(
  gate: Gate,
  shop: string,
  entries: readonly Entry[],
): Promise<{ rows: HistoryRow[]; replaced: HistoryRow[] }> {
  const db = withHistory(gate.store.db);
  const byDraft = Map.groupBy(entries, ({ draftId }) => draftId ?? "");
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
  return { rows, replaced: rows.flatMap(({ id }) => known.get(id) ?? []) };
}

/** Follows up to `size` of a shop's audit entries after `cursor`, unless another node or request does so first. */
export async function followSlice(gate: Gate, shop: string, cursor: number, size: number): Promise<void> {
  const entries: Entry[] = await selectEntries(gate.store.db)
    .where("shop", "=", shop)
    .where("seq", ">", cursor)
    .orderBy("seq")
    .limit(size)
    .execute();
  const { rows, replaced } = await changesFor(gate, shop, entries);
  const erasure = entries.findLast(({ action }) => action === "erase");

  await gate.store.write(async (tx) => {
    const stored = await withHistory(tx.db)
      .selectFrom("historyCursors")
      .selectAll()
      .where("shop", "=", shop)
      .executeTakeFirst();
    if ((stored?.seq ?? 0) !== cursor) return;
    const db = withHistory(tx.writer());
    if (replaced.length > 0) {
      // Words may have been forgotten since these rows were read, which does not move the cursor.
      const places = replaced.map(({ place }) => place);
      const now = await db.selectFrom("history").select("textSeq").where("place", "in", places).execute();
      const forgotten = (list: readonly Pick<HistoryRow, "textSeq">[]): number =>
        list.filter(({ textSeq }) => textSeq === null).length;
      if (forgotten(now) !== forgotten(replaced)) return;
    }
    if (rows.length > 0) {
      const known = new Set(replaced.map(({ id }) => id));
      await makePlacesUnique(
        db,
        rows.filter(({ id }) => !known.has(id)),
      );
      await writeRows(tx, rows, replaced);
      await updateTotals(
        tx,
        shop,
        replaced.map(({ counted }) => counted),
        rows.map(({ counted }) => counted),
      );
    }
    const forgetUpTo = erasure ? (JSON.parse(erasure.body ?? "{}").upTo ?? erasure.seq) : (stored?.forgetUpTo ?? null);
    const moved = { seq: entries.at(-1)?.seq ?? cursor, forgetUpTo };
    await db
      .insertInto("historyCursors")
      .values({ shop, ...moved })
      .onConflict((conflict) => conflict.column("shop").doUpdateSet(moved))
      .execute();
  });
}
