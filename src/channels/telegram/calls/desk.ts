import type { Snapshot } from "../../../check/snapshot.js";
import type { Status } from "../../../store/schema.js";
import type { Attachment, Message, Note, Notes, Outgoing } from "../../channel.js";
import type { Envelope } from "../envelope.js";
import type { Rules } from "../memory.js";
import type { Facts } from "../message.js";

/** A bot's call, decoded. */
export interface Call extends Message {
  attachments: readonly Attachment[];
}

/** A call that was filed earlier. */
export interface Ticket {
  id: string;
  status: Status;
  message: Outgoing;
  remoteId: string | null;
}

/** What a note says of a message's id: the call that waits behind it, and its place among that call's messages. */
export type Pointer = { ticket: string; index: number };

export interface Order {
  call: Call;
  facts?: Facts;
  /** It goes now or never. */
  transient?: boolean;
  /** It is judged after a quiet moment, unless something replaces it first. */
  putOff?: boolean;
  /** It replaces whatever waits under this name. */
  stream?: string;
  /** It replaces this very ticket, provided that the ticket is unchanged and the note under `key` still points at it. */
  replaces?: { ticket: Ticket; key: string };
  /** Kept in the same commit. */
  notes?(ticket: string, goesNow: boolean): Note[];
}

/** `answer` is Telegram's, if the call went out at once. */
export type Filed = { ticket: string; answer?: Envelope | undefined };

/** Thrown by `file` when what an order replaces has moved on. */
export class Stale extends Error {}

/** Where a bot's calls are judged and kept: the service behind the gateway, or an adapter's own memory. */
export interface Desk {
  readonly rules: Rules;
  readonly notes: Notes;
  /** Straight to Telegram, unchecked and unrecorded. */
  relay(call: Call): Promise<Envelope>;
  /** Records that a method was refused. */
  refuse(method: string): Promise<void>;
  /** Whether it would pass now. Nothing is kept. */
  passes(call: Call, facts: Facts): Promise<boolean>;
  /** The dictionaries in force. */
  listed(): Promise<Snapshot>;
  file(order: Order): Promise<Filed>;
  /** Waits for a send that is under way to end. */
  find(ticket: string): Promise<Ticket | undefined>;
  filesOf(ticket: Ticket): Promise<readonly Attachment[]>;
  /** Takes a waiting call back. False if it has already left. */
  withdraw(ticket: Ticket): Promise<boolean>;
}

export async function callOf(desk: Desk, ticket: Ticket): Promise<Call> {
  const { operation, target, payload } = ticket.message;
  return { operation, target, payload, attachments: await desk.filesOf(ticket) };
}

export const waits = ({ status }: Ticket): boolean => status === "held" || status === "queued";
