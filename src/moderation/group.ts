import type { Group, GroupResult, Recipe } from "../api/moderation.js";
import type { Actor } from "../gate/actor.js";
import { approve, reject } from "../gate/decide.js";
import { currentLists } from "../gate/dictionaries/lists.js";
import { type Draft, findingId } from "../gate/draft.js";
import { type Gate, shopOf } from "../gate/gate.js";
import { Refusal } from "../gate/refusal.js";
import { applyRecipe } from "./fixes/apply.js";
import { loadDrafts } from "./load.js";

export interface GroupDecision {
  group: Group;
  decision: "approve" | "fix" | "reject";
  recipe?: Recipe | undefined;
  reason?: string | undefined;
}

/** Decisions that are made together share a commit; more at once would keep submissions waiting. */
const DRAFTS_AT_ONCE = 50;

async function decideOne(gate: Gate, actor: Actor, draft: Draft, request: GroupDecision): Promise<Draft> {
  const decision = { version: draft.version, reason: request.reason };
  if (request.decision === "reject") return reject(gate, actor, draft.id, decision);
  if (!request.recipe) {
    return approve(gate, actor, draft.id, { ...decision, waive: draft.content.findings.map(findingId) });
  }
  const lists = await currentLists(gate, gate.store, shopOf(gate, actor, draft.shop));
  const fixed = applyRecipe(lists, draft, request.recipe);
  if (!fixed) throw new Refusal(422, "fix.unfit", "This fix does not fit the draft's text.");
  return approve(gate, actor, draft.id, { ...decision, fields: fixed.fields });
}

/**
 * Decides each draft of a group as if the person had opened it. A shop's audit entries are numbered in order of
 * commit, so `upTo` leaves out every draft and version that came after the person looked.
 */
export async function decideGroup(gate: Gate, actor: Actor, request: GroupDecision): Promise<GroupResult> {
  const { key, channel, upTo } = request.group;
  const members = await gate.store.db
    .selectFrom("drafts")
    .select("id")
    .where("status", "=", "held")
    .where("groupKey", "=", key)
    .where("channel", "=", channel)
    .where("lastSeq", "<=", upTo)
    .$if(actor.shops !== null, (query) => query.where("shop", "in", actor.shops ?? []))
    .orderBy("id")
    .execute();

  async function resultOf(draft: Draft): Promise<GroupResult["results"][number]> {
    try {
      if (draft.lastSeq > upTo) throw new Refusal(409, "draft.conflict", "The draft has changed since.");
      return { id: draft.id, status: (await decideOne(gate, actor, draft, request)).status };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { status } = (error.details.draft as Draft | undefined) ?? draft;
      return { id: draft.id, status, error: { code: error.code, message: error.message } };
    }
  }

  const results: GroupResult["results"] = [];
  for (let from = 0; from < members.length; from += DRAFTS_AT_ONCE) {
    const ids = members.slice(from, from + DRAFTS_AT_ONCE).map(({ id }) => id);
    results.push(...(await Promise.all((await loadDrafts(gate.store, ids)).map(resultOf))));
  }
  return { decided: results.filter(({ error }) => !error).length, results };
}
