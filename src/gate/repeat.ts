import { prepared } from "../store/session.js";
import type { Transaction } from "../store/transaction.js";
import { DAY } from "../time.js";
import type { Actor } from "./actor.js";
import { type Draft, findDraft, selectDrafts, slotKey, toDraft } from "./draft.js";
import { channelOf, type Gate } from "./gate.js";
import { Refusal } from "./refusal.js";
import { isStream, isWaiting, slotTaken } from "./slot.js";
import { step } from "./step.js";

/** What an idempotency key stands for when its request was answered with an earlier draft. */
type Alias = Pick<Draft, "id" | "requestDigest">;
const ALIAS_TTL_MS = 7 * DAY;

const byIdempotencyKey = prepared((db, { key }: { key: string }) =>
  db.selectFrom("drafts").select(["id", "requestDigest"]).where("idempotencyKey", "=", key),
);
const bySlot = prepared((db, { slot }: { slot: string }) => selectDrafts(db).where("slot", "=", slot));
const liveInSlot = prepared((db, { slot }: { slot: string }) =>
  selectDrafts(db).where("slot", "=", slot).where("live", "=", 1),
);

/** The draft that a submission repeats. If it repeats none, the drafts that it replaces are superseded. */
export async function earlierDraft(
  gate: Gate,
  tx: Transaction,
  actor: Actor,
  blank: Draft,
): Promise<Draft | undefined> {
  const repeated = await repeatOf(tx, blank);
  if (repeated) return repeated;
  const supersede = (draft: Draft): Promise<Draft> =>
    step(gate, tx, draft, { action: "supersede", actor, status: "superseded", record: { by: blank.id } });

  const earlier = await takeSlot(tx, blank, supersede);
  if (earlier) {
    const alias: Alias = { id: earlier.id, requestDigest: blank.requestDigest };
    if (blank.idempotencyKey !== null) tx.setNote(`idempotency ${blank.idempotencyKey}`, alias, ALIAS_TTL_MS);
    return earlier;
  }
  // A buyer's edit opens a new slot, but a reply to the old wording that has not left must not go out beside the new one.
  const { shop, channel, operation, content } = blank;
  for (const name of channelOf(channel).outdates?.(content) ?? []) {
    const [row] = await liveInSlot(tx, { slot: slotKey(shop, channel, operation, name) });
    if (row && isWaiting(row.status)) await supersede(toDraft(row));
  }
  return undefined;
}

const sameMessage = (a: Draft, b: Draft): boolean => a.requestDigest?.split(" ")[0] === b.requestDigest?.split(" ")[0];

async function repeatOf(tx: Transaction, blank: Draft): Promise<Draft | undefined> {
  const key = blank.idempotencyKey;
  if (key === null) return undefined;
  const first = (await byIdempotencyKey(tx, { key }))[0] ?? (await tx.note<Alias>(`idempotency ${key}`));
  if (!first) return undefined;
  if (first.requestDigest === blank.requestDigest) return findDraft(tx, first.id);
  throw new Refusal(422, "idempotency.reused", "This Idempotency-Key was already used with another body.", {
    field: "Idempotency-Key",
  });
}

/** Makes room for the new draft, or returns the one that it repeats. */
async function takeSlot(
  tx: Transaction,
  blank: Draft,
  supersede: (draft: Draft) => Promise<Draft>,
): Promise<Draft | undefined> {
  const { slot } = blank;
  if (slot === null) return undefined;
  const streamed = isStream(slot);
  const earlier = (await (streamed ? liveInSlot : bySlot)(tx, { slot })).map(toDraft);
  const occupant = earlier.find((draft) => draft.live);

  // Text that a person or the platform has already turned down gets the same answer, not a second card or send.
  const repeated = (
    occupant ? [occupant] : earlier.filter(({ status }) => status === "rejected" || status === "refused")
  ).find((draft) => sameMessage(draft, blank));
  if (repeated || !occupant) return repeated;
  if (!streamed && occupant.status !== "held") throw slotTaken(occupant);
  await supersede(occupant);
  return undefined;
}
