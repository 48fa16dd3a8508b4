import type { Transaction } from "../../store/transaction.js";
import { type Actor, SYSTEM } from "../actor.js";
import { decidedBy, outboundStatus } from "../decide.js";
import { type Draft, findingId, selectDrafts, toDraft } from "../draft.js";
import type { Gate, Shop } from "../gate.js";
import { judge } from "../judge.js";
import { step } from "../step.js";
import { currentLists } from "./lists.js";

const DRAFTS_PER_COMMIT = 200;

export interface Recheck {
  /** Still held, with other findings than before. */
  changed: number;
  cleared: number;
}

/**
 * Brings the findings of a shop's held drafts up to date. One that has none left goes out only if a person,
 * `approver`, made the change; after a file's edit it waits for a tap.
 */
export async function recheckHeld(gate: Gate, shop: Shop, approver?: Actor): Promise<Recheck> {
  async function recheck(tx: Transaction, draft: Draft): Promise<keyof Recheck | undefined> {
    const lists = await currentLists(gate, tx, shop);
    const findings = judge(lists, draft.channel, draft.content);
    if (findings.map(findingId).join() === draft.content.findings.map(findingId).join()) return undefined;
    const change = { content: { ...draft.content, findings }, dictionaries: lists.snapshot.version };
    // A note means that the platform refused it once and a person is editing it; and one owner is not two approvers.
    if (approver && findings.length === 0 && draft.note === null && !draft.content.approvers) {
      await step(gate, tx, draft, {
        ...change,
        action: "clear",
        actor: approver,
        status: outboundStatus(shop, draft),
        set: decidedBy(tx, approver),
      });
      return "cleared";
    }
    await step(gate, tx, draft, {
      ...change,
      action: "recheck",
      actor: SYSTEM,
      status: "held",
      set: { note: draft.note },
    });
    return "changed";
  }

  const total: Recheck = { changed: 0, cleared: 0 };
  let after: string | undefined = "";
  while (after !== undefined) {
    const from: string = after;
    const page = await gate.store.write(async (tx) => {
      const query = selectDrafts(tx.db)
        .where("status", "=", "held")
        .where("shop", "=", shop.name)
        .where("id", ">", from);
      const rows = await query.orderBy("id").limit(DRAFTS_PER_COMMIT).execute();
      const results: (keyof Recheck | undefined)[] = [];
      for (const row of rows) results.push(await recheck(tx, toDraft(row)));
      return { results, last: rows.at(-1)?.id };
    });
    for (const result of page.results) if (result) total[result]++;
    after = page.last;
  }
  return total;
}
