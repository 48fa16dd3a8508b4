import type { DraftRow } from "../../store/schema.js";
import type { Transaction } from "../../store/transaction.js";
import { dayOf } from "../calendar.js";
import { kindsIn } from "../scope.js";
import { withHistory } from "./tables.js";

/** Times to decision are counted in steps of this ratio, so that a step's middle is within a tenth of any in it. */
export const WAIT_RATIO = 1.2;

function decisionOn({ verdict, decidedAt, status, edited }: DraftRow): string | undefined {
  if (verdict !== "hold" || decidedAt === null || status === "held") return undefined;
  return status === "rejected" ? "rejected" : edited ? "edited" : "unchanged";
}

/** A draft's day and channel, then the names of the counts that it adds one to, with spaces between. */
export function countedFor(draft: DraftRow, asked: boolean, timeZone: string): string {
  const names: string[] = [dayOf(draft.createdAt, timeZone), draft.channel, draft.verdict];
  const kinds = asked ? [] : kindsIn(draft.reasons);
  names.push(...kinds.map((kind) => `reason:${kind}`));
  const decision = decisionOn(draft);
  if (decision) {
    const waited = Math.max(1, (draft.decidedAt ?? 0) - draft.createdAt);
    names.push(decision, `wait:${Math.round(Math.log(waited) / Math.log(WAIT_RATIO))}`);
    if (!asked) names.push("judged");
    if (!asked && decision === "unchanged") names.push("false", ...kinds.map((kind) => `false:${kind}`));
  }
  return names.join(" ");
}

/** Takes back what drafts counted for before, and adds what they count for now. */
export async function updateTotals(tx: Transaction, shop: string, before: string[], now: string[]): Promise<void> {
  const db = withHistory(tx.writer());
  const changes = new Map<string, Map<string, number>>();
  for (const [list, sign] of [
    [before, -1],
    [now, 1],
  ] as const) {
    for (const counted of list) {
      const [day, channel, ...names] = counted.split(" ");
      const change = changes.get(`${day} ${channel}`) ?? new Map<string, number>();
      changes.set(`${day} ${channel}`, change);
      for (const name of names) change.set(name, (change.get(name) ?? 0) + sign);
    }
  }
  for (const [key, change] of changes) {
    if ([...change.values()].every((amount) => amount === 0)) continue;
    const [day = "", channel = ""] = key.split(" ");
    const stored = await db
      .selectFrom("historyTotals")
      .select("counts")
      .where((where) => where.and({ shop, day, channel }))
      .executeTakeFirst();
    const totals: Record<string, number> = JSON.parse(stored?.counts ?? "{}");
    for (const [name, amount] of change) totals[name] = (totals[name] ?? 0) + amount;
    const counts = JSON.stringify(totals);
    await db
      .insertInto("historyTotals")
      .values({ shop, day, channel, counts })
      .onConflict((conflict) => conflict.columns(["shop", "day", "channel"]).doUpdateSet({ counts }))
      .execute();
  }
}
