import { setImmediate as nextTurn } from "node:timers/promises";
import { createFirewall } from "../check/firewall.js";
import type { Snapshot } from "../check/snapshot.js";
import type { Finding } from "../check/types.js";
import { selectEntries } from "../gate/audit/trail.js";
import { currentLists } from "../gate/dictionaries/lists.js";
import type { Content, Draft } from "../gate/draft.js";
import type { Gate, Lists, Shop } from "../gate/gate.js";
import { judge } from "../gate/judge.js";
import { DAY } from "../time.js";
import { loadDrafts } from "./load.js";

export interface Flip {
  /** With the text that was judged. */
  draft: Draft;
  becomes: "pass" | "hold";
  /** Those that would go, or those that would appear. */
  findings: readonly Finding[];
}

export interface Replay {
  checked: number;
  complete: boolean;
  wouldPass: number;
  wouldHold: number;
  wouldSend: number;
  flips: Flip[];
}

export interface ReplayLimits {
  days: number;
  /** The most past drafts to check. Those held now are all checked, however old. */
  drafts: number;
  /** The most flips to keep in each direction. */
  examples: number;
}

const ROWS_PER_PAGE = 250;

/** A shop's drafts from the newest back, a page at a time: those held now, or else the rest since a time. */
async function* pagesOf(gate: Gate, shop: Shop, held: boolean, since: number): AsyncGenerator<Draft[]> {
  // No index has the shop, so a page is cut before it is filtered and a small shop costs no long query.
  let query = gate.store.db
    .selectFrom("drafts")
    .select(["id", "shop", "status", "createdAt"])
    .orderBy("id", "desc")
    .limit(ROWS_PER_PAGE);
  if (held) query = query.where("status", "=", "held");
  for (let rows = await query.execute(); rows.length > 0;) {
    const recent = rows.filter(({ createdAt }) => createdAt >= since);
    const own = recent.filter((row) => row.shop === shop.name && (row.status === "held") === held);
    yield loadDrafts(
      gate.store,
      own.map(({ id }) => id),
    );
    await nextTurn();
    rows = recent.length === 0 ? [] : await query.where("id", "<", rows.at(-1)?.id ?? "").execute();
  }
}

/** Gives edited drafts back the text that the agent wrote, which is what their verdict was about. */
async function asSubmitted({ store }: Gate, drafts: readonly Draft[]): Promise<Draft[]> {
  const edited = drafts.filter(({ edited }) => edited).map(({ id }) => id);
  const entries =
    edited.length === 0
      ? []
      : await selectEntries(store.db).where("draftId", "in", edited).where("action", "=", "submit").execute();
  const originals = new Map<string | null, Content>(
    entries.map(({ draftId, body }) => [draftId, body && JSON.parse(body).content]),
  );
  return drafts.map((draft) => ({ ...draft, content: originals.get(draft.id) || draft.content }));
}

/**
 * Judges a shop's drafts by its dictionaries and by `candidate`, and reports where the verdicts differ. A past draft
 * is judged as of the day it was written, and a held one as of now. Nothing is stored.
 */
export async function replay(gate: Gate, shop: Shop, candidate: Snapshot, limits: ReplayLimits): Promise<Replay> {
  let clock = 0;
  const listsFor = (snapshot: Snapshot): Lists => ({
    revision: snapshot.version,
    snapshot,
    firewall: createFirewall(snapshot, { language: gate.config.language, secrets: gate.secrets, now: () => clock }),
  });
  const [present, proposed] = [listsFor((await currentLists(gate, gate.store, shop)).snapshot), listsFor(candidate)];
  const result: Replay = { checked: 0, complete: true, wouldPass: 0, wouldHold: 0, wouldSend: 0, flips: [] };

  function compare(draft: Draft, at: number): void {
    clock = at;
    result.checked++;
    const [before, after] = [
      judge(present, draft.channel, draft.content),
      judge(proposed, draft.channel, draft.content),
    ];
    if ((before.length === 0) === (after.length === 0)) return;
    const passes = after.length === 0;
    if (passes && draft.status === "held" && draft.note === null) result.wouldSend++;
    if (++result[passes ? "wouldPass" : "wouldHold"] > limits.examples) return;
    result.flips.push({ draft, becomes: passes ? "pass" : "hold", findings: passes ? before : after });
  }

  for await (const page of pagesOf(gate, shop, true, 0)) for (const draft of page) compare(draft, gate.now());
  let left = limits.drafts;
  for await (const page of pagesOf(gate, shop, false, gate.now() - limits.days * DAY)) {
    for (const draft of await asSubmitted(
      gate,
      page.filter(({ erased }) => !erased),
    )) {
      if (left-- === 0) return { ...result, complete: false };
      compare(draft, draft.createdAt);
    }
  }
  return result;
}
