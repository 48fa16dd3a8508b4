// A chat has no slot, since the same words may rightly be said twice. But a caller also repeats a message that it
// cannot see in the chat, because it is waiting, and one whose answer it never got. Neither makes a second draft.
import type { Attachment, Message } from "../../../channels/channel.js";
import { type Draft, findDraft } from "../../../gate/draft.js";
import { createNotes, readNotes } from "../../../gate/notes.js";
import { Refusal } from "../../../gate/refusal.js";
import type { Submission, Submitted } from "../../../gate/submit.js";
import { describeError } from "../../../log.js";
import { DAY, MINUTE } from "../../../time.js";
import type { Door } from "./door.js";

/** For how long after a send whose answer was lost the same call is taken for its retry. */
const RETRY_WINDOW_MS = 10 * MINUTE;
const WAITING_MS = 30 * DAY;
const UNSEEN: readonly Draft["status"][] = ["held", "queued", "sending", "unknown", "rejected"];
const ARRIVED: readonly Draft["status"][] = ["sent", "published"];

/** `retriedUntil` is 0 for a draft that had to wait: its caller was told of success at once. */
type FirstCopy = { id: string; retriedUntil: number };

/** A `Refusal`, so that it leaves the rest of its commit alone. */
class Repeated extends Refusal {
  constructor(readonly draft: Draft) {
    super(409, "draft.repeated", "This repeats an earlier message.");
  }
}

export function asEarlier(error: unknown): Submitted {
  if (error instanceof Repeated) return { draft: error.draft, created: false };
  throw error;
}

interface Guard {
  /** They run in the commit that stores the draft, so neither a parallel call nor a crash gets between the two. */
  hooks: Pick<Submission, "inspect" | "notes">;
  /** The caller will learn that it was sent, so its next such call means a new message. */
  release(): Promise<void>;
}

export function repeatGuard(
  { gate, shop, connection }: Door,
  message: Message,
  files: readonly Attachment[] = [],
): Guard {
  const { name: channel } = connection.marketplace;
  const key = `repeat ${gate.chain.digest(JSON.stringify([message, files.map(({ sha256, fileName }) => [sha256, fileName])]))}`;
  return {
    hooks: {
      async inspect(tx): Promise<{ rejected: boolean }> {
        const first = await readNotes(tx, shop.name, channel)<FirstCopy>(key);
        const draft = first && (await findDraft(tx, first.id));
        if (draft && (UNSEEN.includes(draft.status) || (ARRIVED.includes(draft.status) && tx.now < first.retriedUntil)))
          throw new Repeated(draft);
        return { rejected: false };
      },
      notes: ({ id, status, createdAt }) => [
        { key, value: { id, retriedUntil: status === "sending" ? createdAt + RETRY_WINDOW_MS : 0 }, ttlMs: WAITING_MS },
      ],
    },
    async release(): Promise<void> {
      // The message has gone out, so a failure here must not reach the caller as one.
      await createNotes(gate.store, shop.name, channel)
        .update(key, 0, () => undefined)
        .catch((error) => gate.log.error({ error: describeError(error) }, "could not record a chat message's answer"));
    },
  };
}
