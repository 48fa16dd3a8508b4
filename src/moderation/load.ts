import { type Draft, selectDrafts, toDraft } from "../gate/draft.js";
import type { Session } from "../store/session.js";

/** The drafts with these ids, in the same order. */
export async function loadDrafts({ db }: Session, ids: readonly string[]): Promise<Draft[]> {
  if (ids.length === 0) return [];
  const rows = new Map((await selectDrafts(db).where("id", "in", ids).execute()).map((row) => [row.id, row]));
  return ids.flatMap((id) => {
    const row = rows.get(id);
    return row ? [toDraft(row)] : [];
  });
}
