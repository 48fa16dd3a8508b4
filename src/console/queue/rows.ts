import type { QueueItem } from "../../client/index.js";

export interface Row extends QueueItem {
  /** It has left the queue since it was listed. */
  gone?: boolean;
}

/** A group's row stays the same row when another of its drafts comes to stand for it. */
export const keyOf = ({ draft }: QueueItem): string =>
  draft.group && draft.channel !== "action" ? `${draft.group} ${draft.channel}` : draft.id;

/**
 * Brings the rows on the screen up to date without moving any. One that has left keeps its place; a new one is added
 * only at the end, and those that belong higher up are `waiting` until the person asks for them.
 */
export function hold(shown: readonly Row[], latest: readonly QueueItem[]): { rows: Row[]; waiting: QueueItem[] } {
  const byKey = new Map(latest.map((item) => [keyOf(item), item]));
  const byId = new Map(latest.map((item) => [item.draft.id, item]));
  const placed = new Set<QueueItem>();
  const rows = shown.map((row): Row => {
    const item = byKey.get(keyOf(row)) ?? byId.get(row.draft.id);
    if (!item || placed.has(item)) return { ...row, gone: true };
    placed.add(item);
    return item;
  });
  const end = latest.findLastIndex((item) => placed.has(item)) + 1;
  return { rows: [...rows, ...latest.slice(end)], waiting: latest.slice(0, end).filter((item) => !placed.has(item)) };
}

/** The row to open after deciding `decidedId`: a more urgent arrival, or else the next one down, or else the top. */
export function following(
  shown: readonly Row[],
  latest: readonly QueueItem[],
  decidedId: string,
): QueueItem | undefined {
  const { rows, waiting } = hold(shown, latest);
  const at = Math.max(
    0,
    shown.findIndex(({ draft }) => draft.id === decidedId),
  );
  const candidates: Row[] = [...waiting, ...rows.slice(at), ...rows.slice(0, at)];
  return candidates.find(({ gone, draft }) => !gone && draft.id !== decidedId);
}
