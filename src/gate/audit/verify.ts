import { sql } from "kysely";
import type { Gate } from "../gate.js";
import { lostAnchors, readAnchors } from "./anchor.js";
import { erasedUpTo, KEPT_STATUSES } from "./retention.js";
import { type StoredEntry, selectEntries } from "./trail.js";

const ENTRIES_PER_PAGE = 2_000;

export interface Break {
  shop: string;
  seq: number;
  problem: "removed" | "changed" | "text-changed" | "text-removed" | "cut-off" | "draft-differs";
  draftId?: string | undefined;
}

export interface Verification {
  entries: number;
  /** The first break in each chain that has one. */
  breaks: Break[];
  /** Whether an anchor was there to vouch for the chains' ends. */
  anchored: boolean;
}

async function walk(gate: Gate, shop: string): Promise<{ entries: number; broken?: Break }> {
  let head = { seq: 0, hash: "" };
  let erased = 0;

  async function problemOf(entry: StoredEntry): Promise<Break["problem"] | undefined> {
    if (entry.seq !== head.seq + 1) return "removed";
    if (entry.hash !== gate.chain.seal(head.hash, entry)) return "changed";
    if (entry.body !== null) return entry.digest === gate.chain.digest(entry.body) ? undefined : "text-changed";
    if (entry.digest === null) return undefined;
    if (entry.draftId === null && entry.action !== "gateway.refuse") return "text-removed";
    // Asked again when it falls short, because a running service may have erased more since.
    if (entry.seq > erased) erased = await erasedUpTo(gate.store, shop);
    return entry.seq <= erased ? undefined : "text-removed";
  }

  for (let after = Number.MIN_SAFE_INTEGER; ; after = head.seq) {
    const page = await selectEntries(gate.store.db)
      .where("shop", "=", shop)
      .where("seq", ">", after)
      .orderBy("seq")
      .limit(ENTRIES_PER_PAGE)
      .execute();
    if (page.length === 0) return { entries: head.seq };
    for (const entry of page) {
      const problem = await problemOf(entry);
      const draftId = (problem !== "removed" && entry.draftId) || undefined;
      if (problem) return { entries: head.seq, broken: { shop, seq: head.seq + 1, problem, draftId } };
      head = entry;
    }
  }
}

/** Drafts whose rows do not say what their latest entries do, and entries whose draft is gone. */
async function strayDrafts({ store }: Gate): Promise<Break[]> {
  const { rows } = await sql<{ shop: string; seq: number; draftId: string; missing: number }>`
    select d.shop, d."lastSeq" as seq, d.id as "draftId", case when a.seq is null then 1 else 0 end as missing
    from drafts d
    left join audit a on a.shop = d.shop and a.seq = d."lastSeq"
    left join audit c on c.shop = d.shop and c.seq = d."contentSeq"
    where a."draftId" is distinct from d.id or a.status is distinct from d.status or a.version is distinct from d.version
      or a.channel is distinct from d.channel
      or (d."decidedBy" is not null and not exists (
        select 1 from audit p where p."draftId" = d.id and p.person = d."decidedBy" and p.at = d."decidedAt"))
      or c."draftId" is distinct from d.id or c.version is distinct from d.version
      or (d.status in (${sql.join(KEPT_STATUSES)})
        and not exists (select 1 from texts t where t.shop = d.shop and t.seq = d."contentSeq"))
    union all
    select a.shop, a.seq, a."draftId", 0 from audit a left join drafts d on d.id = a."draftId"
    where a.status is not null and (d.id is null or d."lastSeq" < a.seq)
    order by 2 limit 1000`.execute(store.db);
  return rows.map(({ missing, ...where }) => ({ ...where, problem: missing ? "cut-off" : "draft-differs" }));
}

/** Recomputes every chain, then compares its end with the anchor and the drafts with the chain. */
export async function verifyAudit(gate: Gate): Promise<Verification> {
  const anchors = await readAnchors(gate);
  const first = new Map<string, Break>();
  const lengths = new Map<string, number>();
  for (const { shop } of await gate.store.db.selectFrom("audit").select("shop").distinct().execute()) {
    const { entries, broken } = await walk(gate, shop);
    lengths.set(shop, entries);
    if (broken) first.set(shop, broken);
  }
  const cut = Object.entries(await lostAnchors(gate, anchors)).map(
    ([shop, { seq }]): Break => ({ shop, seq, problem: "cut-off" }),
  );
  for (const found of [...cut, ...(await strayDrafts(gate))]) {
    const seq = Math.min(found.seq, (lengths.get(found.shop) ?? 0) + 1);
    if (!first.has(found.shop))
      first.set(found.shop, found.problem === "cut-off" ? { shop: found.shop, seq, problem: "cut-off" } : found);
  }
  const entries = [...lengths.values()].reduce((sum, length) => sum + length, 0);
  return { entries, breaks: [...first.values()], anchored: Object.keys(anchors).length > 0 };
}
