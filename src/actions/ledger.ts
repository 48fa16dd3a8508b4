import type { Draft } from "../gate/draft.js";
import type { Gate } from "../gate/gate.js";
import { Tally } from "../gate/tally.js";
import { valueAt } from "../json.js";
import type { SpendingRow } from "../store/schema.js";
import { insertRows, type Transaction } from "../store/transaction.js";
import { DAY, HOUR } from "../time.js";
import { type Objection, rejects } from "./reasons.js";
import { amountOf, type Call, trustedAmount } from "./rules.js";
import type { Tool } from "./scenarios.js";

/** Amounts are summed as whole ten-thousandths, so that 0.1 + 0.2 does not pass a cap of 0.3. */
const units = (amount: number | undefined): number => Math.round((amount ?? 0) * 10_000);

async function spentFrom(tx: Transaction, budget: string): Promise<number> {
  const row = await tx.db
    .selectFrom("spendings")
    .select(({ fn }) => fn.sum<number | null>("amount").as("total"))
    .where("budget", "=", budget)
    .where("until", ">", tx.now)
    .executeTakeFirst();
  return row?.total ?? 0;
}

/** What can be said against a call because of earlier ones. Unless that rejects it, the call is counted. */
export async function spend(
  gate: Gate,
  tx: Transaction,
  scope: readonly string[],
  tool: Tool,
  call: Call,
  draft: Draft,
): Promise<Objection[]> {
  const calls = tool.perHour === undefined ? undefined : await Tally.read(tx, ["calls", ...scope], HOUR);
  if (calls && calls.total >= (tool.perHour ?? 0)) return [{ reason: "rate", limit: tool.perHour }];

  const whose = Object.keys(tool.bind).map((name) => String(valueAt(call.params, name)));
  // Without a bound parameter there is no telling whose calls belong together.
  const ownCaps = whose.length > 0 ? Object.entries(tool.cap) : [];
  const limits = [
    ...Object.entries(tool.dailyCap).map(([name, most]) => ({ reason: "daily-cap" as const, name, most, of: [] })),
    ...ownCaps.map(([name, key]) => ({
      reason: "split" as const,
      name,
      most: trustedAmount(call.context, key),
      of: whose,
    })),
  ];

  const objections: Objection[] = [];
  const rows: SpendingRow[] = [];
  for (const { reason, name, most, of } of limits) {
    const budget = gate.chain.digest(JSON.stringify([...scope, name, ...of]));
    const amount = units(amountOf(call.params, name));
    if ((await spentFrom(tx, budget)) + amount > units(most)) objections.push({ reason, name, limit: most });
    rows.push({ draftId: draft.id, budget, amount, until: draft.deadline ?? tx.now + DAY });
  }
  if (objections.some(rejects)) return objections;
  await insertRows(tx.writing(), "spendings", rows);
  calls?.add(1);
  return objections;
}

/** An amount counts while its call waits, and for a day from when it may have run. One that never ran is given back. */
export async function followSpending(tx: Transaction, { id, status, sentAt }: Draft): Promise<void> {
  if (status === "sending" || status === "unknown") {
    await tx
      .writer()
      .updateTable("spendings")
      .set({ until: tx.now + DAY })
      .where("draftId", "=", id)
      .execute();
  } else if (sentAt === null && (status === "rejected" || status === "superseded")) {
    await tx.writer().deleteFrom("spendings").where("draftId", "=", id).execute();
  }
}
