import type { Gate } from "../gate/gate.js";
import { Tally } from "../gate/tally.js";
import { valueAt } from "../json.js";
import type { Status } from "../store/schema.js";
import { itemsOf } from "../store/session.js";
import type { Transaction } from "../store/transaction.js";
import { DAY, HOUR } from "../time.js";
import { type Objection, rejects } from "./reasons.js";
import { amountOf, type Call } from "./rules.js";
import type { Tool } from "./scenarios.js";

/** Amounts are summed as whole ten-thousandths, so that 0.1 + 0.2 does not pass a cap of 0.3. */
const units = (amount: number | undefined): number => Math.round((amount ?? 0) * 10_000);

const NEVER_RAN: readonly Status[] = ["rejected", "superseded", "expired"];

interface Spending {
  id: string;
  at: number;
  /** A digest of the bound parameters: whose money it is. */
  whose: string;
  amounts: Record<string, number>;
}

async function withoutDead(tx: Transaction, ledger: readonly Spending[]): Promise<Spending[]> {
  const ids = itemsOf(tx.dialect, JSON.stringify(ledger.map(({ id }) => id)));
  const rows = await tx.db.selectFrom("drafts").select(["id", "status"]).where("id", "in", ids).execute();
  const dead = new Set(rows.filter(({ status }) => NEVER_RAN.includes(status)).map(({ id }) => id));
  return ledger.filter(({ id }) => !dead.has(id));
}

function overspent(tool: Tool, call: Call, spending: Spending, ledger: readonly Spending[]): Objection[] {
  const passes = (name: string, most: number | undefined, earlier: readonly Spending[]): boolean =>
    [...earlier, spending].reduce((sum, { amounts }) => sum + (amounts[name] ?? 0), 0) > units(most);
  // Without a bound parameter there is no telling whose calls belong together.
  const own = Object.keys(tool.bind).length > 0 ? ledger.filter(({ whose }) => whose === spending.whose) : [];
  return [
    ...Object.entries(tool.dailyCap).flatMap(([name, most]): Objection[] =>
      passes(name, most, ledger) ? [{ reason: "daily-cap", name }] : [],
    ),
    ...Object.entries(tool.cap).flatMap(([name, key]): Objection[] =>
      passes(name, amountOf(call.context, key), own) ? [{ reason: "split", name }] : [],
    ),
  ];
}

/** What can be said against a call because of earlier ones. Unless that rejects it, the call is counted. */
export async function spend(
  gate: Gate,
  tx: Transaction,
  scope: readonly string[],
  tool: Tool,
  call: Call,
  id: string,
): Promise<Objection[]> {
  const calls = tool.perHour === undefined ? undefined : await Tally.read(tx, ["calls", ...scope], HOUR);
  if (calls && calls.total >= (tool.perHour ?? 0)) return [{ reason: "rate" }];

  const summed = [...Object.keys(tool.cap), ...Object.keys(tool.dailyCap)];
  let objections: Objection[] = [];
  if (summed.length > 0) {
    const key = JSON.stringify(["ledger", ...scope]);
    const whose = gate.chain
      .digest(JSON.stringify(Object.keys(tool.bind).map((name) => String(valueAt(call.params, name)))))
      .slice(0, 16);
    const amounts = Object.fromEntries(summed.map((name) => [name, units(amountOf(call.params, name))]));
    const spending: Spending = { id, at: tx.now, whose, amounts };
    let ledger = ((await tx.note<Spending[]>(key)) ?? []).filter(({ at }) => at > tx.now - DAY);
    // A call that never ran gives its amount back; that matters only once a limit is in sight.
    if (overspent(tool, call, spending, ledger).length > 0) ledger = await withoutDead(tx, ledger);
    objections = overspent(tool, call, spending, ledger);
    if (objections.some(rejects)) return objections;
    tx.setNote(key, [...ledger, spending], DAY);
  }
  calls?.add(1);
  return objections;
}
