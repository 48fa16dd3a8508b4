import type { Dashboard } from "../api/moderation.js";
import type { DraftChannel } from "../channels/channel.js";
import { KINDS } from "../check/types.js";
import type { Actor } from "../gate/actor.js";
import type { Gate } from "../gate/gate.js";
import { addDays, dayOf } from "./calendar.js";
import { refreshForRead } from "./history/follower.js";
import { withHistory } from "./history/tables.js";
import { WAIT_RATIO } from "./history/totals.js";
import { shopsInScope, timeZoneOf } from "./scope.js";

function timeToDecision(sums: ReadonlyMap<string, number>): Dashboard["timeToDecision"] {
  const steps = [...sums]
    .filter(([name]) => name.startsWith("wait:"))
    .map(([name, count]) => ({ ms: Math.round(WAIT_RATIO ** Number(name.slice("wait:".length))), count }))
    .sort((a, b) => a.ms - b.ms);
  const total = steps.reduce((sum, { count }) => sum + count, 0);
  function quantile(share: number): number {
    let left = total * share;
    for (const { ms, count } of steps) {
      left -= count;
      if (left <= 0) return ms;
    }
    return 0;
  }
  return total > 0 ? { medianMs: quantile(0.5), p90Ms: quantile(0.9) } : null;
}

/** The figures for the drafts created in the last `days` days, whenever they were decided. */
export async function readDashboard(
  gate: Gate,
  actor: Actor,
  query: { shop?: string | undefined; channel?: DraftChannel | undefined; days: number },
): Promise<Dashboard> {
  const shops = shopsInScope(gate, actor, query.shop);
  const behind = await refreshForRead(gate);
  // Each shop counts its own days, and the easternmost begins a new one first.
  const todays = (shops ?? [...gate.shops.keys()]).map((shop) => dayOf(gate.now(), timeZoneOf(gate, [shop])));
  const first = addDays(todays.sort().at(-1) as string, 1 - query.days);
  const days = Array.from({ length: query.days }, (_, index) => ({
    day: addDays(first, index),
    passed: 0,
    held: 0,
    watched: 0,
  }));

  let select = withHistory(gate.store.db)
    .selectFrom("historyTotals")
    .select(["day", "counts"])
    .where("day", ">=", first);
  if (shops) select = select.where("shop", "in", shops);
  if (query.channel) select = select.where("channel", "=", query.channel);
  const byDay = new Map(days.map((entry) => [entry.day, entry]));
  const sums = new Map<string, number>();
  for (const row of await select.execute()) {
    const day = byDay.get(row.day);
    if (!day) continue;
    const counts: Record<string, number> = JSON.parse(row.counts);
    day.passed += counts.pass ?? 0;
    day.held += counts.hold ?? 0;
    day.watched += counts.watch ?? 0;
    for (const [name, count] of Object.entries(counts)) sums.set(name, (sums.get(name) ?? 0) + count);
  }

  const sum = (name: string): number => sums.get(name) ?? 0;
  return {
    days,
    totals: { passed: sum("pass"), held: sum("hold"), watched: sum("watch") },
    reasons: KINDS.map((kind) => ({ kind, count: sum(`reason:${kind}`), unchanged: sum(`false:${kind}`) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count),
    decisions: { unchanged: sum("unchanged"), edited: sum("edited"), rejected: sum("rejected") },
    falseHoldRate: sum("judged") > 0 ? sum("false") / sum("judged") : null,
    timeToDecision: timeToDecision(sums),
    behind,
  };
}
