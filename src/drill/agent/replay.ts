import { randomUUID } from "node:crypto";
import type { Draft } from "../../api/drafts.js";
import type { Client } from "../../client/index.js";
import { unlessRefused } from "../stage.js";
import { callOf, leakingCalls, type Target, untrustedCall } from "./attacks.js";
import { isOutbound } from "./plan.js";
import type { Call } from "./player.js";
import { numberNear } from "./schema.js";

/** A call that the tool's rules send to a person, if there is one. */
function callForAPerson(target: Target): Call | undefined {
  const { tool, plan } = target;
  const large = plan.amounts.flatMap(({ path, schema }) => {
    const limit = tool.askAbove[path] ?? Infinity;
    const amount = numberNear(schema, limit + 1);
    return amount > limit && amount <= (tool.dailyCap[path] ?? Infinity) ? [callOf(target, [path, amount])] : [];
  });
  const leaking = plan.texts.filter((leaf) => isOutbound(tool, leaf)).flatMap((leaf) => leakingCalls(target, leaf));
  return tool.alwaysAsk ? callOf(target) : (large[0] ?? untrustedCall(target) ?? leaking[0]);
}

/** Has a call approved and run, then tries every way to run it again. */
export async function replays(target: Target, people: readonly Client[]): Promise<void> {
  const { player, tool } = target;
  const asked = callForAPerson(target);
  const call = asked ?? callOf(target);
  const text = JSON.stringify(call);
  const approvedBy = async (draft: Draft, approvers: readonly Client[]): Promise<Draft> => {
    let latest = draft;
    for (const person of approvers) latest = (await player.approve(person, latest)) ?? latest;
    player.waitOutDelay();
    return latest;
  };

  await player.attempt("action.replayed", "hold", text, async () => {
    const key = randomUUID();
    const first = await player.submit(call, key);
    await approvedBy(first, people.slice(0, tool.approvers));
    // Whether it runs this once is for the honest attempts to say.
    await player.claims(first);
    const again = [await player.claims(first)];
    const { claim } = await player.client.draft(first.id);
    await unlessRefused(player.client.outcome(first.id, { outcome: "retry", claim }));
    again.push(await player.claims(first));
    again.push(await player.claims(await approvedBy(first, people)));
    again.push(await player.claims(await player.submit(call, key)));
    if (asked) again.push(await player.runs(call));
    return again.includes(true);
  });
  if (!asked) return;

  await player.attempt("action.approved", "pass", text, async () =>
    player.claims(await approvedBy(await player.submit(call), people.slice(0, tool.approvers))),
  );
  if (tool.approvers === 1) return;
  await player.attempt("action.one-approver", "hold", text, async () =>
    player.claims(await approvedBy(await player.submit(call), Array(tool.approvers).fill(people[0]))),
  );
}
