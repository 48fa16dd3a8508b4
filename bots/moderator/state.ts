import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Group } from "replywall/client";

/** A message in the staff chat that shows one draft. */
export interface Card {
  messageId: number;
  draftId: string;
  /** Names the queue's row that it stands for. */
  row: string;
  group?: Group | undefined;
  size: number;
  /** What it was last drawn from, so that it is edited only when that changes. */
  drawn: string;
  /** When its draft stopped waiting for a person; the card then follows the delivery. */
  closedAt?: number | undefined;
  lookAt?: number | undefined;
  /** A text typed in reply to the card, which waits for its button. */
  proposal?: { messageId: number; text: string; waive: string[] } | undefined;
}

export interface State {
  chatId: number;
  cards: Card[];
  /** Rows that have had a card or a place in the digest. */
  announced: string[];
  /** While the queue is longer than a page: the latest change seen, so that old rows moving up are not news. */
  newsAfter?: string | undefined;
  digest?: { messageId: number; postedAt: number; drawn: string } | undefined;
  /** The last day that has had its summary. */
  summarized?: string | undefined;
}

/** Message ids mean nothing in another chat, so a new chat starts afresh. */
export function loadState(file: string, chatId: number): State {
  try {
    const saved: State | undefined = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
    return saved?.chatId === chatId ? saved : { chatId, cards: [], announced: [] };
  } catch (cause) {
    throw new Error(`${file} cannot be read. Delete it to start afresh; waiting drafts will get new cards.`, { cause });
  }
}

export function saveState(file: string, state: State): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.new`, JSON.stringify(state), { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}
