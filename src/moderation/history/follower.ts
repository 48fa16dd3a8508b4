import { setImmediate as nextTurn } from "node:timers/promises";
import { selectHead } from "../../gate/audit/chain.js";
import type { Gate } from "../../gate/gate.js";
import { Job } from "../../gate/job.js";
import { SECOND } from "../../time.js";
import { forgetErased } from "./forget.js";
import { followSlice } from "./slice.js";
import { withHistory } from "./tables.js";

/** How long one slice should keep the event loop and the write lock. */
const SLICE_MS = 25;
/** The least and the most in a slice: of entries to follow, and of drafts whose words to wipe, which costs far more. */
const FOLLOWED = [50, 2_000] as const;
const FORGOTTEN = [3, 500] as const;
const READ_SLICE = 100;
/** While drafts are coming in, the follower rests this many times as long as it worked. */
const REST_WHEN_BUSY = 30;
/** A read waits for this many entries to be followed, and for no longer than this. */
const READ_LAG = 2_000;
const READ_WAIT_MS = 2 * SECOND;

interface Progress {
  shop: string;
  cursor: number;
  head: number;
}

/** A shop that has left the config is still followed, so that its erased words are forgotten. */
async function progressOf({ store, shops }: Gate): Promise<Progress[]> {
  const cursors = new Map([...shops.keys()].map((shop) => [shop, 0]));
  for (const { shop, seq } of await withHistory(store.db).selectFrom("historyCursors").selectAll().execute()) {
    cursors.set(shop, seq);
  }
  const progress: Progress[] = [];
  for (const [shop, cursor] of cursors)
    progress.push({ shop, cursor, head: (await selectHead(store, { shop }))[0]?.seq ?? 0 });
  return progress;
}

/** Follows the audit record up to where it ends now, or until `deadline` by `performance.now()`. Returns whether it got there. */
export async function catchUp(gate: Gate, size = 250, deadline = Number.POSITIVE_INFINITY): Promise<boolean> {
  const goals = new Map((await progressOf(gate)).map(({ shop, head }) => [shop, head]));
  for (;;) {
    const behind = (await progressOf(gate)).filter(({ shop, cursor }) => cursor < (goals.get(shop) ?? 0));
    if (behind.length === 0) return true;
    if (performance.now() > deadline) return false;
    for (const { shop, cursor } of behind) await followSlice(gate, shop, cursor, size);
    await nextTurn();
  }
}

/** Catches up if that is quick. Returns whether the index is still behind. */
export async function refreshForRead(gate: Gate): Promise<boolean> {
  const lag = (await progressOf(gate)).reduce((sum, { cursor, head }) => sum + Math.max(0, head - cursor), 0);
  return lag > READ_LAG || (lag > 0 && !(await catchUp(gate, READ_SLICE, performance.now() + READ_WAIT_MS)));
}

/** The size that should have taken `SLICE_MS`, growing only gradually. */
const resized = (size: number, tookMs: number, [least, most]: readonly [number, number]): number =>
  Math.round(Math.min(most, Math.max(least, size * Math.min(1.5, SLICE_MS / tookMs))));

/** Keeps the index and the totals up to date in short slices, giving way to submissions on any node. */
export function startFollower(gate: Gate): Job {
  let followed: number = FOLLOWED[0];
  let forgotten: number = FORGOTTEN[0];
  let turn = 0;
  let entries = 0;
  return new Job("history", gate.log, async () => {
    const progress = await progressOf(gate);
    const before = entries;
    entries = progress.reduce((sum, { head }) => sum + head, 0);
    const behind = progress.filter(({ cursor, head }) => cursor < head);
    const next = behind[turn++ % behind.length];

    const started = performance.now();
    if (next) await followSlice(gate, next.shop, next.cursor, followed);
    const between = performance.now();
    if (next && next.head - next.cursor >= followed) followed = resized(followed, between - started, FOLLOWED);
    const forgetting = await forgetErased(gate, forgotten);
    forgotten = forgetting ? resized(forgotten, performance.now() - between, FORGOTTEN) : FORGOTTEN[0];

    if (!next && !forgetting) return SECOND;
    const took = performance.now() - started;
    return entries > before ? Math.min(took, 4 * SLICE_MS) * REST_WHEN_BUSY : took / 4;
  }).kick();
}
