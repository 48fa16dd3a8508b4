import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readNote } from "../../store/transaction.js";
import type { Gate } from "../gate.js";
import { EVERY_SHOP, type Head, selectHead } from "./chain.js";

/**
 * A chain cannot show that its own end was cut off, so each node keeps the latest heads that it has seen outside the
 * database.
 */
export type Anchors = Record<string, Head & { at: number }>;

/** The number of the audit entry that records the latest restore, in the chain for every shop. */
export const RESTORED = "restored";

export const anchorFile = ({ config }: Gate): string => join(config.stateFolder, "audit-anchor.json");

/** When the database was last restored from a backup, if a sealed entry says so. */
async function restoredAt({ store, chain, now }: Gate): Promise<number> {
  const seq = await readNote<number>(store, RESTORED, now());
  if (seq === undefined) return 0;
  const rows = await store.db
    .selectFrom("audit")
    .selectAll()
    .where("shop", "=", EVERY_SHOP)
    .where("seq", "in", [seq - 1, seq])
    .orderBy("seq", "desc")
    .execute();
  const [entry, previous] = rows;
  return entry?.action === "restore" && entry.hash === chain.seal(previous?.hash ?? "", entry) ? entry.at : 0;
}

/** Those set before a restore speak of a record that was knowingly left behind. */
export async function readAnchors(gate: Gate): Promise<Anchors> {
  const file = anchorFile(gate);
  const anchors: Anchors = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  const since = await restoredAt(gate);
  return Object.fromEntries(Object.entries(anchors).filter(([, { at }]) => at >= since));
}

/** The anchors whose entries the database no longer has. */
export async function lostAnchors<T extends Head>(
  { store }: Gate,
  anchors: Record<string, T>,
): Promise<Record<string, T>> {
  const lost: Record<string, T> = {};
  for (const [shop, anchor] of Object.entries(anchors)) {
    const row = await store.db
      .selectFrom("audit")
      .select("hash")
      .where("shop", "=", shop)
      .where("seq", "=", anchor.seq)
      .executeTakeFirst();
    if (row?.hash !== anchor.hash) lost[shop] = anchor;
  }
  return lost;
}

/** Moves the anchors up to the chains' heads. A lost one stays where it is, as evidence. */
export async function dropAnchors(gate: Gate): Promise<void> {
  const before = await readAnchors(gate);
  const lost = await lostAnchors(gate, before);
  const moved: Anchors = {};
  for (const shop of [EVERY_SHOP, ...gate.shops.keys()]) {
    const [head] = await selectHead(gate.store, { shop });
    if (head && !Object.hasOwn(lost, shop) && head.hash !== before[shop]?.hash)
      moved[shop] = { ...head, at: gate.now() };
  }
  if (Object.keys(moved).length === 0) return;
  const temporary = `${anchorFile(gate)}.${process.pid}`;
  mkdirSync(gate.config.stateFolder, { recursive: true, mode: 0o700 });
  writeFileSync(temporary, JSON.stringify({ ...before, ...moved }), { flush: true });
  renameSync(temporary, anchorFile(gate));
  gate.log.info({ heads: moved }, "audit anchor");
}
